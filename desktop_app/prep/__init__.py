"""Preparation: the library, importing, the encounter builder and its forecast."""
