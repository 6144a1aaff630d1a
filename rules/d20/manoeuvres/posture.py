"""Standing, lying, flying, riding and keeping guard."""

from rules.core import positions
from rules.core.command import Command
from rules.core.errors import Refused
from rules.core.mounts import MOUNT, body_of, mount_of, party_of
from rules.core.parts import Amount, Part
from rules.core.state import Link
from rules.d20 import effects, harm, holds, movement, opportunity
from rules.d20.budget import Cost
from rules.d20.clock import Fight, Stage
from rules.d20.conditions import EFFECTS
from rules.d20.manoeuvres.base import MOVEMENT, Action, Order, threatened
from rules.d20.manoeuvres.move import Pace, pace_of, pay_for


class Stand(Action):
    do, label, icon, hotkey = "stand", "Stand up", "human-handsup", "U"
    help = "A move action that provokes."
    group, takes, while_grappling = MOVEMENT, Cost.MOVE, True

    def fits(self, state: Fight, command: Command) -> bool:
        return state[command.actor].under("prone")

    def objection(self, state: Fight, command: Command) -> str | None:
        return None if self.fits(state, command) else "not prone"

    def provokes(self, state: Fight, command: Command) -> bool:
        return threatened(state, command)

    async def resolve(self, scene: Stage, command: Command) -> bool:
        scene.say(f"{scene.name(command.actor)} stands up.", "action")
        await opportunity.provoke(scene, command.actor)
        if not scene[command.actor].down:
            effects.shed(scene, command.actor, "prone")
        return not scene[command.actor].down


class DropProne(Action):
    do, label, icon = "drop-prone", "Drop prone", "arrow-collapse-down"
    help = "A free action. Prone is +4 to AC against ranged attacks, and −4 in melee."
    group, takes, minor = MOVEMENT, Cost.FREE, True

    def fits(self, state: Fight, command: Command) -> bool:
        return not self.objection(state, command)

    def objection(self, state: Fight, command: Command) -> str | None:
        who = command.actor
        return "already prone" if state[who].under("prone") else "mounted" if mount_of(state, who) else None

    async def resolve(self, scene: Stage, command: Command) -> bool:
        scene.say(f"{scene.name(command.actor)} drops prone.", "action")
        effects.knock_down(scene, command.actor)
        return True


class TotalDefence(Action):
    do, label, icon = "total-defence", "Total defence", "shield"
    help = "A standard action: +4 to AC until its next turn, with no attacks of opportunity."
    minor = True

    async def resolve(self, scene: Stage, command: Command) -> bool:
        who = command.actor
        scene.say(f"{scene.name(who)} only defends: +4 to AC.", "action")
        effects.bear(scene, who, effects.until_next_turn(EFFECTS["total-defence"], who))
        return True


class Fly(Action):
    do, label, icon = "fly", "Change altitude", "airplane-takeoff"
    help = "Part of a move. Each foot of climbing costs two, and each foot of diving a half."
    group, keys = MOVEMENT, ("altitude",)
    minor = form = True

    def fits(self, state: Fight, command: Command) -> bool:
        body = body_of(state, command.actor)
        return bool(body.altitude or body.sheet.speeds.get("fly"))

    def parts(self, state: Fight, command: Command) -> tuple[Part, ...]:
        return (Amount("altitude", "Altitude", state[command.actor].altitude, 0, 5000, "ft"),)

    def _pace(self, state: Fight, command: Command) -> tuple[Pace, int]:
        body = body_of(state, command.actor)
        rise = command.terms.integer("altitude", body.altitude, 0, 5000) - body.altitude
        feet = 2 * rise if rise > 0 else -rise // 2
        aloft = state.with_combatant(body.but(altitude=5))
        return pace_of(aloft, command.actor, feet, may_step=False), feet

    def cost_of(self, state: Fight, command: Command) -> Cost:
        return self._pace(state, command)[0].cost

    def objection(self, state: Fight, command: Command) -> str | None:
        return movement.rooted(state, command.actor) or self._pace(state, command)[0].refusal

    def provokes(self, state: Fight, command: Command) -> bool:
        return threatened(state, command)

    def pay(self, scene: Stage, command: Command) -> None:
        pay_for(scene, command.actor, *self._pace(scene.state, command))

    async def resolve(self, scene: Stage, command: Command) -> bool:
        who = command.actor
        altitude = command.terms.require("altitude").integer("altitude", 0, 0, 5000)
        scene.say(f"{scene.name(who)} {f'flies to {altitude} ft' if altitude else 'lands'}.", "action")
        await opportunity.provoke(scene, who)
        if scene[who].down:
            return False
        for each in party_of(scene.state, who):
            scene.update(each, altitude=altitude)
        holds.make_way(scene, who)
        return True


class Fall(Order):
    do, label, icon = "fall", "Fall to the ground", "arrow-down-bold"
    help = "1d6 damage for each 10 ft, up to 20d6, and it lands prone."
    needs_actor = False

    def shown(self, state: Fight, command: Command) -> bool:
        return (who := command.target or command.actor) in state and state[who].altitude > 0

    def title(self, state: Fight, command: Command) -> str:
        return f"{state[command.target or command.actor].name} falls"

    async def play(self, scene: Stage, command: Command) -> bool:
        if not self.shown(scene.state, command):
            raise Refused("nobody is in the air", final=True)
        for each in party_of(scene.state, command.target or command.actor):
            await harm.plummet(scene, each)
        return True


class Mount(Action):
    do, label, icon = "mount", "Mount", "horse-human"
    help = "A move action, onto a larger ally. The rider shares the mount's space and movement."
    group, takes = MOVEMENT, Cost.MOVE
    minor = needs_target = True

    def fits(self, state: Fight, command: Command) -> bool:
        rider, steed = state[command.actor], state[command.target]
        return (
            steed.side == rider.side
            and steed.stats.size.steps > rider.stats.size.steps
            and not _taken(state, command)
        )

    def objection(self, state: Fight, command: Command) -> str | None:
        rider, steed = state[command.actor], state[command.target]
        if steed.down or steed.stats.size.steps <= rider.stats.size.steps:
            return "it cannot bear a rider"
        return None if positions.in_reach(state, rider.id, steed.id, 5) else "out of reach"

    async def resolve(self, scene: Stage, command: Command) -> bool:
        who, steed = command.actor, command.target
        if _taken(scene.state, command):
            raise Refused("one of them is riding, ridden or held", final=True)
        scene.say(f"{scene.name(who)} mounts {scene.name(steed)}.", "action")
        scene.move(who, (scene[steed].at,))
        effects.shed(scene, who, "prone")
        scene.link(Link(MOUNT, who, steed))
        return True


def _taken(state: Fight, command: Command) -> bool:
    return any(
        state.links_of(who, MOUNT) or holds.grapplers(state, who) or holds.swallower(state, who)
        for who in (command.actor, command.target)
    )


class Dismount(Action):
    do, label, icon = "dismount", "Dismount", "horse"
    help = "A move action, into the nearest free square."
    group, takes, minor = MOVEMENT, Cost.MOVE, True

    def fits(self, state: Fight, command: Command) -> bool:
        return mount_of(state, command.actor) is not None

    def objection(self, state: Fight, command: Command) -> str | None:
        return None if self.fits(state, command) else "not mounted"

    async def resolve(self, scene: Stage, command: Command) -> bool:
        scene.say(f"{scene.name(command.actor)} dismounts.", "action")
        scene.unlink(lambda link: link.kind == MOUNT and link.a == command.actor)
        holds.make_way(scene, command.actor)
        return True
