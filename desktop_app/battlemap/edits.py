"""Changes to a board, each of which returns a new one."""

from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise
from math import dist

from msgspec.structs import replace

from rules.core.board import SQUARE, Art, Board, Door, Sketch, Zone
from rules.core.geometry import Point, Segment, between, distance_to_segment

Thing = Door | Sketch | Zone | Segment

_IN_LINE = 0.4  # feet: a door this near a wall is set into it
_SLIVER = 0.05


def door_at(board: Board, point: Point, reach: float) -> Door | None:
    near = [(distance_to_segment(point, (door.start, door.end)), door) for door in board.doors]
    return min(((feet, door) for feet, door in near if feet <= reach), key=lambda x: x[0], default=(0, None))[
        1
    ]


def swung(board: Board, door: Door) -> Board:
    return replace(board, doors=tuple(replace(d, open=not d.open) if d == door else d for d in board.doors))


def with_wall(board: Board, start: Point, end: Point) -> Board:
    known = (start, end) in board.walls or (end, start) in board.walls
    return board if known else replace(board, walls=(*board.walls, (start, end)))


def with_door(board: Board, start: Point, end: Point) -> Board:
    """A door drawn along a wall makes its own gap, and replaces any door that was there."""
    span = dist(start, end)
    (x, y), (dx, dy) = start, ((end[0] - start[0]) / span, (end[1] - start[1]) / span)

    def in_doorway(segment: Segment) -> tuple[float, float] | None:
        # In the door's own frame: how far along it, and how far to one side.
        a, b = (((px - x) * dx + (py - y) * dy, (py - y) * dx - (px - x) * dy) for px, py in segment)
        if abs(b[1] - a[1]) > abs(b[0] - a[0]) * 0.2:
            return None
        return _inside((a, b), Zone("", (0, -_IN_LINE), (span, _IN_LINE)))

    doors = (door for door in board.doors if not in_doorway((door.start, door.end)))
    return replace(board, walls=tuple(_cut(board.walls, in_doorway)), doors=(*doors, Door(start, end)))


def with_zone(board: Board, zone: Zone) -> Board:
    """It takes the place of any ground of its kind beneath it."""
    kept = (part for old in board.zones for part in (_outside(old, zone) if old.kind == zone.kind else [old]))
    return replace(board, zones=(*kept, zone))


def thing_at(board: Board, point: Point, reach: float) -> Thing | None:
    """The topmost thing that a click there would erase."""
    if door := door_at(board, point, reach):
        return door
    feet, wall = min(((distance_to_segment(point, wall), wall) for wall in board.walls), default=(0, None))
    if wall and feet <= reach:
        return wall
    for sketch in reversed(board.sketches):
        if any(distance_to_segment(point, segment) <= reach for segment in pairwise(sketch.points)):
            return sketch
    return next((zone for zone in reversed(board.zones) if zone.holds(point)), None)


def without(board: Board, thing: Thing) -> Board:
    names = ("walls", "doors", "zones", "sketches")
    return replace(board, **{name: tuple(x for x in getattr(board, name) if x != thing) for name in names})


def cleared(board: Board, area: Zone) -> Board:
    """Walls and special ground are cut at the edge of `area`; a door or sketch that enters it goes whole."""
    return replace(
        board,
        walls=tuple(_cut(board.walls, lambda wall: _inside(wall, area))),
        doors=tuple(door for door in board.doors if not _inside((door.start, door.end), area)),
        zones=tuple(part for zone in board.zones for part in _outside(zone, area)),
        sketches=tuple(
            sketch
            for sketch in board.sketches
            if not any(map(area.holds, sketch.points))
            and not any(_inside(segment, area) for segment in pairwise(sketch.points))
        ),
    )


def aligned(board: Board, squares: Zone, across: int) -> Board:
    """Scale and shift the art, with all that is drawn on it, so that `squares` is `across` squares wide."""
    art = board.art
    assert art
    scale = across * SQUARE / (squares.end[0] - squares.start[0])
    # The art's own grid lines fall on the board's, and its corner as near the board's as that allows.
    offsets = ((squares.start[axis] - art.at[axis]) * scale for axis in (0, 1))
    left, top = (round(offset / SQUARE) * SQUARE - offset for offset in offsets)

    def moved(point: Point) -> Point:
        return left + (point[0] - art.at[0]) * scale, top + (point[1] - art.at[1]) * scale

    width, height = art.width * scale, art.height * scale
    return Board(
        max(1, round((left + width) / SQUARE)) * SQUARE,
        max(1, round((top + height) / SQUARE)) * SQUARE,
        tuple((moved(start), moved(end)) for start, end in board.walls),
        tuple(Door(moved(door.start), moved(door.end), door.open) for door in board.doors),
        tuple(Zone(zone.kind, moved(zone.start), moved(zone.end)) for zone in board.zones),
        tuple(Sketch(tuple(map(moved, sketch.points)), sketch.colour) for sketch in board.sketches),
        Art(art.image, (left, top), width, height),
    )


def _inside(segment: Segment, area: Zone) -> tuple[float, float] | None:
    """The stretch of a segment, from 0 to 1, that lies in `area`."""
    enters, leaves = 0.0, 1.0
    for start, end, low, high in zip(*segment, area.start, area.end, strict=True):
        if start != end:
            first, last = sorted(((low - start) / (end - start), (high - start) / (end - start)))
            enters, leaves = max(enters, first), min(leaves, last)
        elif not low <= start <= high:
            return None
    return (enters, leaves) if leaves - enters > 1e-9 else None


def _cut(walls: Iterable[Segment], gap: Callable[[Segment], tuple[float, float] | None]) -> Iterator[Segment]:
    for wall in walls:
        if shares := gap(wall):
            first, last = ((round(x, 4), round(y, 4)) for x, y in (between(*wall, s) for s in shares))
            yield from (part for part in ((wall[0], first), (last, wall[1])) if dist(*part) > _SLIVER)
        else:
            yield wall


def _outside(zone: Zone, hole: Zone) -> list[Zone]:
    (left, top), (right, bottom) = zone.start, zone.end
    x1, y1 = max(left, hole.start[0]), max(top, hole.start[1])
    x2, y2 = min(right, hole.end[0]), min(bottom, hole.end[1])
    if x1 >= x2 or y1 >= y2:
        return [zone]
    parts = ((left, top, right, y1), (left, y2, right, bottom), (left, y1, x1, y2), (x2, y1, right, y2))
    return [Zone(zone.kind, (a, b), (c, d)) for a, b, c, d in parts if a < c and b < d]
