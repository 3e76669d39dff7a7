"""Open replies: one turn or several, with reference replies and a rubric."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from speechgrid.core.clips import ClipRecord
from speechgrid.core.errors import Problems
from speechgrid.core.records import weakest
from speechgrid.core.values import grouped
from speechgrid.inputs.json_tables import json_list
from speechgrid.inputs.scripts import Script
from speechgrid.planning.cues import parse_cue
from speechgrid.planning.records import Clip
from speechgrid.planning.selection import earlier_turns, linked_script
from speechgrid.tasks.context import Context, context_of
from speechgrid.tasks.media import ClipAudio
from speechgrid.tasks.task import Task, TaskRow
from speechgrid.tasks.unconfirmed import is_barred, unconfirmed_ids

_OWN_COLUMNS = ("task", "reply", "references", "rubric", "system_prompt")
_CLIP_FACTS = ("voice", "style", "scene", "snr_db", "labels", "translation_id", "speech_end_s", "words_check")


def prompts(task: Task) -> list[Clip]:
    """The clips to reply to: not earlier turns or context, and where replies go by cue, only cues that have one."""
    scripts = task.plan.scripts
    supporting = {linked_script(s, column, scripts) for s in scripts.values() for column in ("follows", "context")}

    def is_answered(clip: Clip) -> bool:
        by_cue = {name for cue in clip.script.cues for name in ("reply", "references") if name in cue.columns}
        return not by_cue or any(map(clip.cell, ("reply", *by_cue)))

    asked = [clip for clip in task.clips if clip.script not in supporting and is_answered(clip)]
    credible = {clip: None for clip in asked if _is_credible(task, clip)}
    return _balanced(list(credible), [clip for clip in asked if clip not in credible and is_barred(task, clip)])


def _is_credible(task: Task, clip: Clip) -> bool:
    """A disturbance need not be recognised. Its level was measured, and that counts as `cues` here."""
    excused = (
        clip.scene_spec.sound if clip.scene_spec.sound in unconfirmed_ids(clip) and _disturbs(task, clip) else None
    )
    cues = (label for label in clip.labels if label.id in clip.cue_ids)
    return task.admits(weakest("cues" if (e.id, e.evidence) == (excused, "none") else e.evidence for e in cues))


def _disturbs(task: Task, clip: Clip) -> bool:
    """Whether no reply or rubric can be about the clip's sound: the recipe laid it under a row that never names it."""
    script = clip.script
    if {"rubric", "system_prompt"} & task.settings.keys() or "scenes" in script.overrides:
        return False
    return all(parse_cue(cue.text, task.plan.catalogue).scene.sound != clip.scene_spec.sound for cue in script.cues)


def _balanced(clips: Sequence[Clip], barred: Sequence[Clip]) -> list[Clip]:
    """Where barred clips take an answer from a question, its words must not give away those that are left.

    Each answer then keeps as many scripts as the rarest has, and a lone answer keeps none.
    """

    def question(clip: Clip) -> tuple[str, str]:
        return clip.text, clip.split

    def answer(clip: Clip) -> tuple[str, ...]:
        return tuple(reference_replies(clip))

    by_question, dropped = grouped(clips, question), set()
    for asked, lost in grouped(barred, question).items():
        left = grouped(by_question.get(asked, ()), answer)
        if len({*left, *map(answer, lost)}) > 1:
            scripts = {reply: sorted({clip.script_id for clip in own}) for reply, own in left.items()}
            share = min(map(len, scripts.values())) if len(left) > 1 else 0
            dropped |= {clip for reply, own in left.items() for clip in own if clip.script_id in scripts[reply][share:]}
    return [clip for clip in clips if clip not in dropped]


def conversation_rows(task: Task) -> Iterator[TaskRow]:
    problems = Problems()
    contexts: dict[Clip, Context] = {}
    for clip in prompts(task):
        with problems.collecting(clip.script.table.path, clip.script.row):
            if context := context_of(task, clip):
                contexts[clip] = context
    barred = [clip for clip, context in contexts.items() if context.barred]
    for clip in _balanced([clip for clip, context in contexts.items() if not context.barred], barred):
        with problems.collecting(clip.script.table.path, clip.script.row):
            yield from _rows(task, clip, contexts[clip])
    problems.raise_if_any()


def _rows(task: Task, clip: Clip, context: Context) -> Iterator[TaskRow]:
    earlier = earlier_turns(clip.script, task.plan.scripts)
    history = [turn for script in earlier if (turn := _same_speaker(task, clip, script))]
    if len(history) < len(earlier):
        task.left_out["an earlier turn has no clip in their voice and split"] += 1
        return
    turns: list[dict[str, str | None]] = []
    for turn in (*history, clip):
        turns.append({"role": "user", "text": turn.text, "clip_id": turn.id})
        if turn is not clip and turn.cell("reply"):
            turns.append({"role": "assistant", "text": turn.cell("reply"), "clip_id": None})
    metadata: dict[str, Any] = {
        name: value for name, value in clip.columns.items() if value and name not in _OWN_COLUMNS
    }
    metadata |= clip.row(_CLIP_FACTS) | context.metadata
    values: dict[str, Any] = {
        **context.media,
        "system_prompt": task.wording("system_prompt", clip),
        **clip.row(["requested"]),
        "references": [context.answer] if context.answer else reference_replies(clip),
        "rubric": task.wording("rubric", clip),
    }
    group = ([turn["text"] for turn in turns], context.words, values["system_prompt"])
    spoken: dict[str, Any] = {f"audio_{number}": ClipAudio.of(turn) for number, turn in enumerate(history, start=1)}
    yield task.row(clip, group, **values, **spoken, turns=turns, metadata=_json(metadata))
    if task.settings.get("typed_twin"):
        typed = [{**turn, "clip_id": None} for turn in turns]
        yield task.row(
            clip, group, "typed", **values, audio=None, turns=typed, metadata=_json({**metadata, "typed": True})
        )


def _same_speaker(task: Task, clip: Clip, script: Script) -> Clip | None:
    """An earlier turn by the clip's voice, in the same style, scene and take where there is one."""
    turns = task.same_split(script.id, clip)
    own = [turn for turn in turns if turn.voice == clip.voice]
    if not own and "voice" in script.overrides:
        own = turns
    return min(
        own,
        key=lambda t: (
            t.scene_spec != clip.scene_spec,
            t.style != clip.style,
            len(t.cue_ids),
            abs(t.take - clip.take),
            t.take,
            t.id,
        ),
        default=None,
    )


def reference_replies(clip: ClipRecord) -> list[str]:
    several = clip.columns.get("references", "")
    if (listed := json_list(several)) is not None:
        return listed
    return list(filter(None, (clip.columns.get("reply"), several)))


def _json(metadata: Mapping[str, Any]) -> str:
    return json.dumps(metadata, ensure_ascii=False, sort_keys=True)
