@echo off
rem Starts MapJoin from wherever this directory is. JAVA_OPTS goes to the JVM.
setlocal
set "APP=%~dp0.."
set "JAVA=java"
if exist "%JAVA_HOME%\bin\java.exe" set "JAVA=%JAVA_HOME%\bin\java.exe"
if not exist "%APP%\..\runtime\bin\java.exe" goto start

rem An installed copy has a runtime of its own. At the first start it records a class archive, which halves the time of
rem a small join and is tied to the jars' paths and dates.
set "JAVA=%APP%\..\runtime\bin\java.exe"
if exist "%APP%\lib\mapjoin.jsa" goto start
set "WORK=%APP%\lib\training.%RANDOM%"
mkdir "%WORK%" 2>nul
if errorlevel 1 goto start
"%JAVA%" "@%APP%\lib\jvm.options" "-XX:ArchiveClassesAtExit=%WORK%\archive" -jar "%APP%\lib\mapjoin.jar" --load-window-classes "%APP%\sample-data\made-up\weather.tsv" "%APP%\sample-data\made-up\stations.csv" "%WORK%\joined" <nul >nul 2>&1
if not errorlevel 1 move /y "%WORK%\archive" "%APP%\lib\mapjoin.jsa" >nul
rmdir /s /q "%WORK%"

:start
rem Naming an archive that is absent would switch off the runtime's own as well.
set "ARCHIVE=-Xshare:auto"
if exist "%APP%\lib\mapjoin.jsa" set "ARCHIVE=-XX:SharedArchiveFile=%APP%\lib\mapjoin.jsa"
set "KIND=command"
if "%~1"=="studio" set "KIND=studio"
if /i "%~x1"==".mapjoin" set "KIND=studio"
"%JAVA%" "@%APP%\lib\jvm.options" "@%APP%\lib\%KIND%.options" "%ARCHIVE%" %JAVA_OPTS% -jar "%APP%\lib\mapjoin.jar" %*
exit /b %ERRORLEVEL%
