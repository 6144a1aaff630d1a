"""Pictures from the library: a map's tiles, loaded in the background into a bounded cache, and token art."""

from collections import OrderedDict
from concurrent.futures import Future, ThreadPoolExecutor, wait
from functools import lru_cache
from math import floor, log2, sqrt
from pathlib import Path

from PySide6.QtCore import QObject, QRectF, QTimer, Signal
from PySide6.QtGui import QImage, QImageReader, QPainter
from PySide6.QtWidgets import QWidget

from desktop_app.importers.pictures import TILE, Picture, find_picture
from rules.core.board import Art

Key = tuple[int, int, int]  # level, column, row

_loader = ThreadPoolExecutor(1, "tiles")


def _read(path: Path) -> QImage:
    """A null image if the file is missing or damaged."""
    image = QImageReader(str(path)).read()
    if image.hasAlphaChannel():
        image.convertTo(QImage.Format.Format_ARGB32_Premultiplied)
    return image


def portrait(image: str) -> QImage | None:
    picture = find_picture(image)
    return _portrait(picture.thumbnail) if picture else None


@lru_cache(maxsize=24)
def _portrait(path: Path) -> QImage | None:
    return None if (image := _read(path)).isNull() else image


class Tiles(QObject):
    """One canvas's art. Until a tile arrives, a coarser one stands in for it."""

    arrived = Signal(QRectF)  # the ground that a new tile covers

    def __init__(self, canvas: QWidget) -> None:
        super().__init__(canvas)
        self._canvas = canvas
        self._art: Art | None = None
        self._picture: Picture | None = None
        self.kept: OrderedDict[Key, QImage] = OrderedDict()
        self._coming: dict[Key, Future[QImage]] = {}
        self._poll = QTimer(self, interval=12)
        self._poll.timeout.connect(self._collect)

    @property
    def limit(self) -> int:
        """How many tiles are kept: the most that one view can need, and a few more."""
        sides = (
            side * self._canvas.devicePixelRatioF() + 200
            for side in (self._canvas.width(), self._canvas.height())
        )
        columns, rows = (int(side * sqrt(2) / TILE) + 2 for side in sides)
        return columns * rows + 6

    def show(self, art: Art | None) -> None:
        picture = find_picture(art.image) if art and art.width > 0 and art.height > 0 else None
        if picture != self._picture:
            for future in self._coming.values():
                future.cancel()
            self.kept, self._coming = OrderedDict(), {}
        self._art, self._picture = art, picture

    @property
    def present(self) -> bool:
        """False without art, and when the library has lost it."""
        return self._picture is not None

    def covers(self, seen: QRectF, pixels: float) -> bool:
        """Whether `paint` would leave nothing of the floor showing."""
        if not (self._picture and self._picture.tiles == "jpg"):
            return False
        keys = self._keys(seen, pixels)
        loaded = all(key in self.kept and not self.kept[key].isNull() for key in keys)
        return loaded and self._ground((self._picture.levels - 1, 0, 0)).contains(seen)

    def paint(self, painter: QPainter, seen: QRectF, pixels: float) -> None:
        """`seen` and the painter's unit are in feet, and a foot is `pixels` device pixels long."""
        if not self._picture:
            return
        self._fetch((self._picture.levels - 1, 0, 0))
        for key in self._keys(seen, pixels):
            self._fetch(key)
            level, column, row = key
            coarser = ((level + up, column >> up, row >> up) for up in range(self._picture.levels - level))
            if source := next((each for each in coarser if each in self.kept), None):
                image, whole, part = self.kept[source], self._ground(source), self._ground(key)
                across, down = image.width() / whole.width(), image.height() / whole.height()
                left, top = (part.x() - whole.x()) * across, (part.y() - whole.y()) * down
                painter.drawImage(part, image, QRectF(left, top, part.width() * across, part.height() * down))

    def finish(self, seen: QRectF, pixels: float) -> None:
        for key in self._keys(seen, pixels):
            self._fetch(key)
        wait(self._coming.values())
        self._collect()

    def _keys(self, seen: QRectF, pixels: float) -> list[Key]:
        art, picture = self._art, self._picture
        if not (art and picture):
            return []
        across, down = picture.width / art.width, picture.height / art.height
        level = min(picture.levels - 1, max(0, round(log2(max(across, down) / pixels))))
        (columns, rows), side = picture.grid(level), TILE << level
        local = seen.translated(-art.at[0], -art.at[1])
        left, right = (floor(x * across / side) for x in (local.left(), local.right()))
        top, bottom = (floor(y * down / side) for y in (local.top(), local.bottom()))
        return [
            (level, column, row)
            for row in range(max(0, top), min(rows, bottom + 1))
            for column in range(max(0, left), min(columns, right + 1))
        ]

    def _ground(self, key: Key) -> QRectF:
        art, picture, (level, column, row) = self._art, self._picture, key
        assert art and picture
        across, down, side = art.width / picture.width, art.height / picture.height, TILE << level
        width, height = min(side, picture.width - column * side), min(side, picture.height - row * side)
        return QRectF(
            art.at[0] + column * side * across, art.at[1] + row * side * down, width * across, height * down
        )

    def _fetch(self, key: Key) -> None:
        assert self._picture
        if key in self.kept:
            self.kept.move_to_end(key)
        elif key in self._coming:
            self._coming[key] = self._coming.pop(key)
        else:
            self._coming[key] = _loader.submit(_read, self._picture.tile(*key))
            if not self._poll.isActive():
                self._poll.start()
            # The camera has left behind what was asked for longest ago.
            if len(self._coming) > self.limit:
                self._coming.pop(next(iter(self._coming))).cancel()

    def _collect(self) -> None:
        for key in [key for key, future in self._coming.items() if future.done()]:
            self.kept[key] = self._coming.pop(key).result()
            self.arrived.emit(self._ground(key))
        while len(self.kept) > self.limit:
            self.kept.popitem(last=False)
        if not self._coming:
            self._poll.stop()
