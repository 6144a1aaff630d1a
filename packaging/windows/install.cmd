@echo off
rem Opens .affray files with the Affray in this folder, for this user only.
set "classes=HKCU\Software\Classes"
reg add "%classes%\.affray" /ve /d Affray.Encounter /f
reg add "%classes%\Affray.Encounter" /ve /d "Affray encounter" /f
reg add "%classes%\Affray.Encounter\DefaultIcon" /ve /d "%~dp0affray.exe,0" /f
reg add "%classes%\Affray.Encounter\shell\open\command" /ve /d "\"%~dp0affray.exe\" \"%%1\"" /f
