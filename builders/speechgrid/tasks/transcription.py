"""Write down what is said."""

from __future__ import annotations

from collections.abc import Iterator

from speechgrid.tasks.task import Task, TaskRow


def transcription_rows(task: Task) -> Iterator[TaskRow]:
    for clip in task.credible_clips():
        # Where Whisper heard other words, the script is no safe reference.
        if clip.words_check != "doubted":
            yield task.row(clip, (clip.script_id, clip.text), reference=clip.text, said=clip.said)
