from collections import Counter

import icepool
import pytest

from rules.core.dice import Dice, face, parse_dice
from rules.core.errors import InputError


@pytest.mark.parametrize(
    ("typed", "dice"),
    [
        ("2d6+3", Dice((6, 6), 3)),
        (" 2D6 + 3 ", Dice((6, 6), 3)),
        ("1d8−1", Dice((8,), -1)),
        ("1d8–1", Dice((8,), -1)),
        ("d%", Dice((100,))),
        ("d20-1d4", Dice((20, -4))),
        ("7", Dice((), 7)),
    ],
)
def test_dice_read_as_people_type_them(typed, dice):
    assert parse_dice(typed) == dice
    assert parse_dice(str(dice)) == dice


@pytest.mark.parametrize("typed", ["", "d", "2d", "2d6+", "2d6 3", "1d6x2", "two", "1d0", "1001d6", "1d1001"])
def test_what_is_not_dice_is_refused(typed):
    with pytest.raises(InputError):
        parse_dice(typed)


def test_the_chances_of_each_total_agree_with_icepool():
    oracle = 3 @ icepool.d6 - icepool.d4 + 2
    assert parse_dice("3d6-1d4+2").chances() == pytest.approx(
        {total: float(oracle.probability(total)) for total in oracle.outcomes()}
    )


def test_the_seeded_stream_is_even_and_differs_by_seed():
    counts = Counter(face(7, n, 20) for n in range(20_000))
    assert sorted(counts) == list(range(1, 21))
    assert all(880 < count < 1120 for count in counts.values())
    assert [face(1, n, 20) for n in range(10)] != [face(2, n, 20) for n in range(10)]
