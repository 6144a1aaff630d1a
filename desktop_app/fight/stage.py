"""What a map draws. The GM's stage holds everything; the players' is built from an allow-list."""

from dataclasses import dataclass

from rules.core.board import Board
from rules.core.geometry import Point
from rules.core.views import Mark


@dataclass(frozen=True)
class Token:
    key: str  # stable while the token stays on this stage; on the GM's, the combatant's id
    name: str
    side: str
    centre: Point
    space: float
    art: str = ""
    health: float | None = None
    conditions: tuple[str, ...] = ()
    altitude: int = 0
    down: bool = False
    acting: bool = False
    riding: bool = False  # drawn smaller, on top of its mount
    veiled: bool = False  # hidden or invisible: drawn faint


@dataclass(frozen=True)
class Tie:
    """A link drawn between two tokens. `line` and `icon` are a LinkStyle's."""

    a: str
    b: str
    label: str
    line: str
    icon: str = ""


@dataclass(frozen=True)
class Stage:
    board: Board
    tokens: tuple[Token, ...] = ()
    ties: tuple[Tie, ...] = ()
    marks: tuple[Mark, ...] = ()
    gridded: bool = True
