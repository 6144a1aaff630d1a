"""A measured figure with its baseline, and the timers that make one."""

import gc
from dataclasses import dataclass
from functools import cache
from statistics import median
from time import perf_counter

import icepool


@dataclass
class Figure:
    """`limit` is the most that `value` may be, in baselines; with `faster`, the least speed-up."""

    work: str
    value: float
    baseline_name: str
    baseline: float
    limit: float
    faster: bool = False
    unit: str = "ms"
    aim: bool = False  # reported, but no miss

    @property
    def ratio(self):
        return self.baseline / self.value if self.faster else self.value / self.baseline

    @property
    def holds(self):
        return self.ratio >= self.limit if self.faster else self.ratio <= self.limit

    @property
    def missed(self):
        return not self.holds and not self.aim

    def row(self):
        times = "× faster" if self.faster else "×"
        target = f"{'aim: ' * self.aim}{'≥' if self.faster else '≤'} {self.limit:g}×"
        baseline = f"{self._shown(self.baseline)} ({self.baseline_name})"
        verdict = "holds" if self.holds else "not reached" if self.aim else "MISSED"
        cells = (self.work, self._shown(self.value), baseline, f"{self.ratio:.2f}{times}", target, verdict)
        return f"| {' | '.join(cells)} |"

    def _shown(self, value):
        places = 0 if value >= 100 or isinstance(value, int) else 1 if value >= 1 else 2
        return f"{value:,.{places}f} {self.unit}"


def milliseconds(work):
    start = perf_counter()
    work()
    return (perf_counter() - start) * 1000


def typical(work, times, prepare=lambda: None):
    """The median, in milliseconds. `prepare` runs before each, untimed."""
    taken = []
    for _ in range(times):
        prepare()
        taken.append(milliseconds(work))
    return median(taken)


def forget(*packages):
    """Empty every functools cache in those packages."""
    for each in _caches(packages):
        each.cache_clear()


@cache
def _caches(packages):
    # Found once: a walk over the whole heap before each timing would empty the processor's caches too.
    found = (each for each in gc.get_objects() if type(each).__name__ == "_lru_cache_wrapper")
    return [each for each in found if each.__module__.startswith(packages)]


def icepool_figure():
    return typical(lambda: (icepool.d20 + 3 > icepool.d20 + 2).probability(True), 200)
