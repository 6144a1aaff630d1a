"""What a GM prepares: creatures, parties, maps and encounters."""

import time
from types import GenericAlias
from typing import Any

import rules
from desktop_app.storage.database import Database
from desktop_app.storage.facets import facets_of
from desktop_app.storage.format import encounter_type, pack, unpack
from desktop_app.storage.items import Bin, Item, Kind, items_where, new_id
from desktop_app.storage.shipped import PREFIX, shipped_entry, shipped_items
from rules.core import limits
from rules.core.board import Board
from rules.core.errors import InputError, at_place
from rules.core.identity import clean_name, numbered

_GONE = "that entry is no longer in the library"


class Entries:
    """By kind, a value is a Combatant, a tuple of them, a Board or an Encounter.

    An entry is named by its item's `id`. Whatever cannot be done raises InputError.
    """

    def __init__(self, database: Database, bin: Bin) -> None:
        self._database, self._bin = database, bin

    def list(self, kind: Kind, ruleset: str | None = None, *, shipped: bool = True) -> list[Item]:
        """By name, with those that come with Affray. Maps suit every ruleset."""
        own = items_where(self._database, "kind = ? AND binned IS NULL", kind)
        items = [item for item in own if not ruleset or item.ruleset in (ruleset, "")]
        if shipped:
            items += shipped_items(kind, ruleset)
        return sorted(items, key=lambda item: item.name.casefold())

    def item(self, entry: str) -> Item:
        if entry.startswith(PREFIX):
            return shipped_entry(entry)[0]
        if found := items_where(self._database, "id = ? AND kind != 'fight' AND binned IS NULL", entry):
            return found[0]
        raise InputError(_GONE)

    def load(self, entry: str) -> Any:
        item = self.item(entry)
        if item.shipped:
            return shipped_entry(entry)[1]()
        kind, sql = _value_type(item), "SELECT body FROM items WHERE id = ?"
        with at_place(f'"{item.name}"'):
            found = self._database.read(
                lambda: [unpack(body, kind) for (body,) in self._database.rows(sql, entry)]
            )
        if not found:
            raise InputError(_GONE)
        return found[0]

    def save(self, kind: Kind, ruleset: str, name: str, value: Any, entry: str | None = None) -> Item:
        """Add an entry, or replace `entry`. Saving over a shipped one adds the GM's own copy instead."""
        key = entry if entry and not entry.startswith(PREFIX) else new_id()
        ruleset, name = "" if kind == "map" else ruleset, clean_name(name)
        item = Item(key, kind, ruleset, name, facets_of(kind, ruleset, value), time.time())
        sql = "INSERT OR REPLACE INTO items VALUES (?, ?, ?, ?, ?, ?, NULL, NULL, NULL, ?)"
        self._database.write(
            [(sql, (key, kind, ruleset, name, pack(item.facets), item.changed, pack(value)))]
        )
        return item

    def twin(self, kind: Kind, ruleset: str, name: str, value: Any) -> Item | None:
        """An entry of the GM's own that is exactly what `save` would add."""
        same = "kind = ? AND ruleset = ? AND name = ? AND body = ? AND binned IS NULL"
        return next(iter(items_where(self._database, same, kind, ruleset, name, pack(value))), None)

    def rename(self, entry: str, name: str) -> Item:
        """A creature's own name and an encounter's title change with it."""
        return self._save_as(self._own(entry), clean_name(name), entry)

    def duplicate(self, entry: str) -> Item:
        """The copy of "Orc" is "Orc 2"."""
        item = self.item(entry)
        taken = [each.name for each in self.list(item.kind, item.ruleset)]
        return self._save_as(item, numbered(item.name[: limits.NAME_LENGTH - 6], taken), None)

    def delete(self, entry: str) -> None:
        """Put it in the bin."""
        self._bin.put(self._own(entry).id)

    def _own(self, entry: str) -> Item:
        item = self.item(entry)
        if item.shipped:
            raise InputError(f'"{item.name}" comes with Affray; duplicate it to have one of your own')
        return item

    def _save_as(self, item: Item, name: str, entry: str | None) -> Item:
        value = self.load(item.id)
        if item.kind == "creature":
            value = value.but(id=name, name=name)
        elif item.kind == "encounter":
            value = value.but(title=name)
        return self.save(item.kind, item.ruleset, name, value, entry)


def _value_type(item: Item) -> Any:
    if item.kind == "map":
        return Board
    if item.kind == "encounter":
        return encounter_type(item.ruleset)
    combatant = rules.ruleset(item.ruleset).combatant_type
    return combatant if item.kind == "creature" else GenericAlias(tuple, (combatant, ...))
