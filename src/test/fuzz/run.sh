#!/bin/sh
# Usage: run.sh [SECONDS [TARGET...]]
# Fuzzes each target with Jazzer for that long (20 s). A target is front-matter, query, hook or a client's name.
# An input that fails is saved under finds/, where FindsTest replays it: fix the fault, and give the file a telling name.
set -eu
cd "$(dirname "$0")/../../.."
seconds=${1:-20}
[ $# = 0 ] || shift

./build --batch-mode --quiet -Pfuzz
# shellcheck source=src/main/launcher/platform.sh
. src/main/launcher/platform.sh
use_utf8
find_jdk java
work=$PWD/target/fuzz
class_path=target/test-classes:target/classes:$(cat "$work/class-path")

run_java() {
  env -i HOME="$work/home" LC_ALL=C.UTF-8 "$jdk/bin/java" -XX:+UseSerialGC -Xmx512m --enable-native-access=ALL-UNNAMED \
    -XX:+EnableDynamicAgentLoading -Duser.home="$work/home" -cp "$class_path" "$@"
}

run_java dev.loci.fuzz.Seeds "$work/corpus"
# shellcheck disable=SC2046 # The names have no spaces.
[ $# -gt 0 ] || set -- $(ls "$work/corpus")

status=0
for target; do
  case $target in
    front-matter) class=fuzz.FrontMatterTarget ;;
    query) class=recall.QueryTarget ;;
    hook) class=hook.PayloadTarget ;;
    *) class=fuzz.ReaderTarget ;;
  esac
  mkdir -p "src/test/fuzz/finds/$target"
  if run_java -Dloci.fuzz.target="$target" com.code_intelligence.jazzer.Jazzer --target_class="dev.loci.$class" \
    --instrumentation_includes='dev.loci.**' --custom_hook_includes='dev.loci.**' --reproducer_path="$work" \
    -max_total_time="$seconds" -max_len=8192 -timeout=20 -artifact_prefix="src/test/fuzz/finds/$target/" \
    "$work/corpus/$target" >"$work/$target.log" 2>&1; then
    echo "$target: $(grep '^Done' "$work/$target.log")"
  else
    echo "$target: FAILED, see $work/$target.log"
    status=1
  fi
done
exit "$status"
