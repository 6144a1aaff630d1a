"""Options: the table's own, which rulesets share, and reading any ruleset's."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from rules.core.errors import at_place
from rules.core.keys import Keys
from rules.core.parts import Part, Pick, Toggle, options
from rules.core.views import Section

if TYPE_CHECKING:
    from rules.core.ruleset import AnyRuleset
    from rules.core.state import AnyEncounter

OPPORTUNITY = "opportunity"
REVIEW = "review"

TABLE_OPTIONS: dict[str, Part] = {
    OPPORTUNITY: Pick(
        OPPORTUNITY,
        "Attacks of opportunity",
        "ask",
        options(("always", "ask", "never")),
        help="Whether they are taken at once, put to you first, or left out.",
    ),
    REVIEW: Toggle(
        REVIEW,
        "Review hits that the app rolls",
        help="A hit waits for Enter. You can make it a miss, change the damage, or leave 1 hit point.",
    ),
}


def defaults_of(sections: Iterable[Section]) -> dict[str, Any]:
    return {part.key: part.value for section in sections for part in section.parts}


def sections_of(ruleset: "AnyRuleset") -> tuple[Section, ...]:
    table = tuple(TABLE_OPTIONS[key] for key in ruleset.table_options)
    return (Section("At the table", table), *ruleset.option_sections)


def preset_of(ruleset: "AnyRuleset", state: "AnyEncounter") -> str | None:
    """The preset that the options now amount to, if any."""
    for name, values in ruleset.presets.items():
        if all(ruleset.option(state, key) == value for key, value in values.items()):
            return name
    return None


def read_options(ruleset: "AnyRuleset", table: Mapping[str, Any]) -> dict[str, Any]:
    """Checked options from a table that may name a `preset`; single options win over it."""
    # All of the table's, so that one [options] table serves scripts of any ruleset.
    parts = [*TABLE_OPTIONS.values(), *(part for each in ruleset.option_sections for part in each.parts)]
    keys = Keys(table).only(["preset", *(part.key for part in parts)])
    preset = keys.word("preset", ruleset.presets, None)
    values = dict(ruleset.presets[preset]) if preset else {}
    for part in parts:
        if part.key in keys:
            with at_place(part.key):
                values[part.key] = part.accept(keys.raw(part.key))
                ruleset.check_option(part.key, values[part.key])
    return values
