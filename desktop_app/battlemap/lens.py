"""What a shape is, the lens that it paints through, and the shape of a token with its cached picture."""

from collections import OrderedDict
from dataclasses import dataclass, field
from functools import cached_property
from math import ceil
from typing import Protocol

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPixmap

from desktop_app.battlemap.pieces import extent, paint_piece
from desktop_app.fight.stage import Token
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
