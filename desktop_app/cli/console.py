"""Printing that survives any console."""

import codecs
import io
import json
import os
import re
import sys
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager

from rules.core.errors import InputError

_PLAIN = {"×": "x", "→": "->", "≥": ">=", "≤": "<=", "·": "-", "½": "1/2"}
_PLAIN |= dict.fromkeys("‐‑‒–—―−", "-") | dict.fromkeys("‘’", "'") | dict.fromkeys("“”", '"')
# A name from a file must not be able to steer the terminal.
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def prepare() -> None:
    codecs.register_error("plain", _plain)
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:  # started from a desktop, with no console
            setattr(sys, name, io.TextIOWrapper(io.FileIO(os.devnull, "w"), "utf-8", "plain"))
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="plain")


def say(text: str = "") -> None:
    print(_CONTROLS.sub("?", text))


def say_json(value: object) -> None:
    print(json.dumps(value, indent=2))


def complain(text: str) -> None:
    print(f"affray: {_CONTROLS.sub('?', text)}", file=sys.stderr)


@contextmanager
def also_in_a_box() -> Iterator[None]:
    """A bundle started from the desktop has no console to say why its window will not open."""
    try:
        yield
    except InputError as error:
        on_screen = os.environ.get("QT_QPA_PLATFORM") != "offscreen"
        if getattr(sys, "frozen", False) and on_screen and not (sys.__stderr__ and sys.__stderr__.isatty()):
            from PySide6.QtCore import Qt
            from PySide6.QtWidgets import QApplication, QMessageBox

            if not QApplication.instance():
                QApplication([])
            box = QMessageBox(QMessageBox.Icon.Warning, "Affray", str(error))
            box.setTextFormat(Qt.TextFormat.PlainText)
            box.exec()
        raise


def _plain(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    letters = (
        _PLAIN.get(letter) or unicodedata.normalize("NFKD", letter).encode("ascii", "ignore").decode() or "?"
        for letter in error.object[error.start : error.end]
    )
    return "".join(letters), error.end
