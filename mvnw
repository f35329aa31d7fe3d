#!/bin/sh
# Runs Maven: an installed one of version 3.8 or newer, else the pinned one, fetched once from Apache's archive.
set -eu

pinned=3.9.16
archive=${MVNW_ARCHIVE:-https://archive.apache.org/dist/maven/maven-3}

# shellcheck source=deploy/jdk.sh
. "$(dirname -- "$0")/deploy/jdk.sh"

# Turns each %XX into its character.
decode() {
  rest=$1
  while :; do
    case $rest in *%[0-9A-Fa-f][0-9A-Fa-f]*) ;; *) break ;; esac
    printf '%s' "${rest%%\%[0-9A-Fa-f][0-9A-Fa-f]*}"
    rest=${rest#"${rest%%\%[0-9A-Fa-f][0-9A-Fa-f]*}"%}
    printf '%b' "\\0$(printf '%o' "0x${rest%"${rest#??}"}")"
    rest=${rest#??}
  done
  printf '%s' "$rest"
}

# Maven takes a proxy only from a settings file. The file refers to variables, so that it holds no password.
write_proxy_settings() {
  address=${proxy#http://}
  address=${address%/}
  login=
  case $address in *@*) login=${address%@*} address=${address##*@} ;; esac
  case $address in *:*[0-9]) port=${address##*:} address=${address%:*} ;; *) port=80 ;; esac
  case $port in *[!0-9]*) fail "HTTPS_PROXY must have the form http://[user:password@]host:port" ;; esac
  MVNW_PROXY_HOST=$address
  MVNW_PROXY_USER=$(decode "${login%%:*}")
  MVNW_PROXY_PASSWORD=$(decode "${login#*:}")
  # A name in NO_PROXY stands for its subdomains too.
  MVNW_NO_PROXY=$(printf 'localhost,127.*,%s\n' "${no_proxy:-${NO_PROXY:-}}" | tr ', ' '[\n*]' |
    sed -e '/^$/d' -e 's/^\*\{0,1\}\.//' -e 's/:[0-9]*$//' -e 's/.*/&|*.&/' | paste -s -d '|' -)
  export MVNW_PROXY_HOST MVNW_PROXY_USER MVNW_PROXY_PASSWORD MVNW_NO_PROXY
  # shellcheck disable=SC2016
  [ -z "$login" ] || login='<username>${env.MVNW_PROXY_USER}</username><password>${env.MVNW_PROXY_PASSWORD}</password>'
  mkdir -p "$wrappers" || fail "Cannot create $wrappers. Set MAVEN_USER_HOME to a folder that you own."
  cat >"$1.$$" <<XML
<settings><proxies><proxy>
  <id>environment</id><protocol>https</protocol><host>\${env.MVNW_PROXY_HOST}</host><port>$port</port>
  <nonProxyHosts>\${env.MVNW_NO_PROXY}</nonProxyHosts>$login
</proxy></proxies></settings>
XML
  mv "$1.$$" "$1"
}

installed_maven_will_do() {
  installed=$(command -v mvn) || return 1
  "$installed" --batch-mode --version 2>/dev/null | grep -Eq 'Apache Maven (3\.([89]|[1-9][0-9])|[4-9])\.'
}

download() {
  if command -v curl >/dev/null; then
    curl --fail --location --silent --show-error --connect-timeout 30 --retry 2 --output "$2" "$1"
  elif command -v wget >/dev/null; then
    wget --quiet --timeout=30 --tries=3 --output-document="$2" "$1"
  else
    # A machine may have nothing but the JDK.
    cat >"$draft/Download.java" <<'JAVA'
class Download {
    public static void main(String[] arguments) throws Exception {
        try (var body = java.net.URI.create(arguments[0]).toURL().openStream()) {
            java.nio.file.Files.copy(body, java.nio.file.Path.of(arguments[1]));
        }
    }
}
JAVA
    "$java" -Dhttps.proxyHost="${MVNW_PROXY_HOST:-}" -Dhttps.proxyPort="${port:-}" \
      -Dhttp.nonProxyHosts="${MVNW_NO_PROXY:-}" "$draft/Download.java" "$1" "$2"
  fi || fail "Could not download $1. Check the network, or install Maven 3.8 or newer."
}

sha512() {
  if command -v sha512sum >/dev/null; then sha512sum; else shasum -a 512; fi <"$1" | cut -c 1-128
}

fetch_maven() {
  url=$archive/$pinned/binaries/apache-maven-$pinned-bin.tar.gz
  echo "Downloading Maven $pinned" >&2
  mkdir -p "$wrappers" || fail "Cannot create $wrappers. Set MAVEN_USER_HOME to a folder that you own."
  draft=$(mktemp -d "$wrappers/draft.XXXXXX")
  trap 'rm -rf "$draft"' EXIT
  download "$url" "$draft/maven.tar.gz"
  download "$url.sha512" "$draft/published"
  [ "$(sha512 "$draft/maven.tar.gz")" = "$(head -n 1 "$draft/published" | cut -c 1-128)" ] ||
    fail "$url does not match its published checksum, so it was not kept. Try again, or install Maven 3.8 or newer."
  tar -xzf "$draft/maven.tar.gz" -C "$draft"
  # Another build may have fetched it meanwhile.
  mv "$draft/apache-maven-$pinned" "$wrappers/" 2>/dev/null || [ -x "$maven" ] || fail "Cannot write to $wrappers."
  rm -rf "$draft"
}

find_java
wrappers=${MAVEN_USER_HOME:-$HOME/.m2}/wrapper
proxy=${https_proxy:-${HTTPS_PROXY:-}}
# Maven cannot use another kind of proxy, such as SOCKS.
case ${proxy#http://} in
  '' | *://*) ;;
  *)
    # wget reads only these spellings.
    export https_proxy="$proxy" no_proxy="${no_proxy:-${NO_PROXY:-}}"
    write_proxy_settings "$wrappers/proxy-settings.xml"
    # Maven merges two files. The user's own stays, and a proxy in it comes first.
    if [ -e "$HOME/.m2/settings.xml" ]; then place=--global-settings; else place=--settings; fi
    set -- "$@" "$place" "$wrappers/proxy-settings.xml"
    ;;
esac
if installed_maven_will_do; then
  exec "$installed" "$@"
fi
maven=$wrappers/apache-maven-$pinned/bin/mvn
[ -x "$maven" ] || fetch_maven
exec "$maven" "$@"
