"""Attacks outside the usual run: a coup de grace, and an attack of opportunity that the GM calls."""

from rules.core import positions
from rules.core.command import Command
from rules.core.rolls import Check
from rules.core.totals import Total
from rules.d20 import blows, checks, effects, harm, opportunity, threat
from rules.d20.attacks import Attack
from rules.d20.blows import Blow
from rules.d20.budget import Cost
from rules.d20.clock import Fight, Stage, set_turn
from rules.d20.conditions import EFFECTS
from rules.d20.manoeuvres.base import ATTACKS, Action, hostile, nearly_in_reach, outcome, threatened
from rules.d20.moments import announce


class CoupDeGrace(Action):
    do, label, icon = "coup-de-grace", "Coup de grace", "skull"
    help = (
        "A full-round action against a helpless foe: a sure critical hit, and then a Fortitude save of "
        "DC 10 + the damage, or death."
    )
    group, takes, needs_target = ATTACKS, Cost.FULL, True

    def _blow(self, state: Fight, command: Command) -> Blow:
        creature = state[command.actor]
        return Blow(
            state, Attack(creature.id, command.target, next(iter(creature.ready), creature.stats.unarmed))
        )

    def fits(self, state: Fight, command: Command) -> bool:
        victim = state[command.target]
        return victim.helpless and not victim.dead and nearly_in_reach(state, command)

    def objection(self, state: Fight, command: Command) -> str | None:
        blow = self._blow(state, command)
        reach = (5, -1) if blow.attack.weapon.ranged else blow.attacker.stats.reach_with(blow.attack.weapon)
        if not blow.victim.helpless:
            return "not helpless"
        if not positions.in_reach(state, command.actor, command.target, *reach):
            return "out of reach"
        return None if blow.vitals else "immune to critical hits"

    def provokes(self, state: Fight, command: Command) -> bool:
        return threatened(state, command)

    async def resolve(self, scene: Stage, command: Command) -> bool:
        who, target = command.actor, command.target
        scene.say(f"{scene.name(who)} gives {scene.name(target)} a coup de grace.", "action")
        await opportunity.provoke(scene, who)
        if scene[who].down:
            return False
        wounds = await blows.wounds_of(scene, self._blow(scene.state, command), Check(True, critical=True))
        await harm.suffer(scene, target, wounds)
        if wounds.lethal and not scene[target].dead:
            dc = Total.of(10, "base").plus(wounds.lethal, "damage")
            if not await checks.saving_throw(scene, target, "fort", dc):
                effects.bear(scene, target, EFFECTS["dead"])
        dead = scene[target].dead
        return outcome(
            scene, command, "coup de grace", dead, f"{scene.name(target)} {'dies' if dead else 'lives'}."
        )


class Opportunity(Action):
    do, label, icon, hotkey = "opportunity", "Attack of opportunity", "lightning-bolt", "Y"
    help = "One melee attack out of turn, for an opening that the app did not see."
    group, takes, keys = ATTACKS, Cost.FREE, positions.TABLE_KEYS
    needs_target = priced = True
    out_of_turn = True

    def fits(self, state: Fight, command: Command) -> bool:
        waiting = state.clock.round and state.clock.acting != command.actor
        return bool(waiting) and hostile(state, command) and nearly_in_reach(state, command)

    def objection(self, state: Fight, command: Command) -> str | None:
        if not threat.weapon_against(state, command.actor, command.target):
            return "does not threaten it"
        return None if threat.opportunist(state, command.actor, command.target) else "has none to make"

    async def resolve(self, scene: Stage, command: Command) -> bool:
        who = command.actor
        scene.say(
            f"{scene.name(who)} takes an attack of opportunity on {scene.name(command.target)}.", "action"
        )
        set_turn(scene, who, opportunities=scene[who].turn.opportunities + 1)
        attack = opportunity.aimed(scene.state, who, command.target).attack.but(table=command)
        moments = await blows.strike(scene, Blow(scene.state, attack), decides=True)
        await announce(scene, *moments)
        return bool(moments)
