"""The strip of tools beside the map, and the bar under it for the tool in hand."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QSizePolicy, QToolBar, QWidget

from desktop_app import theme
from desktop_app.battlemap.tools.tool import Tool
from desktop_app.widgets.basics import clear, label, row, tooltip

_BAR_HEIGHT = 38  # the same for every tool, so that changing tools never moves the map


class Strip(QToolBar):
    """Its actions are also `owner`'s. `keys` are shortcuts, with spaces between them."""

    def __init__(self, owner: QWidget) -> None:
        super().__init__("Map tools", orientation=Qt.Orientation.Vertical, iconSize=QSize(18, 18))
        self.setAccessibleName("Map tools")
        self.setStyleSheet(
            "QToolBar { border: none; padding: 3px; spacing: 1px; } QToolButton { padding: 4px; }"
        )
        self._owner = owner
        self._one_at_a_time = QActionGroup(self)

    def command(self, name: str, triggered: Callable[[], object], keys: str) -> QAction:
        action = QAction(name, self)
        action.setShortcuts([QKeySequence(each) for each in keys.split()])
        action.setToolTip(f"{name} ({keys})" if keys else name)
        action.triggered.connect(lambda: triggered())
        self._owner.addAction(action)
        return action

    def button(self, name: str, icon: str, triggered: Callable[[], object], keys: str = "") -> QAction:
        action = self.command(name, triggered, keys)
        action.setIcon(theme.icon(icon, "muted"))
        self.addAction(action)
        button = self.widgetForAction(action)
        button.setAccessibleName(name)
        button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        return action

    def tool(self, name: str, icon: str, triggered: Callable[[], object], keys: str) -> QAction:
        action = self.button(name, icon, triggered, keys)
        action.setCheckable(True)
        return self._one_at_a_time.addAction(action)


class ToolOptions(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.hint = label(look="muted", wrap=True)
        self.hint.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.hint.setFont(theme.font(12))
        self._controls = row(spacing=theme.TIGHT)
        layout = row(self._controls, self.hint)
        layout.setStretchFactor(self.hint, 1)
        layout.setContentsMargins(theme.GAP, 0, theme.GAP, 0)
        self.setLayout(layout)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setFixedHeight(_BAR_HEIGHT)

    def present(self, tool: Tool) -> None:
        clear(self._controls)
        for control in tool.options():
            self._controls.addWidget(control)
            control.show()
        self.hint.setText(tool.hint)
        self.hint.setToolTip(tooltip(tool.hint))
