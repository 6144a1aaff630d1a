"""The library file's format: its version, its tables, and how values are packed into them."""

import sqlite3
import zlib
from contextlib import closing
from functools import cache
from pathlib import Path
from typing import Any

import msgspec

import rules
from rules.core.errors import InputError
from rules.core.state import Encounter

VERSION = 1

Statement = tuple[str, tuple[Any, ...]]

# An item is a fight or an entry. An entry is its `body`; a fight is its steps, which list their parts.
TABLES = {
    "items": "id TEXT PRIMARY KEY, kind TEXT, ruleset TEXT, name TEXT, facets BLOB, changed REAL,"
    " binned REAL, position INTEGER, last INTEGER, body BLOB",
    "steps": "fight TEXT, number INTEGER, label TEXT, log BLOB, snapshot BLOB, UNIQUE (fight, number)",
    "parts": "fight TEXT, key INTEGER, born INTEGER, body BLOB, UNIQUE (fight, key)",
    "settings": "key TEXT PRIMARY KEY, value BLOB",
    "memos": "key TEXT PRIMARY KEY, value BLOB",
}
SCHEMA = f"""
BEGIN IMMEDIATE;
{"".join(f"CREATE TABLE IF NOT EXISTS {name} ({columns});" for name, columns in TABLES.items())}
CREATE INDEX IF NOT EXISTS parts_by_birth ON parts (fight, born);
PRAGMA user_version = {VERSION};
COMMIT;
"""


class NewerData(InputError):
    """A later Affray wrote this. It has been left as it was."""

    def __init__(self, what: str, version: int, known: int) -> None:
        super().__init__(
            f"{what} was saved by a newer Affray (format {version}; this one reads up to {known}). "
            "It has not been touched. Update Affray to open it."
        )


def peek(path: Path) -> sqlite3.Connection:
    """A connection that cannot change the file, and that works in a read-only folder."""
    log = path.with_name(f"{path.name}-wal")
    mode = "mode=ro" if log.exists() and log.stat().st_size else "immutable=1"
    return sqlite3.connect(f"{path.absolute().as_uri()}?{mode}", uri=True)


def version_of(path: Path) -> int:
    """0 if there is no library yet. Raises NewerData, or sqlite3.Error for a file that is no library."""
    if not path.exists():
        return 0
    with closing(peek(path)) as connection:
        version: int = connection.execute("PRAGMA user_version").fetchone()[0]
        if version > VERSION:
            raise NewerData(f"The library in {path.parent}", version, VERSION)
        if version or connection.execute("SELECT 1 FROM sqlite_master").fetchone():
            for table in TABLES:
                connection.execute(f"SELECT rowid FROM {table} LIMIT 1").fetchall()
        return version


def pack(value: object) -> bytes:
    """Compressed JSON. Its checksum shows damage that SQLite would not notice."""
    return zlib.compress(msgspec.json.encode(value), 1)


def unpack(packed: bytes, kind: Any = Any) -> Any:
    try:
        return _decoder(kind).decode(zlib.decompress(packed))
    except msgspec.DecodeError as error:
        raise InputError(f"this version of Affray cannot read what was saved: {error}") from None


@cache
def _decoder(kind: Any) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(kind)


def encounter_type(name: str) -> Any:
    """The type that a state of that ruleset decodes as."""
    ruleset = rules.ruleset(name)
    generic: Any = Encounter
    return generic[ruleset.combatant_type, ruleset.clock_type]
