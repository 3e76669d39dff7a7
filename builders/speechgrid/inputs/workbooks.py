"""Tables in xlsx workbooks, read as the spreadsheet shows them."""

from __future__ import annotations

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from itertools import islice
from typing import Any

import openpyxl
from openpyxl.utils.cell import range_boundaries
from openpyxl.utils.escape import unescape

from speechgrid.core.errors import InputError, Problem, suggest
from speechgrid.core.values import cell_text
from speechgrid.inputs import grids, limits
from speechgrid.inputs.grids import Grid, Line, Wanted

_MERGED = re.compile(rb'<(?:\w+:)?mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"')
_FORMULA = re.compile(rb"<(?:\w+:)?f[ >]")
_FIXED_DIGITS = re.compile(r"(0+)(?:\.(0+))?")


def read_workbook(content: bytes, wanted: Wanted, sheet: str | None) -> Grid:
    try:
        _check_archive(content)
        with warnings.catch_warnings():
            # openpyxl warns of styles and extensions that it would not save again.
            warnings.simplefilter("ignore")
            return _read(content, wanted, sheet)
    except (InputError, MemoryError):
        raise
    except Exception as error:  # openpyxl has no error type of its own for a damaged part
        raise InputError(f"is not a readable xlsx workbook ({error}). Save it again as xlsx or UTF-8 CSV.") from None


def _check_archive(content: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if "[Content_Types].xml" not in archive.namelist():
            raise InputError("is an archive, or a spreadsheet other than xlsx. Save it as xlsx or UTF-8 CSV.")
        parts = archive.infolist()
        grids.refuse_past(sum(part.file_size for part in parts), limits.MAX_TABLE_BYTES, "bytes when unpacked")
        for part in parts:
            with archive.open(part) as file:
                xml = file.read(part.file_size)
            if part.filename.endswith((".xml", ".rels")) and b"<!ENTITY" in xml.replace(b"\0", b""):
                raise InputError("defines XML entities, which no spreadsheet writes. Save it again as xlsx.")
            # Counting tags refuses in a moment what parsing would take a minute to.
            grids.refuse_past(xml.count(b"</row>") - 1, limits.MAX_TABLE_LINES, "rows, counting empty ones")
            grids.refuse_past(xml.count(b"</c></row>") - 1, limits.MAX_TABLE_ROWS, "rows")
            grids.refuse_past(xml.count(b"<") // 4, limits.MAX_TABLE_CELLS // 2, "spreadsheet cells")


def _open(content: bytes, *, values: bool) -> Any:
    return openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=values, keep_links=False)


def _read(content: bytes, wanted: Wanted, name: str | None) -> Grid:
    sheets = _open(content, values=True).worksheets
    sheet = _sheet_named(sheets, name) if name else _sheet_with_columns(sheets, wanted)
    with sheet._get_source() as source:  # the streaming reader tells nothing of merged cells or formulas
        xml = source.read()
    grid = grids.under_header(grids.collect(_lines(sheet)), wanted)
    if _FORMULA.search(xml):
        _require_formula_results(sheet, _open(content, values=False)[sheet.title], grid.header.number)
    return _fill_merged(grid, [area.decode() for area in _MERGED.findall(xml)])


def _sheet_named(sheets: list[Any], name: str) -> Any:
    for sheet in sheets:
        if sheet.title.strip().casefold() == name.strip().casefold():
            return sheet
    titles = [sheet.title for sheet in sheets]
    raise InputError(f"has no sheet {name!r}, only {', '.join(map(repr, titles))}.{suggest(name, titles)}")


def _sheet_with_columns(sheets: list[Any], wanted: Wanted) -> Any:
    """The one visible sheet with the wanted columns. Notes and empty sheets beside it are normal."""
    used, fitting = [], []
    for sheet in sheets:
        found = (line for line in islice(_lines(sheet), 1000) if grids.filled(line.cells))
        start = list(islice(found, grids.HEADER_SEARCH_LINES))
        if start and sheet.sheet_state == "visible":
            used.append(sheet)
            header = grids.under_header(start, wanted).header.cells
            if wanted.matches(header) and not wanted.missing(header):
                fitting.append(sheet)
    candidates = fitting or (used[:1] if wanted.required else used) or sheets[:1]
    if len(candidates) > 1:
        raise InputError(
            f"has several sheets that could be meant: {', '.join(repr(sheet.title) for sheet in candidates)}. "
            "Save one as UTF-8 CSV, or for a recipe's scripts write "
            f"`scripts: {{file: x.xlsx, sheet: {candidates[0].title}}}`."
        )
    return candidates[0]


def _rows(sheet: Any) -> Iterator[tuple[Any, ...]]:
    # Some writers record the wrong size, which would cut the table short.
    sheet.reset_dimensions()
    return sheet.iter_rows()


def _lines(sheet: Any) -> Iterator[Line]:
    for number, row in enumerate(_rows(sheet), 1):
        cells = ["" if cell.value is None else _displayed_text(cell) for cell in row]
        if len(cells) > limits.MAX_TABLE_COLUMNS and not any(cells[limits.MAX_TABLE_COLUMNS :]):
            del cells[limits.MAX_TABLE_COLUMNS :]
        yield Line(number, cells)


def _displayed_text(cell: Any) -> str:
    value = cell.value
    if isinstance(value, str):
        return unescape(value)
    if isinstance(value, bool) or not isinstance(value, int | float):
        return cell_text(value)
    if cell.number_format.endswith("%"):
        return f"{value * 100:.15g}%"
    # A format may add zeros, as in 007 and 1.10, but may not round a value away.
    if digits := _FIXED_DIGITS.fullmatch(cell.number_format):
        shown = f"{value:0{len(digits[0])}.{len(digits[2] or '')}f}"
        if float(shown) == value:
            return shown
    return str(value) if isinstance(value, int) else f"{value:.15g}"


def _require_formula_results(values: Any, formulas: Any, header_number: int) -> None:
    """A workbook written by a program has formulas that were never worked out. They would read as empty."""
    problems = [
        Problem(
            f"cell {formula.coordinate} is a formula with no saved result. Open and save the file in a spreadsheet.",
            row=formula.row,
        )
        for rows in zip(_rows(values), _rows(formulas), strict=True)
        for value, formula in zip(*rows, strict=True)
        if formula.data_type == "f" and value.value is None and value.data_type != "str" and formula.row > header_number
    ]
    if problems:
        raise InputError(*problems)


def _fill_merged(grid: Grid, areas: list[str]) -> Grid:
    """A cell merged down several rows belongs to each of them."""
    rows = {line.number: list(line.cells) for line in grid.body}
    spans = [range_boundaries(area) for area in areas]
    grids.refuse_past(sum(bottom - top for _, top, _, bottom in spans), limits.MAX_TABLE_CELLS, "merged cells")
    for left, top, _, bottom in spans:
        if left > min(len(rows.get(top, ())), len(grid.header.cells)):
            continue
        for number in range(top + 1, bottom + 1):
            if cells := rows.get(number):
                cells += [""] * (left - len(cells))
                cells[left - 1] = rows[top][left - 1]
    return Grid(grid.header, [Line(number, cells) for number, cells in rows.items()])
