"""D&D 3.5 with house manoeuvres: the table of contents."""

from collections.abc import Mapping, Sequence
from typing import Any

from rules.core.command import Command
from rules.core.geometry import Point
from rules.core.keys import Keys
from rules.core.options import defaults_of
from rules.core.ruleset import Ruleset
from rules.core.state import Id
from rules.core.views import Agenda, Card, Mark, Reading, Section
from rules.d20 import (
    card,
    editing,
    effects,
    free_form,
    hands,
    harm,
    holds,
    initiative,
    movement,
    options,
    prep,
    scripts,
    tactics,
    threat,
    turns,
)
from rules.d20.clock import LINK_STYLES, Clock, Fight, Stage
from rules.d20.conditions import PUBLIC, worded
from rules.d20.creature import Creature
from rules.d20.dock import MANOEUVRES
from rules.d20.manoeuvres import named_effects


class D20(Ruleset[Creature, Clock]):
    name = "d20"
    combatant_type, clock_type = Creature, Clock
    manoeuvres = MANOEUVRES
    link_styles = LINK_STYLES
    option_sections, option_defaults, presets = (
        options.SECTIONS,
        defaults_of(options.SECTIONS),
        options.PRESETS,
    )
    harm_kinds = harm.KINDS
    public_conditions = PUBLIC
    combatant_keys, step_keys, answer_keys = scripts.KEYS, scripts.STEP_KEYS, scripts.ANSWERS
    rolls_hit_points = True
    tactics = tactics.TACTICS

    def agenda(self, state: Fight) -> Agenda:
        return card.agenda(state)

    def card(self, state: Fight, who: Id) -> Card:
        return card.card(state, who)

    def conditions(self, state: Fight, who: Id) -> tuple[str, ...]:
        return effects.conditions(state, who)

    def worded(self, condition: str) -> str:
        return worded(condition)

    def marks(self, state: Fight) -> tuple[Mark, ...]:
        return card.marks(state)

    def threatened(self, state: Fight, who: Id) -> tuple[Point, ...]:
        return threat.threatened_squares(state, who)

    def named(self, who: Id, name: str) -> Creature:
        return Creature(id=who, name=name)

    def sheet(self, combatant: Creature) -> tuple[Section, ...]:
        return editing.sections(combatant)

    def edit(self, combatant: Creature, key: str, value: Any) -> Creature:
        return editing.edited(combatant, key, value)

    async def harm(self, scene: Stage, who: Id, amount: int, kind: str) -> None:
        await harm.typed(scene, who, amount, kind)

    async def unharm(self, scene: Stage, who: Id, amount: int, kind: str) -> None:
        await harm.take_back(scene, who, amount, kind)

    def known_conditions(self, state: Fight) -> tuple[str, ...]:
        return tuple(sorted((*effects.known(state), *effects.HOLDS)))

    async def set_condition(self, scene: Stage, who: Id, name: str, on: bool) -> None:
        await named_effects.set_condition(scene, who, name, on)

    async def join(self, scene: Stage, who: Sequence[Id]) -> None:
        await initiative.join(scene, who)

    async def leave(self, scene: Stage, who: Id) -> None:
        await turns.leave(scene, who)

    async def tidy(self, scene: Stage) -> None:
        holds.loosen(scene)
        holds.settle(scene)
        initiative.keep_in_step(scene)

    def checks(self, *, resisting: bool) -> tuple[str, ...]:
        return free_form.RESISTED if resisting else free_form.ROLLED

    async def contest(self, scene: Stage, command: Command, check: str, against: str | int) -> bool:
        return await free_form.contest(scene, command, check, against)

    async def shove(self, scene: Stage, who: Id, away_from: Id, feet: int) -> None:
        movement.shove(scene, who, away_from, feet)

    async def drop_held(self, scene: Stage, who: Id) -> None:
        hands.drop_all(scene, who)

    def scripted(self, combatant: Creature, keys: Keys) -> Creature:
        return scripts.scripted(combatant, keys)

    def under_way(self, state: Fight, tables: Mapping[Id, Keys]) -> Fight:
        return scripts.under_way(state, tables)

    async def cue(self, scene: Stage, command: Command) -> Command:
        return await scripts.cue(scene, command)

    def report(self, state: Fight, who: Id) -> dict[str, Any]:
        return scripts.report(state, who)

    def read_statblocks(self, text: str) -> list[Reading[Creature]]:
        from rules.d20.statblocks import read_statblocks  # late, as a launch seldom needs it

        return read_statblocks(text)

    def facets(self, combatant: Creature) -> dict[str, str]:
        return prep.facets(combatant)

    def recruit(self, combatant: Creature, seed: int | None) -> Creature:
        return prep.recruit(combatant, seed)

    def rested(self, combatant: Creature) -> Creature:
        return prep.rested(combatant)

    def challenge(self, state: Fight) -> str:
        return prep.challenge(state)

    def tactic(self, state: Fight) -> Command:
        return tactics.tactic(state)

    def rounds(self, state: Fight) -> int:
        return state.clock.round

    def unplayed(self, combatant: Creature) -> tuple[str, ...]:
        return prep.unplayed(combatant)

    def playable(self, combatant: Creature) -> bool:
        return prep.playable(combatant)


RULESET = D20()
