"""Every command of the game, in the dock's order."""

from rules.core.manoeuvre import Manoeuvre
from rules.d20.clock import Clock
from rules.d20.creature import Creature
from rules.d20.manoeuvres import gear, holding_on, named_effects, posture, tallies, turn_order, wrestling
from rules.d20.manoeuvres.aid import Aid, Stabilise
from rules.d20.manoeuvres.attack import Charge, Strike
from rules.d20.manoeuvres.bull_rush import BullRush
from rules.d20.manoeuvres.cast import Cast, GrappledCast
from rules.d20.manoeuvres.disarm import Disarm
from rules.d20.manoeuvres.feint import Feint
from rules.d20.manoeuvres.finishing import CoupDeGrace, Opportunity
from rules.d20.manoeuvres.full_attack import FullAttack, Pounce
from rules.d20.manoeuvres.grapple import Grapple
from rules.d20.manoeuvres.grapple_move import GrappleMove
from rules.d20.manoeuvres.move import Move, Run, Withdraw
from rules.d20.manoeuvres.overrun import Overrun
from rules.d20.manoeuvres.rake import Rake
from rules.d20.manoeuvres.summon import Summon
from rules.d20.manoeuvres.sunder import Sunder
from rules.d20.manoeuvres.swallow import CutOut, Swallow
from rules.d20.manoeuvres.together import Together
from rules.d20.manoeuvres.trample import Trample
from rules.d20.manoeuvres.trip import Trip

_ALL: tuple[Manoeuvre[Creature, Clock], ...] = (
    *(Together(), Strike(), FullAttack(), Charge(), Pounce(), Trample(), CoupDeGrace(), Opportunity()),
    *(wrestling.GrappleDamage(), Rake(), wrestling.Pin(), Swallow(), CutOut(), wrestling.Escape()),
    *(wrestling.BreakPin(), wrestling.UseWeapon(), GrappleMove(), GrappledCast()),
    *(holding_on.Release(), holding_on.Silence(), holding_on.Retrieve()),
    *(BullRush(), Disarm(), Feint(), Grapple(), Overrun(), Trip(), Sunder(), Aid(), Stabilise()),
    *(posture.Stand(), Move(), Withdraw(), Run(), posture.Fly(), posture.Mount(), posture.Dismount()),
    *(posture.DropProne(), gear.PickUp(), Cast(), Summon(), posture.TotalDefence()),
    *(gear.Draw(), gear.Drop(), gear.Activate(), gear.Spend()),
    *(turn_order.Delay(), turn_order.Ready(), turn_order.StepIn(), turn_order.Begin()),
    *(turn_order.Next(), turn_order.EndTurn(), turn_order.Reorder()),
    *(
        tallies.Save(),
        named_effects.PutEffect(),
        named_effects.EndEffect(),
        tallies.Uses(),
        tallies.ClearArea(),
        posture.Fall(),
    ),
)
MANOEUVRES = {each.do: each for each in _ALL}
