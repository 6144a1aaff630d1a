"""A fighter's sheet, as the window edits it and as a script writes it."""

from collections.abc import Iterable, Mapping
from typing import Any

from msgspec.structs import asdict, replace

from rules.core.errors import InputError, at_place
from rules.core.identity import clean_name, numbered
from rules.core.keys import Keys, as_integer
from rules.core.parts import Amount, Pick, Rows, Toggle, Words, options
from rules.core.state import Id
from rules.core.views import Section
from rules.core.words import match, slug
from rules.steel.fighter import (
    ATTRIBUTES,
    CONDITIONS,
    HIGHEST_SCORE,
    NEUTRAL,
    SCORES,
    SKILLS,
    TOTALS,
    WORST_LEVEL,
    Fighter,
    Wound,
)
from rules.steel.gear import BLOWS, CARRIED, DROPPED, HAND, LENGTHS, OFF_HAND, PLACES, Shield, Weapon
from rules.steel.wound_table import read_effects

SCRIPT_KEYS = (
    *ATTRIBUTES,
    *TOTALS,
    *("proficiency", "armour", "bonus", "skills", "trained", "weapons", "shield"),
    *("stance", "conditions", "engaged", "name_only"),
)

_USES = (*BLOWS, "parry")
_UNKNOWN = "unknown"
_WEAPON_COLUMNS = (
    Words("name", "Weapon", "sword"),
    Pick("place", "Is", CARRIED, options(PLACES)),
    Pick("length", "Length", "medium", options((*LENGTHS, _UNKNOWN))),
    *(
        Amount(use, f"{use.title()} TN", tn, 0, 20, optional=True, help="0 if it cannot.")
        for use, tn in zip(_USES, (6, 7, 0, 6), strict=True)
    ),
    Amount("damage", "Damage", 0, -20, 20, optional=True, help="Added to ST."),
    Toggle("ranged", "Ranged", help="It can attack past three others."),
)
_ARMOUR_COLUMNS = (Words("zone", "Zone", "head"), Amount("armour", "Armour", 0, 0, HIGHEST_SCORE))
_WOUND_COLUMNS = (
    Words("text", "Wound", ""),
    Words("zone", "Zone", "torso"),
    Pick("kind", "Kind", "cut", options(BLOWS)),
    Amount("level", "Level", 1, 0, WORST_LEVEL),
    *(Amount(key, key.title(), 0, 0, HIGHEST_SCORE) for key in ("shock", "pain", "blood")),
    Words("effects", "Effects", "", help="drop, knockdown, knockout or dead"),
)
_TALLIES = {
    "more_pain": "Other Pain",
    "more_blood": "Other Blood loss",
    "health_lost": "HT lost",
    "exertion": "Rounds fought",
}


def named(who: Id, name: str) -> Fighter:
    """It is taken to hold a weapon and a shield, whose figures are asked for if they are used."""
    return Fighter(id=who, name=name, weapons=(Weapon(),), shield=Shield())


def sheet(fighter: Fighter) -> tuple[Section, ...]:
    def scores(keys: Iterable[str], tip: str = "") -> tuple[Amount, ...]:
        return tuple(_score(fighter, key, tip) for key in keys)

    weapons = tuple(
        {column.key: getattr(each, column.key) for column in _WEAPON_COLUMNS}
        | {"length": each.length or _UNKNOWN}
        for each in fighter.weapons
    )
    armour = tuple({"zone": zone, "armour": value} for zone, value in fighter.armour.items())
    wounds = tuple(asdict(wound) | {"effects": " + ".join(wound.effects)} for wound in fighter.wounds)
    block = fighter.shield.block if fighter.shield else 0
    trained = Toggle(
        "trained", "Trained", fighter.trained, help="May oppose a roll against several opponents."
    )
    return (
        Section("Attributes", scores(ATTRIBUTES)),
        Section("Fighting", (*scores(("proficiency", "bonus")), trained)),
        Section(
            "Arms and armour",
            (
                Rows("weapons", "Weapons", weapons, _WEAPON_COLUMNS),
                Amount("block", "Shield's block TN", block, 0, 20, optional=True, help="0 for no shield."),
                *scores(("armour",), "On every zone that is not listed below."),
                Rows("zones", "Armour by zone", armour, _ARMOUR_COLUMNS),
            ),
        ),
        Section("Skills", scores(SKILLS, "Its rating is its TN; 0 is untrained.")),
        Section("Totals", scores(TOTALS, "Leave it empty for the formula's figure.")),
        Section(
            "Wounds and fatigue",
            (
                Rows("wounds", "Wounds", wounds, _WOUND_COLUMNS),
                *(Amount(key, label, getattr(fighter, key), -999, 9999) for key, label in _TALLIES.items()),
            ),
        ),
    )


def _score(fighter: Fighter, key: str, tip: str) -> Amount:
    derived = fighter.derived(key)
    label = SCORES[key] if derived is None else f"{SCORES[key]} ({derived})"
    return Amount(key, label, fighter.scores.get(key), 0, HIGHEST_SCORE, optional=True, help=tip)


