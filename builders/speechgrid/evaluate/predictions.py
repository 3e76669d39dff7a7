"""Reads predictions or votes."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from speechgrid.core.errors import InputError, Problem, Problems
from speechgrid.core.values import cell_text
from speechgrid.inputs.tables import Table, TableRow, json_table, read_table

_COLUMNS = ("id", "prediction", "model_a", "model_b", "winner")
_WINNER_COLUMNS = ("winner", "chosen_model")
_POSITION_SCORES = {
    **dict.fromkeys(("1", "a", "first", "model_a"), 1.0),
    **dict.fromkeys(("2", "b", "second", "model_b"), 0.0),
    **dict.fromkeys(("tie", "draw", "tie (bothbad)"), 0.5),
}


@dataclass(frozen=True)
class Ballot:
    """`score` is the first system's. `id` is empty where the file has no ids."""

    id: str
    first: str
    second: str
    score: float


def predictions_table(given: Any) -> Table:
    """From a file, from a mapping of ids to predictions, or from a pandas DataFrame with a file's columns."""
    if isinstance(given, str | os.PathLike):
        return read_table(Path(given), expected=_COLUMNS)
    if hasattr(given, "columns") and hasattr(given, "convert_dtypes"):
        # pandas keeps whole numbers as floats once one is missing.
        text = given.reset_index(drop=given.index.name != "id").convert_dtypes().to_json(orient="records")
    elif hasattr(given, "items"):
        text = json.dumps([{"id": cell_text(key), "prediction": cell_text(value)} for key, value in given.items()])
    else:
        raise InputError(f"predictions are a file, a mapping by id or a DataFrame, not {type(given).__name__}.")
    return json_table(text, Path("<predictions>"))


def holds_votes(table: Table) -> bool:
    return "model_a" in table.columns or "model_b" in table.columns


def read_predictions(table: Table) -> dict[str, str]:
    _require(table, "id", "prediction")
    first_rows: dict[str, TableRow] = {}
    problems = Problems()
    for row in table.rows:
        row_id = row.cells["id"]
        first = first_rows.setdefault(row_id, row)
        if not row_id:
            problems.append(Problem("has no `id`. Give the id of the dataset's row.", table.path, row.number))
        elif first.cells["prediction"] != row.cells["prediction"]:
            message = f"{row_id!r} has another prediction in row {first.number}. Keep one."
            problems.append(Problem(message, table.path, row.number))
    problems.raise_if_any()
    return {row_id: row.cells["prediction"] for row_id, row in first_rows.items()}


def read_ballots(table: Table) -> list[Ballot]:
    winner = next((name for name in _WINNER_COLUMNS if name in table.columns), "winner")
    _require(table, "model_a", "model_b", winner)
    ballots, problems = [], Problems()
    for row in table.rows:
        with problems.collecting(table.path, row.number):
            ballots.append(_ballot(row.cells, row.cells[winner]))
    problems.raise_if_any()
    return ballots


def position_score(verdict: str) -> float | None:
    """What a verdict such as `1`, `B` or `tie` scores for the reply played first."""
    return _POSITION_SCORES.get(re.sub(r"^[\s\[*\"']+|(\.0)?[\s\]*\"'.]*$", "", verdict.casefold()))


def _ballot(cells: Mapping[str, str], winner: str) -> Ballot:
    first, second = cells["model_a"], cells["model_b"]
    if not first or not second or first == second:
        raise InputError("`model_a` and `model_b` must name two different systems.")
    if cells.get("id") == "":
        raise InputError("has no `id`. Give the id of the row that was voted on.")
    # A name comes before a position, for systems called A and B.
    by_name = {first.casefold(): 1.0, second.casefold(): 0.0, first: 1.0, second: 0.0}
    score = by_name.get(winner, by_name.get(winner.casefold(), position_score(winner)))
    if score is None:
        raise InputError(f"the winner {winner!r} is neither system. Write {first!r}, {second!r} or 'tie'.")
    return Ballot(cells.get("id", ""), first, second, score)


def _require(table: Table, *names: str) -> None:
    if absent := [name for name in names if name not in table.columns]:
        message = (
            f"has no column {absent[0]!r}; it has {', '.join(table.columns[:20]) or 'none'}. Predictions need `id` "
            "and `prediction`, and votes need `model_a`, `model_b` and `winner`."
        )
        raise InputError(Problem(message, table.path))
    if not table.rows:
        raise InputError(Problem("has a header but no rows.", table.path))
