"""Reads pairwise votes."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass

from speechgrid.core.errors import InputError, Problems
from speechgrid.evaluate.predictions import require_columns
from speechgrid.inputs.tables import Table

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


def holds_votes(table: Table) -> bool:
    return "model_a" in table.columns or "model_b" in table.columns


def read_ballots(table: Table) -> list[Ballot]:
    winner = next((name for name in _WINNER_COLUMNS if name in table.columns), "winner")
    require_columns(table, "model_a", "model_b", winner)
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