def edit(fighter: Fighter, key: str, value: Any) -> Fighter:
    if key in SCORES:
        scores = {name: score for name, score in fighter.scores.items() if name != key}
        return fighter.but(scores=scores if value is None else {**scores, key: value})
    if key.startswith("weapon "):
        _, index, use = key.split()
        weapon = fighter.weapons[int(index)]
        return fighter.with_weapon(weapon, replace(weapon, **{use: value}))
    if key == "block":
        return fighter.but(shield=None if value == 0 else replace(fighter.shield or Shield(), block=value))
    if key == "weapons":
        return fighter.but(weapons=_rearmed(fighter, value or ()))
    if key == "zones":
        return fighter.but(armour={slug(row["zone"]): row["armour"] for row in value or ()})
    if key == "wounds":
        return fighter.but(wounds=tuple(map(_row_wound, value or ())))
    if key == "trained":
        return fighter.but(trained=bool(value))
    key = match(key, _TALLIES, "field")
    return fighter.but(**{key: (value or 0) if key.startswith("more") else max(0, value or 0)})


def _rearmed(fighter: Fighter, rows: Iterable[Mapping[str, Any]]) -> tuple[Weapon, ...]:
    """A weapon put in a hand displaces the one that was there, and a first weapon is in hand."""
    lying = {weapon.name: weapon.lies for weapon in fighter.dropped}
    weapons = [_row_weapon(row, lying) for row in rows]
    if weapons and not fighter.weapons and all(each.place == CARRIED for each in weapons):
        weapons[0] = replace(weapons[0], place=HAND)
    for place in (HAND, OFF_HAND):
        claims = [index for index, each in enumerate(weapons) if each.place == place]
        if len(claims) > 1 and weapons[claims[0]] == fighter.held(place):
            weapons[claims[0]] = replace(weapons[claims[0]], place=CARRIED)
    return _distinct(weapons)


def _row_weapon(row: Mapping[str, Any], lying: Mapping[str, Any]) -> Weapon:
    length = None if row["length"] == _UNKNOWN else row["length"]
    lies = lying.get(row["name"]) if row["place"] == DROPPED else None
    return Weapon(**{**row, "name": clean_name(row["name"] or "weapon"), "length": length, "lies": lies})


def _row_wound(row: Mapping[str, Any]) -> Wound:
    return Wound(
        **{**row, "effects": read_effects(row["effects"].replace("+", " ").replace(",", " ").split())}
    )


def _distinct(weapons: Iterable[Weapon]) -> tuple[Weapon, ...]:
    """Each with a name of its own, and one to a hand."""
    kept: list[Weapon] = []
    for weapon in weapons:
        taken = weapon.place in (HAND, OFF_HAND) and any(each.place == weapon.place for each in kept)
        name = numbered(weapon.name, (each.name for each in kept))
        kept.append(replace(weapon, name=name, place=CARRIED if taken else weapon.place))
    return tuple(kept)


def scripted(fighter: Fighter, keys: Keys) -> Fighter:
    """With `name_only`, whatever the table leaves out stays unknown."""
    bare = keys.flag("name_only")
    defaults = {} if bare else dict.fromkeys(SCORES.keys() - TOTALS.keys(), 0) | dict.fromkeys(ATTRIBUTES, 4)
    by_zone = keys.raw("armour") if isinstance(keys.raw("armour"), Mapping) else {}
    with at_place("skills"):
        skills = keys.inner("skills").only(SKILLS)
    scores = {}
    for key in SCORES:
        source = skills if key in SKILLS else Keys({}) if key == "armour" and by_zone else keys
        if (value := source.integer(key, defaults.get(key), 0, HIGHEST_SCORE)) is not None:
            scores[key] = value
    with at_place("armour"):
        armour = {slug(zone): as_integer(value, 0, HIGHEST_SCORE) for zone, value in by_zone.items()}
    weapons = []
    for number, row in enumerate(keys.rows("weapons"), 1):
        with at_place(f"weapon {number}"):
            weapons.append(_scripted_weapon(row, first=number == 1))
    with at_place("shield"):
        table = keys.inner("shield").only(("name", "block"))
        shield = Shield(table.text("name", "shield"), table.integer("block", 5, 1, 20))
    return fighter.but(
        scores=scores,
        armour=armour,
        weapons=fighter.weapons if bare and not weapons else _distinct(weapons),
        shield=shield if "shield" in keys else fighter.shield if bare else None,
        trained=keys.flag("trained"),
        stance=slug(keys.text("stance", NEUTRAL)),
        states=tuple(dict.fromkeys(keys.words("conditions", CONDITIONS))),
    )


def _scripted_weapon(row: Keys, *, first: bool) -> Weapon:
    row.only(("name", "length", *_USES, "damage", "ranged", "dropped", "off_hand"))
    figures = {use: row.integer(use, 0, 0, 20) for use in _USES}
    if not any(use in row for use in _USES):
        figures = {column.key: column.value for column in _WEAPON_COLUMNS if column.key in _USES}
    if row.flag("off_hand") and first:
        raise InputError("the first weapon is in the main hand")
    place = (
        DROPPED if row.flag("dropped") else HAND if first else OFF_HAND if row.flag("off_hand") else CARRIED
    )
    return Weapon(
        name=clean_name(row.text("name", "weapon")),
        length=row.word("length", LENGTHS, "medium"),
        damage=row.integer("damage", 0, -20, 20),
        ranged=row.flag("ranged"),
        place=place,
        cut=figures["cut"],
        thrust=figures["thrust"],
        bash=figures["bash"],
        parry=figures["parry"],
    )
