@echo off
rem Called by the other scripts: makes .venv hold what they need.
setlocal
set "is_new=import sys; sys.exit(sys.version_info < (3, 11))"
if defined PYTHON goto found
set PYTHON=python
python -c "%is_new%" 2>nul
if errorlevel 1 set PYTHON=py
:found
"%PYTHON%" -c "%is_new%" 2>nul
if errorlevel 1 goto missing
"%PYTHON%" "%~dp0environment.py" %1
exit /b %errorlevel%
:missing
echo Queenstep needs Python 3.11 or later. Install it, or name it in PYTHON. 1>&2
exit /b 1
