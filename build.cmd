@echo off
rem Runs Maven on a JDK 25, whatever the default Java is. "build verify" runs all the tests.
setlocal DisableDelayedExpansion
rem Windows PowerShell, which Maven's wrapper runs too, cannot load its own commands with PowerShell 7's path.
set "PSModulePath="
cd /d "%~dp0"
if errorlevel 1 exit /b 3
call scripts\need-jdk.cmd
if errorlevel 1 exit /b 3
set "JAVA_HOME=%jdk%"
call .\mvnw.cmd %* <nul
exit /b %ERRORLEVEL%
