# Offers the Temurin pinned in temurin.txt to someone on Windows who has no JDK 25.
$ErrorActionPreference = 'Stop'
$ProgressPreference = 'SilentlyContinue'

$pin = Get-Content -LiteralPath (Join-Path $PSScriptRoot 'temurin.txt') | Where-Object { $_ -like 'windows x64 *' }
$sha256, $path = ($pin -split ' ')[2, 3]
$releases = 'https://github.com/adoptium/temurin25-binaries/releases/download'
if ($env:LOCI_JDK_MIRROR) { $releases = $env:LOCI_JDK_MIRROR }
$url = "$releases/$path"
$jdks = Join-Path $env:USERPROFILE '.jdks'
$destination = Join-Path $jdks 'temurin-25-loci'

Write-Host 'Loci needs a JDK 25 or newer, and found none.'
$answer = $env:LOCI_DOWNLOAD_JDK
if (-not $answer -and -not [Console]::IsInputRedirected) {
    $answer = Read-Host "Download $url into ${destination}? [y/N]"
}
if ($answer -notin 'y', 'yes') {
    Write-Host "Install one and set JAVA_HOME to it, or run again with LOCI_DOWNLOAD_JDK=yes to download $url"
    exit 1
}

$scratch = Join-Path $jdks ".download.$PID"
[void][IO.Directory]::CreateDirectory($scratch)
try {
    $archive = Join-Path $scratch 'archive.zip'
    # Windows PowerShell may not offer TLS 1.2 by itself.
    [Net.ServicePointManager]::SecurityProtocol = [Net.ServicePointManager]::SecurityProtocol -bor [Net.SecurityProtocolType]::Tls12
    (New-Object Net.WebClient).DownloadFile($url, $archive)
    # Not Get-FileHash and Expand-Archive, which it cannot load when it was started from PowerShell 7.
    $digest = [Security.Cryptography.SHA256]::Create().ComputeHash([IO.File]::ReadAllBytes($archive))
    $actual = [BitConverter]::ToString($digest).Replace('-', '')
    if ($actual -ne $sha256) {
        Write-Host "The download's SHA-256 is '$actual', not the pinned $sha256. Nothing was installed."
        exit 1
    }
    Add-Type -AssemblyName System.IO.Compression.FileSystem
    [IO.Compression.ZipFile]::ExtractToDirectory($archive, $scratch)
    Remove-Item -LiteralPath $destination -Recurse -Force -ErrorAction SilentlyContinue
    [IO.Directory]::Move([IO.Directory]::GetDirectories($scratch)[0], $destination)
} finally {
    Remove-Item -LiteralPath $scratch -Recurse -Force
}
