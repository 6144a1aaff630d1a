"""Where Affray keeps its files. Nothing here makes a folder: whoever writes does that."""

import os
from pathlib import Path


def home() -> Path:
    """The folder of the library, its images, backups and logs."""
    if chosen := os.environ.get("AFFRAY_HOME"):
        return Path(chosen).expanduser().absolute()
    from platformdirs import user_data_path

    return user_data_path("Affray", appauthor=False)


def images_folder() -> Path:
    """It holds one sub-folder for each image id."""
    return home() / "images"
