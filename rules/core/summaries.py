"""Folding many paths into few while pricing. In play, these change nothing."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from operator import add
from typing import Any, TypeVar

from rules.core.paths import Rule, paths
from rules.core.requests import branch
from rules.core.scene import AnyScene, Pricing

T = TypeVar("T")


def classes(chances: Mapping[T, float], classify: Callable[[T], Hashable]) -> dict[T, float]:
    """Outcomes merged by class. The middle one of each class stands for it."""
    members: dict[Hashable, list[tuple[T, float]]] = defaultdict(list)
    for outcome, chance in chances.items():
        members[classify(outcome)].append((outcome, chance))
    merged = {}
    for group in members.values():
        total, passed = sum(chance for _, chance in group), 0.0
        for outcome, chance in group:
            passed += chance
            if passed * 2 >= total:
                merged[outcome] = total
                break
    return merged


def spread(scene: AnyScene, rule: Rule[T]) -> dict[T, float]:
    """While pricing: the chance of each result of `rule`. Its changes to the state are thrown away."""
    chances: dict[Any, float] = defaultdict(float)
    for chance, result, _ in paths(scene.ruleset, scene.state, rule, _inner(scene)):
        chances[result] += chance
    return chances


async def summed(
    scene: AnyScene,
    rules: Iterable[Rule[tuple[int, ...]]],
    classify: Callable[[tuple[int, ...]], Hashable],
    settles: Callable[[tuple[int, ...]], bool | None] | None = None,
) -> tuple[int, ...]:
    """While pricing: one class of the element-wise sum of independent rules' results.

    This is how a volley of blows stays both exact and quick. Each rule returns what it deals, say
    (to the attacker, to the defender); `classify` keeps what matters, say (hurt, attacker down,
    defender down); and the caller applies the sum. Only what `classify` tells apart may be read afterwards.
    """

    def outcomes() -> dict[tuple[int, ...], float]:
        first, *rest = (spread(scene, rule) for rule in rules)
        for chances in rest:
            both: dict[tuple[int, ...], float] = defaultdict(float)
            for so_far, chance in first.items():
                for dealt, share in chances.items():
                    both[tuple(map(add, so_far, dealt))] += chance * share
            first = both
        return classes(first, classify)

    return await branch(outcomes, settles)


def _inner(scene: AnyScene) -> Pricing:
    assert scene.pricing, "only the odds driver summarises"
    return Pricing(scene.pricing.policy, whole=True)
