#!/bin/sh
# Usage: [SUITE=NAME] run.sh [claude|codex|gemini|copilot]...
# Runs each NAME.test.mjs with the real clients, in a jail of its own. Needs Linux, Node 20, npm, unshare, ip, git and zstd.
set -eu
kit=$(dirname "$(realpath "$0")")
checkout=${kit%/src/test/clients}
[ $# -gt 0 ] || set -- claude codex gemini copilot

npm install --prefix "$kit" --no-package-lock --no-audit --no-fund --loglevel=error
"$checkout/loci" --version
read -r build_id <"$checkout/target/program/current"
IFS= read -r jdk <"$checkout/target/program/$build_id/java-home"

# try CLIENT SUITE
try() {
  run=$(mktemp -d)
  if "$kit/jail.sh" "$checkout" "$jdk" "$run" env "CLIENT=$1" node --test --test-reporter=spec "/home/kit/$2" >"$run/report" 2>&1; then
    cat "$run/report"
    rm -rf "$run"
  else
    cat "$run/report" >&2
    echo "The homes and logs of the failed run are in $run" >&2
    return 1
  fi
}

status=0
for suite in "$kit"/${SUITE:-*}.test.mjs; do
  suite=${suite##*/}
  running=
  for client in "$@"; do
    case $client/$suite in
      gemini/briefing.* | copilot/briefing.* | */restore.*) ;;
      gemini/* | copilot/* | */briefing.*) continue ;;
    esac
    case $suite in
      # A hook that gives context stays silent when it is late, so these have the processor to themselves.
      briefing.* | context.*) try "$client" "$suite" || status=1 ;;
      *)
        try "$client" "$suite" &
        running="$running $!"
        ;;
    esac
  done
  for process in $running; do
    wait "$process" || status=1
  done
done
exit "$status"
