"""The three basic attacks. Any of them can be a feint."""

from typing import ClassVar

from rules.steel.gear import Weapon
from rules.steel.technique import Attack

_RULE = "More successes than the defence hit: the wound's level is margin + ST + weapon − TO − armour."


class Blow(Attack):
    takes: ClassVar[tuple[str, ...]] = ("pool", "press", "zone", "feint")
    basic = True

    def blow_of(self, weapon: Weapon) -> str:
        return self.do


class Cut(Blow):
    do, label, icon, hotkey = "cut", "Cut", "sword", "A"
    help = f"A swing with the edge. {_RULE}"


class Thrust(Blow):
    do, label, icon, hotkey = "thrust", "Thrust", "fencing", "T"
    help = f"A stab with the point. {_RULE}"


class Bash(Blow):
    do, label, icon, hotkey = "bash", "Bash", "hammer", "B"
    help = f"A blunt blow. {_RULE}"
