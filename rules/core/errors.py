"""The two ways in which Affray says no."""


class InputError(ValueError):
    """Something typed or loaded makes no sense. The message names the place and the cause."""


class Refused(Exception):
    """The rules forbid a command. The GM may override that, unless it is `final`."""

    def __init__(self, reason: str, *, final: bool = False) -> None:
        super().__init__(reason)
        self.reason = reason
        self.final = final


class at_place:
    """Put `place` in front of any InputError raised inside. A class is cheaper to enter than a generator."""

    __slots__ = ("place",)

    def __init__(self, place: str) -> None:
        self.place = place

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        if isinstance(error, InputError):
            raise InputError(f"{self.place}: {error}") from None
