"""Multiple-choice questions given whole in a table, as imported benchmarks have them."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from string import ascii_uppercase

from speechgrid.core.errors import InputError, Problems, suggest
from speechgrid.core.values import grouped
from speechgrid.inputs.json_tables import json_list
from speechgrid.inputs.scripts import Script, language_suffixes
from speechgrid.inputs.tables import read_table
from speechgrid.planning.cues import parse_cue
from speechgrid.planning.records import Clip
from speechgrid.tasks.same_audio import unambiguous_rows
from speechgrid.tasks.task import Task, TaskRow


def question_rows(task: Task) -> Iterator[TaskRow]:
    """A question is asked of every clip of its `script_id`, or of those with its `cue`."""
    if "file" not in task.settings:
        raise InputError("a `questions` task needs `file`: a table with script_id, question, choices and answer.")
    path = task.plan.recipe.file(task.settings["file"])
    table = read_table(path, required=("script_id", "question", "choices", "answer"), expected=("id", "task", "cue"))
    suffixes = language_suffixes(table.columns, "question") | language_suffixes(table.columns, "choices")
    if "question" in table.columns:  # Beside it, these name a question; they are not Indonesian and Norwegian.
        suffixes = {suffix: code for suffix, code in suffixes.items() if suffix not in ("_id", "_no")}
    by_script = grouped(task.credible_clips(), lambda clip: clip.script_id)
    translations = grouped(task.plan.scripts.values(), lambda script: script.translation_id)
    rows: list[TaskRow] = []
    problems = Problems()
    for row in table.rows:
        name, scripts = row.cells["script_id"].strip(), task.plan.scripts
        with problems.collecting(path, row.number):
            if name not in scripts and name not in translations:
                raise InputError(f"no script has the id {name!r}.{suggest(name, scripts)}")
            for script in [scripts[name]] if name in scripts else translations[name]:
                rows += _rows(
                    task, script, _in_language(row.cells, suffixes, script.language), by_script.get(script.id, [])
                )
    problems.raise_if_any()
    yield from unambiguous_rows(task, rows)


def _in_language(cells: Mapping[str, str], suffixes: Mapping[str, str], language: str) -> dict[str, str]:
    """For a Mandarin script, `question_zh` and `choices_zh` stand in for `question` and `choices`."""
    worded = dict(cells)
    for name in ("question", "choices"):
        own = (cells.get(name + suffix) for suffix, code in suffixes.items() if code == language)
        worded[name] = next(filter(None, own), cells.get(name, ""))
        if suffixes and not worded[name]:
            raise InputError(f"the script is in {language!r}. Fill in `{name}_{language}`.")
    # One letter answers every language's choices.
    if len({len(_choices(cell)) for suffix in ("", *suffixes) if (cell := cells.get(f"choices{suffix}"))}) > 1:
        raise InputError("the row has more choices in one language than in another. Give each the same, in one order.")
    return worded


def _choices(cell: str) -> list[str]:
    """Commas never separate: one inside a choice would shift the letters, and so the answer."""
    if (listed := json_list(cell)) is not None:
        return listed
    return [] if cell.startswith("[") else [choice.strip() for choice in re.split("[;|；]", cell)]


def _rows(task: Task, script: Script, cells: Mapping[str, str], clips: list[Clip]) -> Iterator[TaskRow]:
    script_id, question, choices = script.id, cells["question"], _choices(cells["choices"])
    letters = list(ascii_uppercase[: len(choices)])
    answer = cells["answer"].strip().upper()
    if not question or not 2 <= len(set(filter(None, choices))) == len(choices) <= len(ascii_uppercase):
        raise InputError('a row needs a question and 2 to 26 different choices, such as ["Yes", "No"].')
    if answer not in letters:
        raise InputError(f"the answer {cells['answer']!r} is not one of the letters {', '.join(letters)}.")
    cue = parse_cue(cells["cue"], task.plan.catalogue) if cells.get("cue") else None
    made = task.by_script[script_id]
    if cue and made and not any(clip.has_cue(cue) for clip in made):
        task.left_out["no clip of their script has their `cue`"] += 1
    for clip in clips:
        if cue is None or clip.has_cue(cue):
            yield task.row(
                clip,
                (script_id, question, choices),
                cells.get("id"),
                task=cells.get("task"),
                question=question,
                choices=choices,
                answer=answer,
                attribute="+".join(sorted(clip.cue_ids)) or None,
                evidence=clip.evidence_of(clip.cue_ids) or "none",
            )
