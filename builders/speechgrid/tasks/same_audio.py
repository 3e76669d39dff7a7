"""Clips that sound the same, and so must never be given different answers to one question."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from typing import TypeVar

from speechgrid.core.edits import changes_nothing
from speechgrid.planning.records import Clip
from speechgrid.tasks.task import Task, TaskRow

Item = TypeVar("Item")
SAME_AUDIO = "the same audio would have two right answers. Give both cues one answer, or drop one of them"


def audio_keys(clip: Clip) -> list[Hashable]:
    """Clips that share one of these sound the same: they are made alike, or their samples are equal."""
    parts = tuple(
        (part.utterance, part.word, part.events, tuple(edit.id for edit in part.edits if not changes_nothing(edit)))
        for part in clip.parts
    )
    return [(parts, clip.scene_spec, clip.sound), *filter(None, [clip.pcm_sha256])]


def unambiguous(
    task: Task, items: Sequence[Item], keys: Callable[[Item], Sequence[Hashable]], answer: Callable[[Item], str]
) -> list[Item]:
    """The items that share no key with an item of another answer. The others are counted as left out."""
    keyed = [(item, keys(item)) for item in items]
    answers = defaultdict(set)
    for item, own in keyed:
        for key in own:
            answers[key].add(answer(item))
    kept = [item for item, own in keyed if all(len(answers[key]) == 1 for key in own)]
    if len(kept) < len(items):
        task.left_out[SAME_AUDIO] += len(items) - len(kept)
    return kept


def unambiguous_rows(task: Task, rows: Sequence[TaskRow]) -> list[TaskRow]:
    """For multiple-choice rows about one clip each."""

    def keys(row: TaskRow) -> list[Hashable]:
        asked = row.values["question"], frozenset(row.values["choices"])
        return [(key, asked) for key in audio_keys(task.kept[row.values["clip_id"]])]

    return unambiguous(task, rows, keys, lambda row: row.values["choices"][ord(row.values["answer"]) - ord("A")])
