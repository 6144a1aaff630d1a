"""Rake: the hind claws of a creature that has hold of its prey."""

from rules.core.command import Command
from rules.core.dice import parse_dice
from rules.d20 import blows
from rules.d20.attacks import Attack
from rules.d20.blows import Blow
from rules.d20.budget import Cost
from rules.d20.clock import Fight, Stage, set_turn
from rules.d20.manoeuvres.wrestling import Wrestling
from rules.d20.printed import with_weapon_totals
from rules.d20.sheet import Weapon


def rakes(state: Fight, command: Command) -> list[Attack]:
    """At their printed bonus and damage; where those are not printed, as claws with half of Strength."""
    creature = state[command.actor]
    if not (special := creature.sheet.special("rake")):
        return []
    claw = next((each for each in creature.carried if "claw" in each.name), creature.stats.unarmed)
    weapon = Weapon("rake", claw.damage, "natural", strength=0.5, overcomes=("slashing", "piercing"))
    damage = parse_dice(special.damage) if special.damage else None
    weapon = with_weapon_totals(creature.sheet, weapon, special.bonus, damage)
    return [Attack(creature.id, command.target, weapon, table=command)] * special.count


class Rake(Wrestling):
    do, label, icon, hotkey, verb = "rake", "Rake", "paw", "R", "rakes"
    help = "Extra claw attacks on a foe that it held when its turn began, without the −4 for grappling."
    replaces_attack, takes = False, Cost.FREE
    while_pinning = True

    def fits(self, state: Fight, command: Command) -> bool:
        return state[command.actor].sheet.special("rake") is not None and super().fits(state, command)

    def objection(self, state: Fight, command: Command) -> str | None:
        creature = state[command.actor]
        if not creature.sheet.special("rake"):
            return "cannot rake"
        if state.clock.round and not creature.turn.may_rake:
            return "once a turn, if it began holding"
        return super().objection(state, command)

    def numbers(self, state: Fight, command: Command) -> tuple[()]:
        return ()

    async def wrestle(self, scene: Stage, command: Command, iterative: int) -> bool:
        set_turn(scene, command.actor, may_rake=False)
        hit = False
        for attack in rakes(scene.state, command):
            if not scene[attack.target].dead:
                hit |= bool(await blows.strike(scene, Blow(scene.state, attack), decides=True))
        return hit
