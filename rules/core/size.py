"""Size categories, and the space and reach that go with them."""

from enum import Enum


class Size(Enum):
    FINE = "fine"
    DIMINUTIVE = "diminutive"
    TINY = "tiny"
    SMALL = "small"
    MEDIUM = "medium"
    LARGE = "large"
    HUGE = "huge"
    GARGANTUAN = "gargantuan"
    COLOSSAL = "colossal"

    @property
    def steps(self) -> int:
        """Categories above Medium; below it, negative."""
        return _STEPS[self._value_]

    @property
    def modifier(self) -> int:
        """To attack rolls and AC, where smaller is better."""
        return (8, 4, 2, 1, 0, -1, -2, -4, -8)[self.steps + 4]

    @property
    def space(self) -> float:
        return (0.5, 1, 2.5, 5, 5, 10, 15, 20, 30)[self.steps + 4]

    def reach(self, *, long: bool = False) -> int:
        """Natural reach in feet. A long body, such as a horse's, reaches less far than a tall one."""
        feet = (0, 0, 0, 5, 5, 5, 10, 15, 20) if long else (0, 0, 0, 5, 5, 10, 15, 20, 30)
        return feet[self.steps + 4]

    def grown(self, steps: int) -> "Size":
        return Size(SIZES[min(8, max(0, self.steps + 4 + steps))]) if steps else self


SIZES = tuple(size.value for size in Size)
_STEPS = {name: index - 4 for index, name in enumerate(SIZES)}
