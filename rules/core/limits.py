"""Limits on input, all far above real use. Anything past one is refused at once."""

COMBATANTS = 1_000
DICE = 1_000
DIE_SIDES = 1_000
NUMBER = 1_000_000
NAME_LENGTH = 200
TEXT_LENGTH = 1_000_000
LIST_LENGTH = 100_000
NESTING = 32
BOARD_FEET = 5_000
WALLS = 100_000
STEPS = 20_000
