@echo off
setlocal EnableExtensions DisableDelayedExpansion
title Kyberlink's backups and key
if not exist "%~dp0scripts\get-python.bat" goto zipped

rem CALL garbles some characters of a full path, so it gets a relative one.
pushd "%~dp0"
call scripts\get-python.bat
popd
if not defined KYBERLINK_PYTHON goto failed

"%KYBERLINK_PYTHON%" "%~dp0scripts\your_data.py" %*
if not "%ERRORLEVEL%"=="0" goto failed
echo.
pause
exit /b 0

:zipped
echo Kyberlink cannot find its other files. It is probably still inside the zip.
echo Right-click the zip, choose "Extract All", and double-click this file in the new folder.
echo To have it on the desktop, make a shortcut instead of moving it.

:failed
echo.
echo That did not work. The lines above say why.
pause
exit /b 1
