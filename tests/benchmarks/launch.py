"""From starting the process to the first frame of a usable window."""

import subprocess
import sys
from statistics import median

from desktop_app.storage.library import Library
from tests.benchmarks import scenes
from tests.benchmarks.children import LIBRARIES
from tests.benchmarks.figures import Figure, milliseconds


def child(*arguments):
    command = [sys.executable, "-m", "tests.benchmarks.children", *map(str, arguments)]
    return float(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)


def measure():
    with Library() as library:
        library.fights.start(scenes.melee(20))
    runs = (("affray",), ("bare", *LIBRARIES), ("bare",))
    # In turns, so that a busy moment slows all three alike. The first turn fills the bytecode cache.
    _, *turns = [[milliseconds(lambda run=run: child(*run)) for run in runs] for _ in range(8)]
    ours, same_libraries, only_qt = map(median, zip(*turns, strict=True))
    yield Figure("Launch, 20 combatants", ours, "bare window, same libraries", same_libraries, 2)
    yield Figure("· against Qt alone", ours, "bare window, PySide6", only_qt, 3, aim=True)
