@echo off
rem Double-click to start Unmerge.
setlocal
title Unmerge
pushd "%~dp0.."
set "problem=Unmerge's other files are missing. Unzip the whole download with Extract All, and start this file from there."
if not exist pyproject.toml goto stop

set "PATH=%PATH%;%USERPROFILE%\.local\bin"
call uv --version >nul 2>nul
if not errorlevel 1 goto ready

echo Unmerge needs uv, a free program that fetches Python and the other parts it runs on.
set "answer=n"
set /p "answer=Get uv from its makers at astral.sh now? Type y and press Enter: "
set "problem=Nothing was installed. Start this file again when you want to go ahead."
if /i not "%answer:~0,1%"=="y" goto stop
echo Getting uv...
powershell -NoProfile -ExecutionPolicy ByPass -Command "irm https://astral.sh/uv/install.ps1 | iex"
set "problem=uv could not be installed. Check your internet connection, and try again."
call uv --version >nul 2>nul
if errorlevel 1 goto stop

:ready
echo Getting Unmerge ready. The first time, this takes a few minutes.
set "problem=Unmerge could not get its parts; the lines above say why. Check your internet connection, and try again."
call uv sync --no-dev --inexact
if errorlevel 1 goto stop

echo Starting. Unmerge opens in your browser; close this window when you are done.
set "problem=Unmerge stopped with an error; the lines above say why."
call uv run --no-sync unmerge %*
if errorlevel 1 goto stop
exit /b 0

:stop
echo.
echo %problem%
pause
exit /b 1
