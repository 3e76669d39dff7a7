"""What every table format is first read into: numbered lines of text cells, and the search for their header."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from speechgrid.core.errors import InputError
from speechgrid.inputs import limits

HEADER_SEARCH_LINES = 50
_PADDING = "\0 \t\n\r\x0b\x0c\xa0\u202f\u3000\u200b\ufeff"
_TERMINAL_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_NAME_LIKE = re.compile(r"[^\W\d][\w ./()#-]{0,40}(?<![.])")


class Line(NamedTuple):
    number: int
    cells: Sequence[str]


@dataclass(frozen=True)
class Grid:
    header: Line
    body: Sequence[Line]


@dataclass(frozen=True)
class Wanted:
    """The column names that a caller looks for. `rename` gives the name under which a heading counts."""

    required: tuple[str, ...] = ()
    expected: tuple[str, ...] = ()
    rename: Callable[[str], str] = str

    def missing(self, cells: Iterable[str]) -> list[str]:
        names = self._with_stems(cells)
        return [name for name in self.required if name not in names]

    def matches(self, cells: Iterable[str]) -> int:
        return len(self._with_stems(cells) & {*self.required, *self.expected})

    def _with_stems(self, cells: Iterable[str]) -> set[str]:
        """The names, and `text` for `text_en`."""
        names = {self.rename(column_name(cell)) for cell in cells if len(cell) < 100}
        return names | {re.sub(r"_(?!id$)[a-z]{2}(_[a-z]{2})?$", "", name) for name in names}


def clean(cell: str) -> str:
    """Without what copying adds and nobody sees: outer spaces, colour codes, and accents stored apart."""
    if "\x1b" in cell:
        cell = _TERMINAL_COLOUR.sub("", cell)
    return unicodedata.normalize("NFC", cell.strip(_PADDING).replace("\r\n", "\n"))


def column_name(cell: str) -> str:
    return re.sub(r"[\s-]+", "_", clean(unicodedata.normalize("NFKC", cell)).casefold())


def filled(cells: Sequence[str]) -> int:
    return sum(1 for cell in cells if cell.strip(_PADDING))


def _header_index(lines: Sequence[Line], wanted: Wanted) -> int:
    """Which line is the header. Those above it are titles."""
    start = [line.cells for line in lines[:HEADER_SEARCH_LINES]]
    named = [index for index, cells in enumerate(start) if wanted.matches(cells)]
    if named:
        first = next((index for index in named if not wanted.missing(start[index])), named[0])
        return next(
            (index for index in named if index > first and _is_better_header(start[index], start[first], wanted)), first
        )
    for index, cells in enumerate(start):
        if filled(cells) > 1:
            return index if _all_names(cells) else 0
    return 0


def _all_names(cells: Sequence[str]) -> bool:
    return all(_NAME_LIKE.fullmatch(cell) for cell in cells if cell)


def _is_better_header(later: Sequence[str], first: Sequence[str], wanted: Wanted) -> bool:
    """A title such as "Text" can hold a wanted name too, but the header below it is wider."""
    if filled(later) <= filled(first) or wanted.missing(later):
        return False
    return wanted.matches(later) > wanted.matches(first) or (filled(first) == 1 and _all_names(later))


def under_header(lines: Sequence[Line], wanted: Wanted) -> Grid:
    if not lines:
        raise InputError("is empty. It needs a header row that names the columns, and rows below it.")
    index = _header_index(lines, wanted)
    return Grid(lines[index], lines[index + 1 :])


def refuse_past(count: int, limit: int, unit: str) -> None:
    if count > limit:
        raise InputError(f"has more than the limit of {limit:,} {unit}. Split it into smaller tables.")


def check_shape(rows: int, columns: int) -> None:
    refuse_past(rows, limits.MAX_TABLE_ROWS, "rows")
    refuse_past(columns, limits.MAX_TABLE_COLUMNS, "columns")
    refuse_past(rows * columns, limits.MAX_TABLE_CELLS, "cells")


def collect(lines: Iterable[Line]) -> list[Line]:
    """The lines that hold something. Reading stops as soon as a limit is passed."""
    kept: list[Line] = []
    cells = chars = 0
    for line in lines:
        size = sum(map(len, line.cells))
        chars += size
        # Empty rows cost time too, though less than full ones.
        cells += len(line.cells)
        refuse_past(cells, 4 * limits.MAX_TABLE_CELLS, "cells, counting empty ones")
        refuse_past(line.number, limits.MAX_TABLE_LINES, "rows, counting empty ones")
        refuse_past(chars, limits.MAX_TABLE_BYTES, "characters")
        if size and any(cell.strip(_PADDING) for cell in line.cells):
            check_shape(len(kept), len(line.cells))
            kept.append(line)
    return kept
