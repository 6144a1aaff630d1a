"""Starting the application."""

import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication, QMessageBox

from desktop_app.fight.fight import Fight
from desktop_app.shell.filing import opening_fight
from desktop_app.storage.library import Library
from desktop_app.window import MainWindow
from resources import FOLDER
from rules.core.errors import InputError


def open_window(library: Library, path: Path | None = None) -> MainWindow:
    """The window, on that file's fight, or else the last one, or else a sample. Raises InputError."""
    history, welcome = opening_fight(library, path)
    window = MainWindow(library, Fight(history))
    window.show()
    if welcome:
        window.desk.notify(welcome, problem=False)
    return window


@contextmanager
def _told_on_screen() -> Iterator[None]:
    """A bundle started from the desktop has no console on which to say why it cannot open."""
    try:
        yield
    except InputError as error:
        if getattr(sys, "frozen", False) and QApplication.platformName() != "offscreen":
            box = QMessageBox(QMessageBox.Icon.Critical, "Affray", str(error))
            box.setTextFormat(Qt.TextFormat.PlainText)
            box.exec()
        raise


def run(path: Path | None) -> int:
    app = QApplication(sys.argv[:1])
    app.setApplicationName("Affray")
    app.setDesktopFileName("affray")
    app.setWindowIcon(QIcon(str(FOLDER / "icons" / "affray.png")))
    with _told_on_screen(), Library() as library:
        window = open_window(library, path)

        def report(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
            if isinstance(error, KeyboardInterrupt):
                app.quit()
            else:
                logging.error("Unexpected error", exc_info=error)
                window.desk.notify(f"Something went wrong in Affray ({kind.__name__}). The fight is saved.")

        sys.excepthook = report
        return app.exec()
