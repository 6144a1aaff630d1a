"""Templates on the grid: the squares that a burst, a cone or a line covers, and whom it catches."""

from collections.abc import Iterator
from math import dist
from typing import NamedTuple

from rules.core.board import SQUARE, Board
from rules.core.geometry import Point, between
from rules.core.grid import Box, box_of, on_board
from rules.core.state import AnyEncounter, Id

SHAPES = ("burst", "cone", "line")

_NUDGE = 0.02  # a line of effect starts just off its corner, which a wall may touch


class Template(NamedTuple):
    """`heights` holds each covered square's lowest and highest level, in squares above the ground."""

    origin: Point
    heights: dict[tuple[int, int], tuple[int, int]]

    @property
    def squares(self) -> tuple[Point, ...]:
        return tuple((x * SQUARE, y * SQUARE) for x, y in self.heights)

    def caught(self, state: AnyEncounter) -> tuple[Id, ...]:
        return tuple(who for who in state.combatants if self._touches(box_of(state, who)))

    def _touches(self, box: Box) -> bool:
        spans = (self.heights.get((square.x, square.y)) for square in box.squares())
        return any(span[0] < box.z + box.width and box.z <= span[1] for span in spans if span)


def template(board: Board, shape: str, feet: int, source: Box, aim: Point, altitude: int = 0) -> Template:
    """A burst around the grid corner nearest `aim`, at `altitude`; or a cone or line from `source` to it."""
    if shape == "burst":
        corner = (round(aim[0] / SQUARE), round(aim[1] / SQUARE))
        return _spread(board, corner, feet, altitude // SQUARE, (0, 0), source.centre)
    dx, dy = aim[0] - source.centre[0], aim[1] - source.centre[1]
    if not (dx or dy):
        dx = 1
    if shape == "line":
        return _line(board, feet, source, (dx, dy))
    way = (
        (1 if dx > 0 else -1) * (abs(dx) * 2.414 > abs(dy)),
        (1 if dy > 0 else -1) * (abs(dy) * 2.414 > abs(dx)),
    )
    corner = (source.x + _edge(way[0], dx, source.width), source.y + _edge(way[1], dy, source.width))
    return _spread(board, corner, feet, source.z, way, source.centre)


def _edge(way: int, lean: float, width: int) -> int:
    """Along one axis, the grid line of a space from which a cone leaves."""
    return (width + (lean >= 0)) // 2 if not way else width * (way > 0)


def _spread(
    board: Board, corner: tuple[int, int], feet: int, level: int, way: tuple[int, int], side: Point
) -> Template:
    """All within `feet` of a corner, counted 5-10-5; with a `way`, only the quarter that lies that way."""
    radius, (left, top) = feet // SQUARE, corner
    origin = (left * SQUARE, top * SQUARE)
    start = between(origin, side, _NUDGE / max(dist(origin, side), 1))
    heights = {}
    for y in range(max(0, top - radius), min(int(board.height // SQUARE) + 1, top + radius)):
        for x in range(max(0, left - radius), min(int(board.width // SQUARE) + 1, left + radius)):
            dx, dy = x - left + (x >= left), y - top + (y >= top)
            if _counted(dx, dy, 1) > radius or not _within(way, dx, dy):
                continue
            if on_board(board, Box(x, y)) and not board.blocks(start, Box(x, y).centre):
                tallest = max(abs(dx), abs(dy)) if any(way) else radius
                rise = next(up for up in range(tallest, 0, -1) if _counted(dx, dy, up) <= radius)
                heights[x, y] = (level - rise, level + rise - 1)
    return Template(origin, heights)


def _counted(*gaps: int) -> int:
    _, middle, longest = sorted(map(abs, gaps))
    return longest + middle // 2


def _within(way: tuple[int, int], dx: int, dy: int) -> bool:
    if all(way):
        return dx * way[0] > 0 and dy * way[1] > 0
    ahead, aside = (dx * way[0], dy) if way[0] else (dy * way[1], dx)
    return not any(way) or ahead >= abs(aside)


def _line(board: Board, feet: int, source: Box, towards: Point) -> Template:
    heights = {}
    span = (source.z, source.z + source.width - 1)
    nearest = source.squares()
    for box in _crossed(source, towards):
        away = min(_counted(box.x - own.x, box.y - own.y, 0) for own in nearest)
        if away * SQUARE > feet or not on_board(board, box) or board.blocks(source.centre, box.centre):
            break
        if away:
            heights[box.x, box.y] = span
    return Template(source.centre, heights)


def _crossed(source: Box, towards: Point) -> Iterator[Box]:
    """Without end, the squares along a ray from the centre of `source`: one for each row or column."""
    stride = max(map(abs, towards))
    x, y = source.centre
    # The centre of an even-sized body is a grid corner: half a stride on is the middle of a square.
    gone = SQUARE / 2 * (source.width % 2 == 0)
    while True:
        yield Box(
            int((x + towards[0] * gone / stride) // SQUARE), int((y + towards[1] * gone / stride) // SQUARE)
        )
        gone += SQUARE
