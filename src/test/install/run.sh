#!/usr/bin/env bash
# Usage: run.sh [archive|deb|clone]...
# Tries each way of installing Loci as a new user would: not as root, with no Java on the PATH, outside the checkout, in
# a folder whose name has a space and an accent. Run `./build -Prelease` first. The clone holds only what is committed.
# Needs Linux, git, curl, unzip and dpkg-deb; as root also setpriv. Nothing is written outside one temporary folder.
set -euo pipefail
kit=$(dirname "$(realpath "$0")")
checkout=${kit%/src/test/install}
[ $# -gt 0 ] || set -- archive deb clone

work=$(mktemp -d)
trap 'chmod -R u+w "$work"/ways 2>/dev/null; rm -rf "$work"' EXIT
chmod 755 "$work"
as_user=()
[ "$(id -u)" != 0 ] || as_user=(setpriv --reuid=65534 --regid=65534 --clear-groups)

mkdir "$work/bin" "$work/ways"
for tool in /usr/bin/* /bin/*; do
  case ${tool##*/} in java* | codex | claude | gemini | copilot | loci) ;; *) echo "$tool" ;; esac
done | xargs -d '\n' ln -s -t "$work/bin" 2>/dev/null || true # /bin repeats /usr/bin on most systems.

# lend FOLDER COPY: the user may be unable to enter the place where the folder is.
lend() { cp -R --reflink=auto "$1/." "$2" && chmod -R a+rX "$2"; }

# The build runs offline, on the Maven and the libraries that built the release.
prepare_clone() {
  local build_id jdk maven
  read -r build_id <"$checkout/target/program/current"
  IFS= read -r jdk <"$checkout/target/program/$build_id/java-home"
  maven=${MAVEN_USER_HOME:-$(getent passwd "$(id -u)" | cut -d: -f6)/.m2}
  mkdir "$work/jdks" "$work/maven"
  if "${as_user[@]}" test -x "$jdk/bin/javac"; then ln -s "$jdk" "$work/jdks/25"; else lend "$jdk" "$work/jdks/25"; fi
  lend "$maven/wrapper" "$work/maven/wrapper"
  lend "$maven/repository" "$work/maven/repository"
  git clone --quiet --bare --no-local --depth 1 "$checkout" "$1/loci.git"
}

try() {
  local way=$1 folder="$work/ways/$1 of Zoë" variables=(LOCI_JDK_FOLDERS=/nonexistent)
  mkdir "$folder"
  cp "$kit/user.sh" "$folder/"
  cp -r "$checkout/src/test/resources/recorded/"{claude,codex}/headless/home/. "$folder/"
  rm "$folder/.claude/settings.json" "$folder/.codex/hooks.json"
  cp "$checkout"/target/release/loci-*.tar.gz "$folder/loci.tar.gz"
  cp "$checkout"/target/release/loci_*.deb "$folder/loci.deb"
  if [ "$way" = clone ]; then
    prepare_clone "$folder"
    variables=("LOCI_JDK_FOLDERS=$work/jdks" "MAVEN_USER_HOME=$work/maven" "MVNW_REPOURL=${MVNW_REPOURL-}"
      "MAVEN_ARGS=--offline -Dmaven.repo.local=$work/ways/repository -Dmaven.repo.local.tail=$work/maven/repository")
  fi
  [ ${#as_user[@]} = 0 ] || chown -R 65534:65534 "$folder"
  cd "$folder"
  "${as_user[@]}" env -i "HOME=$folder" "LOCI_HOME=$folder/memory" "CODEX_HOME=$folder/.codex" \
    "CLAUDE_CONFIG_DIR=$folder/.claude" "PATH=$folder/.local/bin:$work/bin" "${variables[@]}" bash user.sh "$way"
}

install -d -m 777 "$work/ways/repository"
runs=()
for way in "$@"; do
  try "$way" >"$work/$way.log" 2>&1 &
  runs+=("$!:$way")
done
status=0
for run in "${runs[@]}"; do
  if wait "${run%:*}"; then
    echo "${run#*:}: passed (at $SECONDS s)"
  else
    echo "${run#*:}: FAILED" >&2
    cat "$work/${run#*:}.log" >&2
    status=1
  fi
done
exit "$status"
