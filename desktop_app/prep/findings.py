"""One thing that an import found, and its preview."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any, Literal, NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QWidget

import rules
from desktop_app import theme
from desktop_app.battlemap.canvas import MapCanvas
from desktop_app.fight.stage import Stage
from desktop_app.importers.files import Found, Haul
from desktop_app.prep.draft import blank
from desktop_app.widgets.basics import column, frame, label
from desktop_app.widgets.card import CardView, StatButton
from desktop_app.widgets.flow import Flow
from desktop_app.widgets.pool import Pool
from rules.core.views import Stat
from rules.core.words import capital, counted, shortened

_SHOWN_AT_MOST = 6_000
_UNALIGNED = "The file gives no grid, so one was assumed. Align it with the map's tools."


class Finding(NamedTuple):
    kind: Literal["creature", "map", "encounter", "error"]
    found: Found[Any]
    name: str
    record: dict[str, Any]
    unread: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()

    @property
    def doubtful(self) -> bool:
        return self.kind != "error" and bool(self.warnings)

    @property
    def verdict(self) -> str:
        if self.kind == "error":
            return "Could not be read"
        doubts = [counted(len(self.warnings), "warning")] if self.warnings else []
        doubts += [f"{counted(len(self.unread), 'line')} kept as notes"] if self.unread else []
        return ", ".join(doubts) or f"{capital(self.kind)}, read in full"

    @property
    def icon(self) -> tuple[str, str]:
        """Its name, and its colour."""
        if self.kind == "error":
            return "close-circle-outline", "bad"
        if self.warnings:
            return "alert-outline", "warning"
        return ("note-text-outline", "muted") if self.unread else ("check-circle-outline", "good")


def findings_of(haul: Haul) -> list[Finding]:
    """What went wrong comes first, so that it is not missed in a long list."""
    found = [
        Finding("error", each, Path(each.file).name, {}, (), (capital(each.value),)) for each in haul.errors
    ]
    for each in haul.creatures:
        reading = each.value
        found.append(
            Finding(
                "creature", each, reading.combatant.name, reading.record, reading.unread, reading.warnings
            )
        )
    for chart in haul.maps:
        record = chart.value.record
        found.append(
            Finding("map", chart, chart.value.name, record, (), (_UNALIGNED,) * (record["grid"] == "default"))
        )
    for script in haul.encounters:
        state = script.value
        names = ", ".join(each.name for each in (*state.combatants.values(), *state.reserves.values()))
        found.append(
            Finding("encounter", script, state.title, {"ruleset": state.ruleset, "combatants": names})
        )
    return sorted(found, key=lambda each: not each.warnings)


def only(haul: Haul, findings: Iterable[Finding]) -> Haul:
    kept = Haul(haul.ruleset)
    shelves: dict[str, list[Found[Any]]] = {
        "creature": kept.creatures,
        "map": kept.maps,
        "encounter": kept.encounters,
    }
    for each in findings:
        shelves[each.kind].append(each.found)
    return kept


class _Remarks(QWidget):
    def __init__(self, heading: str, look: str) -> None:
        super().__init__()
        self.text: QLabel = label(wrap=True)
        self.text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        box = frame(look)
        box.setLayout(column(label(heading, "heading"), self.text, margin=theme.GAP, spacing=theme.TIGHT))
        self.setLayout(column(box))

    def show_lines(self, lines: tuple[str, ...]) -> None:
        self.text.setText(shortened("\n".join(lines), _SHOWN_AT_MOST))
        self.setHidden(not lines)


class FindingView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.source = label(look="muted", wrap=True)
        self.error = _Remarks("COULD NOT BE READ", "problem")
        self.warnings = _Remarks("CHECK THIS", "asking")
        self.unread = _Remarks("NOT READ: KEPT ONLY AS NOTES", "card")
        self.figures = Pool(Flow(theme.GAP, 2), StatButton)
        self._record = frame("card")
        self._record.setLayout(
            column(label("READ", "heading"), self.figures.layout, margin=theme.GAP, spacing=2)
        )
        self.card, self.canvas = CardView(), MapCanvas()
        self.card.edit.hide()
        self.canvas.setFixedHeight(380)
        shown = (self.source, self.error, self.warnings, self.card, self.canvas, self._record, self.unread)
        self.setLayout(column(*shown, None))

    def show_finding(self, finding: Finding, ruleset_name: str) -> None:
        kind, (file, value) = finding.kind, finding.found
        self.source.setText(f"From: {file}")
        self.error.show_lines(finding.warnings if kind == "error" else ())
        self.warnings.show_lines(() if kind == "error" else tuple(map(capital, finding.warnings)))
        self.unread.show_lines(finding.unread)
        record = [(key, each) for key, each in finding.record.items() if key not in ("file", "name")]
        for figure, (key, each) in self.figures.deal(record):
            name = key.upper() if key in ("hp", "ac", "bab", "cr") else capital(key.replace("_", " "))
            figure.show_stat(Stat(name, "—" if each is None else str(each)))
        self._record.setHidden(not record)
        self.card.setHidden(kind != "creature")
        self.canvas.setHidden(kind not in ("map", "encounter"))
        if kind == "creature":
            ruleset, creature = rules.ruleset(ruleset_name), value.combatant
            alone = blank(ruleset, creature.name).with_combatant(creature)
            self.card.show_card(creature, ruleset.card(alone, creature.id))
        elif kind != "error":
            self.canvas.set_stage(Stage(value.board))
            self.canvas.fit()
