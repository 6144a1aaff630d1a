"""Everything drawn on the ground is one of these values, so a change repaints only where they differ.

A shape's points are in feet. It paints in pixels from the board's corner, through a Lens.
"""

from collections import OrderedDict
from dataclasses import dataclass, field
from functools import cached_property
from math import atan2, ceil, degrees
from typing import Protocol

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPixmap, QPolygonF

from desktop_app import theme
from desktop_app.battlemap import ink
from desktop_app.battlemap.ink import DARK, LIGHT, faded, pen
from desktop_app.battlemap.pieces import extent, paint_piece
from desktop_app.fight.stage import Token
from rules.core.board import SQUARE
from rules.core.geometry import Point

SMOOTH = QPainter.RenderHint.SmoothPixmapTransform
FINE = QPainter.RenderHint.Antialiasing | QPainter.RenderHint.TextAntialiasing | SMOOTH

_SPRITE_BYTES = 16 << 20
_LARGEST_SPRITE = 640  # device pixels on a side; a larger piece is painted afresh


class Sprites:
    """The latest picture of each look of a token, dropping those unused the longest."""

    def __init__(self) -> None:
        self._kept: OrderedDict[object, tuple[float, QPixmap]] = OrderedDict()
        self._bytes = 0

    def get(self, piece: "Piece", radius: float, lens: "Lens") -> tuple[float, QPixmap]:
        """A picture, and the radius that it was made for: through a rough lens, any will do."""
        kept = self._kept.get(piece.look)
        if kept and (lens.rough or kept[0] == radius):
            self._kept.move_to_end(piece.look)
            return kept
        if kept:
            self._bytes -= self._kept.pop(piece.look)[1].width() ** 2 * 4
        half = ceil(extent(radius) * lens.ratio)
        sprite = QPixmap(2 * half, 2 * half)
        sprite.fill(Qt.GlobalColor.transparent)
        with QPainter(sprite) as painter:
            painter.setRenderHints(FINE)
            painter.translate(half, half)
            painter.scale(lens.ratio, lens.ratio)
            paint_piece(painter, piece.token, radius, named=piece.named)
        self._kept[piece.look] = radius, sprite
        self._bytes += sprite.width() ** 2 * 4
        while self._bytes > _SPRITE_BYTES * lens.ratio**2:
            self._bytes -= self._kept.popitem(last=False)[1][1].width() ** 2 * 4
        return radius, sprite


@dataclass
class Lens:
    scale: float  # pixels per foot
    ratio: float = 1  # device pixels per pixel
    rough: bool = False  # in the middle of a zoom: speed before beauty
    sprites: Sprites = field(default_factory=Sprites)

    def at(self, point: Point) -> QPointF:
        return QPointF(point[0] * self.scale, point[1] * self.scale)

    def over(self, points: tuple[Point, ...], margin: float) -> QRectF:
        xs, ys = zip(*points, strict=True)
        box = QRectF(self.at((min(xs), min(ys))), self.at((max(xs), max(ys))))
        return box.adjusted(-margin, -margin, margin, margin)


class Shape(Protocol):
    def box(self, lens: Lens) -> QRectF:
        """It paints nothing outside this."""

    def paint(self, painter: QPainter, lens: Lens) -> None: ...


