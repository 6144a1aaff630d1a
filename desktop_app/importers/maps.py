"""Opening a map file of any kind as a board."""

import re
from pathlib import Path
from typing import Any, NamedTuple

from msgspec.structs import replace

from desktop_app.importers import pictures, uvtt
from desktop_app.importers.pictures import Picture, Progress
from rules.core import limits
from rules.core.board import SQUARE, Art, Board
from rules.core.errors import InputError, at_place

SUFFIXES = (*uvtt.SUFFIXES, *pictures.SUFFIXES)
DEFAULT_PIXELS_PER_SQUARE = 70

_SQUARES = re.compile(r"(?<![0-9])([0-9]{1,3})[ _]?(?:x|×|by)[ _]?([0-9]{1,3})(?![0-9])", re.IGNORECASE)
_PIXELS = re.compile(r"(?<![0-9x×])([0-9]{2,3})[ _-]?(?:ppi|dpi|ppg|pps|px)(?![a-z])", re.IGNORECASE)
_SHAPE_TOLERANCE = 0.03


class ImportedMap(NamedTuple):
    """`record["grid"]` says where the grid came from: "file", "name", or "default" if it needs aligning."""

    name: str
    board: Board
    record: dict[str, Any]


def is_map(path: Path | str) -> bool:
    return Path(path).suffix.lower() in SUFFIXES


def import_map(path: Path | str, progress: Progress | None = None, dry_run: bool = False) -> ImportedMap:
    """Read a map, and copy its picture into the library unless this is a dry run.

    Raises InputError, whose message leaves the file's name to the caller, or pictures.Cancelled.
    """
    path = Path(path)
    read = _universal if path.suffix.lower() in uvtt.SUFFIXES else _plain
    board, facts = read(path, progress, dry_run)
    words = path.stem.encode(errors="replace").decode().replace("_", " ").split()
    name = " ".join(words)[: limits.NAME_LENGTH] or "Map"
    size = {"columns": _tidy(board.width / SQUARE), "rows": _tidy(board.height / SQUARE)}
    return ImportedMap(name, board, {"file": str(path), "name": name, **size, **facts})


def _universal(path: Path, progress: Progress | None, dry_run: bool) -> tuple[Board, dict[str, Any]]:
    pictures.checked_file(path, uvtt.MAX_BYTES)
    try:
        read = uvtt.read_uvtt(path.read_bytes())
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}") from None
    board, pixels = read.board(), read.pixels_per_square
    if read.image:
        with at_place("image"):
            picture = pictures.import_picture(read.image, progress, dry_run=dry_run)
        board = replace(board, art=Art(picture.id, (0, 0), board.width, board.height))
        pixels = pixels or picture.width / read.columns
    return board, {
        "pixels_per_square": pixels and _tidy(pixels),
        "wall_segments": len(read.walls),
        "doors": len(read.doors),
        "open_doors": sum(door.open for door in read.doors),
        "origin": [_tidy(each) for each in read.origin],
        "grid": "file",
    }


def _plain(path: Path, progress: Progress | None, dry_run: bool) -> tuple[Board, dict[str, Any]]:
    picture = pictures.import_picture(path, progress, dry_run=dry_run)
    named = _named_grid(path.stem, picture)
    columns, rows = named or _grid_of(picture, DEFAULT_PIXELS_PER_SQUARE)
    art = Art(picture.id, (0, 0), columns * SQUARE, rows * SQUARE)
    return Board(max(1, round(columns)) * SQUARE, max(1, round(rows)) * SQUARE, art=art), {
        "pixels_per_square": _tidy(picture.width / columns),
        "wall_segments": 0,
        "doors": 0,
        "open_doors": 0,
        "origin": [0, 0],
        "grid": "name" if named else "default",
    }


def _named_grid(name: str, picture: Picture) -> tuple[float, float] | None:
    """The columns and rows that a name gives, if they fit the picture's shape and are not its pixels."""
    for found in _SQUARES.finditer(name):
        across, down = map(int, found.groups())
        for columns, rows in ((across, down), (down, across)):
            if columns and rows and picture.width >= 2 * columns:
                stretch = (picture.width / columns) / (picture.height / rows)
                if abs(stretch - 1) <= _SHAPE_TOLERANCE:
                    return columns, rows
    for found in _PIXELS.finditer(name):
        if (pixels := int(found[1])) and 2 < max(grid := _grid_of(picture, pixels)) <= uvtt.MAX_SQUARES:
            return grid
    return None


def _grid_of(picture: Picture, pixels_per_square: int) -> tuple[float, float]:
    return picture.width / pixels_per_square, picture.height / pixels_per_square


def _tidy(number: float) -> float:
    return int(number) if number == int(number) else round(number, 3)
