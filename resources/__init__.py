"""Data that ships with Affray: sample fights, bestiaries, icons and themes."""

from pathlib import Path

FOLDER = Path(__file__).parent


def manual_folder() -> Path:
    """The manual's pages and images. A wheel or a bundle carries them here; a checkout has them in docs/."""
    carried = FOLDER / "manual"
    return carried if carried.is_dir() else FOLDER.parent / "docs"
