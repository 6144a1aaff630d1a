"""One real inch a square, for miniatures on a screen that lies on the table."""

from math import hypot

from PySide6.QtCore import Signal
from PySide6.QtGui import QScreen
from PySide6.QtWidgets import QDialog, QDoubleSpinBox, QWidget

from desktop_app import theme
from desktop_app.player.displays import pixels_per_inch
from desktop_app.player.preferences import LARGEST, SMALLEST
from desktop_app.widgets.basics import button, column, label, row

_USUAL = 43.0


class Calibration(QDialog):
    """Not modal, and each change shows at once, so that the GM can hold a ruler to the screen."""

    chosen = Signal(object)  # a diagonal in inches, or None to zoom freely

    def __init__(self, screen: QScreen, diagonal: float | None, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Calibrate the players’ screen")
        self._pixels = pixels_per_inch(screen, 1) * screen.devicePixelRatio()
        claimed = hypot(screen.physicalSize().width(), screen.physicalSize().height()) / 25.4
        self.diagonal = QDoubleSpinBox(decimals=1, minimum=SMALLEST, maximum=LARGEST, singleStep=0.5)
        self.diagonal.setSuffix(" inches")
        self.diagonal.setAccessibleName("Diagonal in inches")
        self.diagonal.setKeyboardTracking(False)
        self.diagonal.setValue(diagonal or (round(claimed) if SMALLEST <= claimed <= LARGEST else _USUAL))
        self.diagonal.valueChanged.connect(lambda inches: self.chosen.emit(inches))
        self.diagonal.valueChanged.connect(self._explain)
        self.outcome = label(look="muted")
        self.use = button("One inch a square", lambda: self._finish(self.diagonal.value()), "primary")
        self.use.setDefault(True)
        self.free = button("Zoom freely", lambda: self._finish(None))
        self.setLayout(
            column(
                label(screen.name() or "This screen", "title"),
                label(
                    "Measure the picture from corner to corner. It is remembered for this screen.", wrap=True
                ),
                row(label("Diagonal"), self.diagonal, None),
                self.outcome,
                row(None, self.free, self.use),
                margin=theme.WIDE,
                spacing=theme.PAD,
            )
        )
        self._explain()
        self.diagonal.selectAll()

    def _explain(self) -> None:
        self.outcome.setText(f"A square will be {self._pixels / self.diagonal.value():.1f} pixels wide.")

    def _finish(self, diagonal: float | None) -> None:
        self.chosen.emit(diagonal)
        self.accept()
