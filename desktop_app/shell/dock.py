"""A dock with a slim title."""

from collections.abc import Callable

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QCloseEvent, QKeyEvent
from PySide6.QtWidgets import QDockWidget, QWidget

from desktop_app import theme
from desktop_app.widgets.basics import holding, icon_button, label, row


class Dock(QDockWidget):
    """Its content is built when it is first shown."""

    closed = Signal()

    def __init__(self, title: str, make: Callable[[], QWidget], *, closable: bool = True) -> None:
        super().__init__(title)
        self.setObjectName(title)
        self._make = make
        bar = row(label(title.upper(), "heading"), None)
        bar.setContentsMargins(theme.PAD - 2, theme.TIGHT, theme.TIGHT, 0)
        if closable:
            close = icon_button("close", f"Close {title}", self.close)
            close.setProperty("look", "small")
            close.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            bar.addWidget(close)
        else:
            self.setFeatures(self.features() & ~QDockWidget.DockWidgetFeature.DockWidgetClosable)
        self.setTitleBarWidget(holding(bar))
        self.setMinimumWidth(240)

    def content(self) -> QWidget:
        if not (made := self.widget()):
            self.setWidget(made := self._make())
        return made

    def showEvent(self, event: object) -> None:
        self.content()

    def closeEvent(self, event: QCloseEvent) -> None:
        super().closeEvent(event)
        self.closed.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Esc and Enter stop at a window's edge, and must reach the workspace from a floating dock too."""
        if self.isFloating() and (workspace := self.parentWidget()):
            workspace.keyPressEvent(event)
        else:
            event.ignore()

    def present(self) -> None:
        self.content()
        self.show()
        self.raise_()
