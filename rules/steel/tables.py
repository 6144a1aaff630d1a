"""Reading a table of the GM's, as typed or as a spreadsheet saves it."""

import csv
import io
import re
from collections.abc import Mapping
from typing import NamedTuple

from rules.core.errors import InputError, at_place
from rules.core.keys import as_integer
from rules.core.words import PLAIN_DASHES, listed, shortened, slug

MOST_LINES = 5_000

_DELIMITERS = ",;\t|"
_HEADER_WITHIN = 20
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\x1a"))

Columns = Mapping[str, tuple[str, ...]]  # each column's name, and the other headings that it goes by


class Row(NamedTuple):
    line: int
    cells: dict[str, str]

    def number(self, column: str, low: int = 0, high: int = 99) -> int:
        """A whole number; an empty cell or a dash is 0."""
        text = self.cells[column].translate(PLAIN_DASHES).lstrip("'")
        with at_place(column):
            return as_integer(0 if text in ("", "-") else re.sub(r"[.,]0{1,2}$", "", text), low, high)

    def words(self, column: str) -> list[str]:
        """The words of a cell that lists several, such as "drop + knockdown"."""
        pieces = map(slug, re.split(r"[,;+/&]", self.cells[column]))
        return [piece for piece in pieces if piece not in ("", "none")]


def read_rows(text: str, columns: Columns, required: int) -> list[Row]:
    """The rows under the heading row, which names the first `required` of `columns` in any order."""
    plain = re.sub(r"\r\n?", "\n", text.translate(_INVISIBLE))
    if plain.count("\n") > MOST_LINES and plain.strip("\n\t ,;").count("\n") > MOST_LINES:
        raise InputError(f"a table has at most {MOST_LINES:,} lines")
    lines = plain.split("\n")
    start, delimiter, names = _heading(lines, columns, required)
    reader = csv.reader(
        io.StringIO("\n".join(lines[start + 1 :])), delimiter=delimiter, skipinitialspace=True
    )
    rows, number = [], start + 2
    try:
        for record in reader:
            cells = [" ".join(cell.split()) for cell in record]
            if _holds_data(cells) and _named(cells, columns)[: len(names)] != names:
                with at_place(f"line {number}"):
                    rows.append(Row(number, _by_column(cells, names, columns, required)))
            number = start + 2 + reader.line_num
    except csv.Error as error:
        raise InputError(f"line {number}: {error}") from None
    return rows


def _heading(lines: list[str], columns: Columns, required: int) -> tuple[int, str, list[str]]:
    wanted = list(columns)[:required]
    filled = [(index, line[:2000]) for index, line in enumerate(lines) if line.strip()][:_HEADER_WITHIN]
    tries = [
        (
            index,
            delimiter,
            _named(next(csv.reader([line], delimiter=delimiter, skipinitialspace=True)), columns),
        )
        for index, line in filled
        for delimiter in _DELIMITERS
    ]
    best = max(tries, key=lambda each: len(set(each[2]) & set(wanted)), default=(0, ",", []))
    index, _, names = best
    if missing := [name for name in wanted if name not in names]:
        if len(missing) < len(wanted) - 1:
            raise InputError(f"line {index + 1}: the heading row has no column {listed(missing, 'or')}")
        raise InputError(
            f"line {filled[0][0] + 1 if filled else 1}: start with the headings {', '.join(columns)}"
        )
    if twice := next((name for name in names if name in columns and names.count(name) > 1), None):
        raise InputError(f'line {index + 1}: two columns are "{twice}"')
    return best


def _named(cells: list[str], columns: Columns) -> list[str]:
    """Each heading's column; "?" for one of the GM's own, and "" for an empty one."""
    known = {alias: name for name, aliases in columns.items() for alias in (name, *aliases)}
    headings = [slug(re.sub(r"\(.*\)|[*:#]", "", cell)) for cell in cells]
    return [known.get(heading, heading and "?") for heading in headings]


def _holds_data(cells: list[str]) -> bool:
    """Not a blank line, a comment or a ruled line."""
    return any(cell.strip("-:=` ") for cell in cells) and not cells[0].startswith("#")


def _by_column(cells: list[str], names: list[str], columns: Columns, required: int) -> dict[str, str]:
    if extra := next((cell for cell in cells[len(names) :] if cell), None):
        raise InputError(
            f'"{shortened(extra)}" is under no heading; put quotes round a cell that holds commas'
        )
    given = dict(zip(names, cells, strict=False))
    if missing := [name for name in list(columns)[:required] if name not in given]:
        raise InputError(f"the row stops before its {missing[0]}")
    return {name: given.get(name, "") for name in columns}
