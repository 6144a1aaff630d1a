"""The plain tactics of a simulated fight."""

from rules.core.command import Command
from rules.core.positions import feet_between
from rules.ogre.deed import deed_of
from rules.ogre.fighter import ATTACK_SKILLS, IMPROVED_PARRYING, INITIATIVE, PRONE, Fight, Fighter
from rules.ogre.style import handiest, plain_style
from rules.ogre.ties import holders
from rules.ogre.timeline import declaring

TACTICS = (
    "Each attacks the nearest foe, the most hurt of several, with the weapon at hand, and closes in if it "
    "must. The prone stand up, the pinned struggle, and the disarmed draw or pick up a weapon. Every wound "
    "is deep. Nobody charges, throws, starts a manoeuvre, acts fast, or uses power, precision or parry."
)


def tactic(state: Fight) -> Command:
    fighter = declaring(state)
    if fighter:
        for command in _wishes(state, fighter):
            if not deed_of(command).refusal(state, command):
                return command
    return Command("next")


def _wishes(state: Fight, fighter: Fighter) -> list[Command]:
    who, held = fighter.id, holders(state, fighter.id)
    foes = [state[each] for each in held] or state.foes(who)
    if not foes:
        return []
    foe = min(foes, key=lambda each: (feet_between(state, who, each.id) or 0, each.hp or 0, each.lot)).id
    weapon = handiest(state, who)
    usual = weapon is fighter.primary and not weapon.thrown
    attack = Command(
        "attack", who, foe, {} if usual else {"weapon": weapon.name, "skill": plain_style(weapon).skill}
    )
    if held:
        return [attack, Command("escape", who)]
    rearm = [] if fighter.at_hand else [Command("draw", who), Command("pick-up", who)]
    unlock = [Command(do, who, foe) for do in ("disarm", "break-lock") if state.links]
    return [
        *[Command("stand", who)] * (PRONE in fighter.conditions),
        *rearm,
        attack,
        *unlock,
        Command("approach", who, foe),
    ]


def playable(fighter: Fighter) -> bool:
    figures = (
        fighter.max_hp,
        fighter.defense,
        fighter.stability,
        fighter.armour,
        fighter.speed,
        fighter.type,
    )
    weapons = fighter.weapons or (fighter.fists,)
    skills = {INITIATIVE, *(plain_style(each).skill for each in weapons)}
    return None not in figures and all(each.damage for each in weapons) and skills <= fighter.skills.keys()


def unplayed(fighter: Fighter) -> tuple[str, ...]:
    left_out = {
        "power, precision and parry": any(fighter.ranks.get(skill) for skill in ATTACK_SKILLS),
        "covering fire": any(each.volley != "single" for each in fighter.weapons),
        "throwing": any(each.thrown for each in fighter.weapons),
        "tripping": any(each.trip for each in fighter.weapons),
    }
    feats = (feat.replace("-", " ") for feat in fighter.feats if feat != IMPROVED_PARRYING)
    return (*(what for what, has in left_out.items() if has), *feats)
