"""Attacks of opportunity. Those that one act provokes are all aimed before any lands."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from rules.core import positions
from rules.core.rolls import percent
from rules.core.state import Id
from rules.core.summaries import summed
from rules.d20 import blows, harm, threat
from rules.d20.attacks import Attack
from rules.d20.blows import Blow
from rules.d20.clock import Fight, Stage, only_odds, set_turn
from rules.d20.creature import Creature
from rules.d20.memory import remembered
from rules.d20.moments import Hit, Moment, announce, answerers

STRAY_CHANCE = 25


class Opening(NamedTuple):
    blow: Blow
    stray: Blow | None = None  # what it becomes, one time in four


def aimed(state: Fight, striker: Id, target: Id, *, passing: bool = False, stray: bool = False) -> Blow:
    weapons = threat.armament(state[striker]) or (state[striker].stats.unarmed,)
    weapon = threat.weapon_against(state, striker, target) or weapons[0]
    label = f"attack of opportunity{f' ({weapon.name})' * (weapon.damage is not None)}"
    return Blow(state, Attack(striker, target, weapon, label=label, passing=passing, stray=stray))


@remembered
def plain_opening(state: Fight, striker: Id, target: Id) -> Opening:
    return Opening(aimed(state, striker, target))


async def provoke(scene: Stage, who: Id, *, exact: bool = False) -> int:
    """Provoke from every foe who threatens it. Returns the damage that it takes."""
    takers = await positions.opportunists(scene, who, threat.opportunists(scene.state, who))
    return await volley(scene, who, [plain_opening(scene.state, each, who) for each in takers], exact=exact)


async def provoke_from(
    scene: Stage, who: Id, defender: Id, *, exact: bool = False, spoils: bool = False
) -> int:
    """Provoke from a manoeuvre's defender alone."""
    able = [defender] if threat.opportunist(scene.state, defender, who) else []
    takers = await positions.opportunists(scene, who, able, able)
    openings = [plain_opening(scene.state, each, who) for each in takers]
    return await volley(scene, who, openings, exact=exact, spoils=spoils)


async def volley(
    scene: Stage, who: Id, openings: Sequence[Opening], *, exact: bool = False, spoils: bool = False
) -> int:
    """Make these attacks on `who`, until it is down. Returns the damage that it takes.

    The odds driver learns only whether it is down, unless any wound `spoils` the action, or a later rule
    needs the `exact` damage.
    """
    if not openings:
        return 0
    before = scene[who]
    if scene.pricing:
        moments = await _summarised(scene, who, openings, exact, spoils)
    else:
        moments = await _rolled(scene, who, openings)
    after = scene[who]
    await announce(scene, *moments)
    return _hurt(after) - _hurt(before)


def _hurt(creature: Creature) -> int:
    return creature.damage + creature.nonlethal - creature.temporary


async def _rolled(scene: Stage, who: Id, openings: Sequence[Opening]) -> list[Moment]:
    moments: list[Moment] = []
    for opening in openings:
        striker = opening.blow.attack.who
        if not (scene[who].down or scene[striker].down):
            _count(scene, striker)
            blow = opening.stray if opening.stray and await _strays(scene, striker) else opening.blow
            if blow is opening.stray:
                scene.say(f"{scene.name(striker)}'s blow goes at {blow.victim.name} instead.")
            moments += [each for each in await blows.strike(scene, blow) if blow is opening.blow]
    return moments


async def _strays(scene: Stage, striker: Id) -> bool:
    return await percent(scene, striker, "stray blow", STRAY_CHANCE)


def _count(scene: Stage, striker: Id) -> None:
    set_turn(scene, striker, opportunities=scene[striker].turn.opportunities + 1)


def _spend(scene: Stage, openings: Sequence[Opening]) -> None:
    for opening in openings:
        _count(scene, opening.blow.attack.who)
        blows.commit(scene, opening.blow.attack)


async def _summarised(
    scene: Stage, who: Id, openings: Sequence[Opening], exact: bool, spoils: bool
) -> list[Moment]:
    """One class of the volley's total, and of which blows hit among those whose hits set something off."""
    victim, (first, *more) = scene[who], openings
    if spoils and only_odds(scene) and not more and first.blow.least > 0:
        # Any hit ends the action, which is all that its odds need to know.
        if (await blows.to_hit(scene, first.blow, on_hit=False)).passed:
            scene.settle(False)
        _spend(scene, openings)
        return []
    tricky = [each.blow for each in openings if answerers(each.blow.attacker.sheet, Hit)]
    roughly = not exact and not harm.wounded(victim, sum(each.blow.worst for each in openings), 0).down

    async def dealt(opening: Opening, inner: Stage) -> tuple[int, ...]:
        blow, wounds, landed = opening.blow, harm.Wounds(), False
        if not (opening.stray and await _strays(inner, blow.attack.who)):
            hit = await blows.to_hit(inner, blow)
            if landed := hit.passed:
                sure = roughly and blow.least > 0
                wounds = harm.Wounds(1) if sure else await blows.wounds_of(inner, blow, hit, roughly=roughly)
        return wounds.lethal, wounds.nonlethal, *(landed and each is blow for each in tricky)

    def outcome(total: tuple[int, ...]) -> tuple[int, ...]:
        if not roughly and harm.wounded(victim, total[0], total[1]).down:
            return ()
        return total if exact else (spoils and total[0] + total[1] > 0, *total[2:])

    def spoilt(total: tuple[int, ...]) -> bool | None:
        return False if spoils and total[0] + total[1] else None

    total: tuple[int, ...] = (0, 0)
    if spoils or tricky or not roughly:
        total = await summed(scene, [partial(dealt, each) for each in openings], outcome, spoilt)
    lethal, nonlethal, *hits = total
    _spend(scene, openings)
    if lethal or nonlethal:
        scene.put(harm.wounded(scene[who], lethal, nonlethal))
    return [Hit(blow.attack.who, blow.attack) for blow, hit in zip(tricky, hits, strict=True) if hit]
