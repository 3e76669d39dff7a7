"""Checks the cells by which replies will be marked, before any audio is made."""

from __future__ import annotations

from collections.abc import Sequence

from speechgrid.core.errors import Problem, Problems
from speechgrid.core.messages import counted
from speechgrid.core.values import grouped
from speechgrid.inputs.recipe import Recipe
from speechgrid.planning.records import Clip
from speechgrid.text.answer_cells import MAX_FORM_WORDS, parse_answer
from speechgrid.text.constraints import names_a_rule

_UNREAD = {
    "answer": f"is no closed answer. To have it marked, write up to {MAX_FORM_WORDS} words, or move it to `reply`.",
    "constraints": "names no rule. To have it marked, write `rule: value; rule: value`, such as `words: 5`.",
}


def check_answers(recipe: Recipe, clips: Sequence[Clip], problems: Problems) -> list[str]:
    """Returns a warning for the cells that no scorer will read, as a table may use these names for notes of its own."""
    if not any(task["kind"] == "conversation" for task in recipe.values.get("tasks", ())):
        return []
    unread = []
    rows = dict.fromkeys((c.script, c.cell("answer"), c.cell("constraints")) for c in clips)
    for script, answer, constraints in rows:
        with problems.collecting(script.table.path, script.row):
            if answer and not parse_answer(answer):
                unread.append(("answer", script))
        if constraints and not names_a_rule(constraints):
            unread.append(("constraints", script))
    warnings = []
    for (column, path), cells in grouped(unread, lambda cell: (cell[0], cell[1].table.path)).items():
        others = f" The same goes for {counted(len(cells) - 1, 'more row')}." * (len(cells) > 1)
        warnings.append(str(Problem(f"`{column}` {_UNREAD[column]}{others}", path, cells[0][1].row)))
    return warnings
