"""Tables in JSON and JSON Lines. The content decides which, because each is often saved under the other's name."""

from __future__ import annotations

import json
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from speechgrid.core.errors import InputError, Problem
from speechgrid.core.values import cell_text
from speechgrid.inputs import grids, limits
from speechgrid.inputs.grids import Grid, Line, Wanted

_BETWEEN_VALUES = re.compile(r"(?:[\s,\ufeff\x1e]++|(?:#|//).*+)*+")
_SURROGATE = re.compile("[\ud800-\udfff]")
_Numbered = list[tuple[int, Any]]


class _TypedFloat(float):
    """A number that prints as it was typed, so that the id 1.10 does not become 1.1."""

    __slots__ = ("text",)

    def __init__(self, text: str) -> None:
        self.text = text

    def __str__(self) -> str:
        return self.text


def json_list(cell: str) -> list[str] | None:
    """The items of a cell that holds a JSON list, each as it was typed. None for any other cell."""
    try:
        items = json.loads(cell, parse_float=_TypedFloat)
    except (ValueError, RecursionError):
        return None
    return [item if isinstance(item, str) else _as_typed(item) for item in items] if isinstance(items, list) else None


def _as_typed(value: Any) -> str:
    return value.text if isinstance(value, _TypedFloat) else json.dumps(value, ensure_ascii=False)


def read_json(text: str, wanted: Wanted, *, one_row_a_line: bool) -> Grid:
    # Parsing takes some twenty times the memory of the text, so count first.
    grids.refuse_past(sum(map(text.count, ",[{")), limits.MAX_TABLE_CELLS, "values")
    values = list(_values(text))
    if len(values) == 1 and not (one_row_a_line and isinstance(values[0][1], dict)):
        values = list(enumerate(_rows_in(values[0][1], wanted), 1))
    if values and all(isinstance(value, list) for _, value in values):
        return _from_lists(values, wanted)
    if len(wanted.required) == 1 and all(isinstance(value, str) for _, value in values):
        values = [(number, {wanted.required[0]: value}) for number, value in values]
    return _from_objects(values)


def json_objects(text: str, faults: list[Problem]) -> _Numbered | None:
    """The rows with their keys and types untouched. One that is no object costs only itself, and goes in `faults`.

    None for a table of another shape, such as rows under a key or lists under a header, which `read_json` reads.
    """
    values = list(_values(text, faults))
    if len(values) == 1 and isinstance(document := values[0][1], list):
        values = list(enumerate(document, 1))
    elif len(values) == 1 and isinstance(document, dict) and not any(map(_is_single, document.values())):
        return None
    if values and all(isinstance(value, list) for _, value in values):
        return None
    rows = []
    for number, value in values:
        if not isinstance(value, dict):
            faults.append(Problem("the row is not a JSON object.", row=number))
        elif _SURROGATE.search(json.dumps(value, ensure_ascii=False)):
            faults.append(Problem("the row holds half of a surrogate pair, which is no character.", row=number))
        else:
            rows.append((number, value))
    return rows


def _is_single(value: Any) -> bool:
    return not isinstance(value, list | dict)


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    result = dict(pairs)
    if len(result) < len(pairs):
        repeated = Counter(key for key, _ in pairs).most_common(1)[0][0]
        raise InputError(f"the key {repeated!r} appears twice in one object. Remove one.")
    return result


def _values(text: str, faults: list[Problem] | None = None) -> Iterator[tuple[int, Any]]:
    """Each top-level value, with the line on which it starts. With `faults`, a bad line is noted and passed over."""
    hook = _object if faults is None else None
    decoder = json.JSONDecoder(parse_float=_TypedFloat, object_pairs_hook=hook, strict=False)
    position = counted = count = 0
    line = 1
    while (position := _BETWEEN_VALUES.match(text, position).end()) < len(text):  # type: ignore[union-attr]
        line, counted, count = line + text.count("\n", counted, position), position, count + 1
        grids.check_shape(count, 1)
        try:
            value, position = decoder.raw_decode(text, position)
        except (RecursionError, ValueError, InputError) as error:
            if faults is None or (count == 1 and text[position] == "["):
                raise InputError(Problem(_explained(error, text), row=line if count > 1 else None)) from None
            faults.append(Problem("the line is not valid JSON.", row=line))
            position = text.find("\n", position) + 1 or len(text)
        else:
            yield line, value


