"""The feint, which opens a foe to the next attack or manoeuvre."""

from rules.core.command import Command
from rules.core.state import Link
from rules.ogre.die import Trial
from rules.ogre.fighter import FEINT, Fight, Stage
from rules.ogre.manoeuvres.base import Offence
from rules.ogre.numbers import figure, resisted
from rules.ogre.opportunity import spend_feint
from rules.ogre.style import within_reach
from rules.ogre.ties import FEINTED
from rules.ogre.wounds import type_of


class Feint(Offence):
    do, label, icon, hotkey = "feint", "Feint", "drama-masks", "F"
    help = (
        "A Feint check against Wits, at −4 on a non-humanoid or −8 on an animal mind. The target has "
        "No Defense and No Reaction against your next attack or manoeuvre on it."
    )
    exposes = "nobody"
    hostile = False  # it earns the opening that the others use up

    def trial(self, state: Fight, command: Command) -> Trial:
        trial, target = resisted(state, command, self.do, FEINT, "wits"), state[command.target]
        if figure(target, "intelligence") <= 2:
            return trial._replace(bonus=trial.bonus.plus(-8, "animal mind"))
        return trial._replace(bonus=trial.bonus.plus(-4 * (type_of(target) != "humanoid"), "not humanoid"))

    def objection(self, state: Fight, command: Command) -> str | None:
        actor, target = state[command.actor], state[command.target]
        if target.down:
            return f"{target.name} is down"
        if not any(within_reach(state, actor.id, target.id, each) for each in (actor.fists, *actor.at_hand)):
            return "out of reach"
        return None if figure(target, "intelligence") else "mindless"

    async def resolve(self, scene: Stage, command: Command) -> bool:
        actor, target = command.actor, command.target
        spend_feint(scene, actor, target)
        if not await self.tried(scene, command, "feints at"):
            return scene.fail(f"{scene.name(target)} is not fooled.")
        scene.link(Link(FEINTED, actor, target))
        return scene.succeed(f"{scene.name(target)} is wide open to {scene.name(actor)}'s next move.")
