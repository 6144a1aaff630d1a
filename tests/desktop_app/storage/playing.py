"""Real fights, played by the forecast's tactics, for the library to save."""

import os
import signal
import traceback
from contextlib import contextmanager

import pytest

from rules.core.command import Command
from rules.core.requests import Filled, RollIt
from rules.core.script import script_of

forks = pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")


def skirmish(ruleset="ogre", size=4, title="Skirmish"):
    rows = [
        {"name": f"Fighter {n}", "side": ("party", "foes")[n % 2], "at": [n % 20 * 5, n // 20 * 5]}
        for n in range(size)
    ]
    return script_of({"ruleset": ruleset, "title": title, "seed": 7, "combatant": rows}).state


def play(fight, actions):
    for _ in range(actions):
        fight.do(fight.ruleset.tactic(fight.state))
        while fight.pending:
            request = fight.pending.request
            fight.answer(Filled(request.defaults()) if hasattr(request, "parts") else RollIt())


def hurt(fight, amount=1, who="Fighter 1"):
    fight.do(Command("damage", target=who, params={"amount": amount}))


def whole(history):
    """Every step's label, state and log, and the position, which it leaves as it was."""
    position, states = history.position, []
    for number in range(history.last + 1):
        history.go(number)
        states.append((history.label(number), history.state))
    history.go(position)
    return position, states, [tuple(lines) for lines in history.lines(0, history.last)]


def fork(work):
    """Run `work` in a child, which never returns into pytest. Gives its process id."""
    if child := os.fork():
        return child
    try:
        signal.alarm(60)
        work()
    except BaseException:
        traceback.print_exc()
        os._exit(1)
    os._exit(0)


def in_a_child(work):
    assert os.waitpid(fork(work), 0)[1] == 0


@contextmanager
def full_disk(room=0):
    """No file can be written past `room` bytes. That holds for the whole process, so use it in a child."""
    import resource

    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)
