"""Reads one system's predictions."""

from __future__ import annotations

import json
import os
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from speechgrid.core.errors import InputError, Problem, Problems
from speechgrid.core.values import cell_text
from speechgrid.evaluate.run_note import PREDICTIONS, RunNote
from speechgrid.inputs.files import find_file
from speechgrid.inputs.tables import Table, json_table, parse_number, read_table

_COLUMNS = ("id", "prediction", "audio", "model_a", "model_b", "winner")
_IN_MEMORY = Path("<predictions>")


@dataclass(frozen=True, slots=True)
class Prediction:
    """One line. `sample` tells several replies to one row apart, and `first_request` marks the one that began a run."""

    text: str = ""
    audio: Path | None = None
    plain_audio: Path | None = None
    first_response_s: float | None = field(default=None, compare=False)
    total_s: float | None = field(default=None, compare=False)
    first_request: bool = field(default=False, compare=False)
    sample: str = ""


@dataclass(frozen=True)
class Predictions:
    """`by_id` has each row's samples. `failed` lists the rows whose request failed, and that have no reply."""

    path: Path
    by_id: Mapping[str, Sequence[Prediction]]
    failed: Sequence[str] = ()
    run: RunNote | None = None

    @property
    def folder(self) -> Path | None:
        """None unless they were read from a file."""
        return None if self.path == _IN_MEMORY else self.path.parent

    @property
    def ids(self) -> list[str]:
        return [*self.by_id, *self.failed]

    @property
    def has_speech(self) -> bool:
        return any(sample.audio for samples in self.by_id.values() for sample in samples)


def predictions_table(given: Any) -> Table:
    """From a file or a run's folder, a mapping of ids to predictions, or a pandas DataFrame with a file's columns."""
    if isinstance(given, str | os.PathLike):
        path = Path(given)
        return read_table(path / PREDICTIONS if path.is_dir() else path, expected=_COLUMNS)
    if hasattr(given, "columns") and hasattr(given, "convert_dtypes"):
        # pandas keeps whole numbers as floats once one is missing.
        text = given.reset_index(drop=given.index.name != "id").convert_dtypes().to_json(orient="records")
    elif hasattr(given, "items"):
        text = json.dumps([{"id": cell_text(key), "prediction": cell_text(value)} for key, value in given.items()])
    else:
        raise InputError(f"predictions are a file, a mapping by id or a DataFrame, not {type(given).__name__}.")
    return json_table(text, _IN_MEMORY)


def read_predictions(table: Table) -> Predictions:
    """Raises InputError with every row that is wrong."""
    require_columns(table, "id", *([] if {"audio", "error", "total_s"} & set(table.columns) else ["prediction"]))
    by_id: dict[str, list[Prediction]] = {}
    firsts: dict[tuple[str, str], tuple[Prediction, int]] = {}
    failed, problems = [], Problems()
    for row in table.rows:
        with problems.collecting(table.path, row.number):
            if not (row_id := sys.intern(row.cells["id"])):
                raise InputError("has no `id`. Give the id of the dataset's row.")
            found = _prediction(row.cells, table.path.parent)
            if row.cells.get("error") and not (found.text or found.audio):
                failed.append(row_id)
                continue
            first, number = firsts.setdefault((row_id, found.sample), (found, row.number))
            if first != found:
                raise InputError(f"{row_id!r} has another prediction in row {number}. Keep one.")
            if row_id not in by_id:
                by_id[row_id] = [found]
            elif first is found:
                by_id[row_id].append(found)
    problems.raise_if_any()
    return Predictions(
        table.path,
        by_id,
        [row_id for row_id in dict.fromkeys(failed) if row_id not in by_id],
        RunNote.read(table.path.parent) if table.path.name == PREDICTIONS else None,
    )


def _prediction(cells: Mapping[str, str], folder: Path) -> Prediction:
    audio, plain_audio = (
        find_file(folder, cells[name]) if cells.get(name) else None for name in ("audio", "plain_audio")
    )
    first_s, total_s = (_seconds(name, cells.get(name, "")) for name in ("first_response_s", "total_s"))
    first_request = cells.get("first_request", "").casefold() in ("true", "1")
    text, sample = cells.get("prediction", ""), cells.get("sample", "")
    return Prediction(text, audio, plain_audio, first_s, total_s, first_request, sample)


def _seconds(name: str, cell: str) -> float | None:
    if (seconds := parse_number(cell) if cell else None) is not None and seconds < 0:
        raise InputError(f"`{name}` is {cell}. Give the seconds since the request was sent.")
    return seconds


def require_columns(table: Table, *names: str) -> None:
    if absent := [name for name in names if name not in table.columns]:
        message = (
            f"has no column {absent[0]!r}; it has {', '.join(table.columns[:20]) or 'none'}. Predictions need `id` "
            "and `prediction` or `audio`, and votes need `model_a`, `model_b` and `winner`."
        )
        raise InputError(Problem(message, table.path))
    if not table.rows:
        raise InputError(Problem("has a header but no rows.", table.path))
