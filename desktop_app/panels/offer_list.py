"""The offers for the actor and target, with their odds."""

import logging
from itertools import groupby
from typing import Any

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QToolTip, QWidget

from desktop_app import theme
from desktop_app.models.desk import Desk
from desktop_app.models.pricer import Pricer
from desktop_app.panels.offer_button import OfferButton
from desktop_app.widgets.basics import column, label, order_tabs
from desktop_app.widgets.flow import Flow
from desktop_app.widgets.form import Form
from desktop_app.widgets.pool import Pool
from rules.core.odds import preview, pricing_steps
from rules.core.offers import SHARED, Offer, offers

_PREVIEW_AFTER_MS = 70


class _Group(QWidget):
    def __init__(self, owner: "OfferList") -> None:
        super().__init__()
        self.heading = label(look="heading")
        self.buttons = Pool(Flow(3, 3), owner.make_button)
        self.setLayout(column(self.heading, self.buttons.layout, spacing=3))


class OfferList(QWidget):
    chosen = Signal(object)  # an Offer
    options_wanted = Signal(object)

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk
        self.offers: dict[str, Offer] = {}
        self.buttons: dict[str, OfferButton] = {}
        self.pricer = Pricer(self)
        self.shared = Form(inline=True)
        self.shared.changed.connect(self._share)
        self.hint = label(look="muted", wrap=True)
        self._settings: dict[str, dict[str, Any]] = {}
        self._tab_stops: list[QWidget] = []
        self._pointed: OfferButton | None = None
        self._previewing = QTimer(self, singleShot=True, interval=_PREVIEW_AFTER_MS)
        self._previewing.timeout.connect(self._preview)
        self._groups = Pool(column(spacing=theme.GAP - 2), lambda: _Group(self))
        self.setLayout(column(self.shared, self.hint, self._groups.layout, None, spacing=theme.GAP - 2))

    def set_part(self, offer_key: str, key: str, value: Any) -> None:
        """Remember what the GM has set, for as long as the actor stays the same."""
        self._settings.setdefault(offer_key, {})[key] = value

    def forget(self, offer_key: str | None = None) -> None:
        self._settings = {key: each for key, each in self._settings.items() if offer_key not in (None, key)}

    def reckon(self) -> None:
        """Work out the offers, but leave the buttons alone."""
        desk = self.desk
        target = desk.target if desk.group or desk.target != desk.actor else ""
        found = offers(desk.ruleset, desk.state, desk.actor, target, desk.group, self._settings)
        self.offers = {offer.key: offer for offer in found}

    def refresh(self) -> None:
        self.reckon()
        found = list(self.offers.values())
        shared = {part.key: part for offer in reversed(found) for part in offer.parts if part.shared}
        order = dict.fromkeys(part.key for offer in found for part in offer.parts if part.shared)
        self.shared.show_parts(shared[key] for key in order)
        self.shared.setHidden(not shared)
        titles = list(dict.fromkeys(offer.manoeuvre.group for offer in found))
        found.sort(key=lambda offer: (titles.index(offer.manoeuvre.group), offer.manoeuvre.minor))
        groups = [list(members) for _, members in groupby(found, lambda offer: offer.manoeuvre.group)]
        self.pricer.clear()
        QToolTip.hideText()
        self.buttons = {}
        for group, members in self._groups.deal(groups):
            group.heading.setText(members[0].manoeuvre.group.upper())
            for button, offer in group.buttons.deal(members):
                button.show_offer(offer)
                self.buttons[offer.key] = button
                if button.odds:
                    self.pricer.add(
                        pricing_steps(self.desk.ruleset, self.desk.state, offer.command), button.show_chance
                    )
        if (shown := [*self.shared.editors.values(), *self.buttons.values()]) != self._tab_stops:
            self._tab_stops = shown
            order_tabs(self)
        self.pricer.work()
        self._advise()
        if self._pointed and self._pointed.underMouse():
            self._previewing.start()

    def make_button(self) -> OfferButton:
        button = OfferButton(self.desk)
        button.clicked.connect(lambda: self.chosen.emit(button.offer))
        button.options_wanted.connect(lambda: self.options_wanted.emit(button.offer))
        button.pointed.connect(lambda on: self._point(button if on else None))
        return button

    def _advise(self) -> None:
        desk, text = self.desk, ""
        if not desk.state.combatants:
            text = "Add combatants first: paste a stat block, or press Ctrl+N."
        elif not desk.actor:
            text = f"Press N: {desk.agenda.next_label.lower()}."
        elif desk.target in ("", desk.actor):
            text = "Click a target, or press the full stop key, to see what can be done to it."
        self.hint.setText(text)
        self.hint.setHidden(not text)

    def _share(self, key: str, value: Any) -> None:
        self.set_part(SHARED, key, value)
        self.refresh()

    def _point(self, button: OfferButton | None) -> None:
        self._pointed = button
        if button:
            self._previewing.start()
        else:
            self.desk.preview(None)

    def _preview(self) -> None:
        desk, button = self.desk, self._pointed
        if button and button.isVisible() and desk.state.mapped and button.offer.command.target:
            try:
                desk.preview(preview(desk.ruleset, desk.state, button.offer.command))
            except Exception:
                logging.exception("An offer could not be previewed")
