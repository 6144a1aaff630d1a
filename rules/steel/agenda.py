"""The list of a Steel fight: its bouts, their exchanges and who has the initiative."""

from rules.core.state import Id
from rules.core.views import Agenda, Entry
from rules.core.words import listed
from rules.steel import bouts
from rules.steel.bouts import EXCHANGES, Bout, Fight
from rules.steel.fighter import NEUTRAL
from rules.steel.manoeuvres.flow import next_step
from rules.steel.pools import dice_text


def agenda(state: Fight) -> Agenda:
    clock, due = state.clock, bouts.due(state)
    heading = f"Round {clock.round}" if clock.round else "Not begun"
    entries = tuple(_entries(state))
    if due is None or not clock.round:
        return Agenda(heading, entries, None, _idle_status(state), next_step(state))
    bout, attacker = due
    foe = bout.other(attacker)
    names = state.names((attacker, foe))
    status = f"{listed(names)} both attack" if bout.clash else " attacks ".join(names)
    # The heading reaches the players, so a hidden fighter's bout must not show in it.
    if not (state[attacker].hidden or state[foe].hidden):
        heading += f" · exchange {bout.exchanges + 1}"
    return Agenda(heading, entries, attacker, status, next_step(state), foe)


def _idle_status(state: Fight) -> str:
    if not state.clock.opened or bouts.undecided(state):
        return "Next asks for stances, and who attacks"
    return (
        "The round's exchanges are over" if bouts.standing(state) else "Move the fighters together, or attack"
    )


def _melees(state: Fight) -> list[list[Bout]]:
    """Bouts that share a fighter, together."""
    melees: list[list[Bout]] = []
    for bout in bouts.standing(state):
        joined = [melee for melee in melees if any({bout.a, bout.b} & {each.a, each.b} for each in melee)]
        if joined:
            joined[0] += [*(each for melee in joined[1:] for each in melee), bout]
            melees = [melee for melee in melees if not any(melee is other for other in joined[1:])]
        else:
            melees.append([bout])
    return melees


def _entries(state: Fight) -> list[Entry]:
    entries, order = [], {who: index for index, who in enumerate(state.combatants)}
    for number, melee in enumerate(_melees(state), 1):
        members = sorted({who for bout in melee for who in (bout.a, bout.b)}, key=order.__getitem__)
        group = f"Bout {number} · {_stage(melee)}"
        entries += [_entry(state, who, group, [b for b in melee if who in (b.a, b.b)]) for who in members]
    engaged = {entry.who for entry in entries}
    for group, down in (("Not engaged", False), ("Down", True)):
        rest = [who for who, each in state.combatants.items() if who not in engaged and each.down == down]
        entries += [_entry(state, who, group, []) for who in rest]
    return entries


def _stage(melee: list[Bout]) -> str:
    live = [bout for bout in melee if not (bout.shut_out or bout.resting)]
    if not live:
        return "pause"
    fought = min(bout.exchanges for bout in live)
    if fought >= EXCHANGES:
        return "round over"
    return "attack or defend?" if all(bout.open for bout in live) else f"exchange {fought + 1} of {EXCHANGES}"


def _entry(state: Fight, who: Id, group: str, own: list[Bout]) -> Entry:
    fighter, faced = state[who], [bout for bout in own if not bout.shut_out]
    if fighter.down:
        return Entry(who, "", "", group)
    notes = []
    if any(bout.clash for bout in faced):
        notes.append("both attack")
    elif held := [bout.other(who) for bout in faced if bout.initiative == who]:
        notes.append("initiative" + (f" on {listed(state.names(held))}" if len(faced) > 1 else ""))
    elif own and not faced:
        notes.append("shut out")
    elif any(bout.initiative for bout in faced):
        notes.append("defends")
    if fighter.stance != NEUTRAL:
        notes.append(fighter.stance)
    if fighter.dice_left is None and fighter.used > 0:
        notes.append(f"{dice_text(fighter.used)} spent")
    return Entry(who, "?" if fighter.dice_left is None else f"{fighter.dice_left}d", " · ".join(notes), group)
