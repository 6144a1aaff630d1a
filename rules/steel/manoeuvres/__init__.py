"""Everything that a command can name in a Steel fight."""
