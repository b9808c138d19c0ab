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
    (New-Object Net.WebClient).DownloadFile($url, $archive)
    $actual = (Get-FileHash -LiteralPath $archive -Algorithm SHA256).Hash
    if ($actual -ne $sha256) {
        Write-Host "The download's SHA-256 is '$actual', not the pinned $sha256. Nothing was installed."
        exit 1
    }
    Expand-Archive -LiteralPath $archive -DestinationPath $scratch
    Remove-Item -LiteralPath $destination -Recurse -Force -ErrorAction SilentlyContinue
    Move-Item -LiteralPath (Get-ChildItem -LiteralPath $scratch -Directory).FullName -Destination $destination
} finally {
    Remove-Item -LiteralPath $scratch -Recurse -Force
}
