#!/bin/sh
# Usage: [SUITE=NAME] [CONVERSATIONS=20] run.sh [--newest] [CLIENT]...
# Runs each NAME.test.mjs with the real clients, in a jail of its own: with the releases that package.json pins, or with
# --newest with today's. Needs Linux, Node 20, npm, unshare, ip, git and zstd.
set -eu
kit=$(dirname "$(realpath "$0")")
checkout=${kit%/src/test/clients}

# The longest first, so that the lanes end together.
jobs='context:claude context:codex briefing:gemini capture:claude capture:codex restore:claude restore:codex restore:gemini
  pause:claude pause:codex contract:opencode briefing:copilot agents:claude contract:opencode2
  contract:cline contract:continue restore:copilot agents:codex'

if [ "${1-}" = --newest ]; then
  shift
  mkdir -p "$checkout/target/newest-clients"
  cp "$kit"/*.mjs "$kit/jail.sh" "$checkout/target/newest-clients"
  sed -E 's/": "[0-9][^"]*"/": "*"/' "$kit/package.json" >"$checkout/target/newest-clients/package.json"
  kit=$checkout/target/newest-clients
  rm -rf "$kit/node_modules"
fi

for file in "$kit"/*.test.mjs; do
  case $jobs in *"$(basename "$file" .test.mjs):"*) ;; *) echo "$file has no job in $0." >&2 && exit 2 ;; esac
done

chosen=
for job in $jobs; do
  [ "${SUITE:-${job%:*}}" = "${job%:*}" ] || continue
  case " ${*:-${job#*:}} " in *" ${job#*:} "*) chosen="$chosen $job" ;; esac
done
[ -n "$chosen" ] || { echo "No such suite for these clients. There are: $jobs" >&2; exit 2; }

npm install --prefix "$kit" --no-package-lock --no-audit --no-fund --loglevel=error
npm ls --prefix "$kit" | grep -v UNMET
"$checkout/loci" --version
read -r build_id <"$checkout/target/program/current"
IFS= read -r jdk <"$checkout/target/program/$build_id/java-home"

runs=$(mktemp -d)

# Takes each job that no other lane has taken.
lane() {
  for job in $chosen; do
    run=$runs/${job%:*}-${job#*:}
    mkdir "$run" 2>/dev/null || continue
    if "$kit/jail.sh" "$checkout" "$jdk" "$run" env "CLIENT=${job#*:}" "CONVERSATIONS=${CONVERSATIONS:-8}" \
      node --test --test-reporter=spec "/home/kit/${job%:*}.test.mjs" >"$run/report" 2>&1; then
      grep -v '^ℹ [^d]' "$run/report"
      # Emptied, not deleted: the folder marks the job as taken.
      find "$run" -mindepth 1 -delete
    else
      cat "$run/report" >&2
      echo "The homes and logs of the failed run are in $run" >&2
      touch "$runs/failed"
    fi
  done
}

# No more lanes than processors: a hook that gives context stays silent when it is late.
for _ in $(seq "$(nproc)"); do
  lane &
done
wait
[ ! -e "$runs/failed" ] && rm -rf "$runs"