@dataclass(frozen=True)
class Piece:
    """A token where it is drawn, which in a shared square is not quite where it stands."""

    token: Token
    centre: Point
    size: float
    named: bool = True
    opacity: float = 1
    turn: float = 0  # degrees
    zoom: float = 1

    def __hash__(self) -> int:
        return hash((self.token.key, self.centre[0], self.centre[1]))

    @cached_property
    def look(self) -> object:
        """All that its sprite depends on."""
        drawn = (value for name, value in vars(self.token).items() if name not in ("key", "centre"))
        return (self.size, self.named, *drawn)

    def radius(self, lens: Lens) -> float:
        return max(4.0, self.size * lens.scale * 0.45)

    def box(self, lens: Lens) -> QRectF:
        reach = (extent(self.radius(lens)) + 2) * self.zoom * (1.42 if self.turn else 1)
        x, y = self.centre
        return QRectF(x * lens.scale - reach, y * lens.scale - reach, 2 * reach, 2 * reach)

    def paint(self, painter: QPainter, lens: Lens) -> None:
        radius, ratio = self.radius(lens), lens.ratio
        x, y = round(self.centre[0] * lens.scale * ratio), round(self.centre[1] * lens.scale * ratio)
        huge = extent(radius) * ratio * 2 > _LARGEST_SPRITE
        if huge or self.turn or self.opacity < 1 or self.zoom != 1:
            painter.save()
            painter.setOpacity(self.opacity)
            painter.translate(x / ratio, y / ratio)
            painter.rotate(self.turn)
            painter.scale(self.zoom, self.zoom)
            if huge:
                paint_piece(painter, self.token, radius, named=self.named)
            else:
                self._stamp(painter, lens, 0, 0, radius)
            painter.restore()
        else:
            self._stamp(painter, lens, x, y, radius)

    def _stamp(self, painter: QPainter, lens: Lens, x: int, y: int, radius: float) -> None:
        made_for, sprite = lens.sprites.get(self, radius, lens)
        side, ratio = sprite.width(), lens.ratio
        half = side / 2 * radius / made_for
        target = QRectF((x - half) / ratio, (y - half) / ratio, 2 * half / ratio, 2 * half / ratio)
        painter.drawPixmap(target, sprite, QRectF(0, 0, side, side))


@dataclass(frozen=True)
class Squares:
    """Tinted squares with a line around them all. `corners` are their top-left corners."""

    corners: tuple[Point, ...]
    role: str
    tint: float = 0.22

    @cached_property
    def _outline(self) -> list[tuple[Point, Point]]:
        inside, edges = {(x, y) for x, y in self.corners}, []
        for x, y in inside:
            right, bottom = x + SQUARE, y + SQUARE
            sides = {
                (x, y - SQUARE): ((x, y), (right, y)),
                (x, bottom): ((x, bottom), (right, bottom)),
                (x - SQUARE, y): ((x, y), (x, bottom)),
                (right, y): ((right, y), (right, bottom)),
            }
            edges += [edge for neighbour, edge in sides.items() if neighbour not in inside]
        return edges

    def box(self, lens: Lens) -> QRectF:
        return lens.over(self.corners, 2).adjusted(0, 0, SQUARE * lens.scale, SQUARE * lens.scale)

    def paint(self, painter: QPainter, lens: Lens) -> None:
        colour, hints = theme.colour(self.role), painter.renderHints()
        tint, side = faded(colour, self.tint), SQUARE * lens.scale
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(tint)
        painter.drawRects([QRectF(x * lens.scale, y * lens.scale, side, side) for x, y in self.corners])
        painter.setPen(pen(faded(colour, min(1.0, self.tint * 4)), 1.5, flat=True))
        painter.drawLines([QLineF(lens.at(start), lens.at(end)) for start, end in self._outline])
        painter.setRenderHints(hints)


@dataclass(frozen=True)
class Line:
    """`style` is solid, dashed or double."""

    points: tuple[Point, ...]
    role: str = "accent"
    style: str = "solid"
    width: float = 3
    arrow: bool = False

    def box(self, lens: Lens) -> QRectF:
        return lens.over(self.points, self.width * 4 + 3)

    def paint(self, painter: QPainter, lens: Lens) -> None:
        line, colour = QPolygonF([lens.at(point) for point in self.points]), ink.bright(self.role)
        width = self.width * (2.6 if self.style == "double" else 1)
        painter.setPen(pen(faded(DARK, 0.75), width + 2.5))
        painter.drawPolyline(line)
        painter.setPen(pen(colour, width, dashed=self.style == "dashed"))
        painter.drawPolyline(line)
        if self.style == "double":
            painter.setPen(pen(DARK, self.width * 0.8))
            painter.drawPolyline(line)
        if self.arrow and len(self.points) > 1:
            (ax, ay), (bx, by) = self.points[-2:]
            painter.save()
            painter.translate(lens.at((bx, by)))
            painter.rotate(degrees(atan2(by - ay, bx - ax)))
            painter.scale(self.width, self.width)
            painter.setPen(pen(DARK, 0.35))
            painter.setBrush(colour)
            painter.drawPolygon([QPointF(1.4, 0), QPointF(-2.6, 2.2), QPointF(-1.8, 0), QPointF(-2.6, -2.2)])
            painter.restore()


