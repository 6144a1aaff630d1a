"""The forecast favours no side: a sample fight's heroes against their mirror image."""

from math import sqrt

import rules
from desktop_app.forecast import forecast
from rules.core.script import script_of
from tests.benchmarks import scenes
from tests.benchmarks.figures import Figure

FIGHTS = 2000


def mirrored(ruleset):
    heroes = [each for each in scenes.sample(ruleset)["combatant"] if each["side"] == "party"]
    cast = [
        each | {"name": f"{each['name']} of the {side}", "side": side, "at": [x, 35 + 10 * row]}
        for side, x in (("party", 30), ("foes", 65))
        for row, each in enumerate(heroes)
    ]
    return script_of({"ruleset": ruleset, "combatant": cast}).state


def measure():
    for name in rules.RULESETS:
        found = forecast(mirrored(name), FIGHTS, 1)
        lead, error = abs(found.wins["party"] - found.wins["foes"]), sqrt(FIGHTS - found.draws)
        yield Figure(f"Mirrored sides, `{name}`: the lead", lead, "standard error", error, 3, unit="wins")
        yield Figure("· drawn", found.draws, "all", FIGHTS, 0.05, unit="fights")
