"""The button and the script verb of an attack: one whole exchange, with the target's answer."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from math import dist

from rules.core.command import Command
from rules.core.errors import InputError, Refused
from rules.core.keys import Keys
from rules.core.manoeuvre import Risk
from rules.core.parts import Allotment, Option, Part, Pick, Toggle, options
from rules.core.state import Id
from rules.core.totals import Total, Unknown
from rules.steel import declaring
from rules.steel.bouts import Fight, Stage, bout_between
from rules.steel.exchange import exchange
from rules.steel.fighter import FALLEN
from rules.steel.gear import BLOWS
from rules.steel.manoeuvres.base import SteelManoeuvre
from rules.steel.opening import ENGAGED_WITHIN
from rules.steel.options import wound_table
from rules.steel.pressing import ATTACKING_TN, DEFENDING_TN, LURES, in_danger
from rules.steel.spending import allotment, available, fair_share
from rules.steel.tactics import best_answer, weakest_zone
from rules.steel.technique import Attack, Declared, Technique
from rules.steel.techniques import ANSWERS

_EXTRA_DICE = {
    "block": ("Block dice", "The smaller part is half the larger at most."),
    "evade": ("Evade dice", "Each raises the foe's TN by 1."),
    "feint": ("Feint dice", "Added after the defence is declared, at 2 dice each."),
}


class Exchange(SteelManoeuvre):
    group = "Attacks"
    keys = (*declaring.SIDE_KEYS, "defence")
    needs_target = priced = form = True

    def __init__(self, attack: Attack) -> None:
        self.attack = attack
        # A manoeuvre's names are usually its class's; this class serves every attack.
        vars(self).update({name: getattr(attack, name) for name in ("do", "label", "help", "icon", "hotkey")})
        vars(self).update(minor=not attack.basic)

    def _sides(self, state: Fight, command: Command) -> tuple[Declared, Declared]:
        if command.actor == command.target:
            raise Refused("pick someone else", final=True)
        return declaring.declarations(state, self.attack, command)

    def shown(self, state: Fight, command: Command) -> bool:
        fighter, foe, attack = state[command.actor], state[command.target], self.attack
        if fighter.down or foe.down or fighter.id == foe.id:
            return False
        if attack.basic:
            return fighter.weapon.can(attack.do)
        bout = declaring.bout_of(state, fighter.id, foe.id)
        if attack.equipped(fighter) or declaring.out_of_place(state, fighter.id, foe.id):
            return False
        if "evade" in attack.takes or "block" in attack.takes:
            return bout.clash
        me, answer = self._sides(state, command)
        return not attack.objection(state, bout, me, answer)

    def refusal(self, state: Fight, command: Command) -> str | None:
        return declaring.refusal(state, *self._sides(state, command))

    def warning(self, state: Fight, command: Command) -> str:
        if state.mapped and not bout_between(state, command.actor, command.target):
            feet = dist(state[command.actor].at, state[command.target].at)
            return f"{feet:.0f} ft away" if feet > ENGAGED_WITHIN else ""
        return ""

    def cost(self, state: Fight, command: Command) -> str:
        me = Declared(command.actor, self.attack, state[command.actor].weapon)
        costs = declaring.surcharges(state, declaring.bout_of(state, command.actor, command.target), me)
        return ", ".join(f"{dice} {what}" for dice, what in costs if dice)

    def numbers(self, state: Fight, command: Command) -> Iterable[tuple[str, Total]]:
        attack, answer = self._sides(state, command)
        for me, foe in ((attack, answer), (answer, attack)):
            if (pool := me.technique.roll(state, me, foe)).dice:
                yield f"{state[me.who].name}, {pool.label}, {pool.dice} dice at TN", pool.tn

    def risks(self, state: Fight, command: Command) -> tuple[Risk, ...]:
        attack, answer = self._sides(state, command)
        dice = (
            attack.technique.roll(state, attack, answer).dice,
            answer.technique.roll(state, answer, attack).dice,
        )
        return tuple(_falling(state, who) for who in in_danger(state, attack, answer, dice))

    def parts(self, state: Fight, command: Command) -> tuple[Part, ...]:
        actor, target, terms = command.actor, command.target, command.terms
        mine = tuple(_side_parts(state, actor, target, self.attack, terms, ""))
        wished = terms.inner("defence")
        if answer := self.attack.met_by:
            return (*mine, *_side_parts(state, target, actor, answer, wished, "defence."))
        attack = declaring.declared(state, actor, target, self.attack, Keys({p.key: p.value for p in mine}))
        chosen, choice = _answer_part(state, attack, target, wished)
        return (*mine, choice, *_side_parts(state, target, actor, chosen, wished, "defence."))

    async def play(self, scene: Stage, command: Command) -> bool:
        return await exchange(scene, *self._sides(scene.state, command))


def _falling(state: Fight, who: Id) -> Risk:
    return Risk(f"{state[who].name} over the edge", lambda after: FALLEN in after[who].states)


def _answer_part(state: Fight, attack: Declared, who: Id, wished: Keys) -> tuple[Technique, Pick]:
    """The answers that could be made, and the one that is chosen."""
    bout, fighter = declaring.bout_of(state, attack.who, who), state[who]
    must_attack = bout.clash and declaring.out_to_attack(state, who)
    fitting = {
        do: each
        for do, each in ANSWERS.items()
        if not each.equipped(fighter)
        and (must_attack or "block" in each.takes if isinstance(each, Attack) else not must_attack)
    }
    fitting = fitting or ANSWERS
    chosen = best_answer(state, attack, who).do
    with suppress(InputError):
        chosen = wished.word("do", fitting, chosen)
    chosen = chosen if chosen in fitting else next(iter(fitting))
    choices = tuple(Option(do, each.label, each.help) for do, each in fitting.items())
    return fitting[chosen], Pick("defence.do", fighter.name, chosen, choices)


def _side_parts(
    state: Fight, who: Id, foe: Id, technique: Technique, terms: Keys, lead: str
) -> Iterator[Part]:
    """One side's inputs. Each allotment offers only the dice that the others have left."""
    fighter, takes, tags = state[who], technique.takes, technique.tags
    bout, cost = declaring.bout_of(state, who, foe), 0
    with suppress(Unknown):
        cost = sum(
            dice for dice, _ in declaring.surcharges(state, bout, Declared(who, technique, fighter.weapon))
        )
    if isinstance(technique, Attack):
        yield from _aim_parts(state, who, foe, technique, terms, lead)
    elif lead:
        # Dice set aside on a zone are on offer for any defence; the refusal says if they do not serve.
        tags |= {
            use for each in fighter.earmarked if each.source == declaring.FAVOURING for use in each.serves
        }
    share = fair_share(state, who, tags, cost)
    usual = {"pool": share - share // 3, "block": share // 3} if "block" in takes else {"pool": share}
    dice = {key: _wished(terms, key, usual.get(key, 0)) for key in declaring.DICE_KEYS if key in takes}
    taken = cost + sum(dice.values()) + dice.get("feint", 0)
    if "pool" in takes:
        label = "Dice" if not lead else "Answer dice" if isinstance(technique, Attack) else "Defence dice"
        yield _kept(allotment(f"{lead}pool", label, 0, fighter, tags, taken - dice["pool"]), dice["pool"])
    for key, (label, tip) in _EXTRA_DICE.items():
        if key in takes and not (lead and key == "feint"):
            each = declaring.FEINT_COST if key == "feint" else 1
            part = allotment(f"{lead}{key}", label, 0, fighter, tags, taken - dice[key] * each, tip)
            yield _kept(part, dice[key], each)
    if not bout.clash:
        tip = f"TN {DEFENDING_TN if lead else ATTACKING_TN}. Each success is a foot of ground."
        earmarked = (available(fighter, tags) or 0) - (fighter.free_dice or 0)
        others = max(0, taken - dice["press"] - earmarked)
        yield _kept(
            allotment(f"{lead}press", "Press back" if lead else "Press", 0, fighter, (), others, tip),
            dice["press"],
        )
    if "lure" in takes and dice["press"]:
        yield Pick(f"{lead}lure", "Lure instead", "no", options(LURES), help="Give that ground, this way.")
    if "seize" in takes:
        yield Toggle(f"{lead}seize", "Pay 2 for the initiative", True)


def _aim_parts(state: Fight, who: Id, foe: Id, attack: Attack, terms: Keys, lead: str) -> Iterator[Part]:
    weapon = state[who].weapon
    blow = attack.blow_of(weapon)
    if "blow" in attack.takes and len(blows := [each for each in BLOWS if weapon.can(each)]) > 1:
        blow = terms.word("blow", BLOWS, blow)
        yield Pick(f"{lead}blow", "Blow", blow, options(blows))
    if "zone" in attack.takes:
        yield Pick(f"{lead}zone", "Zone", weakest_zone(state, foe, blow), options(wound_table(state)[blow]))
    if len(items := attack.items(state[foe])) > 1:
        yield Pick(f"{lead}item", "At the", items[0].value, items)


def _wished(terms: Keys, key: str, usual: int) -> int:
    with suppress(InputError):
        return terms.integer(key, usual, 0)
    return usual


def _kept(part: Allotment, value: int, each: int = 1) -> Allotment:
    """With the value as it was typed, even too many, so that the refusal can give the numbers."""
    return replace(part, value=value, pool=part.pool // each)
