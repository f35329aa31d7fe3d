@echo off
rem Runs the installed Cairn CLI. `cairn connect` writes this file.
setlocal
chcp 65001 >nul
set "CAIRN_HOME=%s"
set "java=%s"
if not exist "%%java%%" set "java=java"
"%%java%%" %s -jar "%%CAIRN_HOME%%\bin\cairn-cli.jar" %%*
