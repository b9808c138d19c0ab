@echo off
rem Runs the build of Loci in this folder: the Windows twin of run.sh.
setlocal DisableDelayedExpansion
set "program=%~dp0"
rem Java would get these in the system's code page, with * and ? expanded. A variable reaches it as it is.
set LOCI_ARGUMENTS=%*
rem The console is given its code page back at the end. A hook's launcher has changed its own already.
set "code_page="
if not "%~1"=="hook" for /f "tokens=2 delims=:." %%P in ('chcp ^<nul') do set "code_page=%%P"
if defined code_page chcp 65001 >nul <nul
for /f "usebackq eol=# tokens=1,* delims==" %%A in ("%program%commands.conf") do set "%%A=%%~B"

set "built_with=%program%runtime"
if exist "%program%java-home" set /p built_with=<"%program%java-home"
call "%program%find-jdk.cmd" java "%built_with%"
if not defined jdk (
  if "%~1"=="hook" exit /b 0
  echo Loci needs Java 25 or newer, and found none. Install it and set JAVA_HOME to it. 1>&2
  set "status=3"
  goto end
)

set "tuning=-XX:TieredStopAtLevel=1"
set busy_options=%busy_thresholds% -XX:+UnlockDiagnosticVMOptions -XX:-DisplayVMOutput "-XX:CompilerDirectivesFile=%program%busy.json"
for %%C in (%busy_commands%) do if "%~1"=="%%C" set tuning=%busy_options%
if "%~1"=="worker" if "%~2"=="run" set tuning=%busy_options% %worker_options%
if "%~1"=="hook" (
  set "tuning=%tuning% -XX:+ErrorFileToStderr"
  set "JAVA_TOOL_OPTIONS="
  set "JDK_JAVA_OPTIONS="
  set "_JAVA_OPTIONS="
)
set "kind=full"
for %%C in (%light_commands%) do if "%~1"=="%%C" set "kind=light"

:start
set "cache="
if exist "%program%%kind%.aot" set cache="-XX:AOTCache=%program%%kind%.aot"
set "light="
if "%kind%"=="light" set "light=-Dloci.light=true"
"%jdk%\bin\java.exe" "@%program%jvm.options" %cache% %tuning% %light% "-Dloci.launcher=%program%loci.cmd" "-Djava.library.path=%program%native" "-Dorg.sqlite.lib.path=%program%native" -Dloci.windows.arguments=true %LOCI_JAVA_OPTS% -cp "%program%loci.jar" dev.loci.Main
set "status=%ERRORLEVEL%"
rem 75: it has printed nothing and found no worker.
if "%kind% %status%"=="light 75" (
  set "kind=full"
  if "%~1"=="ask" set "kind=ask"
  goto start
)
if "%~1"=="hook" exit /b 0

:end
if defined code_page chcp %code_page% >nul <nul
exit /b %status%
