"""Stances: the basic ones, and those that a GM defines."""

from functools import lru_cache
from typing import NamedTuple

from rules.core.errors import InputError, at_place
from rules.core.keys import as_text
from rules.core.words import listed, match, slug
from rules.steel.fighter import NEUTRAL
from rules.steel.tables import Row, read_rows

ATTACK, DEFENCE, EVASION = "attack", "defence", "evasion"
CHARGING = "charging"
STANCE_HEADINGS = "stance, dice, serves, surcharge, on\n"

# What a stance's dice can serve: a kind of manoeuvre, or one by name.
USES = (
    *(ATTACK, DEFENCE, EVASION, "cut", "thrust", "bash", "beat", "disarm", "hook", "stop-short", "toss"),
    *("evasive-attack", "bind-and-strike", "block-and-strike", "parry", "block", "full-evasion"),
    *("partial-evasion", "duck-and-weave", "counter", "expulsion"),
)
_SYNONYMS = {
    **dict.fromkeys(("attacks", "offence", "offense", "offensive"), ATTACK),
    **dict.fromkeys(("defences", "defense", "defenses", "defensive"), DEFENCE),
    "evasions": EVASION,
}
_COLUMNS = {
    "stance": ("name",),
    "dice": ("bonus", "bonus-dice"),
    "serves": ("for", "serve"),
    "surcharge": ("cost", "surcharges"),
    "on": ("applies-to", "surcharge-on"),
}


class Stance(NamedTuple):
    dice: int = 0
    serves: tuple[str, ...] = ()
    surcharges: tuple[tuple[str, int], ...] = ()

    def surcharge(self, tags: frozenset[str]) -> int:
        return max([dice for use, dice in self.surcharges if use in tags], default=0)

    def described(self) -> str:
        bonus = [f"+{self.dice} dice for {listed(self.serves, 'or')}"] if self.dice else []
        return "; ".join(bonus + [f"{use} costs {dice} more" for use, dice in self.surcharges]) or "no effect"


_AGGRESSIVE = Stance(2, (ATTACK,), ((DEFENCE, 2),))
BASIC = {
    NEUTRAL: Stance(),
    "aggressive": _AGGRESSIVE,
    "defensive": Stance(2, (DEFENCE,), ((ATTACK, 2),)),
    CHARGING: _AGGRESSIVE,
}
OTHER_NAMES = {"offensive": "aggressive", "charge": CHARGING}


@lru_cache(maxsize=8)
def read_stances(text: str) -> dict[str, Stance]:
    """The basic stances and the GM's. A row with no name adds a surcharge to the stance above."""
    stances, name = dict(BASIC), ""
    for row in read_rows(text, _COLUMNS, 3) if text.strip() and text != STANCE_HEADINGS else ():
        with at_place(f"line {row.line}"):
            if typed := slug(as_text(row.cells["stance"])):
                if typed in stances or typed in OTHER_NAMES:
                    raise InputError(f'there is already a stance called "{typed}"')
                name = typed
                stances[name] = Stance(*_dice_and_uses(row, "dice", "serves"))
            elif not name or row.number("dice"):
                raise InputError("the stance has no name")
            cost, uses = _dice_and_uses(row, "surcharge", "on")
            more = tuple((use, cost) for use in uses if cost)
            stances[name] = stances[name]._replace(surcharges=stances[name].surcharges + more)
    return stances


def _dice_and_uses(row: Row, number: str, words: str) -> tuple[int, tuple[str, ...]]:
    dice = row.number(number)
    uses = tuple(match(_SYNONYMS.get(word, word), USES, "manoeuvre") for word in row.words(words))
    if dice and not uses:
        raise InputError(f'"{words}" is empty; name attack, defence or a manoeuvre')
    return dice, uses
