import pytest

from rules.core.areas import template
from rules.core.board import Board
from rules.core.grid import Box

OPEN = Board(200, 200)
CASTER = Box(20, 20)


@pytest.mark.parametrize(("feet", "squares"), [(5, 4), (10, 12), (20, 44)])
def test_a_burst_counts_diagonals_5_10_5_from_a_corner(feet, squares):
    assert len(template(OPEN, "burst", feet, CASTER, (51, 49)).squares) == squares


def test_a_burst_is_a_ball():
    heights = template(OPEN, "burst", 20, CASTER, (50, 50), 30).heights
    assert (heights[10, 10], heights[13, 10]) == ((2, 9), (5, 6))


def test_a_diagonal_cone_is_a_quarter_circle_from_the_casters_corner():
    cone = template(OPEN, "cone", 15, CASTER, (150, 150))
    assert set(cone.heights) == {(21, 21), (22, 21), (23, 21), (21, 22), (22, 22), (21, 23)}


def test_a_straight_cone_widens_and_leaves_out_its_caster():
    cone = template(OPEN, "cone", 15, CASTER, (0, 103))
    assert [sum(x == column for x, _ in cone.heights) for column in (20, 19, 18, 17)] == [0, 2, 4, 2]


def test_a_line_runs_its_length():
    assert list(template(OPEN, "line", 15, CASTER, (102.5, 0)).heights) == [(20, 19), (20, 18), (20, 17)]
    assert list(template(OPEN, "line", 15, CASTER, (112.5, 112.5)).heights) == [(21, 21), (22, 22)]


@pytest.mark.parametrize("shape", ["burst", "cone", "line"])
def test_a_wall_stops_it(shape):
    walled = Board(200, 200, (((115, 0), (115, 200)),))
    assert max(x for x, _ in template(walled, shape, 30, CASTER, (110, 102.5)).heights) == 22
