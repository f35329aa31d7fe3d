#!/bin/sh
# Runs Maven: an installed one of version 3.8 or newer, else the pinned one, fetched once from Apache's archive.
set -eu

pinned=3.9.16
archive=${MVNW_ARCHIVE:-https://archive.apache.org/dist/maven/maven-3}

# shellcheck source=deploy/jdk.sh
. "$(dirname -- "$0")/deploy/jdk.sh"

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
    "$java" "$draft/Download.java" "$1" "$2"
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
if installed_maven_will_do; then
  exec "$installed" "$@"
fi
wrappers=${MAVEN_USER_HOME:-$HOME/.m2}/wrapper
maven=$wrappers/apache-maven-$pinned/bin/mvn
[ -x "$maven" ] || fetch_maven
exec "$maven" "$@"
