"""Which of two takes has the cue? For attributes that mean nothing without a yardstick, such as "faster"."""

from __future__ import annotations

from collections.abc import Iterator

from speechgrid.core.errors import InputError
from speechgrid.tasks.media import ClipAudio
from speechgrid.tasks.same_audio import SAME_AUDIO, audio_keys
from speechgrid.tasks.selectors import clips_with_options, fitting_options
from speechgrid.tasks.task import Task, TaskRow

_CHOICES = {"en": ["The first recording", "The second recording"], "zh": ["第一段录音", "第二段录音"]}


def comparison_rows(task: Task) -> Iterator[TaskRow]:
    """Each clip is set beside its reference in both orders."""
    if "options" not in task.settings:
        raise InputError(
            "a `comparison` task needs `options`: each question, with the cue of the take that answers it."
        )
    for clip, options in clips_with_options(task):
        reference = task.kept.get(clip.reference_id or "")
        if reference is None:
            continue
        for question, cue_ids in fitting_options(options, clip).items():
            evidence = clip.evidence_of(cue_ids)
            if cue_ids != clip.cue_ids - reference.cue_ids or not task.admits(evidence):
                continue
            if not set(audio_keys(clip)).isdisjoint(audio_keys(reference)):
                task.left_out[SAME_AUDIO] += 2
                continue
            for answer, first, second in (("A", clip, reference), ("B", reference, clip)):
                yield task.row(
                    first,
                    (clip.id, question),
                    audio_1=ClipAudio.of(second),
                    question=question,
                    choices=_choices(task, clip.language),
                    answer=answer,
                    attribute="+".join(sorted(cue_ids)),
                    evidence=evidence,
                )


def _choices(task: Task, language: str) -> list[str]:
    if "choices" in task.settings:
        return task.setting("choices", language)
    if not task.is_by_language("options"):
        return _CHOICES["en"]
    if language not in _CHOICES:
        raise InputError(f"word the two answers in {language!r} too, as `choices: {{{language}: [FIRST, SECOND]}}`.")
    return _CHOICES[language]
