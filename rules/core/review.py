"""The GM's optional last look at a hit that the app rolled."""

from rules.core.options import REVIEW
from rules.core.parts import Option
from rules.core.scene import AnyScene
from rules.core.state import Id


async def reviewed(scene: AnyScene, attacker: Id, target: Id, damage: int, hp: int | None) -> int | None:
    """The damage to deal to a target with `hp` left, or None if the GM makes it a miss."""
    if scene.pricing or scene[attacker].own_dice or not scene.option(REVIEW):
        return damage
    choices = [Option("apply", f"Deal {damage}"), Option("miss", "Miss"), Option("change", "Change damage")]
    if hp is not None and 1 <= hp <= damage:
        choices.append(Option("spare", "Leave at 1 hp"))
    prompt = f"{scene.name(attacker)} hits {scene.name(target)} for {damage}."
    choice = await scene.pick(REVIEW, prompt, tuple(choices), who=attacker)
    if choice == "apply":
        return damage
    if choice == "miss":
        scene.say("The GM makes it a miss.", "gm")
        return None
    amount = hp - 1 if choice == "spare" and hp else await scene.amount("amount", "How much damage?", damage)
    scene.say(f"The GM makes it {amount} damage.", "gm")
    return amount
