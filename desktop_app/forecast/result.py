"""What a forecast found, as figures, as JSON and as text."""

from dataclasses import dataclass
from math import sqrt
from typing import Any, NamedTuple

from rules.core.words import capital, listed

_Z = 1.959964  # 95% of a normal distribution lies within this many standard deviations
_FAULTS_TOLD = 5
_BAR = 20


class Fate(NamedTuple):
    name: str
    side: str
    drops: int  # the fights in which it went down


def wilson(hits: int, runs: int) -> tuple[float, float]:
    """The 95% interval of a chance. Unlike the plain one, it stays honest near 0% and 100%."""
    if not runs:
        return 0.0, 1.0
    middle = (hits + _Z**2 / 2) / (runs + _Z**2)
    half = _Z * sqrt(hits * (runs - hits) / runs + _Z**2 / 4) / (runs + _Z**2)
    return (middle - half if hits else 0.0), (middle + half if hits < runs else 1.0)


def percent(share: float) -> str:
    """Never 0% for what can happen, nor 100% for what can fail."""
    return "<1%" if 0 < share < 0.01 else ">99%" if 0.99 < share < 1 else f"{share:.0%}"


@dataclass(frozen=True)
class Forecast:
    """`wins`, `rounds` and `faults` count fights."""

    title: str
    seed: int
    asked: int  # more than `runs` if it was cancelled
    wins: dict[str, int]  # by side, the party first
    rounds: dict[int, int]
    fates: tuple[Fate, ...]
    tactics: str
    method: str
    unplayed: dict[str, tuple[str, ...]]  # by name
    left_out: tuple[str, ...]
    faults: dict[str, int]

    @property
    def runs(self) -> int:
        return sum(self.rounds.values())

    @property
    def draws(self) -> int:
        return self.runs - sum(self.wins.values())

    @property
    def mean_rounds(self) -> float:
        return self.share(sum(length * fights for length, fights in self.rounds.items()))

    def share(self, fights: int) -> float:
        return fights / self.runs if fights else 0.0

    def interval(self, side: str) -> tuple[float, float]:
        return wilson(self.wins[side], self.runs)

    def rounds_within(self, share: float) -> int:
        """The round by which that share of the fights is over."""
        over = 0
        for length, fights in self.rounds.items():
            if (over := over + fights) >= share * self.runs:
                return length
        return 0

    def length(self) -> str:
        """As in "4.2 on average; 9 in 10 are over by round 6"."""
        return f"{self.mean_rounds:.1f} on average; 9 in 10 are over by round {self.rounds_within(0.9)}"

    def caveats(self) -> list[str]:
        """All that it could not play, a line each. Those who skip the same things share a line."""
        lines = [f"Left out, for want of a full sheet: {listed(self.left_out)}"] if self.left_out else []
        alike: dict[tuple[str, ...], list[str]] = {}
        for name, skipped in self.unplayed.items():
            alike.setdefault(skipped, []).append(name)
        lines += [f"{listed(names)}: {', '.join(skipped)}" for skipped, names in alike.items()]
        faults = [f"{fault}, in {fights:,} of {self.runs:,} fights" for fault, fights in self.faults.items()]
        if (more := len(faults) - _FAULTS_TOLD) > 1:
            faults[_FAULTS_TOLD:] = [f"And {more:,} more faults of the tactics"]
        return lines + faults

    def as_json(self) -> dict[str, Any]:
        """What `affray simulate --json` prints."""
        return {
            "runs": self.runs,
            "seed": self.seed,
            "wins": {side: self.share(fights) for side, fights in self.wins.items()},
            "intervals": {side: list(self.interval(side)) for side in self.wins},
            "draws": self.share(self.draws),
            "down": {fate.name: self.share(fate.drops) for fate in self.fates},
            "rounds": {str(length): self.share(fights) for length, fights in self.rounds.items()},
            "mean_rounds": self.mean_rounds,
            "tactics": self.tactics,
            "method": self.method,
            "unplayed": {name: list(skipped) for name, skipped in self.unplayed.items()},
            "left_out": list(self.left_out),
            "faults": {fault: self.share(fights) for fault, fights in self.faults.items()},
        }

    def as_text(self) -> str:
        """What `affray simulate` prints."""
        wins = [
            (capital(side), fights, "  ({} to {})".format(*map(percent, self.interval(side))))
            for side, fights in self.wins.items()
        ]
        stopped = f" of {self.asked:,}" if self.runs < self.asked else ""
        fights = "fight" if self.asked == 1 else "fights"
        paragraphs = [
            [f"{self.title}: {self.runs:,}{stopped} {fights}, seed {self.seed}"],
            ["Chance to win (95% interval)", *self._bars([*wins, ("Draw", self.draws, "")])],
            [f"Rounds: {self.length()}"],
            ["Chance to drop", *self._bars([(fate.name, fate.drops, "") for fate in self.fates])],
            ["Not played", *(f"  {line}" for line in self.caveats() or ["Nothing was left out."])],
            [f"Tactics: {self.tactics}", self.method],
        ]
        return "\n\n".join("\n".join(lines) for lines in paragraphs)

    def _bars(self, rows: list[tuple[str, int, str]]) -> list[str]:
        width = max(len(name) for name, _, _ in rows)
        return [
            f"  {name:{width}}  {'#' * round(share * _BAR):.<{_BAR}} {percent(share):>4}{note}"
            for name, fights, note in rows
            for share in (self.share(fights),)
        ]
