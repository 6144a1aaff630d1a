"""`affray simulate`."""

import sys
from argparse import Namespace

from desktop_app.cli import console
from desktop_app.forecast import forecast
from desktop_app.importers.scripts import open_script, titled
from rules.core.errors import InputError, at_place


def simulate(options: Namespace) -> None:
    if options.workers is not None and options.workers < 1:
        raise InputError("--workers: expected 1 or more")
    progress = _progress if sys.stderr.isatty() else None
    with at_place(str(options.file)):
        state = titled(open_script(options.file, dry_run=True).state, options.file.stem)
        seed = state.seed if options.seed is None else options.seed
        result = forecast(state, options.runs, seed, options.workers, progress)
    if options.json:
        console.say_json(result.as_json())
    else:
        console.say(result.as_text())


def _progress(done: int, runs: int) -> None:
    if done == runs or done % 20 == 0:
        text = f"{done:,} of {runs:,}"
        print(" " * len(text) if done == runs else text, end="\r", file=sys.stderr, flush=True)
