"""Every attack and defence. One that is added here reaches scripts and the window."""

from rules.steel.technique import Attack, Technique
from rules.steel.techniques.beat import Beat
from rules.steel.techniques.bind_and_strike import BindAndStrike
from rules.steel.techniques.block_and_strike import BlockAndStrike
from rules.steel.techniques.blows import Bash, Cut, Thrust
from rules.steel.techniques.counter import Counter
from rules.steel.techniques.disarm import Disarm, DisarmingParry
from rules.steel.techniques.evasions import DuckAndWeave, FullEvasion, PartialEvasion
from rules.steel.techniques.evasive_attack import EvasiveAttack
from rules.steel.techniques.expulsion import Expulsion
from rules.steel.techniques.guards import Block, NoDefence, Parry
from rules.steel.techniques.hook import Hook
from rules.steel.techniques.stop_short import StopShort
from rules.steel.techniques.toss import Toss

NO_DEFENCE = NoDefence()

ATTACKS: dict[str, Attack] = {
    each.do: each
    for each in (
        *(Cut(), Thrust(), Bash(), EvasiveAttack(), BlockAndStrike()),
        *(Beat(), BindAndStrike(), Disarm(), Hook(), StopShort(), Toss()),
    )
}

# What the target of an attack can declare: a defence, or a blow of its own.
ANSWERS: dict[str, Technique] = {
    each.do: each
    for each in (
        *(Parry(), Block(), PartialEvasion(), FullEvasion(), DuckAndWeave()),
        *(Counter(), Expulsion(), DisarmingParry()),
        *(attack for attack in ATTACKS.values() if "zone" in attack.takes),
        NO_DEFENCE,
    )
}

OTHER_NAMES = {
    **dict.fromkeys(("evade", "evasion", "dodge", "partial", "partial-evade"), PartialEvasion.do),
    **dict.fromkeys(("full", "full-evade"), FullEvasion.do),
    **dict.fromkeys(("duck", "weave", "duck-&-weave", "duck-weave"), DuckAndWeave.do),
    **dict.fromkeys(("simultaneous-block-and-strike", "simultaneous", "block-&-strike"), BlockAndStrike.do),
    **dict.fromkeys(("bind", "bind-&-strike"), BindAndStrike.do),
    **dict.fromkeys(("nothing", "no-defence", "no-defense", "undefended"), NO_DEFENCE.do),
    "expel": Expulsion.do,
    "stab": Thrust.do,
    "slash": Cut.do,
    "punch": Bash.do,
}
