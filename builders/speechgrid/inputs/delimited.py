"""CSV, TSV and their kin.

The csv module cannot serve: it either swallows the rows after a stray quote or refuses the file, and
sentences often begin with a quote.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import islice

from speechgrid.core.errors import InputError, Problem
from speechgrid.inputs import grids, limits
from speechgrid.inputs.grids import Grid, Line, Wanted

_SEPARATORS = {",": "comma", "\t": "tab", ";": "semicolon", "|": "bar", "，": "full-width comma"}
# Text never holds this, so splitting on it leaves each line whole.
_ONE_COLUMN = "\0"
_SNIFF_CHARS = 200_000
_SEP_LINE = re.compile(r'"?sep=(.)"?[,;\t]*\n', re.IGNORECASE)
_QUOTED = re.compile(r' *+"((?:[^"]++|"")*+)" *+')
_SENTENCE_END = re.compile(r"[.?!。？！…][\"”’']?\s*$")

_FORMULA = re.compile(r"'*[=+\-@]")
# The next quote mark that is not inside a word closes the first, as in: '-er' is a suffix.
_QUOTATION = re.compile(r"'[=+\-@](?:[^']|(?<=\w)'(?=\w))*+(?<!\s)'")
_NUMBER = re.compile(r"[+-]?\d+(\.\d+)?(e[+-]?\d+)?")
_NEEDS_QUOTES = re.compile(r'[",;|，\t\n\r]|^sep=', re.IGNORECASE)


def read_delimited(text: str, wanted: Wanted, delimiter: str | None) -> Grid:
    separator = _named_separator(delimiter) if delimiter else None
    if declared := _SEP_LINE.match(text):
        separator, text = separator or declared[1], text[declared.end() - 1 :]
    separator = separator or _sniff_separator(text[:_SNIFF_CHARS], wanted)
    unclosed: list[int] = []
    grid = grids.under_header(grids.collect(_split(text, separator, unclosed)), wanted)
    if not wanted.missing(grid.header.cells):
        _check_rows(grid, separator, set(unclosed))
    return Grid(_unescape_formulas(grid.header), [_unescape_formulas(line) for line in grid.body])


def read_sentences(text: str) -> Grid | None:
    """A bare list of sentences, one a line, as a `text` column. None if the file is anything else."""
    first = text.lstrip().partition("\n")[0]
    if "\t" in text or "|" in first.replace("||", "") or not _SENTENCE_END.search(first):
        return None
    return Grid(Line(0, ["text"]), grids.collect(_split(text, _ONE_COLUMN, [])))


def format_line(cells: list[str], separator: str) -> str:
    """One row, in which a spreadsheet will run no formula."""
    escaped = map(_escape_formula, cells)
    quoted = ('"' + cell.replace('"', '""') + '"' if _NEEDS_QUOTES.search(cell) else cell for cell in escaped)
    return separator.join(quoted) + "\n"


def _escape_formula(cell: str) -> str:
    if not _FORMULA.match(cell) or _NUMBER.fullmatch(cell):
        return cell
    # Where the apostrophe would read as an opening quote, a zero-width space does its job. Reading trims it.
    return f"'{cell}" if _is_escaped_formula(f"'{cell}") else f"\u200b{cell}"


def _is_escaped_formula(cell: str) -> bool:
    return cell[:1] == "'" and bool(_FORMULA.match(cell)) and not _QUOTATION.match(cell)


def _unescape_formulas(line: Line) -> Line:
    return Line(line.number, [cell[1:] if _is_escaped_formula(cell) else cell for cell in line.cells])


def _named_separator(delimiter: str) -> str:
    by_name = {name: separator for separator, name in _SEPARATORS.items()} | {"\\t": "\t", "pipe": "|"}
    separator = by_name.get(delimiter.lower(), delimiter)
    if len(separator) != 1 or separator in '"\n\r':
        raise InputError(f'the delimiter {delimiter!r} is not usable. Give one character, such as ";", or `tab`.')
    return separator


def _sniff_separator(start: str, wanted: Wanted) -> str:
    """The separator under which the header makes most sense. The rows only break ties: prose is full of commas."""

    def fit(separator: str) -> tuple[int, bool, int, int]:
        found = (line for line in _split(start, separator, []) if grids.filled(line.cells))
        lines = list(islice(found, 2 * grids.HEADER_SEARCH_LINES))
        if not lines:
            return 0, False, 0, 0
        grid = grids.under_header(lines, wanted)
        width = len(grid.header.cells)
        agreeing = sum(len(line.cells) == width for line in grid.body)
        return wanted.matches(grid.header.cells), width > 1, agreeing if width > 1 else 0, width

    fits = {separator: fit(separator) for separator in (_ONE_COLUMN, *_SEPARATORS)}
    best = max(fits, key=fits.__getitem__)
    rivals = [separator for separator in _SEPARATORS if fits[separator] == fits[best]]
    if best != _ONE_COLUMN and len(rivals) > 1:
        raise InputError(
            f"its columns could be separated by {' or '.join(_SEPARATORS[rival] + 's' for rival in rivals)}. Make "
            f"`sep={best}` its first line, or for a recipe's scripts write "
            f'`scripts: {{file: x.csv, delimiter: "{best}"}}`.'
        )
    return best


def _split(text: str, separator: str, unclosed: list[int]) -> Iterator[Line]:
    """Rows, numbered as a spreadsheet would. The numbers of those with an unclosed quote are added to `unclosed`."""
    plain = re.compile(f"[^{re.escape(separator)}\n]*")
    position = number = 0
    while position < len(text):
        number += 1
        end = text.find("\n", position)
        end = len(text) if end < 0 else end
        if text.find('"', position, end) < 0:
            yield Line(number, _without_padding(text[position:end], separator))
            position = end + 1
            continue
        cells: list[str] = []
        while len(cells) <= limits.MAX_TABLE_COLUMNS:
            match = _QUOTED.match(text, position)
            if (
                match
                and text[match.end() : match.end() + 1] in ("", "\n", separator)
                and not _spans_tsv_rows(match, separator)
            ):
                cells.append(match[1].replace('""', '"'))
                position = match.end() + 1
            else:
                cells.append(cell := plain.match(text, position)[0])  # type: ignore[index]
                position += len(cell) + 1
                if cell.lstrip().startswith('"') and cell.count('"') == 1:
                    unclosed.append(number)
            if text[position - 1 : position] != separator:
                break
        yield Line(number, cells)


def _without_padding(line: str, separator: str) -> list[str]:
    """The cells of a line without quotes. A spreadsheet may pad it with thousands of empty ones."""
    cells = line.split(separator, limits.MAX_TABLE_COLUMNS)
    if len(cells) > limits.MAX_TABLE_COLUMNS and not cells[-1].strip(separator):
        cells.pop()
    return cells


def _spans_tsv_rows(quoted: re.Match[str], separator: str) -> bool:
    """Whether a quote in one row of a TSV has paired with a quote in a later one. Most TSV writers never quote."""
    if separator != "\t" or "\n" not in quoted[1]:
        return False
    text = quoted.string
    end = text.find("\n", quoted.end())
    lines = text[text.rfind("\n", 0, quoted.start()) + 1 : end if end >= 0 else None].split("\n")
    return separator in quoted[1] and len({line.count(separator) for line in lines if line}) == 1


def _check_rows(grid: Grid, separator: str, unclosed: set[int]) -> None:
    header = grid.header.cells
    name = _SEPARATORS.get(separator, repr(separator))
    spaced = any(cell.startswith(" ") for cell in header)
    problems = []
    for line in grid.body:
        if line.number in unclosed and separator in ",;":
            message = 'a quote opens a cell and never closes. Close it; a quote inside a quoted cell is written "".'
            problems.append(Problem(message, row=line.number))
        elif _has_shifted_cells(line, grid.header, spaced):
            message = (
                f"has {len(line.cells)} cells, but the header names {grids.filled(header)}. "
                f"Put double quotes around any text that holds a {name}."
            )
            problems.append(Problem(message, row=line.number))
    if problems:
        raise InputError(*problems)


def _has_shifted_cells(line: Line, header: Line, spaced: bool) -> bool:
    """Whether a separator inside a text has pushed cells to the right, even if only empty ones fell off the end."""
    width = len(header.cells)
    if grids.filled(line.cells[width:]):
        return True
    continued = [] if spaced else [at for at, cell in enumerate(line.cells) if at and cell[:1] == " " and cell.strip()]
    return any(len(line.cells) > width or not header.cells[at].strip() for at in continued)
