# Tries the archive on Windows or macOS, in a throw-away home whose name has a space and an accent.
# Run `build -Prelease` first. Needs PowerShell 7.4.
$ErrorActionPreference = 'Stop'
$PSNativeCommandUseErrorActionPreference = $true

$checkout = Resolve-Path "$PSScriptRoot/../../.."
$folder = (New-Item -ItemType Directory (Join-Path ([IO.Path]::GetTempPath()) "Zo$([char]0xEB) $PID")).FullName
$env:HOME = $env:USERPROFILE = $env:LOCALAPPDATA = $env:XDG_DATA_HOME = $env:XDG_CONFIG_HOME = $folder
$env:LOCI_HOME = "$folder/memory"
$env:CODEX_HOME = "$folder/.codex"
$env:CLAUDE_CONFIG_DIR = "$folder/.claude"
$env:JAVA_HOME = $null
# The JVM now refuses to start on a stale cache, instead of doing without.
$env:LOCI_JAVA_OPTS = '-XX:AOTMode=on'

New-Item -ItemType Directory $env:CLAUDE_CONFIG_DIR | Out-Null
Copy-Item -Recurse "$checkout/src/test/resources/recorded/claude/headless/home/.claude/projects" $env:CLAUDE_CONFIG_DIR
Push-Location $folder
tar -xzf (Resolve-Path "$checkout/target/release/loci-*.tar.gz").Path
$loci = Join-Path (Resolve-Path 'loci-*').Path ($IsWindows ? 'loci.cmd' : 'loci')

try {
    & $loci setup --yes
    if ("$(& $loci ask --all-projects 'why did we choose SQLite?')" -notmatch 'SQLite') { throw 'ask found nothing' }
    $page = Invoke-WebRequest -NoProxy -SessionVariable cookies (& $loci open --print-url)
    if ($page.Content -notmatch '</html>') { throw 'open served no page' }
} finally {
    & $loci worker stop
    Pop-Location
}
Remove-Item -Recurse -Force $folder
