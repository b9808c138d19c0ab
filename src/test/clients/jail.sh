#!/bin/sh
# Usage: jail.sh CHECKOUT JDK RUN_FOLDER COMMAND...
# Runs COMMAND with an empty environment in new network (loopback only), mount and PID namespaces, so that a client
# reaches neither its vendor nor a real home, and every process ends when COMMAND does.
#
# Inside, RUN_FOLDER is /home and /tmp is private. Either may have held the checkout, the JDK or Node, so those are
# mounted again: /home/checkout, /home/jdk, /home/bin/node, and this folder as /home/kit.
set -eu
if [ "${1:-}" != --inside ]; then
  [ $# -ge 4 ] || { echo "usage: $0 CHECKOUT JDK RUN_FOLDER COMMAND..." >&2; exit 2; }
  mkdir -p "$3/dev" "$3/kit" "$3/checkout" "$3/jdk" "$3/log" "$3/tmp" "$3/bin"
  [ "$(id -u)" = 0 ] && as_root= || as_root=--map-root-user
  exec unshare ${as_root:+"$as_root"} --net --mount --pid --fork --kill-child --mount-proc sh "$(realpath "$0")" --inside "$@"
fi
checkout=$2 jdk=$3 run=$4
shift 4
PATH=$PATH:/usr/sbin:/sbin
ip link set lo up
touch "$run/bin/node"
mount --bind "$(realpath "$(command -v node)")" "$run/bin/node"
mount --bind -o ro "$(dirname "$0")" "$run/kit"
mount --bind -o ro "$checkout" "$run/checkout"
mount --bind -o ro "$jdk" "$run/jdk"
mount --rbind "$run" /home
mount --bind /home/tmp /tmp
cd /home/dev
exec env -i HOME=/home/dev USER=dev SHELL=/bin/bash LANG=C.UTF-8 TERM=xterm-256color TZ=UTC JAVA_HOME=/home/jdk \
  PATH=/home/bin:/home/dev/.local/bin:/home/kit/node_modules/.bin:/usr/bin:/bin "$@"
