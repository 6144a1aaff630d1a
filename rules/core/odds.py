"""Exact odds, from running a manoeuvre's own coroutine over every class of outcome."""

from collections.abc import Callable, Iterator

from rules.core.action import Done, perform
from rules.core.command import Command
from rules.core.errors import InputError, Refused
from rules.core.paths import paths
from rules.core.requests import Policy, Question
from rules.core.ruleset import AnyRuleset
from rules.core.scene import Pricing
from rules.core.state import AnyEncounter
from rules.core.totals import Unknown

_PREVIEW_TRIES = 40


def pricing_steps(
    ruleset: AnyRuleset,
    state: AnyEncounter,
    command: Command,
    policy: Policy = Question.defaults,
    happened: Callable[[AnyEncounter], bool] | None = None,
) -> Iterator[float | None]:
    """`price`, a path at a time, so that a window can finish it when idle. The last value is the answer."""
    total = 0.0
    pricing = Pricing(policy, whole=happened is not None)
    try:
        for chance, success, scene in paths(ruleset, state, lambda scene: perform(scene, command), pricing):
            if happened(scene.state) if happened else success:
                total += chance
            yield None
    except (Unknown, Refused, InputError):
        yield None
    else:
        yield min(1.0, total)


def price(
    ruleset: AnyRuleset,
    state: AnyEncounter,
    command: Command,
    policy: Policy = Question.defaults,
    happened: Callable[[AnyEncounter], bool] | None = None,
) -> float | None:
    """The chance of success, or that `happened`. None if the command is refused or a number is missing."""
    *_, chance = pricing_steps(ruleset, state, command, policy, happened)
    return chance


def preview(ruleset: AnyRuleset, state: AnyEncounter, command: Command) -> Done | None:
    """A likely way for the command to succeed, to show as a ghost on the map."""
    pricing = Pricing(Question.defaults, whole=True)
    ways = paths(ruleset, state, lambda scene: perform(scene, command), pricing, quiet=False)
    try:
        for _, (_, success, scene) in zip(range(_PREVIEW_TRIES), ways, strict=False):
            if success:
                return Done(True, scene.state, tuple(scene.events))
    except (Unknown, Refused, InputError):
        pass
    return None
