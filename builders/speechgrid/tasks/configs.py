"""Runs a recipe's tasks, and gathers their rows into configs."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from speechgrid.core.errors import InputError, Problems
from speechgrid.core.schema import load_schema
from speechgrid.planning.records import Clip, LeftOut, Plan
from speechgrid.tasks.choice import choice_rows
from speechgrid.tasks.comparison import comparison_rows
from speechgrid.tasks.conversation import conversation_rows
from speechgrid.tasks.media import ClipAudio
from speechgrid.tasks.pairwise import pairwise_rows
from speechgrid.tasks.questions import question_rows
from speechgrid.tasks.task import Task, TaskRow
from speechgrid.tasks.transcription import transcription_rows
from speechgrid.tasks.unconfirmed import how_to_get_recordings, unconfirmed_ids, unconfirmed_in

CLIPS = "clips"

# For each kind of task, the schema of its rows and what makes them.
_KINDS: dict[str, tuple[str, Callable[[Task], Iterator[TaskRow]]]] = {
    "transcription": ("transcription", transcription_rows),
    "choice": ("multiple_choice", choice_rows),
    "comparison": ("multiple_choice", comparison_rows),
    "questions": ("multiple_choice", question_rows),
    "conversation": ("conversation", conversation_rows),
    "pairwise": ("pairwise", pairwise_rows),
}


@dataclass
class Config:
    """`kind` names the schema of the rows. `left_out` counts those that could not be made, by why.

    `completed` adds to a row's values whatever is left out of them until they are written.
    """

    name: str
    kind: str
    rows: list[TaskRow] = field(default_factory=list)
    left_out: Counter[str] = field(default_factory=Counter)
    completed: Callable[[dict[str, Any]], dict[str, Any]] = dict


def own_columns(columns: Mapping[str, str]) -> dict[str, str]:
    """A table's own columns, under names that do not collide with those of `clips`."""
    taken = load_schema("clip")["properties"]
    return {f"source_{name}" if name in taken or name == "split" else name: v for name, v in columns.items() if v}


def clips_config(kept: Mapping[str, Clip], container: str, with_details: Callable[[Clip], Clip]) -> Config:
    def completed(values: dict[str, Any]) -> dict[str, Any]:
        clip = with_details(kept[values["id"]])
        return {**clip.row(), "audio": ClipAudio.of(clip, container), **values}

    rows = [TaskRow(c.split, {"id": c.id, "script_id": c.script_id, **own_columns(c.columns)}) for c in kept.values()]
    return Config(CLIPS, "clip", rows, completed=completed)


def task_configs(plan: Plan, kept: Mapping[str, Clip]) -> list[Config]:
    """Raises InputError with the problems of every task."""
    return _run(plan, kept, plan.recipe.values.get("tasks", []))


def planned_configs(plan: Plan, kept: Mapping[str, Clip] | None = None) -> list[Config]:
    """The rows that the tasks would give if every clip passed. It finds their problems before any audio is made.

    An unconfirmed imitation has no evidence, unless listeners or a classifier gave it some in `kept`.
    """
    tasks = plan.recipe.values.get("tasks", [])
    whole = _run(plan, {clip.id: clip for clip in plan.clips}, [{**task, "min_evidence": "none"} for task in tasks])
    unconfirmed = unconfirmed_in(plan.clips, (row for config in whole for row in config.rows))
    if not unconfirmed or all(task.get("min_evidence", "none") == "none" for task in tasks):
        return whole
    configs = _run(plan, {clip.id: _at_best((kept or {}).get(clip.id, clip)) for clip in plan.clips}, tasks)
    reason = f"they need a generated sound that a tagger does not recognise; {how_to_get_recordings(unconfirmed)}"
    for config, every in zip(configs, whole, strict=True):
        config.left_out = every.left_out + Counter({reason: len(every.rows) - len(config.rows)})
    return configs


def _at_best(clip: Clip) -> Clip:
    fixed = unconfirmed_ids(clip)
    return replace(clip, labels=tuple(e if e.id in fixed else replace(e, evidence="listened") for e in clip.labels))


def planned_left_out(plan: Plan, planned: Iterable[Config]) -> list[LeftOut]:
    """The clips and rows that cannot be made even if every clip passes."""
    rows = [LeftOut(f"config {c.name}", count, why, "rows") for c in planned for why, count in c.left_out.items()]
    return [*plan.left_out, *rows]


def _run(plan: Plan, kept: Mapping[str, Clip], tasks: list[Mapping[str, Any]]) -> list[Config]:
    configs: dict[str, Config] = {}
    problems = Problems()
    for index, settings in enumerate(tasks):
        name = settings["config"]
        kind, make_rows = _KINDS[settings["kind"]]
        # Configs are folders, and some file systems ignore case.
        config = configs.setdefault(name.casefold(), Config(name, kind))
        with problems.collecting(*plan.recipe.place("tasks", index)):
            if name.casefold() in (CLIPS, "schemas"):
                raise InputError(f"the name {name!r} is taken. Give the config another.")
            if (config.name, config.kind) != (name, kind):
                raise InputError(f"{config.name!r} already holds {config.kind} rows. Give this task its own config.")
            config.rows += make_rows(Task(settings, plan, kept, config.left_out))
            if len({row.values["id"] for row in config.rows}) < len(config.rows):
                raise InputError(f"this task repeats rows of {name!r}. Give it its own `task` name, or remove it.")
    problems.raise_if_any()
    place = {script_id: index for index, script_id in enumerate(plan.scripts)}
    for config in configs.values():
        config.rows.sort(key=lambda row: place[row.values["script_id"]])
    return list(configs.values())
