# Builds the program for loci.cmd if the sources are newer than the last build.
$ErrorActionPreference = 'Stop'
$checkout = Split-Path -Parent $PSScriptRoot
$shelf = Join-Path $checkout 'target/program'

function Test-UpToDate {
    $stamp = Join-Path $shelf 'build-started'
    if (-not (Test-Path -LiteralPath $stamp) -or -not (Test-Path -LiteralPath (Join-Path $shelf 'current'))) {
        return $false
    }
    $started = (Get-Item -LiteralPath $stamp).LastWriteTimeUtc
    # Folders are compared too, since deleting a source file changes only its folder.
    $sources = @(Get-ChildItem -LiteralPath (Join-Path $checkout 'src/main') -Recurse) +
        (Get-Item -LiteralPath (Join-Path $checkout 'pom.xml'))
    return -not ($sources | Where-Object { $_.LastWriteTimeUtc -gt $started })
}

if (Test-UpToDate) { exit 0 }

$turn = New-Object System.Threading.Mutex($false, 'loci-build')
try { [void]$turn.WaitOne() } catch [System.Threading.AbandonedMutexException] {
    Write-Host 'An earlier build was interrupted.'
}
$folder = Join-Path $checkout "target/build-$PID"
try {
    if (Test-UpToDate) { exit 0 }
    Write-Host 'Building Loci...'
    & (Join-Path $checkout 'build.cmd') --batch-mode --quiet '-Dmaven.test.skip' "-Dbuild.folder=target/build-$PID" package
    exit $LASTEXITCODE
} finally {
    Remove-Item -LiteralPath $folder -Recurse -Force -ErrorAction SilentlyContinue
    $turn.ReleaseMutex()
}
