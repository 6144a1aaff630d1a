"""Remembering the answers to questions about a fight, which never changes once it is made."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])

_KEPT = 32


def remembered(query: F) -> F:
    """An offer, its refusal and each replay for its odds ask the same things of the very same objects."""
    answers: dict[tuple[int, ...], tuple[Any, Any]] = {}

    @wraps(query)
    def asked(*args: Any) -> Any:
        key = tuple(map(id, args))
        if (found := answers.get(key)) is None:
            if len(answers) >= _KEPT:
                answers.clear()
            # Keeping the arguments keeps their ids from being used again.
            found = answers[key] = query(*args), args
        return found[0]

    return cast(F, asked)
