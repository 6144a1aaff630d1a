"""The GM's tools for the map. One is in hand at a time."""
