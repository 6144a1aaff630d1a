"""Trying an installed Affray from an empty folder, with a library of its own."""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from bootstrap import ROOT

FIGHT = """
ruleset = "d20"
combatant = [
    { name = "Guard", side = "party", at = [10, 10], str = 16 },
    { name = "Thug", at = [15, 10] },
]

[[step]]
actor = "Guard"
do = "bull-rush"
target = "Thug"
dice = { Guard = [18], Thug = [3] }
answers.opportunity = []
expect.outcome = "success"
"""
WINDOW_SECONDS = 8


def smoke_test(affray: Path, resources: Path) -> None:
    """Exits with a message at the first thing that is wrong."""
    _check_carried(ROOT / "resources", resources)
    _check_carried(ROOT / "docs", resources / "manual")
    with tempfile.TemporaryDirectory() as scratch:
        env = {**os.environ, "AFFRAY_HOME": scratch, "QT_QPA_PLATFORM": "offscreen"}
        env.pop("PYTHONPATH", None)

        def run(*arguments: str) -> str:
            print("  affray", *(Path(each).name for each in arguments), flush=True)
            done = subprocess.run(
                [str(affray), *arguments], cwd=scratch, env=env, capture_output=True, text=True, timeout=600
            )
            if done.returncode or "Traceback" in done.stderr or "affray:" in done.stderr:
                sys.exit(f"That failed, with exit code {done.returncode}:\n{done.stderr}")
            return done.stdout

        Path(scratch, "fight.toml").write_text(FIGHT, encoding="utf-8")
        run("--version")
        run("play", "fight.toml", "--odds")
        run("render", "fight.toml", "--view", "player", "--out", "player.png")
        # Enough runs to be worth a second process, which a bundle starts in a way of its own.
        forecast = json.loads(run("simulate", "fight.toml", "--runs", "1000", "--workers", "2", "--json"))
        if forecast["runs"] != 1000 or forecast["faults"]:
            sys.exit(f"The forecast is wrong: {forecast}")
        for sample in sorted((resources / "encounters").glob("*.toml")):
            run("simulate", str(sample), "--runs", "2")
            run("render", str(sample), "--out", "gm.png", "--size", "1366x768")
        run("import", "gm.png", "player.png", str(resources / "encounters"))
        _check_window(affray, scratch, env)


def _check_carried(source: Path, installed: Path) -> None:
    for path in source.rglob("*"):
        wanted = path.is_file() and path.suffix not in (".py", ".pyc")
        if wanted and not (installed / path.relative_to(source)).is_file():
            sys.exit(f"{path.relative_to(ROOT)} is missing from {installed}")


def _check_window(affray: Path, scratch: str, env: dict[str, str]) -> None:
    print("  affray fight.toml", flush=True)
    with subprocess.Popen([affray, "fight.toml"], cwd=scratch, env=env, stderr=subprocess.PIPE) as window:
        time.sleep(WINDOW_SECONDS)
        stayed_open = window.poll() is None
        window.kill()
        errors = window.communicate()[1].decode(errors="replace")
    if not stayed_open or "Traceback" in errors:
        sys.exit(f"The window failed:\n{errors}")
