# shellcheck shell=sh disable=SC2154
# The slow path of ./loci, which sources it in a subshell and provides $checkout and up_to_date.
#
# Each build has a folder of its own and publishes its result atomically, so builds cannot harm each other. The lock
# only saves work, which is why a waiter may take it over when its holder has died or takes too long.

if ! mkdir -p "$checkout/target" || [ ! -w "$checkout/target" ]; then
  echo "Loci has to be built, but $checkout/target cannot be written."
  exit 1
fi

lock=$checkout/target/build.lock
waited=0
until ln -s "$$" "$lock" 2>/dev/null; do
  holder=$(readlink "$lock")
  if [ "$waited" -ge 300 ] || ! kill -0 "$holder" 2>/dev/null; then
    rm -f "$lock"
    ln -s "$$" "$lock" 2>/dev/null
    break
  fi
  [ "$waited" -gt 0 ] || echo "Waiting for another build of Loci (process $holder)..."
  waited=$((waited + 1))
  sleep 1
done

folder=$checkout/target/build-$$
trap 'rm -rf "$folder"; [ "$(readlink "$lock")" != "$$" ] || rm -f "$lock"' EXIT
trap 'exit 1' HUP INT TERM

up_to_date && exit 0
echo "Building Loci..."
sh "$checkout/build" --batch-mode --quiet -Dmaven.test.skip "-Dbuild.folder=$folder" package || {
  echo "Loci could not be built; the cause is above."
  exit 1
}
