"""The two ways in which Affray says no."""

from collections.abc import Iterator
from contextlib import contextmanager


class InputError(ValueError):
    """Something typed or loaded makes no sense. The message names the place and the cause."""


class Refused(Exception):
    """The rules forbid a command. The GM may override that, unless it is `final`."""

    def __init__(self, reason: str, *, final: bool = False) -> None:
        super().__init__(reason)
        self.reason = reason
        self.final = final


@contextmanager
def at_place(place: str) -> Iterator[None]:
    """Put `place` in front of any InputError raised inside."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from None
