"""From a Stage to shapes: where each token is drawn, and what lies under and over the tokens."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from math import cos, dist, pi, sin

from desktop_app.battlemap.shapes import Badge, Label, Line, Piece, Ring, Shape, Squares
from desktop_app.fight.stage import Tie, Token
from rules.core.board import SQUARE
from rules.core.geometry import between
from rules.core.views import Mark
from rules.core.words import shortened

_SMALLEST = 2.5  # feet: even a Fine creature has to be seen and clicked


def arrange(tokens: Iterable[Token]) -> dict[str, Piece]:
    """A piece for each token, from the bottom one to the top. Those that share a spot fan out."""
    spots = defaultdict(list)
    for token in tokens:
        spots[token.centre[0], token.centre[1], max(SQUARE, token.space), token.riding].append(token)
    pieces = []
    for (x, y, space, riding), sharers in spots.items():
        count = len(sharers)
        shrink = 1 if count == 1 else max(0.36, 0.8 - 0.065 * count)
        spread = 0 if count == 1 else space * (1 - shrink) * 0.66
        for index, token in enumerate(sharers):
            angle = 2 * pi * index / count - 0.75 * pi
            size = min(space * shrink, max(_SMALLEST, token.space)) * (0.86 if riding else 1)
            aside = space * 0.36 if riding else 0
            centre = x + spread * cos(angle) - aside, y + spread * sin(angle) - aside
            pieces.append(Piece(token, centre, size, named=count == 1))
    return {piece.token.key: piece for piece in sorted(pieces, key=_height)}


def _height(piece: Piece) -> tuple[float, ...]:
    # Lower rows first, so that no name is covered by the token below it.
    token = piece.token
    return token.riding, token.altitude, not token.down, -piece.size, token.acting, -piece.centre[1]


def tie_shapes(tie: Tie, pieces: Mapping[str, Piece], role: str = "text") -> list[Shape]:
    if tie.line == "none" or tie.a not in pieces or tie.b not in pieces:
        return []
    a, b = pieces[tie.a], pieces[tie.b]
    apart = max(dist(a.centre, b.centre), 0.01)
    start = between(a.centre, b.centre, min(0.4, a.size * 0.27 / apart))
    end = between(b.centre, a.centre, min(0.4, b.size * 0.27 / apart))
    line = Line((start, end), role, tie.line, 2.5)
    return [line, Badge(between(start, end, 0.5), tie.icon or "link-variant", role)]


def mark_shapes(mark: Mark, role: str = "side_3") -> list[Shape]:
    label = shortened(mark.label)
    if mark.kind == "area":
        squares = [Squares(tuple(mark.squares), role)] if mark.squares else []
        return [*squares, *([Label(mark.at, label, role, -18, 12)] if label else [])]
    if mark.kind == "last-seen":
        ring = Ring(mark.at, SQUARE * 0.42, "muted", dashed=True, tint=0.15)
        return [ring, Badge(mark.at, "help"), Label(mark.at, label or "last seen", "", 20, 10)]
    # An item usually lies where its owner stands, so it is drawn in the square's corner.
    corner = mark.at[0] - SQUARE * 0.38, mark.at[1] + SQUARE * 0.16
    return [Badge(corner, "sword", "accent")]
