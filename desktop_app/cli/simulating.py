"""`affray simulate`."""

import sys
from argparse import Namespace

from desktop_app.cli import console
from desktop_app.forecast import forecast
from desktop_app.importers.scripts import open_script
from rules.core.errors import InputError


def simulate(options: Namespace) -> None:
    if options.workers is not None and options.workers < 1:
        raise InputError("--workers: expected 1 or more")
    state = open_script(options.file, dry_run=True).state
    seed = state.seed if options.seed is None else options.seed
    result = forecast(state, options.runs, seed, options.workers, _progress if sys.stderr.isatty() else None)
    if options.json:
        console.say_json(result.as_json())
    else:
        console.say(result.as_text())


def _progress(done: int, runs: int) -> None:
    if done == runs or done % 20 == 0:
        text = f"{done:,} of {runs:,}"
        print(" " * len(text) if done == runs else text, end="\r", file=sys.stderr, flush=True)
