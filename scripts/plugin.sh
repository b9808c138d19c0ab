#!/bin/sh
# How the Claude Code plugin runs Loci. Where `loci setup` has installed hooks, theirs is the only voice, and their
# program is the one to run, so that both use one home and one worker.

settings=${CLAUDE_CONFIG_DIR:-$HOME/.claude}/settings.json
hook_line=$(grep -m1 -o "'[^\"]*/loci-program/hooks/[0-9a-f]*/loci[.cmd]*' hook claude" "$settings" 2>/dev/null | head -n1)

# The client would list the tools of both servers.
if [ "${1-}" = mcp ] && grep -qs '/loci-program/hooks/[0-9a-f]*/loci"' "${CLAUDE_CONFIG_DIR:-$HOME}/.claude.json"; then
  export LOCI_TOOLS=off
fi

if [ -n "$hook_line" ]; then
  [ "${1-}" = hook ] && exit 0
  installed=${hook_line#\'}
  installed=${installed%\' hook claude}
  [ -x "$installed" ] && exec "$installed" "$@"
fi
exec "${0%/*}/../loci" "$@"
