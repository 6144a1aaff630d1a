"""What one eye sees among 2,000 walls."""

from tests.benchmarks.figures import Figure, typical
from tests.rules.core.test_sight import by_shapely, by_sweep, scattered

SIDE, EYE = 500, (247.3, 254.1)


def measure():
    walls = scattered(2000, SIDE, 10, seed=1)
    ours, theirs = (
        typical(lambda: by_sweep(EYE, walls, SIDE), 15),
        typical(lambda: by_shapely(EYE, walls, SIDE), 5),
    )
    yield Figure("Sight among 2,000 walls", ours, "shapely", theirs, 20, faster=True)
