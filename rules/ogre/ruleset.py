"""The Ogre ruleset's table of contents."""

from collections.abc import Mapping, Sequence
from typing import Any

from rules.core.command import Command
from rules.core.geometry import Point
from rules.core.keys import Keys
from rules.core.ruleset import Ruleset
from rules.core.state import Id
from rules.core.views import Agenda, Card, Mark, Section
from rules.core.words import capital
from rules.ogre import numbers, scripting, sheet, stunts, tactics, upkeep, views
from rules.ogre.fighter import INITIATIVE, SKILLS, Clock, Fight, Fighter, Stage
from rules.ogre.gear import Weapon
from rules.ogre.harm import DAMAGE, drop, hurt, rested
from rules.ogre.manoeuvres import items, move, timing
from rules.ogre.manoeuvres.attack import ATTACK, GroupAttack
from rules.ogre.manoeuvres.bull_rush import BullRush
from rules.ogre.manoeuvres.charge import Charge
from rules.ogre.manoeuvres.conceal import Conceal
from rules.ogre.manoeuvres.disarm import BreakLock, Disarm, Lock
from rules.ogre.manoeuvres.feint import Feint
from rules.ogre.manoeuvres.grapple import Escape, Grapple, Pin
from rules.ogre.manoeuvres.overrun import Overrun
from rules.ogre.manoeuvres.sunder import Sunder
from rules.ogre.manoeuvres.switch import Switch
from rules.ogre.manoeuvres.trip import Trip
from rules.ogre.movement import shove
from rules.ogre.options import DEFAULTS, SECTIONS, number
from rules.ogre.ties import STYLES
from rules.ogre.timeline import roll_initiative

_MANOEUVRES = (
    *(GroupAttack(), ATTACK, Charge(), move.Approach(), Conceal()),
    *(Disarm(), BreakLock(), Pin(), Escape()),
    *(BullRush(), Feint(), Grapple(), Lock(), Overrun(), Sunder(), Switch(), Trip()),
    *(move.Stand(), move.Move(), move.Mount(), move.Dismount()),
    *(items.Draw(), items.PickUp(), items.Smash(), items.Drop()),
    *(timing.Wait(), timing.Other(), timing.Release(), timing.Resolve(), timing.Abandon(), timing.React()),
    *(timing.Next(), timing.Unlink()),
)


class Ogre(Ruleset[Fighter, Clock]):
    name = "ogre"
    combatant_type = Fighter
    clock_type = Clock
    manoeuvres = {each.do: each for each in _MANOEUVRES}  # noqa: RUF012
    link_styles = STYLES
    option_sections = SECTIONS
    option_defaults = DEFAULTS
    harm_kinds = (DAMAGE, "before-armour")
    public_conditions = upkeep.PUBLIC
    combatant_keys = scripting.COMBATANT_KEYS
    answer_keys = scripting.ANSWER_KEYS
    tactics = tactics.TACTICS

    def agenda(self, state: Fight) -> Agenda:
        return views.agenda(state)

    def card(self, state: Fight, who: Id) -> Card:
        return views.card(state, who)

    def conditions(self, state: Fight, who: Id) -> tuple[str, ...]:
        return upkeep.conditions(state, who)

    def marks(self, state: Fight) -> tuple[Mark, ...]:
        return views.marks(state)

    def threatened(self, state: Fight, who: Id) -> tuple[Point, ...]:
        return views.threatened(state, who)

    def named(self, who: Id, name: str) -> Fighter:
        """It holds a weapon of unknown make, so that the GM is offered its attacks of opportunity."""
        return Fighter(id=who, name=name, weapons=(Weapon(name="weapon", held=True),))

    def sheet(self, combatant: Fighter) -> tuple[Section, ...]:
        return sheet.sheet(combatant)

    def edit(self, combatant: Fighter, key: str, value: Any) -> Fighter:
        return sheet.edit(combatant, key, value)

    async def harm(self, scene: Stage, who: Id, amount: int, kind: str) -> None:
        armour = numbers.armour(scene[who]).value if kind != DAMAGE and amount > 0 else 0
        hurt(
            scene, who, amount - min(armour, abs(amount)), f" ({amount} less armour {armour})" * bool(armour)
        )

    def known_conditions(self, state: Fight) -> tuple[str, ...]:
        return (*upkeep.CONDITIONS, *upkeep.WOUND_OF)

    async def set_condition(self, scene: Stage, who: Id, name: str, on: bool) -> None:
        upkeep.set_condition(scene, who, name, on)

    async def join(self, scene: Stage, who: Sequence[Id]) -> None:
        if scene.state.clock.begun and not scene.pricing:
            await roll_initiative(scene, who, joining=True)

    async def leave(self, scene: Stage, who: Id) -> None:
        for link in scene.state.links_of(who):
            upkeep.cut(scene, link)

    async def tidy(self, scene: Stage) -> None:
        upkeep.tidy(scene)

    def checks(self, *, resisting: bool) -> tuple[str, ...]:
        return numbers.RESISTANCES if resisting else tuple(each for each in SKILLS if each != INITIATIVE)

    async def contest(self, scene: Stage, command: Command, check: str, against: str | int) -> bool:
        return await stunts.contest(scene, command, check, against)

    async def shove(self, scene: Stage, who: Id, away_from: Id, feet: int) -> None:
        shove(scene, who, away_from, feet)

    async def drop_held(self, scene: Stage, who: Id) -> None:
        for item in scene[who].holding:
            scene.say(f"{scene.name(who)} drops the {item.name}.")
            drop(scene, who, item)

    def scripted(self, combatant: Fighter, keys: Keys) -> Fighter:
        return scripting.scripted(combatant, keys)

    def under_way(self, state: Fight, tables: Mapping[Id, Keys]) -> Fight:
        return scripting.under_way(state, tables)

    async def cue(self, scene: Stage, command: Command) -> Command:
        manoeuvre = self.manoeuvres.get(command.do)
        return scripting.cued(scene.state, command, manoeuvre.keys if manoeuvre else ())

    def report(self, state: Fight, who: Id) -> dict[str, Any]:
        return scripting.report(state, who)

    def facets(self, combatant: Fighter) -> dict[str, str]:
        known = {"Size": combatant.size.value, "Type": combatant.type, "HP": combatant.max_hp}
        return {
            key: capital(str(value).replace("-", " ")) for key, value in known.items() if value is not None
        }

    def rested(self, combatant: Fighter) -> Fighter:
        return rested(combatant)

    def tactic(self, state: Fight) -> Command:
        return tactics.tactic(state)

    def rounds(self, state: Fight) -> int:
        """Ogre has none: this counts the time that one attack takes."""
        return state.clock.segment // number(state, "standard") + 1 if state.clock.begun else 0

    def unplayed(self, combatant: Fighter) -> tuple[str, ...]:
        return tactics.unplayed(combatant)

    def playable(self, combatant: Fighter) -> bool:
        return tactics.playable(combatant)

    def challenge(self, state: Fight) -> str:
        return "Ogre has no encounter levels; run a forecast"


RULESET = Ogre()
