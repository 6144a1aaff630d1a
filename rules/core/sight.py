"""What can be seen from a point among walls: an exact angular sweep. It needs numpy, so import it late."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rules.core.geometry import Point, Segment

# Points and directions are complex numbers, x + yj.
Points = NDArray[np.complex128]
Numbers = NDArray[np.float64]
Indices = NDArray[np.intp]

_SECTORS = np.linspace(-np.pi, np.pi, 256, endpoint=False)
_HAIR = 1e-9
_MOST_SPLITS = 24


class _Walls(NamedTuple):
    """As seen from the origin: each runs from the angle `first` round to the angle `last`."""

    start: Points
    along: Points
    first: Numbers
    last: Numbers

    def only(self, kept: NDArray[np.bool_]) -> "_Walls":
        return _Walls(self.start[kept], self.along[kept], self.first[kept], self.last[kept])


def packed(walls: Sequence[Segment]) -> Points:
    """Walls in the form that `outline` takes: one row of two ends for each."""
    return np.array(walls, dtype=np.float64).reshape(-1, 4).view(np.complex128)


def outline(eye: Point, walls: Points, width: float, height: float) -> Points:
    """The corners of the ground seen from `eye`, as far as a foot past the board's rim."""
    left, top = min(0, eye[0]) - 1, min(0, eye[1]) - 1
    right, bottom = max(width, eye[0]) + 1, max(height, eye[1]) + 1
    corners = [(left, top), (right, top), (right, bottom), (left, bottom)]
    rim = packed([(corners[index - 1], corner) for index, corner in enumerate(corners)])
    near = _unhidden(_facing(np.concatenate((rim, walls)) - complex(*eye)))
    angles = np.unique(np.concatenate((near.first, near.last)))
    # Between two such angles the nearest wall changes only where walls cross: split there, and look again.
    for _ in range(_MOST_SPLITS):
        rays = np.exp(1j * angles)
        wedge, wall, opening, closing = _depths(near, angles)
        start, start_wall = _nearest(len(angles), wedge, wall, opening)
        end, end_wall = _nearest(len(angles), wedge, wall, closing)
        seen = np.column_stack((rays * start, np.roll(rays, -1) * end))
        crossings = _crossings(near, start_wall, end_wall, rays)
        if not len(crossings):
            break
        angles = np.union1d(angles, crossings)
    # One wall seen through many wedges needs only its two ends.
    unbroken = (start_wall == end_wall) & (start_wall == np.roll(end_wall, 1))
    unbroken &= np.roll(start_wall == end_wall, 1)
    kept: Points = seen[~np.column_stack((unbroken, np.roll(unbroken, -1)))]
    return kept + complex(*eye)


def _cross(one: Points, other: Points) -> Numbers:
    return one.real * other.imag - one.imag * other.real


def _facing(ends: Points) -> _Walls:
    """Turn every wall the same way round the eye, and drop those seen edge on."""
    turn = _cross(ends[:, 0], ends[:, 1])
    start = np.where(turn > 0, ends[:, 0], ends[:, 1])
    end = np.where(turn > 0, ends[:, 1], ends[:, 0])
    return _Walls(start, end - start, np.angle(start), np.angle(end)).only(np.abs(turn) > _HAIR)


def _span(walls: _Walls, angles: Numbers) -> tuple[Indices, Indices]:
    """The first wedge that each wall fills, and the one after its last. Wedge i starts at `angles[i]`."""
    wraps = walls.last < walls.first - _HAIR
    stop = np.searchsorted(angles, walls.last, "right") - 1 + len(angles) * wraps
    return np.searchsorted(angles, walls.first), stop


def spread(first: Indices, stop: Indices, count: int) -> tuple[Indices, Indices]:
    """Every step from each `first` up to its `stop`, round a circle of `count`, beside the span's number."""
    lengths = np.maximum(0, stop - first)
    span = np.repeat(np.arange(len(lengths)), lengths)
    return (np.arange(len(span)) + (first - lengths.cumsum() + lengths)[span]) % count, span


def _depths(walls: _Walls, angles: Numbers) -> tuple[Indices, Indices, Numbers, Numbers]:
    """For each wedge and each wall that fills it: how far off the wall is, along the wedge's two sides."""
    wedge, wall = spread(*_span(walls, angles), len(angles))
    rays, along, reach = np.exp(1j * angles), walls.along[wall], _cross(walls.start, walls.along)[wall]
    opening = reach / np.maximum(_cross(rays[wedge], along), 1e-300)
    return wedge, wall, opening, reach / np.maximum(_cross(np.roll(rays, -1)[wedge], along), 1e-300)


def _nearest(wedges: int, wedge: Indices, wall: Indices, depth: Numbers) -> tuple[Numbers, Indices]:
    least = np.full(wedges, np.inf)
    np.minimum.at(least, wedge, depth)
    winner, won = np.zeros(wedges, dtype=np.intp), depth == least[wedge]
    winner[wedge[won]] = wall[won]
    return least, winner


def _unhidden(walls: _Walls) -> _Walls:
    """A coarse pass that drops the walls that lie wholly behind others, which is nearly all of them."""
    wedge, _, opening, closing = _depths(walls, _SECTORS)
    horizon = np.full(len(_SECTORS), np.inf)
    np.minimum.at(horizon, wedge, np.maximum(opening, closing))
    share = np.clip(-(walls.start / walls.along).real, 0, 1)
    distance = np.abs(walls.start + walls.along * share)
    first, stop = _span(walls, _SECTORS)
    wedge, wall = spread(first - 1, stop + 1, len(_SECTORS))
    kept = np.zeros(len(distance), dtype=np.bool_)
    kept[wall[distance[wall] <= horizon[wedge] + _HAIR]] = True
    return walls.only(kept)


def _crossings(walls: _Walls, one: Indices, other: Indices, rays: Points) -> Numbers:
    """The angles, inside their wedges, at which the walls nearest on each side cross."""
    slant = _cross(walls.along[one], walls.along[other])
    wedge = np.flatnonzero(np.abs(slant) > _HAIR)
    one, other = one[wedge], other[wedge]
    share = _cross(walls.start[other] - walls.start[one], walls.along[other]) / slant[wedge]
    at = walls.start[one] + walls.along[one] * share
    margin = _HAIR * np.abs(at)
    inside = (_cross(rays[wedge], at) > margin) & (_cross(at, np.roll(rays, -1)[wedge]) > margin)
    return np.angle(at[inside])
