"""Mix and encode: a dry take's parts are joined, and put into each of its scenes."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from speechgrid.core.audio import Audio
from speechgrid.core.clips import WORDS_STATUS_WEAKEST_FIRST
from speechgrid.core.levels import loudness_lufs
from speechgrid.core.records import TWO_SPEAKERS, Scene, weakest
from speechgrid.pipeline.cache import Entry
from speechgrid.pipeline.jobs import BuildContext, ClipJob, MixSpec
from speechgrid.scenes.mixing import Mixer
from speechgrid.styles.finishing import sounding_span_s


def make_clips(context: BuildContext, job: ClipJob) -> None:
    """Store every clip of the job: as FLAC with its measurements, or as the reason why there is none."""
    parts = [context.cache.require("takes", key) for key in job.part_keys]
    if failure := next((part.facts["failure"] for part in parts if part.facts["failure"]), None):
        for key in job.settings:
            context.cache.put("clips", key, Entry({"failure": failure}))
        return
    dry, facts = _joined(parts, context.audio.rate_hz)
    mixer = Mixer(dry, context.audio.bandwidth_hz)
    for key, setting in job.settings.items():
        context.cache.put(
            "clips", key, _entry(dry, facts) if setting.scene == Scene() else _mixed(mixer, setting, facts)
        )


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
        "gain_db": 0.0,
    }
    return Audio(np.concatenate([piece.samples for piece in pieces]), rate_hz), facts


def _mixed(mixer: Mixer, setting: MixSpec, dry: dict[str, Any]) -> Entry:
    mix = mixer.mix(setting.scene, setting.attributes, setting.sound, setting.seed)
    if mix.failure:
        return Entry({"failure": f"scene: {mix.failure}"})
    measurements = {**dry["measurements"], **mix.measurements}
    if mix.snr_db is not None:
        measurements["snr_db"] = mix.snr_db
    if mix.window_s:
        measurements["noise_start_s"], measurements["noise_end_s"] = mix.window_s
    evidence = {**dry["evidence"], **mix.evidence}
    return _entry(mix.audio, {**dry, "evidence": evidence, "measurements": measurements, "gain_db": mix.gain_db})


def _entry(audio: Audio, facts: dict[str, Any]) -> Entry:
    measured = {
        "measurements": {name: round(float(v), 5) for name, v in facts["measurements"].items() if math.isfinite(v)},
        "pcm_sha256": audio.pcm_sha256(),
        "duration_s": audio.duration_s,
        "loudness_lufs": round(loudness_lufs(audio), 2),
    }
    return Entry(facts | measured, audio.encode("flac"))
