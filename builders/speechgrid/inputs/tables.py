"""The one reader and writer of tables. Every cell is text; what it means is for the caller to say."""

from __future__ import annotations

import difflib
import math
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from speechgrid.core.errors import InputError, Problem
from speechgrid.core.values import cell_text
from speechgrid.inputs import delimited, files, grids, limits
from speechgrid.inputs.encodings import decode_text
from speechgrid.inputs.grids import Grid, Wanted
from speechgrid.inputs.json_tables import read_json

_PARQUET_MAGIC = b"PAR1"
_ZIP_MAGIC = b"PK\x03\x04"
_OTHER_KINDS = {
    b"\xd0\xcf\x11\xe0": "an old or password-protected Office file",
    b"%PDF": "a PDF",
    b"{\\rtf": "rich text",
    b"version https://git-lfs": "a Git LFS pointer, which `git lfs pull` replaces with the real file",
}
_JSON_START = re.compile(r'\s*(\{\s*["}]|\[\s*[\[{"\]])')
_PLAIN_NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?", re.IGNORECASE)
_GROUPED_NUMBER = re.compile(r"([+-]?[1-9]\d{0,2}([ ,.'’])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?")


class MissingColumnError(InputError):
    """The header lacks a required column."""


@dataclass(frozen=True)
class TableRow:
    """`number` is the row in a spreadsheet, the line in JSON Lines, or the position in JSON and Parquet."""

    number: int
    cells: dict[str, str]


@dataclass(frozen=True)
class Table:
    path: Path
    columns: tuple[str, ...]
    rows: tuple[TableRow, ...]


def read_table(
    path: Path | str,
    *,
    required: Sequence[str] = (),
    expected: Sequence[str] = (),
    encoding: str | None = None,
    delimiter: str | None = None,
    sheet: str | None = None,
    rename: Callable[[str], str] = str,
) -> Table:
    """Read CSV, TSV, JSON, JSON Lines, xlsx or Parquet, told apart by content. Raises InputError.

    Column names are normalised, cells are trimmed, and every row has every column. The `required` and `expected`
    names find the header under title rows. A required `text` is also met by `text_en`.
    """
    path = Path(path)
    wanted = Wanted(tuple(map(grids.column_name, required)), tuple(map(grids.column_name, expected)), rename)
    with files.reading(path):
        return _table(path, _read_grid(path, wanted, encoding, delimiter, sheet), wanted)


def json_table(text: str, name: Path) -> Table:
    """As `read_table` would read a file of this name and content."""
    with files.reading(name):
        return _table(name, read_json(text, Wanted(), one_row_a_line=False), Wanted())


def _table(path: Path, grid: Grid, wanted: Wanted) -> Table:
    grids.check_shape(len(grid.body), grids.filled(grid.header.cells))
    columns = _columns(grid, wanted)
    grids.check_shape(len(grid.body), len(columns))
    return Table(path, tuple(columns), tuple(_rows(grid, columns)))


def _read_grid(path: Path, wanted: Wanted, encoding: str | None, delimiter: str | None, sheet: str | None) -> Grid:
    files.require_file(path)
    with path.open("rb") as file:
        # Parquet is left on disk, since embedded audio can make it far larger than its table.
        is_parquet = file.read(len(_PARQUET_MAGIC)) == _PARQUET_MAGIC
    content = _PARQUET_MAGIC if is_parquet else files.read_bytes(path, limits.MAX_TABLE_BYTES)
    if content.startswith(_ZIP_MAGIC):
        from speechgrid.inputs.workbooks import read_workbook

        return read_workbook(content, wanted, sheet)
    if sheet:
        raise InputError(f"is not an xlsx workbook, so it has no sheet {sheet!r}. Remove `sheet`.")
    if content.startswith(_PARQUET_MAGIC):
        from speechgrid.inputs.parquet_tables import read_parquet

        return read_parquet(path if is_parquet else content)
    for magic, kind in _OTHER_KINDS.items():
        if content.startswith(magic):
            raise InputError(f"is {kind}. Give the table as xlsx or UTF-8 CSV.")
    text = decode_text(content, encoding, path)
    return _read_text(text, Path(path.name.lower().removesuffix(".gz")), wanted, delimiter)


