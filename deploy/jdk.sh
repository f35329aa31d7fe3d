# Shared by `cairn` and `mvnw`. Sets $java to a JDK's java of version 17 or newer, or ends the script with advice.
# shellcheck shell=sh

fail() {
  printf '%s: %s\n' "${0##*/}" "$*" >&2
  exit 1
}

find_java() {
  advice="Install a JDK of version 17 or newer (apt install default-jdk, brew install openjdk), or point JAVA_HOME at one."
  [ -n "${JAVA_HOME:-}" ] || use_homebrew_jdk
  if [ -n "${JAVA_HOME:-}" ]; then
    java=$JAVA_HOME/bin/java
    [ -x "$java" ] || fail "JAVA_HOME is $JAVA_HOME, which holds no bin/java. $advice"
  else
    java=$(command -v java) || fail "Java was not found. $advice"
  fi
  # The release file saves starting a JVM only to ask for its version.
  java_home=$(real_path "$java")
  java_home=${java_home%/bin/java}
  version=$(sed -n 's/^JAVA_VERSION="\(.*\)".*/\1/p' "$java_home/release" 2>/dev/null) || version=
  [ -n "$version" ] || version=$("$java" -version 2>&1 | sed -n 's/.* version "\([^"]*\)".*/\1/p')
  major=${version#1.}
  major=${major%%[!0-9]*}
  [ -n "$major" ] || fail "$java does not run. $advice"
  [ "$major" -ge 17 ] || fail "$java is Java $version, which is too old. $advice"
}

# Homebrew keeps its JDK off the PATH, where macOS has a java that fails unless another JDK is installed.
use_homebrew_jdk() {
  for prefix in "${HOMEBREW_PREFIX:-/opt/homebrew}" /usr/local; do
    for brewed in "$prefix"/opt/openjdk/libexec/openjdk.jdk/Contents/Home "$prefix"/opt/openjdk@*/libexec/openjdk.jdk/Contents/Home; do
      if [ -x "$brewed/bin/java" ]; then
        java -version 2>&1 | grep -Eq 'version "(1[7-9]|[2-9][0-9])' || export JAVA_HOME="$brewed"
        return
      fi
    done
  done
}

real_path() {
  readlink -f -- "$1" 2>/dev/null || printf '%s\n' "$1"
}
