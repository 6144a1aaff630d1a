import random

import numpy as np
import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.core import masks, sight
from rules.core.board import Board


def scattered(count, side, longest, seed):
    chance = random.Random(seed)
    starts = [(chance.uniform(0, side), chance.uniform(0, side)) for _ in range(count)]
    return [(start, tuple(each + chance.uniform(-longest, longest) for each in start)) for start in starts]


def by_shapely(eye, walls, side):
    """The board, less the shadow of every wall."""
    ends = np.array(walls, dtype=float).reshape(-1, 2, 2)
    rays = ends - eye
    rays /= np.linalg.norm(rays, axis=2, keepdims=True)
    middle = rays.sum(axis=1, keepdims=True)
    middle /= np.linalg.norm(middle, axis=2, keepdims=True)
    far = eye + np.concatenate((rays[:, 1:], middle, rays[:, :1]), axis=1) * side * 10
    shadows = shapely.convex_hull(shapely.multipoints(np.concatenate((ends, far), axis=1)))
    return shapely.box(-1, -1, side + 1, side + 1).difference(shapely.union_all(shadows))


def by_sweep(eye, walls, side):
    corners = sight.outline(eye, sight.packed(walls), side, side)
    return shapely.make_valid(shapely.Polygon(np.column_stack((corners.real, corners.imag))))


def test_with_no_walls_the_whole_board_is_seen():
    assert by_sweep((10, 20), [], 50).area == pytest.approx(52 * 52)


@pytest.mark.parametrize(("count", "longest"), [(5, 80), (60, 80), (300, 3), (2000, 6)])
@pytest.mark.parametrize("seed", range(2))
def test_the_sweep_agrees_with_shapely_among_crossing_walls(count, longest, seed):
    walls, eye = scattered(count, 200, longest, seed), (97.3, 104.1)
    assert by_sweep(eye, walls, 200).symmetric_difference(by_shapely(eye, walls, 200)).area < 1e-5


corners = st.tuples(*[st.integers(0, 8).map(lambda n: n * 5)] * 2)


@settings(max_examples=100)
@given(st.lists(st.tuples(corners, corners), max_size=12), corners)
def test_walls_that_share_corners_and_line_up_with_the_eye_let_no_light_through(walls, square):
    eye, board = (square[0] + 2.5, square[1] + 2.5), Board(45, 45, tuple(walls))
    seen = masks.seen_from(board, [eye])
    nudged = np.add(eye, masks._NUDGE)
    xs, ys = np.meshgrid(*masks.cells_of(board).centres())
    spots = np.column_stack((xs.ravel(), ys.ravel()))[::61]
    lines = shapely.linestrings(np.stack((np.broadcast_to(nudged, spots.shape), spots), axis=1))
    solid = shapely.MultiLineString([wall for wall in walls if wall[0] != wall[1]])
    clear_of_walls = ~shapely.dwithin(shapely.points(spots), solid, 1e-6)
    assert (seen.ravel()[::61] == ~shapely.intersects(lines, solid))[clear_of_walls].all()


def test_an_eye_on_a_wall_sees_only_one_side_of_it():
    seen = masks.seen_from(Board(20, 20, (((10, -5), (10, 25)),)), [(10, 10)])
    assert seen.mean() == 0.5