def _explained(error: Exception, text: str) -> str:
    if not isinstance(error, json.JSONDecodeError):
        return str(error) if isinstance(error, InputError) else "has a value nested too deeply, or too long a number."
    message = f"is not valid JSON: {error.msg.removesuffix(' at')} at line {error.lineno}, column {error.colno}."
    after_comma = text[: error.pos + 1].rstrip("]}").rstrip().endswith(",")
    return message + " If a comma comes just before a closing bracket, remove it." * after_comma


def _rows_in(document: Any, wanted: Wanted) -> list[Any]:
    """The rows of a whole-file value: a list, a list under one key, columns, or rows keyed by id."""
    if not isinstance(document, dict):
        return document if isinstance(document, list) else [document]
    members = list(document.values())
    if isinstance(document.get("columns"), list) and isinstance(document.get("data"), list):
        return [document["columns"], *document["data"]]
    if wanted.matches(document) and not wanted.missing(document):
        return _transposed(document) or [document]
    lists = [key for key, member in document.items() if isinstance(member, list) and member]
    tables = [key for key in lists if all(isinstance(row, dict) for row in document[key])]
    tables = [key for key in tables if not wanted.missing(document[key][0])] or tables
    if len(tables) > 1:
        raise InputError(f"holds several tables ({', '.join(tables)}). Save the one you mean as a file of its own.")
    if tables:
        return document[tables[0]]
    if members and all(isinstance(member, dict) for member in members):
        return [{"id": key} | member for key, member in document.items()]
    return _transposed(document) or [document]


def _transposed(columns: dict[str, Any]) -> list[Any]:
    members = list(columns.values())
    if all(isinstance(member, dict) and member.keys() == members[0].keys() for member in members):
        members = [[member[key] for key in members[0]] for member in members]
    if not all(isinstance(member, list) and len(member) == len(members[0]) for member in members):
        return []
    return [dict(zip(columns, row, strict=True)) for row in zip(*members, strict=True)]


def _text(value: Any, number: int) -> str:
    text = f"[{', '.join(map(_as_typed, value))}]" if isinstance(value, list) else cell_text(value)
    if _SURROGATE.search(text):
        raise InputError(Problem("has half of a character (a lone \\ud800-\\udfff escape). Remove it.", row=number))
    return text


def _from_lists(values: _Numbered, wanted: Wanted) -> Grid:
    lines = grids.collect(Line(number, [_text(cell, number) for cell in row]) for number, row in values)
    return grids.under_header(lines, wanted)


def _from_objects(values: _Numbered) -> Grid:
    grids.check_shape(len(values), 1)
    strays = [number for number, value in values if not isinstance(value, dict)]
    if strays:
        message = 'is not an object. Each row looks like {"column": "value"}.'
        raise InputError(*(Problem(message, row=number) for number in strays))
    keys = dict.fromkeys(key for _, row in values for key in row)
    grids.check_shape(len(values), len(keys))
    if not keys:
        raise InputError("has no rows.")
    # Rows may spell one key differently, as `Text` and `text`.
    names = {key: grids.column_name(_text(key, 1)) for key in keys}
    header = list(dict.fromkeys(names.values()))
    lines = []
    for number, row in values:
        cells = {names[key]: _text(value, number) for key, value in row.items()}
        if len(cells) < len(row):
            raise InputError(Problem("has two keys that differ only in case or spacing. Rename one.", row=number))
        lines.append(Line(number, [cells.get(name, "") for name in header]))
    return Grid(Line(0, header), grids.collect(lines))
