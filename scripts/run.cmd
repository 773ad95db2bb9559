@echo off
rem Starts Queenstep. It takes the arguments of `python app.py`.
call "%~dp0environment.cmd" run
if errorlevel 1 exit /b 1
"%~dp0..\.venv\Scripts\python.exe" "%~dp0..\app.py" %*
exit /b %errorlevel%
