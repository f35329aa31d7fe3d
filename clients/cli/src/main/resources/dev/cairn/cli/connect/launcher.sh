#!/bin/sh
# Runs the installed Cairn CLI. `cairn connect` writes this file.
export CAIRN_HOME=%s
java=%s
[ -x "$java" ] || java=java
# Java 17 reads arguments and file names in the locale's charset, and the POSIX locale has only ASCII.
case ${LC_ALL:-${LC_CTYPE:-${LANG:-C}}} in C | POSIX) export LC_ALL=C.UTF-8 ;; esac
exec "$java" %s -jar "$CAIRN_HOME/bin/cairn-cli.jar" "$@"
