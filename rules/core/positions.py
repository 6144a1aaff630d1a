"""Facts of position. The map answers them; in a fight without one, the GM does."""

from collections.abc import Iterable, Sequence

from rules.core import grid
from rules.core.command import Command
from rules.core.options import OPPORTUNITY
from rules.core.parts import Part, Toggle
from rules.core.scene import AnyScene
from rules.core.state import AnyEncounter, Id

TABLE_KEYS = ("flanking", "cover")
_TOGGLES = (
    Toggle("flanking", "Flanking", shared=True, help="An ally threatens the target from the opposite side."),
    Toggle("cover", "Cover", shared=True, help="The target has cover."),
)


def table_parts(state: AnyEncounter) -> tuple[Part, ...]:
    """The toggles that stand in for the map."""
    return () if state.mapped else _TOGGLES


def feet_between(state: AnyEncounter, a: Id, b: Id) -> int | None:
    return grid.distance(grid.box_of(state, a), grid.box_of(state, b)) if state.mapped else None


def in_reach(state: AnyEncounter, who: Id, target: Id, reach: float, beyond: float = -1) -> bool:
    """Without a map, range is assumed."""
    if not state.mapped:
        return True
    a, b = grid.box_of(state, who), grid.box_of(state, target)
    return grid.reaches(a, b, reach, beyond) and not grid.walled_off(state.board, a, b)


def flanks(state: AnyEncounter, who: Id, target: Id, helpers: Iterable[Id], command: Command | None) -> bool:
    """`helpers` are the allies who threaten the target; they are not looked at without a map."""
    if not state.mapped:
        return command is not None and command.terms.flag("flanking")
    a, foe = grid.box_of(state, who), grid.box_of(state, target)
    return any(grid.flanking(a, grid.box_of(state, helper), foe) for helper in helpers)


def cover_of(
    state: AnyEncounter, who: Id, target: Id, command: Command | None, *, ranged: bool
) -> grid.Cover:
    if not state.mapped:
        return "cover" if command is not None and command.terms.flag("cover") else "none"
    return grid.cover(state, who, target, ranged=ranged)


async def opportunists(
    scene: AnyScene, provoker: Id, able: Sequence[Id], sure: Iterable[Id] = ()
) -> list[Id]:
    """Who takes an attack of opportunity, of those `able` to.

    Without a map `able` is every foe who could if near enough, so the GM names them; those `sure` to be
    near, such as a manoeuvre's target, are the default.
    """
    setting = scene.option(OPPORTUNITY)
    if setting == "never" or not able:
        return []
    near = set(sure)
    default = [who for who in able if scene.state.mapped or who in near]
    if setting == "always" and len(default) == len(able):
        return default
    prompt = f"{scene.name(provoker)} provokes. Who takes an attack of opportunity?"
    return await scene.pick_some(OPPORTUNITY, prompt, able, default)
