#!/bin/sh
# Runs the installed Cairn CLI. `cairn connect` writes this file.
export CAIRN_HOME=%1$s
java=%2$s

# A running `cairn mcp` answers a hook without the start of a JVM. The first request finds out whether it is awake,
# before the second reads the hook's input.
relay() {
  for socket in "$CAIRN_HOME/bridges/$2.$PPID".* "$CAIRN_HOME/bridges/$2".*; do
    [ -S "$socket" ] && curl -q -s --fail-early --unix-socket "$socket" --noproxy '*' -m 0.3 http://localhost/ \
      --next -s --unix-socket "$socket" --noproxy '*' -m 30 -T - -H Expect: -H "PWD: $PWD" \
      -H "CAIRN_HOOK_TIMEOUT: ${CAIRN_HOOK_TIMEOUT-}" -H "CAIRN_HOOK_LLM_TIMEOUT: ${CAIRN_HOOK_LLM_TIMEOUT-}" \
      "http://localhost/$1" 2>/dev/null && exit 0
  done
}
if [ "${1-} ${3-}" = 'hook --host' ]; then
  case $2 in
    %4$s) relay "$2" "$4" ;;
    %5$s) relay "$2" "$4"; cat >/dev/null; exit 0 ;;
  esac
fi

[ -x "$java" ] || java=java
# Java 17 reads arguments and file names in the locale's charset, and the POSIX locale has only ASCII.
case ${LC_ALL:-${LC_CTYPE:-${LANG:-C}}} in C | POSIX) export LC_ALL=C.UTF-8 ;; esac
# At exit Codex waits two seconds for its MCP server's process group, even after the server has ended. So the bridge
# joins Codex's own group, and ends when its input does.
if [ "${1-} ${3-}" = 'mcp codex' ] && command -v perl >/dev/null; then
  exec perl -e 'setpgrp 0, getpgrp getppid; exec @ARGV' "$java" %3$s -jar "$CAIRN_HOME/bin/cairn-cli.jar" "$@"
fi
exec "$java" %3$s -jar "$CAIRN_HOME/bin/cairn-cli.jar" "$@"
