@echo off
rem Runs the tests. It takes the arguments of pytest.
setlocal
call "%~dp0environment.cmd" test
if errorlevel 1 exit /b 1
cd /d "%~dp0.."
.venv\Scripts\python.exe app.py setup
if errorlevel 1 exit /b 1
.venv\Scripts\python.exe -m pytest -q -n 2 --dist worksteal %*
exit /b %errorlevel%
