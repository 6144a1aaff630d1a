"""Widgets that know no fight: one editor for each kind of part, and small pieces."""
