"""Fog of war: what the players have been shown, and what the party sees now. Without fog, no numpy."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from rules.core.board import Board, Fog
from rules.core.events import Event, Moved
from rules.core.geometry import Point
from rules.core.state import PARTY, AnyEncounter, Combatant

OFF, BRUSH, SIGHT = MODES = ("off", "brush", "sight")
UNKNOWN, REMEMBERED, IN_VIEW = range(3)

_MOST_GLIMPSES = 24  # points along one action's paths from which the party looks about


@dataclass(frozen=True)
class Shroud:
    """The fog as it lies now. `shades` has a byte for each cell, row by row from the board's corner:
    UNKNOWN, REMEMBERED or IN_VIEW. It is ready to be an indexed image, scaled by `cell` feet a pixel.
    """

    columns: int
    rows: int
    cell: float
    shades: bytes = field(repr=False)

    def at(self, point: Point) -> int:
        """Off the board, the shade of the nearest cell."""
        column = min(self.columns - 1, max(0, int(point[0] / self.cell)))
        row = min(self.rows - 1, max(0, int(point[1] / self.cell)))
        return self.shades[row * self.columns + column]


def shroud_of(state: AnyEncounter) -> Shroud | None:
    """None without fog. It is the same object for as long as nothing that it depends on changes."""
    if not state.mapped or state.fog.mode == OFF:
        return None
    return _shroud(state.board, state.fog, _eyes(state) if state.fog.mode == SIGHT else ())


def brushed(fog: Fog, board: Board, points: Sequence[Point], radius: float, *, reveal: bool) -> Fog:
    """Reveal or hide the ground within `radius` feet of a stroke. Brushing turns fog on if it was off."""
    from rules.core import masks

    cells = masks.cells_of(board)
    known, stroke = masks.unpacked(fog, cells), masks.stroke(cells, points, radius)
    return masks.packed(
        BRUSH if fog.mode == OFF else fog.mode, known | stroke if reveal else known & ~stroke, cells
    )


def flooded(fog: Fog, board: Board, *, reveal: bool) -> Fog:
    """Reveal or hide the whole board."""
    return brushed(fog, board, [(0, 0)], board.width + board.height + 10, reveal=reveal)


def explored(state: AnyEncounter, events: Iterable[Event] = ()) -> AnyEncounter:
    """Remember what the party sees now, and what it saw on the way during `events`."""
    if not state.mapped or state.fog.mode != SIGHT:
        return state
    from rules.core import masks

    passed = [
        point
        for event in events
        if isinstance(event, Moved)
        and event.gait != "place"
        and event.who in state
        and _scout(state, state[event.who])
        for point in event.path
    ]
    glimpses = passed[:: len(passed) // _MOST_GLIMPSES + 1]
    cells = masks.cells_of(state.board)
    known, seen = masks.unpacked(state.fog, cells), masks.seen_from(state.board, (*glimpses, *_eyes(state)))
    return state.but(fog=masks.packed(SIGHT, known | seen, cells)) if (seen & ~known).any() else state


def _scout(state: AnyEncounter, combatant: Combatant) -> bool:
    """A hidden member of the party lights nothing, or the light would give it away."""
    return combatant.side == PARTY and not combatant.hidden and combatant.sees(state)


def _eyes(state: AnyEncounter) -> tuple[Point, ...]:
    return tuple(each.centre for each in state.combatants.values() if _scout(state, each))


@lru_cache(maxsize=4)
def _shroud(board: Board, fog: Fog, eyes: tuple[Point, ...]) -> Shroud:
    from rules.core import masks

    cells = masks.cells_of(board)
    known = masks.unpacked(fog, cells)
    seen = masks.seen_from(board, eyes) if fog.mode == SIGHT else known
    return Shroud(*cells, ((known | seen).view("u1") + seen.view("u1")).tobytes())
