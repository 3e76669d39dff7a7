"""Rooms: a synthetic impulse response for each seed."""

from __future__ import annotations

from collections.abc import Mapping

import numpy as np
from scipy.signal import butter, fftconvolve, sosfilt

from speechgrid.core.audio import Audio

_TREBLE_HZ = 3000
_EARLY_REFLECTIONS = 10
_EARLY_SHARE = 0.25
_FADE_S = 0.03
_DECAY_SPREAD = 0.1


def impulse_response(room: Mapping[str, float], rate_hz: int, seed: int) -> Audio:
    """The direct sound, a few distinct reflections, and a diffuse tail whose treble dies first."""
    rng = np.random.default_rng(seed)
    rt60_s = room["rt60_s"] * rng.uniform(1 - _DECAY_SPREAD, 1 + _DECAY_SPREAD)
    first_s = room["first_reflection_ms"] / 1000
    times_s = np.arange(round((first_s + rt60_s) * rate_hz)) / rate_hz
    white = rng.standard_normal(len(times_s))
    decay = 10 ** (-3 * times_s / rt60_s)
    bass, treble = (sosfilt(butter(4, _TREBLE_HZ, kind, fs=rate_hz, output="sos"), white) for kind in ("low", "high"))
    tail = bass * decay + treble * decay ** (1 / room["treble_decay_ratio"])
    tail *= np.clip((times_s - first_s) / (first_s + 0.002), 0, 1)

    early = np.zeros_like(tail)
    arrivals = (first_s + rng.uniform(0, 0.05 * rt60_s, _EARLY_REFLECTIONS)) * rate_hz
    early[arrivals.astype(int)] = rng.normal(size=_EARLY_REFLECTIONS) * decay[arrivals.astype(int)]

    # Speech has most of its energy below the treble, so the tail's level is set there.
    tail_energy = np.sum((white * decay)[times_s > 1.5 * first_s] ** 2)
    response = tail * np.sqrt((1 - _EARLY_SHARE) / tail_energy) + early * np.sqrt(_EARLY_SHARE / np.sum(early**2))
    response *= 10 ** (-room["direct_to_reverberant_db"] / 20)
    response[0] = 1
    return Audio(response, rate_hz)


def reverberate(speech: Audio, response: Audio) -> Audio:
    """The speech in the room. It keeps its length, which would otherwise give the room away."""
    length = len(speech.samples)
    wet = fftconvolve(speech.samples, response.samples[:length])[:length]
    fade = min(round(_FADE_S * speech.rate_hz), length)
    wet[length - fade :] *= np.linspace(1, 0, fade)
    return Audio(wet, speech.rate_hz)
