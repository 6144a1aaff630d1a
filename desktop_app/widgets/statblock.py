"""A stat block as it was pasted, with its dice and bonuses made clickable."""

import re
from html import escape

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QLabel, QSizePolicy

from desktop_app import theme
from rules.core.words import PLAIN_DASHES

# Dice, or a bonus that stands alone and so is rolled with a d20.
_ROLLABLE = re.compile(
    r"(\b[0-9]{1,3}d[0-9]{1,3}(?:[+–−-][0-9]{1,4}(?![0-9,]*[0-9d]))?|(?<![\w(])[+–−-][0-9]{1,3}\b)"
)
_SHOWN_AT_MOST = 20_000


class StatBlockText(QLabel):
    dice_clicked = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Stat block")
        self.setTextFormat(Qt.TextFormat.RichText)
        self.setWordWrap(True)
        self.setFont(theme.font(12))
        self.setContentsMargins(3, theme.TIGHT, 0, 0)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.setTextInteractionFlags(Qt.TextInteractionFlag.TextBrowserInteraction)
        self.linkActivated.connect(self.dice_clicked)

    def show_text(self, text: str) -> None:
        pieces = _ROLLABLE.split(text[:_SHOWN_AT_MOST].strip())
        marked = (_link(piece) if index % 2 else escape(piece) for index, piece in enumerate(pieces))
        self.setText("".join(marked).replace("\n", "<br>"))


def _link(text: str) -> str:
    dice = text.translate(PLAIN_DASHES)
    return f'<a href="{dice if "d" in dice else "1d20" + dice}" style="text-decoration: none">{text}</a>'
