"""Short pieces of music whose facts are known by construction.

    melody notes=C4,E4,G4 [repeat=2] [long=1] [accent=3] [rest=2] [tone=plucked|sustained|vibrato] [touch=detached]
    chords chords=C4:major,A3:minor [tone=...] [touch=...]
    beat metre=3 bars=4

Every kind also takes `tempo` (beats a minute), `pace=faster|slower` and `dynamics=louder|softer`.
"""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from speechgrid.core import levels
from speechgrid.core.audio import Audio
from speechgrid.core.errors import InputError
from speechgrid.media.tune_scores import Note, read_score

_MARGIN_S = 0.25
_PARTIALS = 8
_DECAY_S = {"plucked": 0.3, "struck": 0.04}
_SHARP_ATTACK_S, _SOFT_ATTACK_S, _RELEASE_S = 0.004, 0.04, 0.03
_VIBRATO_HZ, _VIBRATO_SEMITONES = 5.5, 0.6


def tune_facts(spec: str) -> dict[str, str]:
    """The answers that the tune settles, by name. Raises `InputError` on a bad spec."""
    return read_score(spec).facts


def play_tune(spec: str, rate_hz: int, loudness_lufs: float) -> Audio:
    """The tune at this loudness, or as near to it as its peak allows. Raises `InputError` on a bad spec."""
    score = read_score(spec)
    if _frequency_hz(max(max(note.pitches) for note in score.notes) + 1) >= rate_hz / 2:
        raise InputError(f"The tune {spec!r} is too high for {rate_hz} Hz audio. Lower its notes or raise the rate.")
    last = score.notes[-1]
    samples = np.zeros(round((last.start_s + last.duration_s + 2 * _MARGIN_S) * rate_hz), dtype=np.float32)
    for note in score.notes:
        wave = _render_note(note, score.tone, rate_hz)
        start = round((_MARGIN_S + note.start_s) * rate_hz)
        samples[start : start + len(wave)] += wave
    audio = Audio(samples, rate_hz)
    headroom_db = 20 * np.log10(levels.PEAK_CEILING / audio.peak)
    return audio.scaled(min(loudness_lufs - levels.loudness_lufs(audio), headroom_db))


def _frequency_hz(pitch: float) -> float:
    return 440 * 2 ** ((pitch - 69) / 12)


def _render_note(note: Note, tone: str, rate_hz: int) -> NDArray[np.float64]:
    time_s = np.arange(round(note.duration_s * rate_hz)) / rate_hz
    bend = _VIBRATO_SEMITONES * np.sin(2 * np.pi * _VIBRATO_HZ * time_s) * (tone == "vibrato")
    radians_per_hz = 2 * np.pi * np.cumsum(2 ** (bend / 12)) / rate_hz
    wave = np.zeros(len(time_s))
    for pitch in note.pitches:
        for partial in range(1, _PARTIALS + 1):
            if partial * _frequency_hz(pitch + 1) >= rate_hz / 2:
                break
            # As on a string, the upper partials die first.
            decay = np.exp(-time_s * np.sqrt(partial) / _DECAY_S.get(tone, np.inf))
            wave += decay * np.sin(partial * _frequency_hz(pitch) * radians_per_hz) / partial**1.5
    attack_s = _SHARP_ATTACK_S if tone in _DECAY_S else _SOFT_ATTACK_S
    envelope = np.minimum(1, np.minimum(time_s / attack_s, time_s[::-1] / _RELEASE_S))
    return wave * envelope * 10 ** (note.gain_db / 20)