@dataclass(frozen=True)
class Swathe:
    """A see-through stroke, `width` feet wide."""

    points: tuple[Point, ...]
    width: float
    role: str

    def box(self, lens: Lens) -> QRectF:
        return lens.over(self.points, self.width * lens.scale / 2 + 2)

    def paint(self, painter: QPainter, lens: Lens) -> None:
        painter.setPen(pen(faded(ink.bright(self.role), 0.4), self.width * lens.scale))
        painter.drawPolyline([lens.at(point) for point in self.points])


@dataclass(frozen=True)
class Ring:
    centre: Point
    radius: float
    role: str = "accent"
    dashed: bool = False
    opacity: float = 1
    tint: float = 0

    def box(self, lens: Lens) -> QRectF:
        return lens.over((self.centre,), self.radius * lens.scale + 4)

    def paint(self, painter: QPainter, lens: Lens) -> None:
        colour, centre, radius = ink.bright(self.role), lens.at(self.centre), self.radius * lens.scale
        edge = pen(faded(DARK, self.opacity * 0.6), 4.5)
        ink.disc(painter, centre, radius, faded(colour, self.tint * self.opacity), edge)
        ink.disc(
            painter,
            centre,
            radius,
            faded(colour, 0),
            pen(faded(colour, self.opacity), 2.5, dashed=self.dashed),
        )


@dataclass(frozen=True)
class Frame:
    """A tinted rectangle between two corners, ruled into `columns` and `rows`."""

    one: Point
    other: Point
    role: str = "accent"
    columns: int = 1
    rows: int = 1

    def box(self, lens: Lens) -> QRectF:
        return lens.over((self.one, self.other), 3)

    def paint(self, painter: QPainter, lens: Lens) -> None:
        box, colour = lens.over((self.one, self.other), 0), ink.bright(self.role)
        painter.fillRect(box, faded(colour, 0.14))
        xs = (box.left() + box.width() * n / self.columns for n in range(self.columns + 1))
        ys = (box.top() + box.height() * n / self.rows for n in range(self.rows + 1))
        lines = [QLineF(x, box.top(), x, box.bottom()) for x in xs]
        lines += [QLineF(box.left(), y, box.right(), y) for y in ys]
        for stroke in (pen(faded(DARK, 0.5), 3, flat=True), pen(colour, 1.5, flat=True)):
            painter.setPen(stroke)
            painter.drawLines(lines)


@dataclass(frozen=True)
class Label:
    """Words on a pill, `drop` pixels below a point. With a `role` the pill has that colour."""

    at: Point
    text: str
    role: str = ""
    drop: float = 0
    pixels: int = 13
    opacity: float = 1

    def box(self, lens: Lens) -> QRectF:
        centre = lens.at(self.at) + QPointF(0, self.drop)
        return ink.pill_box(centre, self.text, self.pixels).adjusted(-2, -2, 2, 2)

    def paint(self, painter: QPainter, lens: Lens) -> None:
        fill, colour = (ink.bright(self.role), DARK) if self.role else (faded(DARK, 0.88), LIGHT)
        painter.setOpacity(self.opacity)
        ink.pill(painter, lens.at(self.at) + QPointF(0, self.drop), self.text, self.pixels, fill, colour)
        painter.setOpacity(1)


@dataclass(frozen=True)
class Badge:
    at: Point
    icon: str
    role: str = "text"

    def _radius(self, lens: Lens) -> float:
        return min(16.0, max(6.0, lens.scale * 0.9))

    def box(self, lens: Lens) -> QRectF:
        return lens.over((self.at,), self._radius(lens) + 3)

    def paint(self, painter: QPainter, lens: Lens) -> None:
        ink.badge(painter, lens.at(self.at), self._radius(lens), self.icon, ink.bright(self.role))
