@echo off
rem Sets jdk to a JDK 25 or newer, and offers to download one if there is none.
call "%~dp0..\src\main\launcher\find-jdk.cmd" javac
if defined jdk exit /b 0
powershell -NoProfile -ExecutionPolicy Bypass -File "%~dp0download-jdk.ps1" 1>&2
call "%~dp0..\src\main\launcher\find-jdk.cmd" javac
if defined jdk exit /b 0
exit /b 3
