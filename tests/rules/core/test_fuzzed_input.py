"""Whatever is typed into dice or a script, it either plays or gives an InputError."""

import copy
import tomllib
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from rules.core import limits
from rules.core.dice import parse_dice
from rules.core.errors import InputError
from rules.core.gm import COMMON
from rules.core.playback import play_script, report, unmet
from rules.core.script import script_of

CASES = [
    tomllib.loads(path.read_text(encoding="utf-8"))
    for path in sorted((Path(__file__).parents[2] / "cases").glob("*.toml"))
]
ODD = [0, -1, 3, 10**6, 10**30, 2.5, float("nan"), float("inf"), True, "", "?", "1d6", "<b>Orc</b>"]
ODD += [[], {}, [[]], [0], ["x"], [5, 5], [[5, 5], [9999, 5]], {"name": "x"}, [{}], *COMMON]


def slots(value):
    """Every (container, key) in a script."""
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from slots(value[key])


def mutated(chance):
    """A worked case with a few values dropped, made odd, or copied from this case or another."""
    table = copy.deepcopy(chance.choice(CASES))
    kin = [case for case in CASES if case["ruleset"] == table["ruleset"]]
    if chance.random() < 0.7:
        table["seed"] = chance.randrange(100)
        for step in table["step"]:
            step.pop("dice", None)
    for _ in range(chance.randint(1, 3)):
        holder, key = chance.choice(list(slots(table)))
        donor, given_key = chance.choice(list(slots(chance.choice(kin))))
        how = chance.randrange(4)
        if how == 0:
            del holder[key]
        elif how == 1:
            holder[key] = copy.deepcopy(chance.choice(ODD))
        else:
            both_tables = isinstance(holder, dict) and isinstance(donor, dict)
            holder[given_key if both_tables else key] = copy.deepcopy(donor[given_key])
    return table


def play_through(table):
    script = script_of(table)
    for step, played in zip(script.steps, play_script(script), strict=True):
        list(unmet(script.ruleset, step.expect, played))
        assert len(report(script.ruleset, played.state)) == len(played.state.combatants)


@settings(max_examples=400)
@given(st.randoms(use_true_random=True))
def test_a_spoilt_script_plays_or_gives_a_short_clear_error(chance):
    try:
        play_through(mutated(chance))
    except InputError as error:
        assert 0 < len(str(error)) < 500


@settings(max_examples=300)
@given(st.text("0123456789dD%+-− x*().٣", max_size=12) | st.text(max_size=6))
def test_any_text_is_dice_within_the_limits_or_a_clear_error(text):
    try:
        dice = parse_dice(text)
    except InputError as error:
        assert "di" in str(error)
    else:
        assert len(dice.sides) <= limits.DICE
        assert all(1 <= abs(sides) <= limits.DIE_SIDES for sides in dice.sides)
