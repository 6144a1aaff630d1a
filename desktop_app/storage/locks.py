"""Locks between processes. They are SQLite's own, so they work on every system and end with a crash."""

import sqlite3
from pathlib import Path


class Lock:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._held: sqlite3.Connection | None = None

    def take(self, *, shared: bool = False) -> bool:
        """False only if someone else holds it: a folder that cannot be written has nothing to guard."""
        self.release()
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            self._held = sqlite3.connect(self._path, timeout=2 if shared else 0, isolation_level=None)
            self._held.execute("PRAGMA journal_mode = OFF")
            self._held.execute("BEGIN" if shared else "BEGIN EXCLUSIVE")
            self._held.execute("SELECT 1 FROM sqlite_master").fetchall()
        except (OSError, sqlite3.Error) as error:
            self.release()
            return getattr(error, "sqlite_errorcode", None) != sqlite3.SQLITE_BUSY
        return True

    def release(self) -> None:
        if self._held:
            self._held.close()
            self._held = None
