"""Reading pasted stat blocks of 3.0, 3.5 and Pathfinder 1e. Start at `reading.py`."""

from rules.d20.statblocks.reading import read_statblocks

__all__ = ["read_statblocks"]
