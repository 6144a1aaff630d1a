"""Numbers that carry their reasons, and numbers that nobody has given yet."""

from collections.abc import Iterable
from typing import NamedTuple, TypeVar

from rules.core.parts import Part
from rules.core.words import signed

T = TypeVar("T")


class Gap(NamedTuple):
    """A value missing from a sheet. `Ruleset.edit` stores the answer under `part.key`."""

    who: str
    part: Part


class Unknown(Exception):
    """A rule needs a missing value. The GM is asked, and the action is replayed with the answer."""

    def __init__(self, gap: Gap) -> None:
        super().__init__(f"{gap.who}: {gap.part.label} is not known")
        self.gap = gap


def needed(value: T | None, who: str, part: Part) -> T:
    if value is None:
        raise Unknown(Gap(who, part))
    return value


class Modifier(NamedTuple):
    value: int
    reason: str
    kind: str = ""  # the bonus type, for rulesets in which like bonuses do not stack
    assumed: bool = False
    gap: Gap | None = None

    def __str__(self) -> str:
        number = "+?" if self.gap else signed(self.value)
        return f"{number} {self.reason}{' (assumed)' if self.assumed else ''}".rstrip()


class Total:
    """A sum of named modifiers, so that the log, the tooltip and the number cannot disagree."""

    __slots__ = ("modifiers",)

    def __init__(self, modifiers: Iterable[Modifier] = ()) -> None:
        self.modifiers = tuple(modifiers)

    @staticmethod
    def of(value: int, reason: str = "", *, assumed: bool = False) -> "Total":
        return Total((Modifier(value, reason, "", assumed),))

    @staticmethod
    def asking(value: int | None, who: str, part: Part, reason: str = "") -> "Total":
        """`value`, or a gap for `part` that is asked about only if the sum is ever needed."""
        gap = Gap(who, part) if value is None else None
        return Total((Modifier(value or 0, reason or part.label, gap=gap),))

    def plus(self, value: int, reason: str, *, kind: str = "", assumed: bool = False) -> "Total":
        """With one more modifier; a zero is left out."""
        return Total((*self.modifiers, Modifier(value, reason, kind, assumed))) if value else self

    def __add__(self, other: "Total") -> "Total":
        return Total(self.modifiers + other.modifiers)

    def __repr__(self) -> str:
        return f"Total({self.reasons()})"

    @property
    def known(self) -> bool:
        return not any(modifier.gap for modifier in self.modifiers)

    @property
    def value(self) -> int:
        """The sum. Raises Unknown if it has a gap."""
        total = 0
        for modifier in self.modifiers:
            if modifier.gap:
                raise Unknown(modifier.gap)
            total += modifier.value
        return total

    def plain(self) -> str:
        return str(self.value).replace("-", "−") if self.known else "?"

    def signed(self) -> str:
        return signed(self.value) if self.known else "?"

    def reasons(self) -> str:
        """As in "+4 base attack +3 Str"."""
        return " ".join(str(modifier) for modifier in self.modifiers if modifier.value or modifier.gap)

    def explained(self) -> str:
        """As in "15 (10 base +4 armour +1 Dex)"."""
        if len(self.modifiers) == 1 and not self.modifiers[0].assumed:
            return self.plain()
        reasons = self.reasons().removeprefix("+")
        return f"{self.plain()} ({reasons})" if reasons else self.plain()


NOTHING = Total()
