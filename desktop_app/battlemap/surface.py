"""A canvas's still picture, kept between frames: a pan slides it, and a change repaints only its patch."""

from collections.abc import Iterable, Sequence
from typing import cast

from PySide6.QtCore import QPoint, QRect, QRectF, QSize
from PySide6.QtGui import QPainter, QPixmap, QRegion

from desktop_app.battlemap.art import Tiles
from desktop_app.battlemap.ground import Ground
from desktop_app.battlemap.shapes import FINE, SMOOTH, Lens, Shape
from desktop_app.battlemap.veil import Veil
from rules.core.board import Board

_SCRAPS = 60  # more stale rectangles than this are repainted as one
_WASTE = 20_000  # pixels that are cheaper to repaint needlessly than to leave out
_BANDS = 8  # a rough picture is refined in this many steps, so that input never waits long


def _patches(stale: QRegion) -> list[QRect]:
    """A few rectangles that cover `stale`. Each costs a little by itself, so near ones are joined."""
    if stale.rectCount() > _SCRAPS:
        return [stale.boundingRect()]
    patches: list[QRect] = []
    for rect in cast(Iterable[QRect], stale):
        near = (each for each in patches if _area(each | rect) - _area(each) - _area(rect) < _WASTE)
        if other := next(near, None):
            patches.remove(other)
            rect |= other
        patches.append(rect)
    return patches


def _area(rect: QRect) -> int:
    return rect.width() * rect.height()


class Surface:
    """Its rectangles are in device pixels, and `origin` is where the board's corner lies."""

    def __init__(self, tiles: Tiles) -> None:
        self.lens = Lens(10)
        self.origin = QPoint()
        self.ground = Ground(Board(), True, tiles)
        self.veil: Veil | None = None
        self._pixmap = QPixmap()
        self._stale, self._rough = QRegion(), QRegion()
        self._shapes: Sequence[Shape] = ()
        self._covered = 0
        self._boxes: dict[Shape, QRectF] = {}
        self._order: list[tuple[Shape, QRectF]] | None = None

    def aim(self, size: QSize, ratio: float, scale: float, origin: QPoint) -> None:
        if size != self._pixmap.size():
            self._pixmap = QPixmap(size)
            self.spoil()
        if (scale, ratio) != (self.lens.scale, self.lens.ratio):
            if ratio != self.lens.ratio:
                self.lens = Lens(scale, ratio)
            self.lens.scale, self._boxes, self._order = scale, {}, None
            self.spoil()
        elif shift := origin - self.origin:
            whole = self._pixmap.rect()
            self._pixmap.scroll(shift.x(), shift.y(), whole)
            kept = QRegion(whole).subtracted(self._stale).translated(shift)
            self._stale = QRegion(whole).subtracted(kept)
            self._rough = self._rough.translated(shift).intersected(whole)
        self.origin = origin

    def show(self, covered: Sequence[Shape], shapes: Sequence[Shape]) -> list[QRect]:
        """Set what stands on the ground, under the fog and over it. Returns what that changes."""
        new = [*covered, *shapes]
        changed = set(new).symmetric_difference(self._shapes)
        boxes = [self.device_box(shape.box(self.lens)) for shape in changed]
        self._shapes, self._covered, self._order = new, len(covered), None
        for box in boxes:
            self.spoil(box)
        return boxes

    def spoil(self, rect: QRect | None = None) -> None:
        whole = self._pixmap.rect()
        self._stale += whole if rect is None else rect & whole

    def refine(self) -> QRect:
        """Spoil the next band of what was painted roughly; it is empty when nothing is left."""
        band = self._rough.boundingRect()
        band.setHeight(min(band.height(), self._pixmap.height() // _BANDS + 1))
        self._rough -= QRegion(band)
        self.spoil(band)
        return band

    def device_box(self, box: QRectF) -> QRect:
        ratio = self.lens.ratio
        scaled = QRectF(box.x() * ratio, box.y() * ratio, box.width() * ratio, box.height() * ratio)
        return scaled.toAlignedRect().translated(self.origin)

    def enter(self, painter: QPainter) -> None:
        """Turn a painter of device pixels into one for shapes."""
        painter.translate(self.origin)
        painter.scale(self.lens.ratio, self.lens.ratio)
        painter.setRenderHints(FINE)
        painter.setRenderHint(SMOOTH, not self.lens.rough)

    def picture(self, *, rough: bool) -> QPixmap:
        if not self._stale.isEmpty():
            stale, self._stale = self._stale, QRegion()
            patches = _patches(stale)
            self.lens.rough = rough
            with QPainter(self._pixmap) as painter:
                for patch in patches:
                    painter.save()
                    self._paint(painter, patch)
                    painter.restore()
                    self._rough = self._rough.united(patch) if rough else self._rough - QRegion(patch)
            self.lens.rough = False
        return self._pixmap

    def _paint(self, painter: QPainter, patch: QRect) -> None:
        lens, local = self.lens, patch.translated(-self.origin)
        seen = QRectF(*(each / lens.ratio for each in (local.x(), local.y(), local.width(), local.height())))
        feet = QRectF(seen.topLeft() / lens.scale, seen.size() / lens.scale)
        painter.setClipRect(patch)
        self.enter(painter)
        painter.save()
        painter.scale(lens.scale, lens.scale)
        self.ground.paint(painter, lens, feet)
        painter.restore()
        if self._order is None:
            known = self._boxes
            self._order = [(shape, known.get(shape) or shape.box(lens)) for shape in self._shapes]
            self._boxes = dict(self._order)
        for shape, box in self._order[: self._covered]:
            if box.intersects(seen):
                shape.paint(painter, lens)
        if self.veil:
            self.veil.paint(painter, lens, self.ground.rect, feet)
        for shape, box in self._order[self._covered :]:
            if box.intersects(seen):
                shape.paint(painter, lens)
