"""The columns that are saved beside each entry, so that a list decodes none of them."""

from typing import Any

import rules
from desktop_app.storage.items import Kind, headcount


def facets_of(kind: Kind, ruleset: str, value: Any) -> dict[str, str]:
    if kind == "creature":
        return rules.ruleset(ruleset).facets(value)
    if kind == "party":
        return {"Members": ", ".join(each.name for each in value)}
    if kind == "map":
        return {"Size": f"{value.width:g} × {value.height:g} ft", "Walls": str(len(value.walls))}
    return headcount(value)
