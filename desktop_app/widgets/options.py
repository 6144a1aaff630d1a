"""The editor of an encounter's options."""

from dataclasses import replace

from desktop_app.widgets.sections import Sections
from rules.core.options import preset_of, sections_of
from rules.core.parts import Option, Pick, options
from rules.core.ruleset import AnyRuleset
from rules.core.state import AnyEncounter
from rules.core.views import Section

_MIXED = Option("", "Your own mix")


class OptionsEditor(Sections):
    """`edited` gives one entry for the `values` of the command "options"."""

    def show_options(self, ruleset: AnyRuleset, state: AnyEncounter) -> None:
        table, *others = (
            Section(title, tuple(replace(part, value=ruleset.option(state, part.key)) for part in parts))
            for title, parts in sections_of(ruleset)
        )
        if ruleset.presets:
            preset = preset_of(ruleset, state)
            choices = options(ruleset.presets) + (() if preset else (_MIXED,))
            pick = Pick("preset", "Preset", preset or "", choices, help="Sets every rule option at once.")
            table = Section(table.title, (*table.parts, pick))
        self.show_sections((table, *others))
