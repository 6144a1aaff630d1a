"""The editor of a combatant's sheet."""

from desktop_app.widgets.sections import Sections
from rules.core.identity import whole_sheet
from rules.core.ruleset import AnyRuleset
from rules.core.state import Combatant


class SheetEditor(Sections):
    """`edited` gives what `identity.edited`, or the command "edit", takes."""

    def show_combatant(self, ruleset: AnyRuleset, combatant: Combatant) -> None:
        self.show_sections(whole_sheet(ruleset, combatant))
