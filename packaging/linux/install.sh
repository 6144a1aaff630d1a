#!/bin/sh
# Puts Affray in your applications menu and opens .affray files with it. The folder stays where it is.
# ./install.sh --remove undoes that.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
data=${XDG_DATA_HOME:-$HOME/.local/share}
launcher=$data/applications/affray.desktop
type=$data/mime/packages/affray.xml
icon=$data/icons/hicolor/scalable/apps/affray.svg

if [ "${1:-}" = --remove ]; then
    rm -f "$launcher" "$type" "$icon"
    echo "Affray has left the menu. Your library is untouched."
else
    mkdir -p "$(dirname "$launcher")" "$(dirname "$type")" "$(dirname "$icon")"
    # A desktop entry is unescaped twice, and gives % a meaning of its own.
    quoted=$(printf %s "$here/affray" | sed 's/["`$\\]/\\&/g; s/\\/\\\\/g; s/%/%%/g')
    { grep -v '^Exec=' "$here/affray.desktop"; printf 'Exec="%s" %%f\n' "$quoted"; } >"$launcher"
    cp "$here/affray.xml" "$type"
    cp "$here/_internal/resources/icons/affray.svg" "$icon"
    echo "Affray is in your applications menu."
fi
update-mime-database "$data/mime" 2>/dev/null || true
update-desktop-database "$data/applications" 2>/dev/null || true
