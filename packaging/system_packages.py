"""The Linux libraries that Qt needs and pip cannot install."""

import ctypes
import os
import shlex
import shutil
import subprocess
import sys

_INSTALL = {
    "apt-get": ["apt-get", "install", "-y", "--no-install-recommends"],
    "dnf": ["dnf", "install", "-y"],
    "pacman": ["pacman", "-S", "--needed", "--noconfirm"],
}
# Each library's package, in the order of the managers above.
_LIBRARIES = {
    "libEGL.so.1": ("libegl1", "mesa-libEGL", "libglvnd"),
    "libGL.so.1": ("libgl1", "mesa-libGL", "libglvnd"),
    "libglib-2.0.so.0": ("libglib2.0-0", "glib2", "glib2"),
    "libfontconfig.so.1": ("libfontconfig1", "fontconfig", "fontconfig"),
    "libdbus-1.so.3": ("libdbus-1-3", "dbus-libs", "dbus"),
    "libxkbcommon.so.0": ("libxkbcommon0", "libxkbcommon", "libxkbcommon"),
    "libxkbcommon-x11.so.0": ("libxkbcommon-x11-0", "libxkbcommon-x11", "libxkbcommon-x11"),
    "libX11-xcb.so.1": ("libx11-xcb1", "libX11-xcb", "libx11"),
    "libxcb-cursor.so.0": ("libxcb-cursor0", "xcb-util-cursor", "xcb-util-cursor"),
    "libxcb-icccm.so.4": ("libxcb-icccm4", "xcb-util-wm", "xcb-util-wm"),
    "libxcb-keysyms.so.1": ("libxcb-keysyms1", "xcb-util-keysyms", "xcb-util-keysyms"),
    "libxcb-randr.so.0": ("libxcb-randr0", "libxcb", "libxcb"),
    "libxcb-shape.so.0": ("libxcb-shape0", "libxcb", "libxcb"),
    "libxcb-sync.so.1": ("libxcb-sync1", "libxcb", "libxcb"),
    "libxcb-xfixes.so.0": ("libxcb-xfixes0", "libxcb", "libxcb"),
}
_FONTS = ("fonts-dejavu-core", "dejavu-sans-fonts", "ttf-dejavu")


def provide_qt_libraries() -> bool:
    """Install those that are missing, or else say how to. True once they are all there."""
    missing = [name for name in _LIBRARIES if not _loads(name)] if sys.platform == "linux" else []
    if not missing:
        return True
    for column, manager in enumerate(_INSTALL):
        if shutil.which(manager):
            return install(manager, sorted({_FONTS[column], *(_LIBRARIES[name][column] for name in missing)}))
    print(f"Qt needs these libraries from your package manager: {' '.join(missing)}", file=sys.stderr)
    return False


def install(manager: str, packages: list[str]) -> bool:
    """As root, or through a sudo that asks for no password. Otherwise, print the command."""
    commands = [["apt-get", "update", "-qq"]] if manager == "apt-get" else []
    commands.append([*_INSTALL[manager], *packages])
    sudo = [] if os.geteuid() == 0 else ["sudo", "-n"]
    if not sudo or (
        shutil.which("sudo") and subprocess.run([*sudo, "true"], capture_output=True).returncode == 0
    ):
        print(f"Installing system packages: {' '.join(packages)}", file=sys.stderr)
        # One stale source fails an update, and the install may work all the same.
        codes = [subprocess.call([*sudo, *command], stdout=sys.stderr) for command in commands]
        if codes[-1] == 0:
            return True
    typed = " && ".join(f"sudo {shlex.join(command)}" for command in commands)
    print(f"Some system packages are missing. Install them with:\n\n    {typed}\n", file=sys.stderr)
    return False


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True
