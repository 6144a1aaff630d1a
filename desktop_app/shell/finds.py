"""What the finder can find: commands, offers, combatants, conditions, and creatures to add."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial

from PySide6.QtGui import QAction, QKeySequence

from desktop_app.panels.finder import Find, matching
from desktop_app.panels.offer_button import has_options
from desktop_app.prep import party
from desktop_app.prep.orders import split_count
from desktop_app.shell.errands import Errands
from desktop_app.storage.items import Item
from desktop_app.storage.library import Library
from rules.core import limits
from rules.core.command import Command
from rules.core.dice import parse_dice
from rules.core.errors import InputError
from rules.core.state import FOES, PARTY, Combatant
from rules.core.words import capital, listed, slug

Search = Callable[[str], list[Find]]


def keys_of(action: QAction) -> str:
    return action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)


class Finds:
    def __init__(self, errands: Errands, library: Library) -> None:
        self.errands, self.desk, self.library = errands, errands.desk, library

    def anything(self, actions: Iterable[QAction]) -> Search:
        commands = [
            Find(action.iconText(), keys_of(action), action.property("glyph") or "", action.trigger)
            for action in actions
            if action.isEnabled()
        ]
        finds = [*self._offers(), *self._combatants(), *self._conditions(), *commands]
        shelf = self._shelf()

        def search(query: str) -> list[Find]:
            found = matching(finds, query)
            return [*self._dice(query), *found, *self._newcomers(shelf, query)] if query else found

        return search

    def newcomers(self) -> Search:
        return partial(self._newcomers, self._shelf())

    def creature_named(self, name: str) -> Combatant | None:
        for item in self.library.entries.list("creature", self.desk.ruleset.name):
            if slug(item.name) == slug(name):
                with suppress(InputError):
                    found: Combatant = self.library.entries.load(item.id)
                    return found
        return None

    def _shelf(self) -> list[Item]:
        name = self.desk.ruleset.name
        return [*party.parties(self.library, name), *self.library.entries.list("creature", name)]

    def _offers(self) -> Iterator[Find]:
        panel = self.errands.workspace.manoeuvres
        if not self.desk.fight.pending:
            for offer in panel.list.offers.values():
                icon = offer.manoeuvre.icon
                yield Find(offer.title, offer.refusal or offer.hotkey, icon, partial(panel.choose, offer))
                if has_options(offer) and not offer.opens_form:
                    yield Find(
                        f"{offer.title} with options…", "", "tune-variant", partial(panel.open_options, offer)
                    )

    def _combatants(self) -> Iterator[Find]:
        everyone = self.desk.state.combatants
        for who, each in everyone.items():
            yield Find(each.name, "target", "target", partial(self.desk.pick, who))
        for who, each in everyone.items():
            yield Find(
                f"Act as {each.name}", "out of turn", "account-arrow-right", partial(self.desk.act_as, who)
            )
            yield Find(
                f"Also select {each.name}", "selection", "select-group", partial(self.desk.toggle, who)
            )

    def _conditions(self) -> Iterator[Find]:
        state, ruleset, subjects = self.desk.state, self.desk.ruleset, self.desk.subjects
        if subjects:
            whom = listed(state.names(subjects)) if len(subjects) < 3 else f"{len(subjects)} selected"
            had = {name for who in subjects for name in ruleset.conditions(state, who)}
            for name in ruleset.known_conditions(state):
                worded, put = ruleset.worded(name), partial(self.errands.condition, name)
                yield Find(capital(worded), f"on {whom}", "tag-outline", partial(put, True))
                if name in had:
                    yield Find(f"End {worded}", f"on {whom}", "tag-off-outline", partial(put, False))

    def _dice(self, query: str) -> Iterator[Find]:
        with suppress(InputError):
            if parse_dice(query).sides:
                roll = Command("roll", params={"dice": query})
                yield Find(f"Roll {query}", "dice", "dice-multiple-outline", partial(self.desk.do, roll))

    def _newcomers(self, shelf: list[Item], query: str) -> list[Find]:
        """Library creatures that match "3 goblins", then the query itself as bare names."""
        count, name = split_count(query)
        if not 1 <= count <= limits.COMBATANTS:
            count, name = 1, query
        times = f"{count} × " if count > 1 else ""
        stocked = [
            Find(
                item.name,
                " · ".join(f"{k} {v}" for k, v in list(item.facets.items())[:2]),
                "book-open-variant",
                partial(self._draw, item, count),
            )
            for item in shelf
        ]
        found = matching(stocked, name) or matching(stocked, name.removesuffix("s"))
        found = [find._replace(text=f"Add {times}{find.text}") for find in found]
        if names := [each.strip() for each in name.split(",") if each.strip()]:
            sides = (
                ((FOES, "as foes"), (PARTY, "to the party"))
                if count > 1
                else ((PARTY, "to the party"), (FOES, "as a foe"))
            )
            for side, where in sides:
                add = Command("add", params={"names": names * count, "side": side})
                found.append(
                    Find(
                        f"Add {times}{listed(names)} {where}",
                        "by name alone",
                        "account-plus-outline",
                        partial(self.desk.do, add),
                    )
                )
        return found

    def _draw(self, item: Item, count: int) -> None:
        try:
            if item.kind == "party":
                party.carry_wounds(self.library)
                drawn = party.members_of(self.library, party.party_item(self.library, item.id) or item)
            else:
                drawn = [self.library.entries.load(item.id)] * count
        except InputError as error:
            self.desk.notify(capital(str(error)))
            return
        self.desk.do(Command("add", params={"combatants": drawn}))
