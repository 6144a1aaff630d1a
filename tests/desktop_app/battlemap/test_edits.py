import pytest

from desktop_app.battlemap import edits
from rules.core.board import Art, Board, Door, Zone


def test_a_door_makes_its_gap_in_a_slanting_wall_and_spares_one_that_crosses_it():
    crossing = ((7, 0), (7, 20))
    board = edits.with_door(Board(walls=(((0, 0), (20, 20)), crossing)), (5, 5), (10, 10))
    assert board.walls == (((0, 0), (5, 5)), ((10, 10), (20, 20)), crossing)


def test_a_door_replaces_the_one_under_it_but_not_its_neighbour():
    neighbour = Door((5, 0), (10, 0))
    board = edits.with_door(Board(doors=(Door((0, 0), (5, 0), open=True), neighbour)), (5, 0), (0, 0))
    assert board.doors == (neighbour, Door((5, 0), (0, 0)))


def test_clearing_cuts_a_hole_in_ground():
    board = edits.cleared(Board(zones=(Zone("drop", (0, 0), (15, 15)),)), Zone("", (5, 5), (10, 10)))
    middles = [(x, y) for x in (2.5, 7.5, 12.5) for y in (2.5, 7.5, 12.5)]
    assert [point for point in middles if not board.ground(point)] == [(7.5, 7.5)]


def test_aligning_takes_the_walls_along_with_the_picture():
    board = Board(50, 50, walls=(((11, 11), (21, 11)),), art=Art("x", (0, 0), 50, 50))
    after = edits.aligned(board, Zone("", (11, 11), (21, 21)), 4)
    assert after.walls[0] == (pytest.approx((20, 20)), pytest.approx((40, 20)))
    assert (after.art.at, after.art.width, after.width) == ((-2, -2), 100, 100)
