import runpy
import sys
from pathlib import Path

import pytest

SCRIPT = Path(__file__).parents[2] / "packaging" / "system_packages.py"

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux needs system packages")


@pytest.fixture
def provide(tmp_path, monkeypatch):
    """On a machine that lacks one library, and whose only program is an apt-get that notes its arguments."""
    apt = tmp_path / "apt-get"
    apt.write_text(f'#!/bin/sh\necho "$@" >> "{tmp_path}/calls"\n')
    apt.chmod(0o755)

    def load(name):
        if name == "libxcb-cursor.so.0":
            raise OSError(name)

    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr("ctypes.CDLL", load)
    return runpy.run_path(str(SCRIPT))["provide_qt_libraries"]


def test_root_installs_what_is_missing(provide, tmp_path, monkeypatch):
    monkeypatch.setattr("os.geteuid", lambda: 0)
    assert provide()
    assert (tmp_path / "calls").read_text().splitlines() == [
        "update -qq",
        "install -y --no-install-recommends fonts-dejavu-core libxcb-cursor0",
    ]


def test_anyone_else_is_given_the_exact_command(provide, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr("os.geteuid", lambda: 1000)
    assert not provide()
    wanted = "sudo apt-get install -y --no-install-recommends fonts-dejavu-core libxcb-cursor0\n"
    assert wanted in capsys.readouterr().err
    assert not (tmp_path / "calls").exists()
