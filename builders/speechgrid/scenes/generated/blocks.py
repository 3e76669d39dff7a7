"""The parts that generated sounds are built from. All work at RATE_HZ."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike, NDArray
from scipy import fft

from speechgrid.scenes.cutting import linear_fade

RATE_HZ = 24000
Signal = NDArray[np.floating]
Spectra = NDArray[np.complexfloating]
Spectrum = Sequence[tuple[float, float]]  # (Hz, dB) points, joined by straight lines on a logarithmic frequency axis

_FRAME = 512
_HOP = _FRAME // 2
_WINDOW = np.sin(np.pi * (np.arange(_FRAME) + 0.5) / _FRAME).astype(np.float32)
_TABLE_SIZE = 8192
BINS_HZ = np.maximum(fft.rfftfreq(_FRAME, 1 / RATE_HZ), 1).astype(np.float32)


def sample_count(duration_s: float) -> int:
    return round(duration_s * RATE_HZ)


def sample_times(duration_s: float) -> Signal:
    """The time of each sample."""
    return np.arange(sample_count(duration_s), dtype=np.float32) / RATE_HZ


def amplitude(level_db: ArrayLike) -> Signal:
    return np.exp(np.asarray(level_db, dtype=np.float32) * np.float32(np.log(10) / 20))


def mix(*layers: tuple[Signal, float]) -> Signal:
    """The sum of signals of one length, each brought to its RMS level in dB."""
    total = np.zeros(len(layers[0][0]), np.float32)
    for signal, level_db in layers:
        total += signal * (amplitude(level_db) / max(float(np.sqrt(np.mean(np.square(signal)))), 1e-12))
    return total


def response(curve: Spectrum, frequencies_hz: Signal) -> Signal:
    points_hz, levels_db = np.transpose(curve)
    return amplitude(np.interp(np.log(np.maximum(frequencies_hz, 1)), np.log(points_hz), levels_db))


def jitter_curve(rng: Generator, curve: Spectrum, spread_db: float = 3) -> Spectrum:
    """The curve as another place or microphone might give it."""
    shift = rng.uniform(0.85, 1.18)
    return [(hz * shift, level_db + rng.uniform(-spread_db, spread_db)) for hz, level_db in curve]


def with_resonances(rng: Generator, curve: Spectrum, spread_db: float) -> Spectrum:
    """The curve with the narrow peaks and dips that a duct, a casing or a cabin puts in it."""
    points_hz = np.geomspace(20, 12000, 64)
    levels_db = 20 * np.log10(response(curve, points_hz)) + rng.normal(0, spread_db, len(points_hz))
    return list(zip(points_hz, levels_db, strict=True))


def _white_spectrum(rng: Generator, *shape: int) -> Spectra:
    return rng.standard_normal((*shape, 2), dtype=np.float32).view(np.complex64)[..., 0]


def noise(rng: Generator, duration_s: float, curve: Spectrum) -> Signal:
    """Steady noise with this spectrum, at an RMS of 1."""
    size = fft.next_fast_len(sample_count(duration_s), real=True)
    spectrum = _white_spectrum(rng, size // 2 + 1) * response(curve, fft.rfftfreq(size, 1 / RATE_HZ))
    spectrum[0] = 0
    return mix((fft.irfft(spectrum, size)[: sample_count(duration_s)], 0))


def with_room_tone(rng: Generator, signal: Signal, level_db: float) -> Signal:
    """No microphone hears silence between two sounds. `level_db` is the room's level over the signal's."""
    room = jitter_curve(rng, [(30, 0), (120, -3), (500, -16), (2000, -26), (12000, -32)])
    return mix((signal, 0), (noise(rng, len(signal) / RATE_HZ, room), level_db))


def smooth_noise(rng: Generator, times_s: Signal, turns_per_s: float) -> Signal:
    """A smooth random curve of about unit size."""
    position = times_s * turns_per_s + rng.random()
    knots = rng.standard_normal(int(position[-1]) + 2).astype(np.float32)
    index = position.astype(int)
    fraction = position - np.floor(position)
    return knots[index] + np.diff(knots)[index] * fraction**2 * (3 - 2 * fraction)


def frame_times(duration_s: float) -> Signal:
    """The times of the frames that `stft` gives and `istft` takes."""
    return np.arange(sample_count(duration_s) // _HOP + 2, dtype=np.float32) * _HOP / RATE_HZ


def per_sample(per_frame: Signal, duration_s: float) -> Signal:
    ramp = np.arange(_HOP, dtype=np.float32) / _HOP
    values = per_frame.astype(np.float32)
    return (values[:-1, None] + np.diff(values)[:, None] * ramp).ravel()[: sample_count(duration_s)]


def stft(signal: Signal) -> Spectra:
    padded = np.pad(signal.astype(np.float32), (_HOP, _FRAME - len(signal) % _HOP))
    return fft.rfft(np.lib.stride_tricks.sliding_window_view(padded, _FRAME)[::_HOP] * _WINDOW)


def istft(frames: Spectra, duration_s: float) -> Signal:
    pieces = fft.irfft(frames) * _WINDOW
    return (pieces[:-1, _HOP:] + pieces[1:, :_HOP]).ravel()[: sample_count(duration_s)]


def moving_noise(rng: Generator, duration_s: float, gains: Signal) -> Signal:
    """Noise whose spectrum changes. `gains` has a row for each of `frame_times` and a column for each of BINS_HZ."""
    frames = _white_spectrum(rng, *gains.shape) * gains.astype(np.float32)
    frames[:, 0] = 0
    return istft(frames, duration_s)


def tone(pitch_hz: Signal, harmonics: ArrayLike) -> Signal:
    """A periodic wave that follows `pitch_hz` sample by sample. Harmonics that would alias are left out."""
    strengths = np.asarray(harmonics)[: int(0.48 * RATE_HZ / pitch_hz.max())]
    table = fft.irfft(np.concatenate([[0], -1j * strengths]), _TABLE_SIZE).astype(np.float32)
    phase = np.cumsum(pitch_hz, dtype=np.float64) * (_TABLE_SIZE / RATE_HZ)
    return table[phase.astype(np.int64) & (_TABLE_SIZE - 1)] * (_TABLE_SIZE / 2)


def damped_modes(duration_s: float, modes: Iterable[tuple[float, float, float]]) -> Signal:
    """An object ringing after a blow. A mode is (Hz, amplitude, seconds to fall to 1/e)."""
    times_s = sample_times(duration_s)
    total = np.zeros_like(times_s)
    for hz, strength, decay_s in modes:
        if hz < 0.48 * RATE_HZ:
            alive = times_s[: sample_count(12 * decay_s)]
            total[: len(alive)] += strength * np.exp(-alive / float(decay_s)) * np.sin(float(2 * np.pi * hz) * alive)
    return faded(total, 0.0005, duration_s / 8)


def burst(rng: Generator, decay_s: float, curve: Spectrum) -> Signal:
    """A puff of noise that starts at once and dies away."""
    return noise(rng, 7 * decay_s, curve) * np.exp(-sample_times(7 * decay_s) / float(decay_s))


def faded(signal: Signal, attack_s: float, release_s: float) -> Signal:
    attack, release = (min(sample_count(span_s), len(signal)) for span_s in (attack_s, release_s))
    return linear_fade(signal, attack, release)


def overlap_add(duration_s: float, hits: Iterable[tuple[float, Signal]]) -> Signal:
    """Short sounds laid out in time. A hit is (start in seconds, sound), and may start before zero."""
    total = np.zeros(sample_count(duration_s), np.float32)
    for start_s, sound in hits:
        start = sample_count(float(start_s))
        first, last = max(start, 0), min(start + len(sound), len(total))
        if first < last:
            total[first:last] += sound[first - start : last - start]
    return total


def add_reverb(rng: Generator, signal: Signal, rt60_s: float, wet_db: float) -> Signal:
    """The signal with the reverberation of the place where it sounds."""
    tail = burst(rng, rt60_s / 6.9, [(100, 0), (2500, 0), (10000, -12)])
    tail[: sample_count(0.004)] = 0
    tail *= amplitude(wet_db) / np.sqrt(np.sum(tail**2))
    tail[0] = 1
    size = fft.next_fast_len(len(signal) + len(tail), real=True)
    return fft.irfft(fft.rfft(signal.astype(np.float32), size) * fft.rfft(tail, size), size)[: len(signal)]