def _read_text(text: str, name: Path, wanted: Wanted, delimiter: str | None) -> Grid:
    one_row_a_line = name.suffix in (".jsonl", ".ndjson")
    if not delimiter and (one_row_a_line or name.suffix == ".json" or _JSON_START.match(text)):
        return read_json(text, wanted, one_row_a_line=one_row_a_line)
    grid = delimited.read_delimited(text, wanted, delimiter)
    if name.suffix == ".txt" and wanted.missing(grid.header.cells) == ["text"] == list(wanted.required):
        return delimited.read_sentences(text) or grid
    return grid


def _columns(grid: Grid, wanted: Wanted) -> dict[str, int]:
    """The position of each column. One with cells but no heading is named for its position."""
    headings = [wanted.rename(grids.column_name(cell)) for cell in grid.header.cells]
    present = [name for name in headings if name]
    messages = [
        f"the column {name!r} appears {count} times. Rename or remove all but one."
        for name, count in Counter(present).items()
        if count > 1
    ]
    for name in wanted.missing(present):
        # Only a near miss, as the advice to rename `intent` would make it the text.
        hint = "".join(f" Rename {close!r}." for close in difflib.get_close_matches(name, present, n=1, cutoff=0.75))
        found = ", ".join(repr(heading[:40]) for heading in present[:20])
        messages.append(
            f"has no column {name!r}; its header has {found}.{hint or ' Name the columns in a header row.'}"
        )
    if messages:
        error = MissingColumnError if wanted.missing(present) else InputError
        raise error(*(Problem(message, row=grid.header.number or None) for message in messages))
    columns = {name: at for at, name in enumerate(headings) if name}
    for at in sorted(set(range(max((len(line.cells) for line in grid.body), default=0))) - set(columns.values())):
        if any(at < len(line.cells) and line.cells[at].strip() for line in grid.body):
            name = f"column_{at + 1}"
            while name in columns:
                name += "_"
            columns[name] = at
    return dict(sorted(columns.items(), key=lambda item: item[1]))


def _rows(grid: Grid, columns: dict[str, int]) -> Iterable[TableRow]:
    header = [grids.clean(cell) for cell in grid.header.cells]
    for line in grid.body:
        cells = [grids.clean(cell) for cell in line.cells]
        # Joining files repeats their header.
        if cells == header and len(columns) > 1 and grid.header.number:
            continue
        yield TableRow(line.number, {name: cells[at] if at < len(cells) else "" for name, at in columns.items()})


def parse_number(text: str) -> float:
    """A finite number, with a decimal point or comma. Raises InputError for others, and for `1,234`, which is both."""
    plain = unicodedata.normalize("NFKC", text).strip().replace("−", "-").replace("–", "-")
    if re.fullmatch(r"[+-]?[1-9]\d{0,2},\d{3}", plain):
        decimal, whole = plain.replace(",", "."), plain.replace(",", "")
        raise InputError(f"{text!r} could be {decimal} or {whole}. Write the one you mean.")
    if not _PLAIN_NUMBER.fullmatch(plain):
        grouped = _GROUPED_NUMBER.fullmatch(plain)
        plain = f"{grouped[1].replace(grouped[2], '')}.{grouped[3] or 0}" if grouped else plain.replace(",", ".")
    if not _PLAIN_NUMBER.fullmatch(plain) or not math.isfinite(float(plain)):
        raise InputError(f"{text!r} is not a number. Write digits only, as in -2.5.")
    return float(plain)


def write_table(path: Path | str, rows: Iterable[Mapping[str, object]], columns: Sequence[str] | None = None) -> None:
    """Write UTF-8 CSV, or TSV under that suffix. `columns` defaults to every key, in the order first met.

    A cell that a spreadsheet would run as a formula gets a leading apostrophe, which `read_table` takes off.
    """
    path, rows = Path(path), list(rows)
    names = list(columns if columns is not None else dict.fromkeys(key for row in rows for key in row))
    separator = "\t" if path.suffix.lower() == ".tsv" else ","
    lines = [names, *([cell_text(row.get(name)) for name in names] for row in rows)]
    text = "".join(delimited.format_line([grids.clean(cell) for cell in cells], separator) for cells in lines)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8", newline="")
