import icepool
import pytest

from rules.core.paths import paths
from rules.core.requests import Question
from rules.core.rolls import Side, check, opposed
from rules.core.scene import Pricing
from rules.core.totals import Total


def chance_that(rule):
    return sum(chance for chance, won, _ in paths(None, None, rule, Pricing(Question.defaults)) if won)


def beats_all(mine, theirs):
    """The tie ruling, written for icepool."""

    def judged(face, *faces):
        leads = [
            (face + mine - other - bonus, mine - bonus) for other, bonus in zip(faces, theirs, strict=True)
        ]
        if any(lead < (0, 0) for lead in leads):
            return False
        again = leads.count((0, 0))
        if again == len(theirs):
            return icepool.Reroll
        return beats_all(mine, [mine] * again) if again else True

    return icepool.map(judged, *[icepool.d20] * (1 + len(theirs)))


@pytest.mark.parametrize(
    ("mine", "theirs"),
    [(3, [2]), (2, [3]), (4, [4]), (25, [0]), (0, [25]), (7, [0, 9]), (3, [3, 3]), (3, [3, 1])],
)
def test_opposed_odds_agree_with_icepool(mine, theirs):
    async def rule(scene):
        rivals = [Side(f"foe {n}", "", Total.of(bonus)) for n, bonus in enumerate(theirs)]
        return (await opposed(scene, Side("me", "", Total.of(mine)), *rivals)).won

    assert chance_that(rule) == pytest.approx(float(beats_all(mine, theirs).probability(True)))


@pytest.mark.parametrize(
    ("naturals", "dc", "chance"), [(True, 99, 0.05), (True, 0, 0.95), (False, 99, 0), (False, 15, 0.5)]
)
def test_only_an_attack_or_a_save_has_naturals(naturals, dc, chance):
    async def rule(scene):
        return (await check(scene, "me", "", Total.of(4), Total.of(dc), naturals=naturals)).passed

    assert chance_that(rule) == pytest.approx(chance)
