"""Can a multiple-choice question be answered from where its choices stand?"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from string import ascii_uppercase

from scipy.stats import binom

from speechgrid.auditing.context import AuditContext
from speechgrid.auditing.findings import Finding
from speechgrid.auditing.significance import ALPHA
from speechgrid.core.digests import digest
from speechgrid.core.values import Row, cell_text, grouped
from speechgrid.corpora.columns import find_column
from speechgrid.corpora.corpus import Corpus
from speechgrid.inputs.scripts import list_in_cell

_ONE_CHOICE = re.compile(r"(?:choice|option)[_ ]?(?:[a-h]|\d)|[a-h]", re.IGNORECASE)
_LETTER = re.compile(r"\(?([A-Za-z])(?:[.):].*)?", re.DOTALL)
_ANSWER_NAMES = ("answer", "correct_answer", "answer_gt", "correct", "label")
# How far above chance a blind guess must score to matter, and to be an error.
_NOTABLE_GAIN, _SERIOUS_GAIN = 0.1, 0.25


@dataclass(frozen=True, slots=True)
class Question:
    """`longest` is the place of the one longest choice, if there is one."""

    id: str
    task: str
    group: str
    choices: int
    right: int
    longest: int | None


def right_choice(row: Row) -> tuple[list[str], int] | None:
    """The choices, and the place of the answer: given as the choice itself, its letter or its number from 0."""
    cell = row.get(find_column(row, "choices", "options") or "")
    if cell is None:
        cell = [row[name] for name in sorted(row) if _ONE_CHOICE.fullmatch(name) and cell_text(row[name])]
    choices = (
        [cell_text(choice).strip() for choice in cell] if isinstance(cell, list) else list_in_cell(cell_text(cell))
    )
    answer = cell_text(row.get(find_column(row, *_ANSWER_NAMES) or "")).strip()
    letter = _LETTER.fullmatch(answer)
    if answer in choices and not (letter and len(answer) == 1):
        place = choices.index(answer)
    elif letter:
        place = ascii_uppercase.index(letter[1].upper())
    else:
        place = int(answer) if answer.isdecimal() else -1
    return (choices, place) if len(choices) > 1 and 0 <= place < len(choices) else None


def has_choices(corpus: Corpus) -> bool:
    """Do the clips' own rows have columns of choices?"""
    names = {name.casefold() for table in corpus.files for name in table.columns}
    return any(name in ("choices", "options") or _ONE_CHOICE.fullmatch(name) for name in names)


def questions(audit: AuditContext) -> Iterator[Question]:
    corpus = audit.corpus
    if corpus.manifest or audit.plan:
        rows = (
            (i, table.config, cell_text(row.get("group_id")), row)
            for table, i, row in audit.task_rows("multiple_choice")
        )
    else:
        has_groups = "group" in corpus.roles
        rows = (
            (c.id, c.config, c.group if has_groups else c.id, record.values)
            for c, _, record in corpus.rows(None if has_choices(corpus) else ())
        )
    for row_id, config, group, row in rows:
        if answer := right_choice(row):
            lengths = [len(choice) for choice in answer[0]]
            longest = lengths.index(max(lengths)) if lengths.count(max(lengths)) == 1 else None
            task = "/".join(filter(None, (config, cell_text(row.get("task")))))
            yield Question(row_id, task, group or row_id, len(lengths), answer[1], longest)


def answer_position(audit: AuditContext) -> Iterator[Finding]:
    every = sorted(questions(audit), key=lambda question: digest("audit", question.id, question.right))
    tasks = grouped(every, lambda question: question.task)
    # Many small tasks can share a habit that none of them shows alone.
    pools = {**tasks, "all tasks": every} if len(tasks) > 1 else tasks
    guesses = [
        (name, pool, place) for name, pool in pools.items() for place in (*range(max(q.choices for q in pool)), None)
    ]
    for name, pool, place in guesses:
        yield from _guess(name, pool, place, len(guesses))


def _guess(task: str, pool: Sequence[Question], place: int | None, tests: int) -> Iterator[Finding]:
    """Always answer with this place, or with the longest choice. One row stands for each group."""
    open_to_it = [q for q in pool if (q.longest is not None if place is None else place < q.choices)]
    hits = [q for q in open_to_it if q.right == (q.longest if place is None else place)]
    if not hits:
        return
    score, chance = len(hits) / len(open_to_it), sum(1 / q.choices for q in open_to_it) / len(open_to_it)
    units = {question.group: question for question in open_to_it}.values()
    unit_chance = sum(1 / question.choices for question in units) / len(units)
    p = float(binom.sf(len(set(units) & set(hits)) - 1, len(units), unit_chance))
    guess = "the longest choice" if place is None else f"choice {place + 1}"
    figure = f"In {task}, always picking {guess} scores {score:.0%} of {len(open_to_it):,} rows; chance is {chance:.0%}"
    fix = "Even out the choices' lengths." if place is None else "Shuffle the choices."
    rows = sorted(question.id for question in hits)
    if p * tests <= ALPHA and score - chance >= _NOTABLE_GAIN:
        yield Finding(
            "error" if score - chance >= _SERIOUS_GAIN else "warning", f"{figure} (p = {p * tests:.1g}). {fix}", rows
        )
    elif score == 1 and chance ** len(hits) <= 0.05 and place is not None:
        yield Finding("note", f"{figure}. With only {len(units)} independent rows, that could be luck. {fix}", rows)
