"""Small values by name, saved as they are set."""

from collections.abc import Iterator, MutableMapping
from typing import Any

from desktop_app.storage.database import Database
from desktop_app.storage.format import pack, unpack


class Settings(MutableMapping[str, Any]):
    """Values go through JSON: a tuple comes back as a list, and bytes as base64 text."""

    def __init__(self, database: Database, table: str) -> None:
        self._database, self._table = database, table

    def __getitem__(self, key: str) -> Any:
        sql = f"SELECT value FROM {self._table} WHERE key = ?"
        found = self._database.read(lambda: [unpack(value) for (value,) in self._database.rows(sql, key)])
        if not found:
            raise KeyError(key)
        return found[0]

    def __setitem__(self, key: str, value: Any) -> None:
        if key not in self or self[key] != value:
            self._database.write(
                [(f"INSERT OR REPLACE INTO {self._table} VALUES (?, ?)", (key, pack(value)))]
            )

    def __delitem__(self, key: str) -> None:
        if key not in self:
            raise KeyError(key)
        self._database.write([(f"DELETE FROM {self._table} WHERE key = ?", (key,))])

    def __iter__(self) -> Iterator[str]:
        rows = self._database.read(lambda: self._database.rows(f"SELECT key FROM {self._table} ORDER BY key"))
        return (key for (key,) in rows)

    def __len__(self) -> int:
        return sum(1 for _ in self)
