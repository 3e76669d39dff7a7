"""Checks the cells by which replies will be marked, before any audio is made."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from speechgrid.core.errors import InputError, Problem
from speechgrid.core.messages import counted
from speechgrid.core.values import grouped
from speechgrid.inputs.recipe import Recipe
from speechgrid.planning.records import Clip
from speechgrid.text.answer_cells import MAX_FORM_WORDS, parse_answer
from speechgrid.text.constraints import parse_constraints

_PARSERS: dict[str, Callable[[str, str], Sequence[object]]] = {
    "answer": lambda cell, _: parse_answer(cell),
    "constraints": parse_constraints,
}
_UNREAD = {
    "answer": f"is no closed answer. To have it marked, write up to {MAX_FORM_WORDS} words, or move it to `reply`.",
    "constraints": "names no rule. To have it marked, write `rule: value; rule: value`, such as `words: 5`.",
}


def answer_warnings(recipe: Recipe, clips: Sequence[Clip]) -> list[str]:
    """For the cells that no scorer will read. They are no error, as a table may use these names for its own notes."""
    if not any(task["kind"] == "conversation" for task in recipe.values.get("tasks", ())):
        return []
    cells = dict.fromkeys((clip.script, column, clip.cell(column)) for clip in clips for column in _PARSERS)
    unread = [
        (fault, script) for script, column, cell in cells if cell and (fault := _fault(column, cell, script.language))
    ]
    warnings = []
    for (fault, path), own in grouped(unread, lambda each: (each[0], each[1].table.path)).items():
        rows = list(dict.fromkeys(script.row for _, script in own))
        others = f" The same goes for {counted(len(rows) - 1, 'more row')}." * (len(rows) > 1)
        warnings.append(str(Problem(fault + others, path, rows[0])))
    return warnings


def _fault(column: str, cell: str, language: str) -> str | None:
    try:
        return None if _PARSERS[column](cell, language) else f"`{column}` {_UNREAD[column]}"
    except InputError as error:
        return f"{error} Until then, it marks nothing."
