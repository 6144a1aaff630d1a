"""Points and segments in feet, with y growing downwards."""

from itertools import pairwise
from math import dist

Point = tuple[float, float]
Segment = tuple[Point, Point]

_HAIR = 1e-9


def meeting(start: Point, end: Point, wall: Segment) -> float | None:
    """How far from `start` (0) to `end` (1) the line meets `wall`. Touching its tip counts."""
    (ax, ay), (bx, by) = wall
    dx, dy, wx, wy = end[0] - start[0], end[1] - start[1], bx - ax, by - ay
    cross = dx * wy - dy * wx
    if abs(cross) < _HAIR:
        return None
    ox, oy = ax - start[0], ay - start[1]
    along, on_wall = (ox * wy - oy * wx) / cross, (ox * dy - oy * dx) / cross
    if -_HAIR <= along <= 1 + _HAIR and -_HAIR <= on_wall <= 1 + _HAIR:
        return along
    return None


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def length(path: tuple[Point, ...]) -> float:
    return sum(dist(start, end) for start, end in pairwise(path))


def distance_to_segment(point: Point, segment: Segment) -> float:
    (ax, ay), (bx, by) = segment
    span = (bx - ax) ** 2 + (by - ay) ** 2
    share = ((point[0] - ax) * (bx - ax) + (point[1] - ay) * (by - ay)) / span if span else 0.0
    return dist(point, between(*segment, min(1.0, max(0.0, share))))
