"""Everything drawn on the ground is one of these values, so a change repaints only where they differ.

A shape's points are in feet. It paints in pixels from the board's corner, through a Lens.
"""

from dataclasses import dataclass
from functools import cached_property
from math import acos, atan2, degrees, dist

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPainterPath, QPolygonF

from desktop_app import theme
from desktop_app.battlemap import ink
from desktop_app.battlemap.ink import DARK, LIGHT, faded, pen
from desktop_app.battlemap.lens import Lens
from rules.core.board import SQUARE
from rules.core.geometry import Point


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


def _stroke(painter: QPainter, path: QPainterPath, role: str, style: str, width: float) -> None:
    whole = width * (2.8 if style == "double" else 1)
    painter.strokePath(path, pen(faded(DARK, 0.75), whole + 2.5))
    painter.strokePath(path, pen(ink.bright(role), whole, dashed=style == "dashed"))
    if style == "double":
        painter.strokePath(path, pen(DARK, width * 0.8))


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
        path = QPainterPath()
        path.addPolygon(QPolygonF([lens.at(point) for point in self.points]))
        _stroke(painter, path, self.role, self.style, self.width)
        if self.arrow and len(self.points) > 1:
            (ax, ay), (bx, by) = self.points[-2:]
            painter.save()
            painter.translate(lens.at((bx, by)))
            painter.rotate(degrees(atan2(by - ay, bx - ax)))
            painter.scale(self.width, self.width)
            painter.setPen(pen(DARK, 0.35))
            painter.setBrush(ink.bright(self.role))
            painter.drawPolygon([QPointF(1.4, 0), QPointF(-2.6, 2.2), QPointF(-1.8, 0), QPointF(-2.6, -2.2)])
            painter.restore()


@dataclass(frozen=True)
class Loop:
    """A band that binds two round things, each a centre and a radius. `style` is a Line's."""

    ends: tuple[tuple[Point, float], tuple[Point, float]]
    role: str
    style: str

    def box(self, lens: Lens) -> QRectF:
        one, other = (lens.over((centre,), radius * lens.scale + 8) for centre, radius in self.ends)
        return one | other

    def paint(self, painter: QPainter, lens: Lens) -> None:
        (small, near), (large, far) = sorted(self.ends, key=lambda end: end[1])
        towards = degrees(atan2(small[1] - large[1], large[0] - small[0]))
        turn = degrees(acos(max(-1, (near - far) / max(0.01, dist(small, large)))))
        first, second = lens.over((small,), near * lens.scale), lens.over((large,), far * lens.scale)
        path = QPainterPath()
        path.arcMoveTo(second, towards - turn)
        path.arcTo(second, towards - turn, 2 * turn)
        if turn < 180:
            path.arcTo(first, towards + turn, 360 - 2 * turn)
        path.closeSubpath()
        painter.fillPath(path, faded(ink.bright(self.role), 0.28))
        _stroke(painter, path, self.role, self.style, 2)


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
