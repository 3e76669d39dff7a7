"""Runs the stages for the clips that the cache lacks, and sorts all clips into kept and rejected."""

from __future__ import annotations

import itertools
import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from tqdm import tqdm

from speechgrid.core.clips import Label, Segment, shared
from speechgrid.core.records import Evidence, Word
from speechgrid.pipeline.executors import Workers
from speechgrid.pipeline.jobs import Keys
from speechgrid.planning.records import Clip, Plan
from speechgrid.tasks.unconfirmed import unconfirmed_ids

Job = TypeVar("Job")
# By name, because only a worker needs the signal processing that they import.
_TAKE_STAGE = "speechgrid.pipeline.take_stage:make_takes"
_CLIP_STAGE = "speechgrid.pipeline.clip_stage:make_clips"
_CLIP_JOBS_PER_BATCH = 8
_LOG_INTERVAL_S = 15


@dataclass(frozen=True)
class Rendered:
    """`keys` holds each clip's cache key, and `reused` counts those that were there already.

    The `clips` lack their details, which stay in the cache until `with_details` adds them.
    """

    clips: dict[str, Clip]
    failures: dict[str, str]
    keys: dict[str, str]
    reused: int


def render_clips(clips: Sequence[Clip], keys: Keys, workers: Workers, *, progress: bool) -> Rendered:
    cache = keys.context.cache
    clip_keys = {clip.id: keys.clip(clip) for clip in clips}
    measured: dict[str, Clip] = {}
    failures: dict[str, str] = {}

    def record(clip: Clip, facts: Mapping[str, Any]) -> None:
        if facts["failure"]:
            failures[clip.id] = facts["failure"]
        else:
            measured[clip.id] = _measured(clip, facts)

    lacking = []
    for clip in clips:
        if entry := cache.get("clips", clip_keys[clip.id]):
            record(clip, entry.facts)
        else:
            lacking.append(clip)
    _make(lacking, keys, workers, progress)
    for clip in lacking:
        record(clip, cache.require("clips", clip_keys[clip.id]).facts)
    return Rendered(measured, failures, clip_keys, len(clips) - len(lacking))


def _make(clips: Sequence[Clip], keys: Keys, workers: Workers, progress: bool) -> None:
    take_jobs, clip_jobs = keys.jobs(clips)
    # In key order, cheap and costly voices are interleaved, so the time left is estimated well.
    take_batches = [[job] for job in sorted(take_jobs, key=lambda job: job.speech_key)]
    starts = range(0, len(clip_jobs), _CLIP_JOBS_PER_BATCH)
    clip_batches = [clip_jobs[start : start + _CLIP_JOBS_PER_BATCH] for start in starts]

    def run(stage: str, batches: Sequence[Sequence[Job]], unit: str, size: Callable[[Job], int]) -> None:
        total = sum(size(job) for batch in batches for job in batch)
        interval_s = 0.2 if sys.stderr.isatty() else _LOG_INTERVAL_S
        hidden = not (progress and total)
        with tqdm(
            total=total, desc=f"{unit.title()}s", unit=unit, disable=hidden, mininterval=interval_s, smoothing=0
        ) as bar:
            for batch in workers.run(stage, keys.context, batches):
                bar.update(sum(map(size, batch)))

    with workers.started(max(len(take_batches), len(clip_batches))):
        run(_TAKE_STAGE, take_batches, "take", lambda job: len(job.parts))
        run(_CLIP_STAGE, clip_batches, "clip", lambda job: len(job.mixes))


def _measured(clip: Clip, facts: Mapping[str, Any]) -> Clip:
    copied = ("pcm_sha256", "gain_db", "duration_s", "loudness_lufs", "words_check", "speech_end_s", "source_rate_hz")
    unconfirmed = unconfirmed_ids(clip)

    def evidence(label: Label) -> Evidence:
        # The checks find that a sound was added, and not that it is heard as what it imitates.
        return "none" if label.id in unconfirmed else facts["evidence"].get(label.id, "none")

    labels = shared(tuple(Label(label.id, label.origin, evidence(label)) for label in clip.labels))
    return replace(clip, **{name: facts[name] for name in copied}, labels=labels)


def with_details(clip: Clip, facts: Mapping[str, Any]) -> Clip:
    """With its words, segments and the checks' measurements, which would fill memory if every clip held them."""
    spans_s = zip((part.utterance for part in clip.parts), facts["spans_s"], strict=True)
    return replace(
        clip,
        measurements={**facts["measurements"], **clip.measurements},
        words=tuple(itertools.starmap(Word, facts["words"])),
        segments=tuple(Segment(u.voice.id, u.text, start_s, end_s, u.say) for u, (start_s, end_s) in spans_s),
    )


def sort_out(plan: Plan, rendered: Rendered) -> tuple[dict[str, Clip], list[dict[str, Any]]]:
    """The kept clips, and the rejects with their reasons. A rejected clip takes its dependants with it.

    A clip that was rejected before it could be rendered keeps its own reason, and takes no other clip with it.
    """
    by_id = {clip.id: clip for clip in plan.clips}

    def reason(clip: Clip) -> str | None:
        reference = by_id.get(clip.reference_id or "")
        if reference and {clip.id, reference.id} <= rendered.keys.keys() and reason(reference):
            return f"reference: {reference.id} was rejected"
        return rendered.failures.get(clip.id)

    kept, rejects = {}, []
    for clip in plan.clips:
        if why := reason(clip):
            shown = ("id", "script_id", "text", "language", "voice", "style", "scene", "take", "reference_id")
            rejects.append({**clip.row(shown), "reason": why})
        else:
            kept[clip.id] = rendered.clips[clip.id]
    return kept, rejects
