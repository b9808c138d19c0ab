@echo off
rem find-jdk TOOL [FIRST_CHOICE]: sets jdk to a folder with Java 25 or newer that has the tool, or leaves it unset.
set "jdk="
set "tool=%~1"
for %%F in ("%~2" "%JAVA_HOME%") do set "candidate=%%~F" & call :try
for %%T in (%tool%.exe) do for %%F in ("%%~dp$PATH:T..") do if not "%%~$PATH:T"=="" set "candidate=%%~fF" & call :try
for /d %%F in ("%USERPROFILE%\.jdks\*" "%ProgramFiles%\Eclipse Adoptium\*" "%ProgramFiles%\Java\*"
    "%ProgramFiles%\Microsoft\*" "%ProgramFiles%\Zulu\*" "%ProgramFiles%\Amazon Corretto\*") do (
  set "candidate=%%~F" & call :try
)
exit /b 0

:try
if defined jdk exit /b 0
if not exist "%candidate%\bin\%tool%.exe" exit /b 0
if not exist "%candidate%\release" exit /b 0
for /f "usebackq tokens=1,2 delims==" %%A in ("%candidate%\release") do if "%%A"=="JAVA_VERSION" (
  for /f "delims=.-+" %%V in ("%%~B") do if %%V GEQ 25 set "jdk=%candidate%"
)
exit /b 0
