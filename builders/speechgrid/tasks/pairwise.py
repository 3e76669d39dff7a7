"""A schedule for judging a candidate's replies against a baseline's, with the playing order balanced."""

from __future__ import annotations

from collections.abc import Iterator

from speechgrid.core.digests import digest
from speechgrid.tasks.conversation import prompts
from speechgrid.tasks.task import Task, TaskRow


def pairwise_rows(task: Task) -> Iterator[TaskRow]:
    # A plain request only gives other replies something to be measured against, so no judge is asked about it.
    clips = [clip for clip in prompts(task) if clip.requested or "requested" not in clip.script.overrides]
    seed = task.plan.recipe.seed
    # Positions alternate down a shuffled list of each split, language and task, so none is off by more than one.
    order = sorted(clips, key=lambda c: (c.split, c.language, task.name_for(c), digest(seed, c.id)))
    positions = {clip.id: index % 2 + 1 for index, clip in enumerate(order)}
    for clip in clips:
        yield task.row(
            clip,
            (clip.script_id, clip.text),
            prompt=clip.text,
            **clip.row(["requested"]),
            rubric=task.wording("rubric", clip),
            candidate_position=positions[clip.id],
        )
