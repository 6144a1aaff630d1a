import pytest

from rules.core.errors import InputError
from rules.core.playback import play_script
from rules.core.script import script_of


def sides(*typed):
    rows = [{"name": f"Orc {number}", "side": side} for number, side in enumerate(typed)]
    return [each.side for each in script_of({"ruleset": "d20", "combatant": rows}).state.combatants.values()]


def test_a_side_ignores_case_and_a_stray_full_stop():
    assert sides("Party.", "ｐａｒｔｙ", "foes", "Foes 2", "wolves") == [
        "party",
        "party",
        "foes",
        "foes-2",
        "wolves",
    ]


@pytest.mark.parametrize(("usual", "slip"), [("foes", "foe"), ("party", "pary")])
def test_a_near_miss_does_not_quietly_become_a_third_side(usual, slip):
    with pytest.raises(InputError, match=f'"Orc 1".*did you mean "{usual}"'):
        sides(usual, slip)
    assert sides(slip, slip) == [slip, slip]


def test_adding_something_that_is_no_combatant_is_a_clear_error():
    with pytest.raises(InputError, match="step 1: Expected `object`"):
        list(play_script(script_of({"ruleset": "d20", "step": [{"do": "add", "combatants": 5}]})))
