"""Finding logged damage, so that the GM can amend it without undoing what followed."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from desktop_app.fight.history import History
from rules.core.command import Command
from rules.core.events import Harmed, Line, Said
from rules.core.state import Id

_RECENT_STEPS = 60


class LineRef(NamedTuple):
    step: int
    line: int

    def __str__(self) -> str:
        return f"{self.step}.{self.line}"

    @staticmethod
    def read(text: str) -> "LineRef":
        step, _, line = text.partition(".")
        return LineRef(int(step), int(line))


def amended(steps: Iterable[Sequence[Line]]) -> set[LineRef]:
    """The lines that these steps amend. Each can be amended once: its correction is logged anew."""
    return {
        LineRef.read(line.amends) for step in steps for line in step if isinstance(line, Said) and line.amends
    }


def amendable(history: History, since: int | None = None) -> dict[LineRef, Harmed]:
    """Damage and healing that still stand, the latest first."""
    first = max(0, history.position - _RECENT_STEPS)
    first = first if since is None else min(since, first)
    steps = history.lines(first, history.position)
    done = amended(steps)
    found = [
        (LineRef(number, index), line)
        for number, step in enumerate(steps, first)
        for index, line in enumerate(step)
        if isinstance(line, Harmed)
    ]
    return {ref: line for ref, line in reversed(found) if ref not in done}


def amendment(ref: LineRef, logged: Harmed, target: Id, amount: int) -> Command:
    """`amount` is of the same sort as the logged one: damage, or healing."""
    params = {"from": logged.who, "was": logged.amount, "kind": logged.kind, "line": str(ref)}
    return Command(
        "amend", target=target, params={**params, "amount": -amount if logged.amount < 0 else amount}
    )
