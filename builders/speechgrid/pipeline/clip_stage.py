"""Mix and encode: a dry take's parts are joined, and put into each of its scenes."""

from __future__ import annotations

import math
from dataclasses import replace
from typing import Any

import numpy as np

from speechgrid.checks.check import CheckResult, merged
from speechgrid.core.audio import Audio
from speechgrid.core.cache import Entry
from speechgrid.core.clips import WORDS_STATUS_WEAKEST_FIRST
from speechgrid.core.levels import loudness_lufs
from speechgrid.core.records import TWO_SPEAKERS, weakest
from speechgrid.pipeline.checking import judged
from speechgrid.pipeline.jobs import BuildContext, ClipJob
from speechgrid.scenes.mixing import Mix, Mixer
from speechgrid.styles.finishing import sounding_span_s


def make_clips(context: BuildContext, job: ClipJob) -> None:
    """Store every clip of the job: as FLAC with its measurements, or as the reason why there is none."""
    parts = [context.cache.require("takes", key) for key in job.part_keys]
    if failure := next((part.facts["failure"] for part in parts if part.facts["failure"]), None):
        for key in job.mixes:
            context.cache.put("clips", key, Entry({"failure": failure}))
        return
    dry, facts = _joined(parts, context.audio.rate_hz)
    mixer = Mixer(dry, context.audio.bandwidth_hz)
    for key, spec in job.mixes.items():
        mix = mixer.mix(spec.scene, spec.attributes, spec.sound, spec.seed)
        context.cache.put("clips", key, _entry(mix, _judged_mix(context, job, mix), facts))


def _joined(parts: list[Entry], rate_hz: int) -> tuple[Audio, dict[str, Any]]:
    """The parts' very samples in a row, so that what was checked is what is stored."""
    pieces = [Audio.from_pcm16(part.payload, rate_hz) for part in parts]
    words, spans_s, start_s = [], [], 0.0
    for part, piece in zip(parts, pieces, strict=True):
        words += [(text, round(start_s + a, 3), round(start_s + b, 3)) for text, a, b in part.facts["words"]]
        spans_s.append((start_s, start_s + piece.duration_s))
        start_s += piece.duration_s
    found = [part.facts["evidence"] for part in parts]
    evidence = {i: weakest(each[i] for each in found if i in each) for i in sorted(set().union(*found))}
    if evidence.get("gender.female") == evidence.get("gender.male") == "cues":
        evidence[TWO_SPEAKERS] = "cues"
    facts = {
        "failure": None,
        "evidence": evidence,
        "measurements": parts[-1].facts["measurements"],
        "words_check": min((part.facts["words_check"] for part in parts), key=WORDS_STATUS_WEAKEST_FIRST.index),
        "words": words,
        "spans_s": spans_s,
        "speech_end_s": round(spans_s[-1][0] + sounding_span_s(pieces[-1])[1], 3),
        "source_rate_hz": min(part.facts["source_rate_hz"] for part in parts),
    }
    return Audio(np.concatenate([piece.samples for piece in pieces]), rate_hz), facts


def _judged_mix(context: BuildContext, job: ClipJob, mix: Mix) -> CheckResult:
    results = []
    for after, before in mix.steps:
        found = merged(judged(context, replace(after, text=job.text, language=job.language), before).values())
        results.append(replace(found, failure=found.failure and f"{after.attributes[0].id}: {found.failure}"))
    return merged(results)


def _entry(mix: Mix, found: CheckResult, dry: dict[str, Any]) -> Entry:
    if found.failure:
        return Entry({"failure": f"scene: {found.failure}"})
    measurements = {**dry["measurements"], **found.measurements}
    measured = {
        "evidence": {**dry["evidence"], **found.evidence},
        "measurements": {name: round(value, 5) for name, value in measurements.items() if math.isfinite(value)},
        "gain_db": mix.gain_db,
        "pcm_sha256": mix.audio.pcm_sha256(),
        "duration_s": mix.audio.duration_s,
        "loudness_lufs": round(loudness_lufs(mix.audio), 2),
    }
    return Entry(dry | measured, mix.audio.encode("flac"))
