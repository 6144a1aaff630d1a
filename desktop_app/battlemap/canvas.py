"""The widget that draws a Stage. It knows no fight, so the players' window can use it too."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain
from math import ceil, dist
from time import monotonic

from PySide6.QtCore import QRect, QRectF, QSize, Qt, QTimer
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from desktop_app import theme
from desktop_app.battlemap.art import Tiles
from desktop_app.battlemap.ground import Ground
from desktop_app.battlemap.layout import arrange, mark_shapes, tie_shapes, tied
from desktop_app.battlemap.lens import Piece, Shape, Sprites
from desktop_app.battlemap.motion import Film, ping_shapes
from desktop_app.battlemap.shapes import Label
from desktop_app.battlemap.surface import Surface, scaled
from desktop_app.battlemap.veil import Veil
from desktop_app.battlemap.viewport import Camera, Viewport
from desktop_app.fight.stage import Stage
from rules.core.board import Board
from rules.core.events import Event
from rules.core.fog import Shroud
from rules.core.geometry import Point

__all__ = ["Camera", "MapCanvas"]

_FRAME_MS = 16
_SETTLE_MS = 140  # a zoom that has rested this long is over
_PING = 1.3  # seconds


def _untagged(stage: Stage) -> Stage:
    return replace(stage, tokens=tuple(replace(token, tag="") for token in stage.tokens))


class MapCanvas(Viewport):
    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setAccessibleName("Battlemap")
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setMinimumSize(120, 90)
        self.stage = Stage(Board())
        self.pieces: dict[str, Piece] = {}  # by key, from the bottom one to the top
        self.overlays: dict[str, Sequence[Shape]] = {}
        self.underlays: dict[str, Sequence[Shape]] = {}
        self._tiles = Tiles(self)
        self._tiles.arrived.connect(self._lay_tile)
        self._surface = Surface(Ground(self.stage.board, True, self._tiles))
        self._film: Film | None = None
        self._film_began = 0.0
        self._pings: list[tuple[Point, float]] = []
        self._zooming = False
        self._frames = QTimer(self, interval=_FRAME_MS, timerType=Qt.TimerType.PreciseTimer)
        self._frames.timeout.connect(self._tick)
        self._settle = QTimer(self, singleShot=True)
        self._settle.timeout.connect(self._refine)
        theme.look.changed.connect(self._restyle)

    def sizeHint(self) -> QSize:
        return QSize(720, 540)

    def set_stage(self, stage: Stage) -> None:
        """Show another stage. If more than its tags differs from the last, any animation ends."""
        if stage == self.stage:
            return
        before, self.stage = self.stage, stage
        if (stage.board, stage.gridded) != (before.board, before.gridded):
            self._surface.ground = Ground(stage.board, stage.gridded, self._tiles)
            resized, self.extent = self.extent != self._surface.ground.rect, self._surface.ground.rect
            if self.fitted and resized:
                self.fit()
            self._spoil()
        self.pieces = arrange(stage.tokens)
        if self._film and _untagged(stage) != _untagged(before):
            self._film = None
            self.set_overlay("film", ())
        self._compose()

    def set_fog(self, mask: Shroud | None, opaque: bool) -> None:
        """The players' fog is `opaque`. Tokens are drawn over it: their stage holds only those in view."""
        veil = self._surface.veil
        if ((veil.shroud, veil.opaque) if veil else None) != ((mask, opaque) if mask else None):
            new = self._surface.veil = Veil(mask, opaque) if mask else None
            self._spoil(new.difference(veil) if new and veil else None)

    def set_overlay(self, name: str, shapes: Sequence[Shape]) -> None:
        """Draw passing shapes over the stage, in place of the last ones of that name."""
        before, self.overlays[name] = self.overlays.get(name, ()), shapes
        if before or shapes:
            self._aim()
            for shape in set(before).symmetric_difference(shapes):
                self._update(self._surface.box_of(shape))

    def set_underlay(self, name: str, shapes: Sequence[Shape]) -> None:
        """The same, but under the tokens."""
        if list(shapes) != list(self.underlays.get(name, ())):
            self.underlays[name] = shapes
            self._compose()

    def in_view(self, label: Label) -> Label:
        """`label`, moved as far as is needed to be read whole."""
        self._aim()
        scale = self.camera.scale
        box = label.box(self._surface.lens).translated(self.to_pixels((0, 0)))
        across = max(0, -box.left()) or min(0, self.width() - box.right())
        down = max(0, -box.top()) or min(0, self.height() - box.bottom())
        return replace(label, at=(label.at[0] + across / scale, label.at[1] + down / scale))

    def piece_at(self, point: Point) -> Piece | None:
        """The topmost piece there."""
        least = 6 / self.camera.scale
        hit = (p for p in reversed(self.pieces.values()) if dist(p.centre, point) <= max(least, p.size / 2))
        return next(hit, None)

    def animate(self, events: Iterable[Event]) -> None:
        """Play the events that led to the present stage; each `who` is a token's key."""
        if theme.look.animated and self.isVisible() and (film := Film(events, self.pieces)).cast:
            self._film, self._film_began = film, monotonic()
            self._compose()
            self._frames.start()
            self._tick()

    @property
    def animating(self) -> bool:
        return bool(self._film or self._pings)

    def ping(self, point: Point) -> None:
        self._pings.append((point, monotonic()))
        self._frames.start()
        self._tick()

    def finish_loading(self) -> None:
        """Wait for the art in view, so that the next picture is the finished one."""
        self._zooming = False
        self._aim()
        pixels = self.camera.scale * self.devicePixelRatioF()
        self._tiles.finish(scaled(self._surface.view, 1 / pixels), pixels)
        self._spoil()

    def looked(self, zooming: bool) -> None:
        if zooming:
            self._zooming = True
            self._settle.start(_SETTLE_MS)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        self._aim()
        with QPainter(self) as painter:
            self._surface.present(painter, chain.from_iterable(self.overlays.values()), zooming=self._zooming)

    def _aim(self) -> None:
        ratio = self.devicePixelRatioF()
        size = QSize(ceil(self.width() * ratio), ceil(self.height() * ratio))
        self._surface.aim(QRect(-self.origin, size), ratio, self.camera.scale)

    def _compose(self) -> None:
        """Hand the surface all that stands still."""
        cast = self._film.cast if self._film else ()
        still = {key: piece for key, piece in self.pieces.items() if key not in cast}
        areas = [shape for mark in self.stage.marks if mark.kind == "area" for shape in mark_shapes(mark)]
        areas += (shape for shapes in self.underlays.values() for shape in shapes)
        shapes = tied(still.values(), (tie_shapes(tie, still) for tie in self.stage.ties))
        shapes += (shape for mark in self.stage.marks if mark.kind != "area" for shape in mark_shapes(mark))
        self._aim()
        for rect in self._surface.show(areas, shapes):
            self._update(rect)

    def _tick(self) -> None:
        now, moving = monotonic(), list[Shape]()
        if self._film and now - self._film_began >= self._film.seconds:
            self._film = None
            self._compose()
        if self._film:
            posed, effects = self._film.frame(now - self._film_began)
            ties = (tie for tie in self.stage.ties if tie.a in posed or tie.b in posed)
            moving += tied(posed.values(), (tie_shapes(tie, self.pieces | posed) for tie in ties))
            moving += effects
        self.set_overlay("film", moving)
        self._pings = [(point, began) for point, began in self._pings if now - began < _PING]
        shares = ((at, (now - began) / _PING if theme.look.animated else 0.45) for at, began in self._pings)
        self.set_overlay(
            "pings", [s for at, share in shares for s in ping_shapes(at, share, self.camera.scale)]
        )
        if not self.animating:
            self._frames.stop()

    def _refine(self) -> None:
        self._aim()
        if self._zooming and self.isVisible():
            self._surface.settle()
            band = self._surface.view
        else:
            band = self._surface.refine()
        self._zooming = False
        if not band.isEmpty():
            self._update(band)
            self._settle.start(_FRAME_MS)

    def _restyle(self) -> None:
        self._surface.lens.sprites = Sprites()
        self._spoil()

    def _spoil(self, feet: QRectF | None = None) -> None:
        """Repaint some ground, or everything."""
        self._aim()
        rect = (
            None
            if feet is None
            else scaled(feet, self.camera.scale * self.devicePixelRatioF()).toAlignedRect()
        )
        self._surface.spoil(rect)
        self._update(rect or self._surface.view)

    def _lay_tile(self, feet: QRectF) -> None:
        if self._zooming:
            self._surface.roughen()
        else:
            self._spoil(feet)

    def _update(self, device: QRect) -> None:
        surface = self._surface
        self.update(
            scaled(device.translated(-surface.view.topLeft()), 1 / surface.lens.ratio).toAlignedRect()
        )
