"""The wound table: Shock, Pain and Blood loss by the kind of blow, the zone and the level."""

from collections.abc import Iterable
from functools import lru_cache

from rules.core.errors import InputError, at_place
from rules.core.keys import as_text
from rules.core.words import listed, match, slug
from rules.steel.default_wounds import DEFAULT_WOUNDS
from rules.steel.fighter import DEAD, WORST_LEVEL, Wound
from rules.steel.gear import BLOWS
from rules.steel.tables import Row, read_rows

TORSO = "torso"
DROP, KNOCKDOWN, KNOCKOUT = "drop", "knockdown", "knockout"
EFFECTS = (DROP, KNOCKDOWN, KNOCKOUT, DEAD)

# By kind of blow, then zone, then level.
WoundTable = dict[str, dict[str, dict[int, Wound]]]

_COLUMNS = {
    "kind": ("type", "damage", "damage-kind", "damage-type", "blow"),
    "zone": ("location", "area"),
    "level": ("lvl", "wound-level"),
    "shock": (),
    "pain": (),
    "blood": ("blood-loss", "bloodloss", "bl", "bleed", "bleeding"),
    "effect": ("effects", "special"),
    "wound": ("description", "text", "notes", "note"),
}
_SYNONYMS = {
    **dict.fromkeys(("cutting", "slash", "slashing"), "cut"),
    **dict.fromkeys(("thrusting", "puncture", "piercing"), "thrust"),
    **dict.fromkeys(("bashing", "blunt", "bludgeon", "bludgeoning"), "bash"),
    **dict.fromkeys(("death", "dies", "kill", "kills", "fatal"), DEAD),
    **dict.fromkeys(("ko", "knock-out"), KNOCKOUT),
    "knock-down": KNOCKDOWN,
}
REGIONS = {
    part: region
    for region, parts in {
        "head": "head face neck throat skull",
        TORSO: "torso body chest belly abdomen ribs groin",
        "arm": "arm arms hand hands forearm shoulder elbow wrist",
        "leg": "leg legs thigh knee shin foot feet hip",
    }.items()
    for part in parts.split()
}


@lru_cache(maxsize=8)
def read_wounds(text: str) -> WoundTable:
    """Raises InputError with the line at fault. The default table stands for any kind of blow left out."""
    if text == DEFAULT_WOUNDS or not text.strip():
        return _DEFAULT
    return {kind: zones or _DEFAULT[kind] for kind, zones in _read(text).items()}


def _read(text: str) -> WoundTable:
    table: WoundTable = {kind: {} for kind in BLOWS}
    lines: dict[tuple[str, str], int] = {}
    above = Wound(0)
    for row in read_rows(text, _COLUMNS, 6):
        with at_place(f"line {row.line}"):
            above = wound = _wound(row, above)
            levels = table[wound.kind].setdefault(wound.zone, {})
            if wound.level in levels:
                raise InputError(f"{wound.kind}, {wound.zone}, level {wound.level} is given twice")
            levels[wound.level] = wound
            lines[wound.kind, wound.zone] = row.line
    for (kind, zone), line in lines.items():
        if missing := [str(level) for level in range(1, WORST_LEVEL + 1) if level not in table[kind][zone]]:
            raise InputError(f"line {line}: {kind}, {zone} has no level {listed(missing, 'or')}")
    if not lines:
        raise InputError("there are no rows under the headings")
    return table


def _wound(row: Row, above: Wound) -> Wound:
    """An empty kind or zone repeats the one above, as merged cells do."""
    kind, zone = slug(row.cells["kind"]) or above.kind, slug(as_text(row.cells["zone"])) or above.zone
    if not (kind and zone and row.cells["level"]):
        raise InputError("a row needs its kind, zone and level")
    return Wound(
        row.number("level", 0, WORST_LEVEL),
        zone,
        match(_SYNONYMS.get(kind, kind), BLOWS, "kind"),
        row.number("shock"),
        row.number("pain"),
        row.number("blood"),
        read_effects(row.words("effect")),
        as_text(row.cells["wound"], 500),
    )


def read_effects(words: Iterable[str]) -> tuple[str, ...]:
    return tuple(match(_SYNONYMS.get(word, word), EFFECTS, "effect") for word in words)


def zone_among(zones: Iterable[str], word: str = "") -> str:
    """The zone that `word` means: "chest" finds "torso", and the reverse. With no word, the torso."""
    known, wanted = list(zones), slug(word) or TORSO
    if wanted in known:
        return wanted
    region = REGIONS.get(wanted)
    if region in known:
        return region or ""
    if alike := [zone for zone in known if region and REGIONS.get(zone) == region]:
        return alike[0]
    return match(word, known, "zone") if word else known[0]


_DEFAULT = _read(DEFAULT_WOUNDS)
