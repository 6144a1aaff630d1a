"""A fighter's card, and the weapons that lie on the map."""

from collections.abc import Iterator
from contextlib import suppress

from rules.core.command import Command
from rules.core.state import Id
from rules.core.totals import Unknown
from rules.core.views import Card, Mark, Meter, Pips, Stat, Tag
from rules.core.words import capital, listed, signed
from rules.steel.bouts import Fight, facing
from rules.steel.fighter import DEAD, NEUTRAL, SCORES, Fighter
from rules.steel.gear import BLOWS, HAND, OFF_HAND, Weapon
from rules.steel.ground import has_height, terrain_under
from rules.steel.options import stance_of
from rules.steel.pools import dice_text
from rules.steel.rounds import STANCE, fatigue, refill_changes

_FORMULAS = {
    "pool": "Reflex + proficiency",
    "reflex": "(AG + Wit) / 2",
    "knockdown": "(ST + AG) / 2",
    "knockout": "TO + WP / 2",
    "move": "(ST + AG + EN) / 2; 3 ft a point",
}


def conditions(fighter: Fighter) -> tuple[str, ...]:
    return (*fighter.states, DEAD) if fighter.dead and DEAD not in fighter.states else fighter.states


def card(state: Fight, who: Id) -> Card:
    fighter = state[who]
    arms = [weapon.name for weapon in fighter.weapons if weapon.place in (HAND, OFF_HAND)] or ["unarmed"]
    arms += [fighter.shield.name] if fighter.shield and fighter.shield.block else []
    return Card(
        f"{capital(fighter.stance)} stance · {listed(arms)}",
        _meter(fighter),
        tuple(_stats(state, fighter)),
        tuple(_tags(state, fighter)),
        tuple(_pips(fighter)),
    )


def _shown(value: int | None) -> str:
    return "?" if value is None else str(value)


def _meter(fighter: Fighter) -> Meter:
    health = fighter.scores.get("ht")
    left = "?" if health is None else f"{max(0, health - fighter.health_lost)} / {health}"
    hurts = [f"Pain {fighter.pain}"] * bool(fighter.pain) + [f"Blood {fighter.blood_loss}"] * bool(
        fighter.blood_loss
    )
    return Meter("HT", " · ".join((left, *hurts)), fighter.health)


def _pips(fighter: Fighter) -> Iterator[Pips]:
    left, full = fighter.dice_left, fighter.full_pool
    if left is not None and full is not None and not fighter.down:
        earmarked = sum(each.dice for each in fighter.earmarked)
        yield Pips("Pool", left, max(left, full), Command("set-pool", fighter.id), dice=True, bonus=earmarked)


def _stats(state: Fight, fighter: Fighter) -> Iterator[Stat]:
    for key in ("pool", "reflex", "st", "to", "knockdown", "move"):
        tip = (
            "As typed on the sheet." if key in fighter.scores and key in _FORMULAS else _FORMULAS.get(key, "")
        )
        if key == "pool":
            with suppress(Unknown):
                tip += f". Next refill: {refill_changes(state, fighter.id).reasons() or 'in full'}."
        yield Stat("Pool" if key == "pool" else SCORES[key], _shown(fighter.score(key)), tip, key)
    for weapon in (fighter.weapon, fighter.second_weapon):
        if weapon:
            yield Stat(
                capital(weapon.name),
                _figures(weapon),
                "Target numbers, damage and length.",
                "weapons",
                wide=True,
            )
    if fighter.shield:
        yield Stat(
            capital(fighter.shield.name), f"block {_shown(fighter.shield.block)}", "", "block", wide=True
        )
    zones = [f"{zone} {value}" for zone, value in fighter.armour.items()]
    rest = f"{'else ' * bool(zones)}{_shown(fighter.score('armour'))}"
    yield Stat("Armour", ", ".join((*zones, rest)), "", "armour", wide=True)


def _figures(weapon: Weapon) -> str:
    uses = [f"{use} {_shown(getattr(weapon, use))}" for use in (*BLOWS, "parry") if weapon.can(use)]
    damage = "ST+?" if weapon.damage is None else f"ST{signed(weapon.damage)}"
    return f"{', '.join(uses)} · {damage} · {(weapon.length or 'length ?').replace('-', ' ')}"


def _tags(state: Fight, fighter: Fighter) -> Iterator[Tag]:
    who = fighter.id
    for name in conditions(fighter):
        yield Tag(
            name.replace("-", " "), "", Command("condition", target=who, params={"name": name, "on": False})
        )
    if fighter.stance != NEUTRAL:
        yield Tag(fighter.stance, capital(stance_of(state, fighter.stance).described()))
    for wound in fighter.wounds:
        yield Tag(
            f"{wound.zone} wound {wound.level}", f"{capital(wound.text or wound.kind)}: {wound.figures}"
        )
    if not fighter.down:
        yield from (Tag(text, tip) for text, tip in _passing(state, fighter))


def _passing(state: Fight, fighter: Fighter) -> Iterator[tuple[str, str]]:
    for each in fighter.earmarked:
        if each.source != STANCE:
            yield f"{each.source} +{each.dice}", f"Only for {listed(each.serves, 'or')}."
    for each in fighter.penalties:
        yield f"{each.source} −{each.dice}", "Dice that a coming roll loses."
    foes, terrain = len(facing(state, fighter.id)), terrain_under(state, fighter.id, "normal")
    notes = (
        (fighter.bound, f"bound −{fighter.bound}", "Dice out of reach for one exchange."),
        (fighter.hindered, f"no {fighter.hindered}", "Useless for one exchange."),
        (
            fighter.shock_over,
            f"Shock {fighter.shock_over}",
            "Comes off the next refill, unless Pain takes more.",
        ),
        (fatigue(fighter), f"fatigue −{fatigue(fighter)}", f"After {fighter.exertion} rounds."),
        (fighter.braced, f"holds {fighter.braced} ft", "Ground that it will not give this round."),
        (foes > 1, f"pool split {foes} ways", "One pool pays for the exchanges with every foe."),
        (terrain, f"on {terrain} ground", "A terrain roll opens each round."),
        (
            has_height(state, fighter.id) and not fighter.states,
            "higher ground",
            "2 more dice in each refill.",
        ),
        (fighter.dropped, f"dropped {listed(each.name for each in fighter.dropped)}", "Retrieve it at TN 7."),
        (fighter.full_pool is None and fighter.used > 0, f"{dice_text(fighter.used)} spent", "This round."),
    )
    yield from ((text, tip) for holds, text, tip in notes if holds)


def marks(state: Fight) -> tuple[Mark, ...]:
    """A hidden fighter's dropped weapon would give it away."""
    return tuple(
        Mark("item", weapon.name, weapon.lies or fighter.at)
        for fighter in state.combatants.values()
        if state.mapped and not fighter.hidden
        for weapon in fighter.dropped
    )
