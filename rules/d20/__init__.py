"""D&D 3.5 with house manoeuvres."""
