@echo off
rem Runs Maven on a JDK 25, whatever the default Java is. "build verify" runs all the tests.
setlocal DisableDelayedExpansion
cd /d "%~dp0"
if errorlevel 1 exit /b 3
call src\main\launcher\find-jdk.cmd javac
if not defined jdk (
  powershell -NoProfile -ExecutionPolicy Bypass -File scripts\download-jdk.ps1 1>&2
  if errorlevel 1 exit /b 3
  call src\main\launcher\find-jdk.cmd javac
)
if not defined jdk exit /b 3
set "JAVA_HOME=%jdk%"
call .\mvnw.cmd %* <nul
exit /b %ERRORLEVEL%
