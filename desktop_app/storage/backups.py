"""Rolling backups of the library, and getting data back out of a backup or a damaged file."""

import os
import shutil
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple

from desktop_app.storage.format import TABLES, NewerData, Statement, peek, version_of

NEWEST_KEPT = 5
DAYS_KEPT = 7
_STAMP = "%Y%m%d-%H%M%S-%f"
_UNREADABLE = (sqlite3.Error, OSError, UnicodeError, zlib.error)


class Backup(NamedTuple):
    path: Path

    @property
    def taken(self) -> datetime:
        """In local time."""
        return datetime.strptime(self.path.stem, _STAMP).replace(tzinfo=UTC).astimezone()


def stamp() -> str:
    """A file name that sorts by time."""
    return datetime.now(UTC).strftime(_STAMP)


def backups_in(folder: Path) -> list[Backup]:
    """Newest first."""
    pattern = "-".join("[0-9]" * digits for digits in (8, 6, 6)) + ".sqlite"
    return [Backup(path) for path in sorted(folder.glob(pattern), reverse=True)]


def back_up(library: Path, folder: Path) -> None:
    """Copy the library and thin out the older copies. A damaged library raises, and displaces nothing."""
    folder.mkdir(exist_ok=True)
    partial = folder / f"{stamp()}.partial"
    try:
        with closing(sqlite3.connect(f"{library.as_uri()}?mode=ro", uri=True)) as connection:
            connection.execute("VACUUM INTO ?", (str(partial),))
        _check(partial)
        with partial.open("rb+") as file:
            os.fsync(file.fileno())
        partial.rename(partial.with_suffix(".sqlite"))
    finally:
        partial.unlink(missing_ok=True)
    _thin_out(folder)


def _thin_out(folder: Path) -> None:
    backups = backups_in(folder)
    daily = {backup.taken.date(): backup for backup in reversed(backups)}
    kept = {*backups[:NEWEST_KEPT], *list(daily.values())[-DAYS_KEPT:]}
    abandoned = [path for path in folder.glob("*.partial") if path.stem < backups[:NEWEST_KEPT][-1].path.stem]
    for path in [*abandoned, *(backup.path for backup in backups if backup not in kept)]:
        path.unlink(missing_ok=True)


def _check(path: Path) -> None:
    with closing(peek(path)) as connection:
        if connection.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
            raise sqlite3.DatabaseError("the library is damaged")
        for table in TABLES:
            for row in connection.execute(f"SELECT * FROM {table}"):
                _check_row(row)


def _check_row(row: tuple[Any, ...]) -> None:
    for value in row:
        if isinstance(value, bytes):
            zlib.decompress(value)


def newest_good(folder: Path) -> Backup | None:
    for backup in backups_in(folder):
        with suppress(*_UNREADABLE, NewerData):
            if version_of(backup.path):
                _check(backup.path)
                return backup
    return None


def set_aside(library: Path, place: Path, backup: Backup | None) -> Backup | None:
    """Move a damaged library into `place`, with a copy of `backup` that newer ones will not displace."""
    place.mkdir(parents=True, exist_ok=True)
    kept = Backup(Path(shutil.copy(backup.path, place))) if backup else None
    for suffix in ("-shm", "-wal", "-journal", ""):
        with suppress(FileNotFoundError):
            library.with_name(library.name + suffix).rename(place / (library.name + suffix))
    return kept


def salvage(path: Path) -> list[Statement]:
    """Statements that add each sound row of another library file, and replace nothing."""
    statements = []
    with suppress(*_UNREADABLE), closing(peek(path)) as connection:
        # Without this, SQLite refuses even the sound pages of a file that was cut short.
        connection.execute("PRAGMA writable_schema = ON")
        for table in TABLES:
            # A part that both files hold is needed from the earlier of its two births.
            clash = "(fight, key) DO UPDATE SET born = min(born, excluded.born)"
            clash = clash if table == "parts" else "DO NOTHING"
            for row in _sound_rows(connection, table):
                marks = ", ".join("?" * len(row))
                statements.append((f"INSERT INTO {table} VALUES ({marks}) ON CONFLICT {clash}", row))
    return statements


def _sound_rows(connection: sqlite3.Connection, table: str) -> Iterator[tuple[Any, ...]]:
    """Rows are fetched one by one, so that a bad page costs only its own."""
    rowids: set[int] = set()
    for scan in ("", "NOT INDEXED ORDER BY rowid", "NOT INDEXED ORDER BY rowid DESC"):
        with suppress(*_UNREADABLE):
            for (rowid,) in connection.execute(f"SELECT rowid FROM {table} {scan}"):
                rowids.add(rowid)
    for rowid in sorted(rowids):
        with suppress(*_UNREADABLE):
            row = connection.execute(f"SELECT * FROM {table} WHERE rowid = ?", (rowid,)).fetchone()
            if row and any(isinstance(value, bytes) for value in row):
                _check_row(row)
                yield row
