"""The GM's bookkeeping: saves on demand, uses to tick off, timed effects and lasting areas."""

from collections.abc import Iterable
from typing import Any

from rules.core.command import Command
from rules.core.dice import D20, parse_dice
from rules.core.errors import InputError, Refused
from rules.core.identity import clean_name
from rules.core.parts import Amount, Option, Part, Pick, Rows, Words, options
from rules.core.rolls import roll
from rules.core.state import Id
from rules.core.totals import Total
from rules.core.words import capital, match
from rules.d20 import checks, effects, spells
from rules.d20.bonuses import KINDS, STATS, Effect
from rules.d20.clock import Fight, Stage, set_clock
from rules.d20.conditions import EFFECTS, explained, worded
from rules.d20.manoeuvres.base import Order
from rules.d20.sheet import ENERGIES, SAVES, Bonus, Use

NEW = "new"
BONUS_COLUMNS = (
    Pick("stat", "To", "attack", tuple(Option(key, capital(name)) for key, name in STATS.items())),
    Amount("value", "Bonus", 1),
    Pick("kind", "Type", "untyped", options(KINDS)),
)
_EDGES = (Option("start", "The start of the turn of"), Option("end", "The end of the turn of"))


def _subjects(command: Command) -> tuple[Id, ...]:
    if subjects := command.everyone or ((command.actor,) if command.actor else ()):
        return subjects
    raise Refused("select someone first", final=True)


class Save(Order):
    do, label, icon, keys = "save", "Saving throw", "shield-half-full", ("save", "dc")
    help = "Roll a save for everyone selected. A natural 1 fails and a natural 20 passes."
    needs_actor, form = False, True

    def shown(self, state: Fight, command: Command) -> bool:
        return len(command.group) > 1

    def parts(self, state: Fight, command: Command) -> tuple[Part, ...]:
        saves = tuple(Option(key, name) for key, name in SAVES.items())
        return (Pick("save", "Save", "ref", saves), Amount("dc", "DC", None, 0, 999, optional=True))

    async def play(self, scene: Stage, command: Command) -> bool:
        typed = command.terms.require("save").word("save", (*SAVES, *SAVES.values()), "")
        save = next(key for key, name in SAVES.items() if typed in (key, name))
        dc, passed = command.terms.integer("dc", None), True
        scene.say(f"{SAVES[save]} save{'' if dc is None else f', DC {dc}'}.", "action")
        for who in _subjects(command):
            if dc is None:
                await roll(scene, who, f"{SAVES[save]} save", D20, scene[who].stats.save(save))
            else:
                passed &= await checks.saving_throw(scene, who, save, Total.of(dc))
        return passed


async def tick_off(scene: Stage, who: Id, use: Use, left: int) -> None:
    """Leave it that many uses. One that recharges rolls for how long it takes."""
    if not use.times:
        return
    creature, left = scene[who], min(use.times, max(0, left))
    recharging = {name: rounds for name, rounds in creature.recharging.items() if name != use.name}
    if use.recharge and not left:
        recharging[use.name] = await roll(
            scene, who, f"rounds until {use.name}", parse_dice(use.recharge), classify=bool
        )
    scene.update(who, spent={**creature.spent, use.name: use.times - left}, recharging=recharging)
    scene.say(f"{creature.name}: {use.name}, {left} of {use.times} left.")


class Uses(Order):
    do, label, keys, offstage = "uses", "Tick off a use", ("name", "left"), True

    async def play(self, scene: Stage, command: Command) -> bool:
        creature = scene[command.actor]
        uses = {use.name: use for use in creature.sheet.uses}
        use = uses[match(command.terms.require("name").text("name", ""), uses, "use")]
        await tick_off(
            scene, creature.id, use, command.terms.integer("left", spells.uses_left(creature, use) - 1)
        )
        return True


