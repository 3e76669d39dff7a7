"""Level meters: plain RMS, ITU-T P.56 active speech level and ITU-R BS.1770 loudness."""

from __future__ import annotations

import functools
import math

import numpy as np
import pyloudnorm
from numpy.typing import NDArray
from scipy.ndimage import maximum_filter1d
from scipy.signal import lfilter, sosfilt

from speechgrid.core.audio import Audio

SILENCE_DB = -120.0
PEAK_CEILING = 0.98

# The constants of P.56 method B.
_ENVELOPE_TIME_S = 0.03
_HANGOVER_S = 0.2
_MARGIN_DB = 15.9
_THRESHOLDS = 2.0 ** np.arange(-15, 1)

# The constants of BS.1770.
_LOUDNESS_BLOCK_S = 0.4
_STEPS_PER_BLOCK = 4
_LUFS_OFFSET_DB = -0.691
_ABSOLUTE_GATE_LUFS = -70
_RELATIVE_GATE = 0.1


def rms_db(audio: Audio) -> float:
    """Mean power in dB relative to a full-scale square wave."""
    power = float(np.mean(np.square(audio.samples, dtype=np.float64))) if len(audio.samples) else 0.0
    return 10 * math.log10(power) if power > 0 else SILENCE_DB


@functools.lru_cache(maxsize=2)  # One take goes into many mixes, and into their checks.
def active_level_db(audio: Audio) -> float:
    """The power of speech while it is active, on the scale of `rms_db`. Pauses do not lower it."""
    energy = float(np.sum(np.square(audio.samples, dtype=np.float64)))
    if energy == 0:
        return SILENCE_DB
    decay = math.exp(-1 / (audio.rate_hz * _ENVELOPE_TIME_S))
    envelope = lfilter([(1 - decay) ** 2], [1, -2 * decay, decay**2], np.abs(audio.samples))
    # A sample is active if the envelope reached the threshold at any time in the hangover before it.
    window = math.ceil(_HANGOVER_S * audio.rate_hz) + 1
    held = maximum_filter1d(envelope, window, mode="constant", origin=(window - 1) // 2)
    counts = np.array([np.count_nonzero(held >= threshold) for threshold in _THRESHOLDS])
    levels_db = 10 * np.log10(energy / counts[counts > 0])
    margins_db = levels_db - 20 * np.log10(_THRESHOLDS[counts > 0])
    below = np.flatnonzero(margins_db <= _MARGIN_DB)
    if len(below) == 0 or below[0] == 0:
        return rms_db(audio)
    pair = [below[0], below[0] - 1]
    return float(np.interp(_MARGIN_DB, margins_db[pair], levels_db[pair]))


def loudness_lufs(audio: Audio) -> float:
    """Integrated loudness. Audio shorter than the meter's block is repeated to fill one."""
    if audio.peak == 0:
        return SILENCE_DB
    block = math.ceil(_LOUDNESS_BLOCK_S * audio.rate_hz) + 1
    samples = np.resize(audio.samples, max(block, len(audio.samples)))
    powers = _block_powers(sosfilt(_k_weighting(audio.rate_hz), samples), audio.rate_hz)
    powers = powers[powers > 10 ** ((_ABSOLUTE_GATE_LUFS - _LUFS_OFFSET_DB) / 10)]
    if not len(powers):
        return SILENCE_DB
    return _LUFS_OFFSET_DB + 10 * math.log10(powers[powers > _RELATIVE_GATE * powers.mean()].mean())


@functools.cache
def _k_weighting(rate_hz: int) -> NDArray[np.float64]:
    shelf = pyloudnorm.IIRfilter(4.0, math.sqrt(0.5), 1500.0, rate_hz, "high_shelf")
    high_pass = pyloudnorm.IIRfilter(0.0, 0.5, 38.0, rate_hz, "high_pass")
    return np.array([[*stage.b, *stage.a] for stage in (shelf, high_pass)])


def _block_powers(weighted: NDArray[np.float64], rate_hz: int) -> NDArray[np.float64]:
    """The blocks of pyloudnorm's meter, whose loop over them would be a tenth of a build's time."""
    step = _LOUDNESS_BLOCK_S * rate_hz / _STEPS_PER_BLOCK
    edges = (np.arange(round(len(weighted) / step) + 1) * step).astype(np.intp)
    energies = np.add.reduceat(np.square(weighted[: edges[-1]]), edges[:-1])
    return np.convolve(energies, np.ones(_STEPS_PER_BLOCK), "valid") / (_LOUDNESS_BLOCK_S * rate_hz)


def at_loudness(audio: Audio, target_lufs: float) -> Audio:
    """At this loudness, or as near to it as the peak allows."""
    # From full scale, even a faint recording is above the meter's gate.
    audio = Audio(audio.samples * (PEAK_CEILING / (audio.peak or 1)), audio.rate_hz)
    return audio.scaled(min(0, target_lufs - loudness_lufs(audio)))
