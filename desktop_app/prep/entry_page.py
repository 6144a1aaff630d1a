"""The page on which a creature's sheet, or the sheets of a party, are edited."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QTabBar, QWidget

from desktop_app import theme
from desktop_app.prep import party
from desktop_app.prep.order_field import OrderField
from desktop_app.prep.pieces import Empty, TitleField
from desktop_app.prep.sheet_pane import SheetPane
from desktop_app.prep.workbench import Workbench
from desktop_app.storage.items import Item
from desktop_app.widgets.basics import button, column, holding, icon_button, label, literal, row
from rules.core.command import Command
from rules.core.state import PARTY, Id
from rules.core.words import slug


class EntryPage(QWidget):
    closed = Signal()
    used = Signal(list)  # its Item, to add to the encounter

    def __init__(self, bench: Workbench) -> None:
        super().__init__()
        self.bench = bench
        self.title, self.note = TitleField("Name"), label(look="muted")
        self.back = button("Encounter", self.closed.emit, icon="arrow-left")
        self.use = button("Add to encounter", self._use, "primary")
        self.members = QTabBar()
        self.members.setAccessibleName("Members")
        self.members.setDrawBase(False)
        self.members.setExpanding(False)
        self.newcomer = OrderField(bench, "Add a member: type a name")
        self.newcomer.setFixedWidth(230)
        self.heal = button("Heal up", self._heal, icon="heart-plus-outline")
        self.remove = icon_button("account-remove-outline", "Remove this member", self._remove)
        tools = row(self.members, self.remove, self.newcomer, self.heal)
        tools.setStretch(0, 1)
        tools.setContentsMargins(theme.PAD, 0, theme.PAD, 0)
        self._party_tools = holding(tools)
        self.pane = SheetPane(bench, beside=True)
        self.empty = Empty(
            "account-group-outline",
            "Who is in this party?",
            "Type each character's name above. A name alone is enough to play; a forecast needs the sheet.\n"
            "The name of a creature in the library brings its sheet along.",
        )
        head = row(self.back, self.title, self.note, self.use, margin=theme.GAP + 2)
        self.setLayout(column(head, self._party_tools, self.pane, self.empty, spacing=0))
        self.title.retitled.connect(self._retitle)
        self.members.currentChanged.connect(lambda index: self.pane.open(self.members.tabData(index)))
        self.newcomer.ordered.connect(self._add)
        bench.changed.connect(self._follow)

    def open(self, item: Item, who: Id = "") -> None:
        self.pane.settle()
        self.bench.load(item)
        self._follow(who=who or next(iter(self.bench.state.combatants), ""))

    def _follow(self, *_: object, who: Id = "") -> None:
        item, state, ruleset = self.bench.item, self.bench.state, self.bench.ruleset
        if not item:
            return
        ids = list(state.combatants)
        who = next((each for each in (who, self.pane.who, *ids) if each in state), "")
        self.title.show_title(state.title if item.kind == "party" else state[who].name)
        self.note.setText("Built in: a change makes your own copy." if item.shipped else "Saved as you type.")
        self._party_tools.setHidden(item.kind != "party")
        self.members.blockSignals(True)
        while self.members.count() > len(ids):
            self.members.removeTab(0)
        hurt = [each for each in ids if party.wounded(ruleset, state[each])]
        for index, each in enumerate(ids):
            if index == self.members.count():
                self.members.addTab("")
            self.members.setTabText(index, literal(state[each].name) + " (hurt)" * (each in hurt))
            self.members.setTabData(index, each)
        self.members.setCurrentIndex(ids.index(who) if who else -1)
        self.members.blockSignals(False)
        self.heal.setEnabled(bool(hurt))
        self.remove.setHidden(not ids)
        self.use.setEnabled(bool(ids))
        self.empty.setHidden(bool(ids))
        self.pane.setHidden(not ids)
        self.pane.open(who)

    def _retitle(self, name: str) -> None:
        if self.bench.item and self.bench.item.kind == "party":
            self.bench.do(Command("describe", params={"title": name}))
        else:
            self.bench.do(self.bench.editing((self.pane.who,), name=name))

    def _add(self, text: str) -> None:
        bench = self.bench
        known = {slug(name): item for name, item in bench.creatures().items() if item.kind == "creature"}
        names = [text] if slug(text) in known else [name for name in text.split(",") if name.strip()]
        params = {
            "side": PARTY,
            "names": [name for name in names if slug(name) not in known],
            "combatants": [bench.library.entries.load(known[slug(n)].id) for n in names if slug(n) in known],
        }
        if names and bench.do(Command("add", params=params)):
            self.newcomer.clear()
            self._follow(who=list(bench.state.combatants)[-1])

    def _remove(self) -> None:
        self.bench.do(Command("remove", group=(self.pane.who,)))

    def _heal(self) -> None:
        state, ruleset = self.bench.state, self.bench.ruleset
        whole = {who: party.healed(ruleset, each) for who, each in state.combatants.items()}
        self.bench.draft.rewrite("Heal up", state.but(combatants=whole))

    def _use(self) -> None:
        self.pane.settle()
        self.used.emit([self.bench.item])
