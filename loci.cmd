@echo off
rem Runs Loci from this checkout, building it first if the sources are newer than the last build.
setlocal DisableDelayedExpansion
set "shelf=%~dp0target\program"
if "%~1"=="hook" (
  if not exist "%shelf%\current" exit /b 0
) else (
  rem The build gets no input, so a first run asks about the JDK here.
  if not exist "%shelf%\current" (
    call "%~dp0scripts\need-jdk.cmd"
    if errorlevel 1 exit /b 3
  )
  powershell -NoProfile -ExecutionPolicy Bypass -File "%~dp0scripts\rebuild.ps1" <nul 1>&2
  if errorlevel 1 exit /b 3
)
set /p build_id=<"%shelf%\current"
rem Without "call", so that the arguments are not expanded a second time.
"%shelf%\%build_id%\loci.cmd" %*
