"""Getting a fight ready: fresh copies, encounter level and experience."""

from contextlib import suppress
from fractions import Fraction
from math import log2

from rules.core.dice import face, parse_dice
from rules.core.mounts import MOUNT
from rules.core.state import PARTY
from rules.core.totals import Unknown
from rules.core.words import capital
from rules.d20.clock import Fight
from rules.d20.conditions import EFFECTS
from rules.d20.creature import Creature, Turn
from rules.d20.tricks import PLAYED

_LINGERING = (
    "ability-damage",
    "dead",
    "stable",
    "petrified",
    "energy-drained",
    "fatigued",
    "exhausted",
    "blinded",
    "deafened",
)
_UNUSED_BY_TACTICS = ("rake", "trample", "swallow-whole")
_SENSES = ("darkvision", "low-light-vision", "scent", "tremorsense", "blindsense", "blindsight")


def facets(creature: Creature) -> dict[str, str]:
    sheet, ac = creature.sheet, creature.stats.ac()
    return {
        "CR": sheet.cr,
        "Size": capital(sheet.size.value) if sheet.size else "",
        "Type": capital((sheet.type or "").replace("-", " ")),
        "HP": "" if sheet.hp is None else str(sheet.hp),
        "AC": ac.plain() if ac.known else "",
    }


def recruit(creature: Creature, seed: int | None) -> Creature:
    """Each hit die gives at least 1."""
    sheet = creature.sheet
    if seed is None or not sheet.hit_dice:
        return creature
    dice = parse_dice(sheet.hit_dice)
    rolled = dice.total(tuple(face(seed, n, abs(sides)) for n, sides in enumerate(dice.sides)))
    return creature.but(sheet=sheet.but(hp=max(1, len(dice.sides), rolled)))


def rested(creature: Creature) -> Creature:
    """It has picked up what it dropped, and is no longer dying. Daily uses stay spent."""
    lasting = [each for each in creature.effects if each.name in _LINGERING and each.turns is None]
    if creature.wound == "dying":
        lasting.append(EFFECTS["stable"])
    return creature.but(
        effects=tuple(lasting),
        temporary=0,
        held=None,
        lost=tuple(name for name in creature.lost if name in creature.notches),
        gained=(),
        spent={name: count for name, count in creature.spent.items() if name not in creature.recharging},
        recharging={},
        initiative=None,
        turn=Turn(),
        band="",
        summoner="",
        last_seen=None,
        altitude=0,
    )


def _rating(creature: Creature) -> float | None:
    with suppress(ValueError, ZeroDivisionError):
        rating = Fraction(creature.sheet.cr.replace("½", "1/2")) if len(creature.sheet.cr) < 6 else 0
        return float(rating) if 0 < rating <= 200 and "e" not in creature.sheet.cr.lower() else None
    return None


def _weight(rating: float) -> float:
    """In creatures of CR 1. Up to CR 2 ratings add; beyond that, each two more is twice as much."""
    return rating if rating <= 2 else 2 ** (rating / 2)


def _worth(rating: float, level: int) -> float:
    """Experience for a party of that level. A like CR gives 300 a level, and each two more doubles it."""
    if rating < 1:
        return rating * _worth(1, level)
    level, lead = max(level, 3), round(rating) - max(level, 3)
    if lead <= -8:
        return 0
    if rating == 1 and level <= 6:
        return 300
    doubled: float = 2 ** (abs(lead) // 2) * (1.5 if lead % 2 else 1)
    return 300 * level * (doubled if lead >= 0 else 1 / doubled)


def challenge(state: Fight) -> str:
    """By formulas near the book's tables, so it says that it is an estimate.

    Experience needs the party's levels, which are its hit dice or else its challenge ratings.
    """
    everyone = [*state.combatants.values(), *state.reserves.values()]
    foes = [each for each in everyone if each.side != PARTY and not each.summoner]
    ratings = [rating for each in foes if (rating := _rating(each))]
    if not ratings:
        return ""
    weight = sum(map(_weight, ratings))
    level = round(2 * log2(weight)) if weight > 2 else round(weight)
    parts = [f"EL {level or f'1/{max(2, round(1 / weight))}'}"]
    party = [
        each
        for each in everyone
        if each.side == PARTY and not each.summoner and not state.link(MOUNT, b=each.id)
    ]
    levels = [each.stats.hit_dice or round(_rating(each) or 0) for each in party]
    if party and all(levels):
        usual = min(100, round(sum(levels) / len(levels)))
        parts.append(f"{round(sum(_worth(each, usual) for each in ratings) / len(party)):,} XP each")
    parts[-1] += " (estimated)"
    if unrated := len(foes) - len(ratings):
        parts.append(f"{unrated} without a CR")
    return " · ".join(parts)


def unplayed(creature: Creature) -> tuple[str, ...]:
    sheet = creature.sheet
    specials = (
        each.name for each in sheet.specials if each.name not in PLAYED or each.name in _UNUSED_BY_TACTICS
    )
    names = (
        *("spells",) * any(use.spell for use in sheet.uses),
        *(use.name for use in sheet.uses if not use.spell),
        *(
            name.replace("-", " ")
            for name in specials
            if not name.startswith(_SENSES) and "traits" not in name
        ),
        *(rider for weapon in sheet.weapons for rider in weapon.riders),
    )
    return tuple(dict.fromkeys(names))


def playable(creature: Creature) -> bool:
    stats, sheet = creature.stats, creature.sheet
    if sheet.hp is None or stats.speed is None or sheet.size is None:
        return False
    weapons = creature.carried or (stats.unarmed,)
    totals = (stats.ac(), stats.ac(flat_footed=True), stats.initiative, *map(stats.attack, weapons))
    try:
        return all(total.known for total in (*totals, *(stats.damage(weapon)[1] for weapon in weapons)))
    except Unknown:
        return False
