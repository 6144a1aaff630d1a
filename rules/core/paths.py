"""Driving a rule's coroutine: once, or down every branch that chance can take."""

from collections.abc import Callable, Coroutine, Iterator
from typing import Any, TypeVar

from rules.core.requests import Chance, Question
from rules.core.ruleset import AnyRuleset
from rules.core.scene import AnyScene, Pricing, Scene, Settled
from rules.core.state import AnyEncounter

T = TypeVar("T")
Rule = Callable[[AnyScene], Coroutine[Any, Any, T]]


def drive(rule: Coroutine[Any, Any, T], answer: Callable[[Any], Any]) -> T:
    """Run a rule to its end, with `answer` for each of its requests."""
    try:
        request = rule.send(None)
        while True:
            request = rule.send(answer(request))
    except StopIteration as stop:
        result: T = stop.value
        return result
    finally:
        rule.close()


def paths(
    ruleset: AnyRuleset, state: AnyEncounter, rule: Rule[T], pricing: Pricing, *, quiet: bool = True
) -> Iterator[tuple[float, T | bool, AnyScene]]:
    """Every way through `rule`, likelier branches first: its chance, its result and its last scene."""
    unexplored: list[tuple[float, list[Any]]] = [(1.0, [])]
    chance, depth = 1.0, 0
    trail: list[Any] = []
    settled: list[tuple[float, bool]] = []

    def answer(request: Question | Chance[Any]) -> Any:
        nonlocal chance, depth
        if isinstance(request, Question):
            return pricing.policy(request)
        if depth == len(trail):
            ways = sorted((way for way in request.outcomes().items() if way[1] > 0), key=lambda way: way[1])
            if request.settles and not pricing.whole:
                verdicts = [(request.settles(way[0]), way) for way in ways]
                settled.extend((chance * way[1], verdict) for verdict, way in verdicts if verdict is not None)
                if not (ways := [way for verdict, way in verdicts if verdict is None]):
                    chance, success = settled.pop()
                    raise Settled(success)
            *others, (likeliest, share) = ways
            unexplored.extend((chance * each, [*trail, outcome]) for outcome, each in others)
            chance *= share
            trail.append(likeliest)
        depth += 1
        return trail[depth - 1]

    while unexplored:
        (chance, trail), depth = unexplored.pop(), 0
        scene = Scene(ruleset, state, pricing=pricing, quiet=quiet)
        result: T | bool
        try:
            result = drive(rule(scene), answer)
        except Settled as early:
            result = early.success
        yield chance, result, scene
        while settled:
            yield *settled.pop(), scene
