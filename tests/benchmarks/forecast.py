"""Four against four: the first heroes and foes of each ruleset's sample fight, on its map."""

from functools import partial
from itertools import cycle, islice
from statistics import median

import rules
from desktop_app.forecast import forecast
from rules.core.script import script_of
from tests.benchmarks import scenes
from tests.benchmarks.figures import Figure, icepool_figure, milliseconds

FIGHTS = 100
LONG_RUN_MS = 10_000


def four_a_side(ruleset):
    table, cast = scenes.sample(ruleset), []
    for ours in (True, False):
        side = [each for each in table["combatant"] if (each["side"] == "party") == ours]
        for number, each in enumerate(islice(cycle(side), 4)):
            twin = {key: value for key, value in each.items() if key != "at"} | {
                "name": f"{each['name']} {number}"
            }
            cast.append(each if number < len(side) else twin)
    return script_of({**table, "combatant": cast}).state


def a_fight(state):
    return milliseconds(lambda: forecast(state, FIGHTS, 1, workers=1)) / FIGHTS


def measure():
    taken = {}
    for name in rules.RULESETS:
        baseline, taken[name] = icepool_figure(), a_fight(four_a_side(name))
        yield Figure(f"One forecast fight, `{name}`", taken[name], "icepool", baseline, 50)
    state, runs = four_a_side("d20"), int(LONG_RUN_MS / taken["d20"])
    turns = [
        [milliseconds(partial(forecast, state, runs, 1, workers)) for workers in (1, 2)] for _ in range(3)
    ]
    one, two = map(median, zip(*turns, strict=True))
    yield Figure(f"{runs:,} fights on two cores", two, "one core", one, 1.6, faster=True)
