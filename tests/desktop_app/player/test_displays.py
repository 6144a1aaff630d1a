import json
import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]
TOOLS = ("Xvfb", "openbox", "xrandr")


def play(scene, folder, **environment):
    done = subprocess.run(
        [sys.executable, "-m", "tests.desktop_app.player.two_screens", scene],
        env={**os.environ, "PYTHONPATH": str(ROOT), **environment},
        cwd=folder,
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert done.returncode == 0 and "Traceback" not in done.stderr, done.stderr


@contextmanager
def running(*command, **how):
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True, **how
    ) as process:
        try:
            yield process
        finally:
            process.terminate()


def test_each_screen_keeps_its_own_scale_and_calibration(tmp_path):
    def screen(name, x, scale):
        size = {"width": 1920 * scale, "height": 1080 * scale}
        return {
            "name": name,
            "x": x,
            "y": 0,
            **size,
            "logicalDpi": 96 * scale,
            "logicalBaseDpi": 96,
            "dpr": 1,
        }

    screens = [screen("laptop", 0, 1), screen("tv", 1920, 2), screen("projector", 5760, 1)]
    (tmp_path / "screens.json").write_text(json.dumps({"screens": screens}))
    play("mixed-dpi", tmp_path, QT_QPA_PLATFORM="offscreen:configfile=screens.json")


@pytest.mark.skipif(not all(map(shutil.which, TOOLS)), reason=f"needs {', '.join(TOOLS)}")
def test_it_hides_when_its_screen_is_unplugged_and_returns_with_it(tmp_path):
    with running(
        "Xvfb", "-displayfd", "1", "-screen", "0", "3840x1080x24", "-noreset", "-nolisten", "tcp"
    ) as server:
        number = server.stdout.readline().strip()
        assert number.isdigit(), "Xvfb did not start"
        display = {"DISPLAY": f":{number}", "HOME": str(tmp_path)}
        with running(
            "openbox", "--sm-disable", "--startup", "echo up", env={**os.environ, **display}
        ) as manager:
            assert "up\n" in manager.stdout
            play("unplugging", tmp_path, QT_QPA_PLATFORM="xcb", **display)
