@echo off
rem run [ARGUMENTS]       sets up whatever is missing, then runs affray
rem run test [ARGUMENTS]  the same, then runs pytest
setlocal
set "python=py -3"
where py >nul 2>nul || set "python=python"
%python% -c "import sys; sys.exit(sys.version_info < (3, 11))" 2>nul || (
    echo Affray needs Python 3.11 or later: https://www.python.org/downloads/
    exit /b 1
)
%python% "%~dp0packaging\bootstrap.py" %*
exit /b %errorlevel%
