"""The peak resident memory of both windows with the map and 200 tokens."""

from desktop_app.storage.library import Library
from tests.benchmarks import scenes
from tests.benchmarks.figures import Figure
from tests.benchmarks.launch import child


def measure():
    with Library() as library:
        library.fights.start(scenes.melee(200))
    bare = child("two_bare_windows", scenes.painted_map())
    for work, actions in (("Memory, both windows", 0), ("Memory, after 5,000 actions", 5000)):
        yield Figure(work, child("both_windows", actions), "two bare windows", bare, 1.5, unit="MB")
