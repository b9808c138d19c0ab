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

for client in "$@"; do
  for suite in "$kit"/${SUITE:-*}.test.mjs; do
    case $client/${suite##*/} in
      gemini/briefing.* | copilot/briefing.* | */restore.*) ;;
      gemini/* | copilot/* | */briefing.*) continue ;;
    esac
    run=$(mktemp -d)
    if ! "$kit/jail.sh" "$checkout" "$jdk" "$run" env "CLIENT=$client" node --test --test-reporter=spec "/home/kit/${suite##*/}"; then
      echo "The homes and logs of the failed run are in $run" >&2
      exit 1
    fi
    rm -rf "$run"
  done
done