class PutEffect(Order):
    do, label, icon = "effect", "Timed effect", "timer-star-outline"
    help = (
        "Put a condition or an effect on those selected, for some rounds. A new one is kept with the fight."
    )
    keys = ("name", "called", "bonuses", "rounds", "edge", "of", "damage", "energy")
    needs_actor, form, offstage = False, True, True

    def shown(self, state: Fight, command: Command) -> bool:
        return bool(command.actor or command.everyone)

    def parts(self, state: Fight, command: Command) -> tuple[Part, ...]:
        terms, subjects = command.terms, _subjects(command)
        named = [Option(name, capital(worded(name))) for name in effects.known(state)]
        everyone = tuple(Option(who, each.name) for who, each in state.combatants.items())
        found: list[Part] = [Pick("name", "Effect", "bless", (Option(NEW, "A new effect…"), *named))]
        if terms.text("name", "") == NEW:
            first = ({column.key: column.value for column in BONUS_COLUMNS},)
            found += [Words("called", "Called"), Rows("bonuses", "Bonuses", first, BONUS_COLUMNS)]
        if terms.text("name", "") == "ongoing-damage":
            kinds = options((spells.NONE, *ENERGIES))
            found += [
                Words("damage", "Each turn", "1d6", dice=True),
                Pick("energy", "Kind", spells.NONE, kinds),
            ]
        return (
            *found,
            Amount(
                "rounds", "For", None, 1, 99999, "rounds", optional=True, help="Empty: until it is removed."
            ),
            Pick("edge", "Ending at", "start", _EDGES),
            Pick("of", "Whose turn", state.clock.acting or subjects[0], everyone),
        )

    def title(self, state: Fight, command: Command) -> str:
        subjects = _subjects(command)
        return f"Effect on {state[subjects[0]].name if len(subjects) == 1 else len(subjects)}"

    async def play(self, scene: Stage, command: Command) -> bool:
        terms, subjects = command.terms.require("name"), _subjects(command)
        name, state = terms.text("name", ""), scene.state
        effect = (
            _define(scene, command)
            if name == NEW or "bonuses" in terms
            else effects.named(name, state.clock.effects)
        )
        anchor = state.find(terms.text("of", "") or state.clock.acting or subjects[0])
        edge, rounds = terms.word("edge", ("start", "end"), "start"), terms.integer("rounds", None, 1)
        turns = rounds and rounds + (edge == "end" and anchor == state.clock.acting)
        effect = effect.but(turns=turns, anchor=anchor, edge=edge)
        if dice := terms.dice("damage", None):
            energy = terms.word("energy", (spells.NONE, *ENERGIES), spells.NONE)
            effect = effect.but(ongoing=str(dice), energy=energy.removeprefix(spells.NONE))
        for who in subjects:
            effects.apply(scene, who, effect)
        return True


def read_bonuses(rows: Iterable[dict[str, Any]]) -> tuple[Bonus, ...]:
    return tuple(
        Bonus(row["stat"], row["value"], row["kind"].removeprefix("untyped"), row.get("reason", ""))
        for row in rows
    )


def _define(scene: Stage, command: Command) -> Effect:
    terms = command.terms
    name = effects.spelt(clean_name(terms.text("called" if terms.text("name", "") == NEW else "name", "")))
    if name in EFFECTS or name in (NEW, spells.NONE):
        raise InputError(f'"{worded(name)}" is already an effect; give this one another name')
    effect = Effect(name, read_bonuses(Rows("", "", (), BONUS_COLUMNS).accept(terms.raw("bonuses", ()))))
    set_clock(scene, effects=(*(each for each in scene.state.clock.effects if each.name != name), effect))
    scene.say(f"A new effect, {worded(name)}: {explained(effect) or 'no bonuses'}.", "gm")
    return effect


class ClearArea(Order):
    do, label, icon, keys = "clear-area", "Clear an area", "eraser", ("name",)
    help = "Take a lasting area off the map before its time."
    needs_actor, offstage = False, True

    def shown(self, state: Fight, command: Command) -> bool:
        return bool(state.clock.areas)

    def variants(self, state: Fight, command: Command) -> Iterable[dict[str, Any]]:
        return [{"name": name} for name in dict.fromkeys(area.name for area in state.clock.areas)]

    def title(self, state: Fight, command: Command) -> str:
        return f"Clear {command.terms.text('name', 'an area')}"

    async def play(self, scene: Stage, command: Command) -> bool:
        areas = scene.state.clock.areas
        name = command.terms.require("name").word("name", (area.name for area in areas), "")
        set_clock(scene, areas=tuple(area for area in areas if area.name != name))
        scene.say(f"The area of {name} is cleared.", "gm")
        return True


class EndEffect(Order):
    """Unlike the GM's `condition`, it also ends what no GM puts on, such as a charge's penalty."""

    do, label, keys = "end-effect", "End an effect", ("name",)
    needs_actor, offstage = False, True

    async def play(self, scene: Stage, command: Command) -> bool:
        name = effects.spelt(command.terms.require("name").text("name", ""))
        for who in _subjects(command):
            effects.end(scene, who, lambda each: each.name == name)
        return True
