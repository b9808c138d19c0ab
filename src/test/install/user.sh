#!/usr/bin/env bash
# The new user's side of run.sh, in a throw-away home that holds recorded conversations.
set -euxo pipefail
[ "$(id -u)" != 0 ]
[ -z "$(command -v java)" ]
trap 'loci worker stop || true' EXIT

says() { grep -F -- "$1" >/dev/null; }

# With this option the JVM refuses to start on a stale cache, instead of doing without.
starts_from_its_caches() {
  [ -r "$1/light.aot" ]
  [ -r "$1/ask.aot" ]
  [ -r "$1/full.aot" ]
  LOCI_WORKER=off LOCI_JAVA_OPTS=-XX:AOTMode=on "$1/loci" ask --all-projects SQLite | says SQLite
}

installed_build() { echo "$HOME/.local/share/loci-program/builds/$(cat .local/share/loci-program/builds/current)"; }

works() {
  loci ask --all-projects "why did we choose SQLite?" | says SQLite
  loci remember --project shop "Prices are in cents"
  loci index --wait --timeout 100 | says "by meaning in"
  loci ask --project shop "are prices in cents?" | says "Prices are in cents"
  url=$(loci open --print-url)
  curl --silent --fail --location --cookie '' --noproxy '*' "$url" | says '</html>'
  starts_from_its_caches "$(installed_build)"
}

unpack() {
  tar -xzf loci.tar.gz
  program=$(echo "$HOME"/loci-*-linux-*)
}

archive() {
  unpack
  chmod -R a-w "$program"
  "$program/loci" setup --yes
  starts_from_its_caches "$program"
  cmp "$program/full.aot" "$(installed_build)/full.aot"
  [ "$(unzip -Z1 "$program"/lib/onnxruntime-*.jar | grep -c 'native/.*[^/]$')" = 2 ]
  says all-MiniLM-L6-v2 <"$program/licenses/THIRD-PARTY.md"
  [ -s "$(echo "$program"/licenses/onnxruntime-*/ThirdPartyNotices.txt)" ]
  chmod -R u+w "$program"
  rm -r "$program"
  works
}

deb() {
  dpkg-deb --raw-extract loci.deb root
  chmod -R a-w root/opt
  root/opt/loci/bin/loci setup --yes
  starts_from_its_caches root/opt/loci/lib/program
  works

  # A copy that has lost its files' times gets new caches.
  loci uninstall --yes
  touch root/opt/loci/lib/program/loci.jar
  root/opt/loci/bin/loci setup --yes
  starts_from_its_caches "$(installed_build)"

  for file in applications/loci.desktop icons/hicolor/scalable/apps/loci.svg man/man1/loci-ask.1 \
    bash-completion/completions/loci doc/loci/copyright; do
    [ -s "root/usr/share/$file" ]
  done
  for link in bin/loci share/zsh/vendor-completions/_loci; do
    [ -s "root$(readlink "root/usr/$link")" ]
  done
}

clone() {
  git clone --quiet "file://$HOME/loci.git" checkout
  (cd checkout && ./loci setup <<<$'yes\nyes')
  works
  upgrade
}

# Codex trusts a hook for as long as its place and text stay the same.
upgrade() {
  settings() { cksum .claude/settings.json .claude.json .claude/.claude.json .codex/{hooks.json,config.toml} 2>/dev/null || true; }
  data() { find memory/vault/{segments,manifests} memory/memories -name .git -prune -o -type f -exec cksum {} + | sort; }
  local before old_build hook
  before=$(settings && data)
  old_build=$(installed_build)
  hook=$(sed -n 's/.*"command": *"\(.* hook codex .*\)".*/\1/p' .codex/hooks.json | tail -1)
  unpack
  rm -rf checkout

  "$program/loci" setup --yes

  [ "$(installed_build)" != "$old_build" ]
  [ "$(settings && data)" = "$before" ]
  loci check
  loci memories --project shop | says "Prices are in cents"
  echo '{"hook_event_name": "Stop", "session_id": "s", "cwd": "/"}' | LOCI_JDK_FOLDERS=/nonexistent sh -c "$hook"
  loci status --json | says '"last_event": "Stop"'
}

"$1"
