"""What is remembered about the players' screen. A saved value that makes no sense reads as the default."""

from collections.abc import MutableMapping
from typing import Any

FOLLOW, MIRROR, LOCKED = "follow", "mirror", "locked"
CHOICES = {
    "camera": {FOLLOW: "Follow the action", MIRROR: "Mirror my map", LOCKED: "Lock the view"},
    "health": {"words": "Health as words", "bars": "Health as bars"},
    "window": {"full": "Full screen", "plain": "Plain window, for sharing"},
}
SMALLEST, LARGEST = 7.0, 300.0  # diagonals, in inches


class Preferences:
    def __init__(self, settings: MutableMapping[str, Any]) -> None:
        self._settings = settings

    def __getitem__(self, key: str) -> str:
        """One of CHOICES, or "screen": the name of the chosen screen, if any."""
        value = self._settings.get(f"players.{key}")
        if key in CHOICES:
            return value if isinstance(value, str) and value in CHOICES[key] else next(iter(CHOICES[key]))
        return value if isinstance(value, str) else ""

    def __setitem__(self, key: str, value: str) -> None:
        self._settings[f"players.{key}"] = value

    def diagonal(self, screen: str) -> float | None:
        value = self._settings.get(f"players.diagonal.{screen}")
        return value if isinstance(value, int | float) and SMALLEST <= value <= LARGEST else None

    def set_diagonal(self, screen: str, inches: float | None) -> None:
        self._settings[f"players.diagonal.{screen}"] = inches
