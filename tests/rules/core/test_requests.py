import pytest

from rules.core.dice import D20, Dice
from rules.core.errors import InputError
from rules.core.requests import Faces, Roll, RollIt, Sum, Verdict

ATTACK = Roll("Aria", "attack", D20, verdicts=("hit", "miss", "critical"))


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        ("24", Sum(24)),
        ("−1", Sum(-1)),
        ("d17", Faces((17,))),
        ("nat 20", Faces((20,))),
        ("Hit", Verdict("hit")),
        ("c", Verdict("critical")),
        (" ", RollIt()),
    ],
)
def test_a_roll_takes_a_total_a_face_or_a_verdict(typed, answer):
    assert ATTACK.read(typed) == answer


def test_several_numbers_are_faces():
    assert Roll("Aria", "damage", Dice((6, 6))).read("3, 5") == Faces((3, 5))


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("d21", "a d20 cannot show 21"), ("3 4", "takes 1 face, not 2"), ("won", "hit, miss or critical")],
)
def test_an_impossible_answer_names_the_cause(typed, cause):
    with pytest.raises(InputError, match=cause):
        ATTACK.read(typed)


def test_a_pool_cannot_have_more_successes_than_dice():
    with pytest.raises(InputError, match="3 dice cannot give 4"):
        Roll("Kate", "cut", Dice((10,) * 3), pool=True).read("4")
