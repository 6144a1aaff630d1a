"""The page of preparation: the library on the left; the builder, a sheet or an import beside it."""

from collections.abc import Iterable
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QSplitter, QStackedWidget, QWidget

import rules
from desktop_app.fight.fight import RuleFault
from desktop_app.panels.notices import NoticeBar
from desktop_app.prep import party
from desktop_app.prep.builder import Builder
from desktop_app.prep.chores import Chores
from desktop_app.prep.entry_page import EntryPage
from desktop_app.prep.import_page import ImportPage
from desktop_app.prep.library_panel import LibraryPanel
from desktop_app.prep.pieces import drop_down
from desktop_app.prep.workbench import Workbench, as_encounter
from desktop_app.storage import faults
from desktop_app.storage.items import Item
from desktop_app.storage.library import Library
from desktop_app.widgets.basics import column
from rules.core.errors import InputError
from rules.core.state import AnyEncounter, Id
from rules.core.words import counted

_LAST = "prep/encounter"
_SHARES = [290, 1076]
_UNDER_THE_HEADER = 92


class PrepView(QWidget):
    """`bench` holds the encounter being built, and `side_bench` the creature or party being edited."""

    fight_wanted = Signal(object)  # a stored History to run
    command_wanted = Signal(object)  # a Command for the open fight

    def __init__(self, library: Library, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.library = library
        ruleset = fight.state.ruleset if (fight := library.fights.current) else next(iter(rules.RULESETS))
        self.bench, self.side_bench = Workbench(library, ruleset, self), Workbench(library, ruleset, self)
        self.chores = Chores(self)
        self.shelves = LibraryPanel(library, self.chores.actions_for)
        self.builder = Builder(self.bench)
        self.entry = EntryPage(self.side_bench)
        self.importer = ImportPage(library)
        self.pages = QStackedWidget()
        for page in (self.builder, self.entry, self.importer):
            self.pages.addWidget(page)
        self.notice = NoticeBar(self.bench, self.pages, _UNDER_THE_HEADER)
        self.shelves.setMinimumWidth(_SHARES[0])
        splitter = QSplitter(childrenCollapsible=False, handleWidth=3)
        splitter.addWidget(self.shelves)
        splitter.addWidget(self.pages)
        splitter.setSizes(_SHARES)
        splitter.setStretchFactor(1, 1)
        self.setLayout(column(splitter))
        self.setFocusProxy(self.builder.orders)
        self._connect()
        try:
            self.bench.load(library.entries.item(library.settings.get(_LAST, "")))
        except InputError:
            self.bench.begin(ruleset)
        self.show_builder()

    def _connect(self) -> None:
        shelves, builder, chores = self.shelves, self.builder, self.chores
        shelves.new_wanted.connect(lambda: drop_down(shelves.new, chores.new_things()))
        shelves.import_wanted.connect(lambda: drop_down(shelves.imports, chores.imports()))
        shelves.used.connect(lambda items: (chores.restore if shelves.shelf == "bin" else self.use)(items))
        shelves.edit_wanted.connect(self.edit)
        shelves.delete_wanted.connect(chores.delete)
        shelves.ruleset_chosen.connect(self._choose_ruleset)
        # Queued, as the list is still closing its editor.
        shelves.model.rename_wanted.connect(chores.rename, Qt.ConnectionType.QueuedConnection)
        builder.run_wanted.connect(self.run)
        builder.export_wanted.connect(chores.export)
        builder.map_wanted.connect(lambda: shelves.show_shelf("map"))
        builder.shelved.connect(shelves.reveal)
        builder.inspector.party_wanted.connect(self.edit)
        self.entry.used.connect(self.use)
        self.entry.closed.connect(self.show_builder)
        self.importer.closed.connect(self.show_builder)
        self.importer.kept.connect(self._kept)
        self.side_bench.noticed.connect(self.bench.noticed)
        for bench in (self.bench, self.side_bench):
            bench.saved.connect(self.restock)
            bench.faulted.connect(self._fault)
        QShortcut(QKeySequence(QKeySequence.StandardKey.Find), self).activated.connect(
            shelves.search.setFocus
        )

    # What the window calls

    def paste(self, text: str) -> None:
        self._show(self.importer)
        self.importer.paste(text, self.shelves.ruleset)

    def import_paths(self, paths: Iterable[Path | str]) -> None:
        if chosen := [Path(path) for path in paths]:
            self._show(self.importer)
            self.importer.read(chosen, self.shelves.ruleset)

    def refresh(self) -> None:
        """Catch up with the library, and with what the open fight has done to the party."""
        party.carry_wounds(self.library)
        item = self.side_bench.item
        if item and item.kind == "party" and self.pages.currentWidget() is self.entry:
            self.edit(party.party_item(self.library, item.id) or item, self.entry.pane.who)
        self.bench.follow_party()
        self.restock()

    def undo(self) -> None:
        if bench := self._bench_in_front():
            bench.undo()

    def redo(self) -> None:
        if bench := self._bench_in_front():
            bench.redo()

    def close_down(self) -> None:
        self.settle()
        self.builder.inspector.forecast.job.close_down()
        self.importer.job.close_down()

    # Putting the library's items to use

    def use(self, items: list[Item]) -> None:
        first = items[0]
        self.settle()
        with self.bench.reporting():
            if first.kind == "fight":
                party.carry_wounds(self.library)
                self.fight_wanted.emit(self.library.fights.open(first.id))
                return
            if first.kind == "encounter":
                self.bench.load(first)
            self.show_builder()
            if first.kind == "map":
                self.builder.use_board(self.library.entries.load(first.id))
            elif first.kind != "encounter":
                self.builder.add(items)

    def edit(self, item: Item, who: Id = "") -> None:
        self.settle()
        with self.bench.reporting():
            self.entry.open(self.library.entries.item(item.id), who)
            self._show(self.entry)

    def run(self, item: Item | None = None) -> None:
        with self.bench.reporting():
            self.fight_wanted.emit(party.start_fight(self.library, self.encounter_of(item)))

    def encounter_of(self, item: Item | None) -> AnyEncounter:
        """With no item, the one in the builder."""
        self.settle()
        if item and item.kind == "fight":
            return self.library.fights.state_of(item.id)
        return as_encounter(self.library, item, self.shelves.ruleset) if item else self.bench.encounter

    def new_encounter(self, ruleset: str) -> None:
        self.settle()
        self.bench.begin(ruleset)
        self.show_builder()
        self.builder.orders.setFocus()

    def _choose_ruleset(self, name: str) -> None:
        if name != self.bench.ruleset.name:
            self.new_encounter(name)
            self.shelves.rulesets.setFocus()

    def _kept(self, items: list[Item], use: bool) -> None:
        self.show_builder()
        self.shelves.reveal(items[0])
        if use:
            self.use(items)
        else:
            self.bench.notify(
                f"{counted(len(items), 'entry', 'entries')} saved to the library.", problem=False
            )

    # The pages

    def settle(self) -> None:
        """Save what is still being typed."""
        if (typing := self.pages.focusWidget()) and typing.hasFocus():
            typing.clearFocus()
            typing.setFocus()
        self.builder.inspector.settle_notes()

    def show_builder(self) -> None:
        if self.pages.currentWidget() is not self.builder:
            self._show(self.builder)
            self.builder.orders.setFocus()
        self.shelves.show_ruleset(self.bench.ruleset.name)
        self.bench.follow_party()
        self.restock()

    def restock(self) -> None:
        if self.bench.item:
            self.library.settings[_LAST] = self.bench.item.id
        self.shelves.model.open_ids = {
            each.id for each in (self.bench.item, self.library.fights.current) if each
        }
        self.shelves.refresh()

    def _show(self, page: QWidget) -> None:
        if page is not self.pages.currentWidget():
            self.settle()
            self.importer.job.abandon()
            self.pages.setCurrentWidget(page)
            self.notice.dismiss()

    def _bench_in_front(self) -> Workbench | None:
        self.settle()
        page = self.pages.currentWidget()
        return self.bench if page is self.builder else self.side_bench if page is self.entry else None

    def _fault(self, fault: RuleFault) -> None:
        self.bench.notify(f"That failed, and nothing was changed. A report is in {faults.report(fault)}")
