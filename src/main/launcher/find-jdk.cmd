@echo off
rem find-jdk TOOL [FIRST_CHOICE]: sets jdk to a folder with Java 25 or newer that has the tool, or leaves it unset.
set "jdk="
set "tool=%~1.exe"
call :try "%~2"
call :try "%JAVA_HOME%"
call :try_on_path %tool%
call :try_children "%USERPROFILE%\.jdks"
for %%V in ("Eclipse Adoptium" Java Microsoft Zulu "Amazon Corretto") do call :try_children "%ProgramFiles%\%%~V"
exit /b 0

:try_on_path
set "on_path=%~$PATH:1"
if defined on_path for %%F in ("%on_path%\..\..") do call :try "%%~fF"
exit /b 0

:try_children
if not exist "%~1" exit /b 0
pushd "%~1"
if errorlevel 1 exit /b 0
for /d %%F in (*) do call :try "%%~fF"
popd
exit /b 0

:try
if defined jdk exit /b 0
if not exist "%~1\bin\%tool%" exit /b 0
if not exist "%~1\release" exit /b 0
set "release=0"
for /f "usebackq tokens=1,2 delims==" %%A in ("%~1\release") do if "%%A"=="JAVA_VERSION" set "release=%%~B"
for /f "delims=.-+" %%V in ("%release%") do set "release=%%V"
if %release% GEQ 25 set "jdk=%~1"
exit /b 0
