"""What `run` and `run.cmd` do: make .venv, install what is missing, and start Affray or its tests.

It runs before anything is installed, so it uses the standard library alone.
"""

import hashlib
import os
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import system_packages

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
CONSTRAINTS = ROOT / "constraints.txt"


def program(venv: Path, name: str) -> Path:
    return venv / "Scripts" / f"{name}.exe" if os.name == "nt" else venv / "bin" / name


def set_up(extra: str = "") -> None:
    """Bring .venv up to date, with one of the extras of pyproject.toml. Quick when it already is."""
    python = program(VENV, "python")
    if not (python.exists() and program(VENV, "pip").exists()):
        _make_venv()
    recipe = (ROOT / "pyproject.toml").read_bytes() + CONSTRAINTS.read_bytes() + os.fsencode(ROOT)
    wanted, stamp = hashlib.sha256(recipe).hexdigest(), VENV / f"installed-{extra or 'app'}"
    if not stamp.exists() or stamp.read_text() != wanted:
        print("Installing Affray's Python packages into .venv ...", file=sys.stderr)
        pip = [str(python), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
        project = f".[{extra}]" if extra else "."
        if subprocess.call([*pip, "-c", CONSTRAINTS.name, "-e", project], cwd=ROOT, stdout=sys.stderr):
            sys.exit("The packages could not be installed. The first run needs the internet.")
        for done in (stamp, VENV / "installed-app"):
            done.write_text(wanted)
    checked = VENV / "installed-system-libraries"
    if not checked.exists() and system_packages.provide_qt_libraries():
        checked.touch()


def _make_venv() -> None:
    # Debian and Ubuntu ship this part of Python separately.
    if not find_spec("ensurepip") and shutil.which("apt-get"):
        package = f"python3.{sys.version_info.minor}-venv"
        if not system_packages.install("apt-get", [package]):
            sys.exit(1)
    if subprocess.call([sys.executable, "-m", "venv", VENV]):
        sys.exit(f"{VENV} could not be made.")


def main(arguments: list[str]) -> int:
    testing = arguments[:1] == ["test"]
    set_up("dev" if testing else "")
    if testing:
        os.chdir(ROOT)
        # A later -n among the arguments wins.
        arguments = ["-m", "pytest", "-n", "2", *arguments[1:]]
    else:
        arguments = ["-P", "-m", "desktop_app.cli", *arguments]
    command = [str(program(VENV, "python")), *arguments]
    if os.name != "nt":
        os.execv(command[0], command)
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
