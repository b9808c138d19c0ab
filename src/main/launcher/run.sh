# shellcheck shell=sh disable=SC2154
# Starts the program in the absolute folder $program. Launchers source this file; hooks wait for it, so it starts no
# process but the JVM.

if [ "${1-}" = hook ]; then
  # A hook says nothing and succeeds, whatever is broken. The project's own Java options are not meant for it.
  exec 2>/dev/null
  trap 'exit 0' EXIT
  unset JAVA_TOOL_OPTIONS JDK_JAVA_OPTIONS _JAVA_OPTIONS
fi

# Java does not start in a folder that has been deleted, as an agent's work tree may be. Shells differ in how they show it.
if ! case ${PWD-} in /*) pwd -P >/dev/null 2>&1 ;; *) false ;; esac then
  echo "loci: The current folder has been deleted. Change to another, and try again." >&2
  [ "${1-}" = hook ] && cd / || exit 3
fi

# shellcheck source=src/main/launcher/platform.sh
. "$program/platform.sh"
# shellcheck source=src/main/launcher/commands.conf
. "$program/commands.conf"
[ "${1-}" != resume ] || export LOCI_USERS_LC_ALL="${LC_ALL-}" # The client gets the user's locale back.
use_utf8

# The start-up caches fit only the Java that made them, so that one comes first.
built_with=$program/runtime # A release brings its own.
[ -r "$program/java-home" ] && IFS= read -r built_with <"$program/java-home"
if ! usable_jdk "$built_with" java && ! find_jdk java; then
  echo "Loci needs Java 25 or newer, and found none. Install it and set JAVA_HOME to it." >&2
  exit 3
fi

tuning=-XX:TieredStopAtLevel=1
directives=
busy_options="-XX:+UnlockDiagnosticVMOptions -XX:-DisplayVMOutput $busy_thresholds" # Or the JVM announces the directives.
case " $busy_commands " in *" ${1-} "*) tuning=$busy_options directives=$program/busy.json ;; esac
case "${1-} ${2-}" in
  "worker run") tuning="$busy_options $worker_options -XX:TrimNativeHeapInterval=10000" directives=$program/busy.json ;;
  "hook "*) tuning="$tuning -XX:+ErrorFileToStderr" ;; # A crash report would land in the user's project.
esac
# These come after jvm.options, so it is Loci's collector that has to give way.
case "${LOCI_JAVA_OPTS-} ${_JAVA_OPTIONS-}" in
  *+UseG1GC* | *+UseZGC* | *+UseParallelGC* | *+UseShenandoahGC*) tuning="$tuning -XX:-UseSerialGC" ;;
esac

# start_jvm CACHE ARGUMENT...
start_jvm() {
  cache=$program/$1.aot
  shift
  # Naming a cache that is missing would also switch off the JDK's own.
  [ -r "$cache" ] || cache=
  # shellcheck disable=SC2086 # These hold several options each.
  $replace_shell "$jdk/bin/java" "@$program/jvm.options" ${cache:+"-XX:AOTCache=$cache"} $tuning $light \
    ${directives:+"-XX:CompilerDirectivesFile=$directives"} \
    "-Dloci.launcher=$program/loci" "-Djava.library.path=$program/native" "-Dorg.sqlite.lib.path=$program/native" \
    ${LOCI_JAVA_OPTS-} -cp "$program/loci.jar" dev.loci.Main "$@"
}

# A worker leaves its socket in the home, or a note of where that is. With neither, only a hook gains from a light start.
surely_no_worker() {
  state=${LOCI_HOME:-${XDG_DATA_HOME:-${HOME-}/.local/share}/loci}/state
  set -- "$state"/worker/*.sock
  [ -d "$state" ] && [ ! -e "$1" ] && [ ! -e "$state/worker/elsewhere" ]
}
[ "${1-}" != hook ] && surely_no_worker && light_commands=hook

set -f
replace_shell=
case " $light_commands " in
  *" ${1-} "*)
    light="-Dloci.light=true -Xms8m" # Setting up the usual first heap takes longer than these commands use it.
    # On the Java where it was measured, skip the search for the socket provider.
    if [ "$jdk_version" = 25 ] && [ -d /proc/sys/fs/epoll ]; then
      light="$light -Djava.nio.channels.spi.SelectorProvider=sun.nio.ch.EPollSelectorProvider"
    fi
    start_jvm light "$@"
    status=$?
    # 75: it has printed nothing and found no worker.
    [ "$status" = 75 ] || exit "$status"
    ;;
esac
light=
[ "${1-}" = hook ] || replace_shell='exec'
kind=full
if [ "${1-}" = ask ]; then
  kind=ask
  # The compiler competes with the loading of the model, and little of what it compiles runs for long.
  tuning="$tuning -XX:C1MaxInlineSize=10 -XX:Tier3InvocationThreshold=400 -XX:Tier3BackEdgeThreshold=10000"
  # Reflection would otherwise generate code for calls that are made once.
  tuning="$tuning -Djdk.reflect.useNativeAccessorOnly=true"
fi
start_jvm "$kind" "$@"
