"""Data that ships with Affray: sample fights, bestiaries, icons and themes."""

from pathlib import Path

FOLDER = Path(__file__).parent
