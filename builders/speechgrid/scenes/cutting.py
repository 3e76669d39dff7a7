"""Cutting noise from the active parts of a source, and looping it without clicks."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray
from scipy.ndimage import uniform_filter1d

from speechgrid.core.audio import Audio, Samples

_FRAME_S = 0.01
_SILENT_BELOW_LOUDEST_DB = 35
_LOUDEST_FRAMES = 10
_LONGEST_PAUSE_S = 1.2  # long enough to keep the beat of a slow clock
_EVENT_GAP_S = 0.3
_CROSSFADE_S = 0.05
_EDGE_S = 0.005
_MIN_ENERGY_RATIO = 0.5


def _frame_samples(rate_hz: int) -> int:
    return round(_FRAME_S * rate_hz)


def _frame_energies(samples: Samples, rate_hz: int) -> NDArray[np.float64]:
    starts = np.arange(0, len(samples), _frame_samples(rate_hz))
    return np.add.reduceat(np.square(samples, dtype=np.float64), starts)


def _active_ranges(audio: Audio, gap_s: float) -> list[tuple[int, int]]:
    """The sample ranges that are not silent, separated by silences longer than `gap_s`."""
    energies = _frame_energies(audio.samples, audio.rate_hz)
    loudest = uniform_filter1d(energies, _LOUDEST_FRAMES).max()
    active = np.flatnonzero(energies >= loudest * 10 ** (-_SILENT_BELOW_LOUDEST_DB / 10))
    runs = np.split(active, np.flatnonzero(np.diff(active) > gap_s / _FRAME_S) + 1)
    frame = _frame_samples(audio.rate_hz)
    return [(int(run[0]) * frame, min((int(run[-1]) + 1) * frame, len(audio.samples))) for run in runs]


def _window_energies(samples: Samples, rate_hz: int, length: int) -> NDArray[np.float64]:
    """For each frame, the energy of the `length` samples that start there."""
    totals = np.concatenate([[0], np.cumsum(_frame_energies(samples, rate_hz))])
    ends = np.minimum(np.arange(len(totals) - 1) + max(1, length // _frame_samples(rate_hz)), len(totals) - 1)
    return totals[ends] - totals[:-1]


def linear_fade(samples: NDArray[Any], in_samples: int, out_samples: int) -> NDArray[Any]:
    faded = samples.copy()
    faded[:in_samples] *= np.linspace(0, 1, in_samples)
    faded[len(faded) - out_samples :] *= np.linspace(1, 0, out_samples)
    return faded


def _faded(samples: Samples, rate_hz: int, in_s: float = _EDGE_S, out_s: float = _EDGE_S) -> Samples:
    fade_in, fade_out = (min(round(span_s * rate_hz), len(samples) // 4) for span_s in (in_s, out_s))
    return linear_fade(samples, fade_in, fade_out)


def _crossfade(ending: Samples, starting: Samples) -> Samples:
    # Unrelated noises add in power, so sine and cosine gains hold the level.
    angle = np.linspace(0, np.pi / 2, len(ending), dtype=np.float32)
    return ending * np.cos(angle) + starting * np.sin(angle)


def trim_silence(audio: Audio) -> Audio:
    """The audio without its silent ends, and with any long silence inside it closed up."""
    pieces = [audio.samples[start:end] for start, end in _active_ranges(audio, _LONGEST_PAUSE_S)]
    return Audio(np.concatenate([_faded(piece, audio.rate_hz, 0.001) for piece in pieces]), audio.rate_hz)


def _loop_period(source: Audio, pause_s: float) -> Samples:
    """One turn of a loop, whose end runs smoothly into its start."""
    samples = source.samples
    if pause_s:
        return np.pad(_faded(samples, source.rate_hz, 0.001), (0, round(pause_s * source.rate_hz)))
    overlap = min(round(_CROSSFADE_S * source.rate_hz), len(samples) // 4)
    end = len(samples) - overlap
    return np.concatenate([samples[overlap:end], _crossfade(samples[end:], samples[:overlap])])


def continuous_segment(source: Audio, length: int, rng: Generator, loop_pause_s: float = 0) -> Samples:
    """`length` samples from a random place that is not a lull. A shorter source is looped."""
    samples, frame = source.samples, _frame_samples(source.rate_hz)
    if len(samples) < length:
        cycle = _loop_period(source, loop_pause_s)
        samples = np.resize(cycle, length + len(cycle))
    energies = _window_energies(samples, source.rate_hz, length)[: (len(samples) - length) // frame + 1]
    start = int(rng.choice(np.flatnonzero(energies >= _MIN_ENERGY_RATIO * energies.mean()))) * frame
    return _faded(samples[start : start + length], source.rate_hz)


def event_segment(source: Audio, length: int, rng: Generator) -> tuple[Samples, tuple[int, int]]:
    """`length` samples that hold the event once, at a random place, and the range it takes up."""
    frame = _frame_samples(source.rate_hz)
    ranges = _active_ranges(source, _EVENT_GAP_S)
    energies = _window_energies(source.samples, source.rate_hz, length)
    # Start where an active range starts, unless the clip would then be over before the event gets loud.
    onsets = [start for start, _ in ranges if energies[start // frame] >= _MIN_ENERGY_RATIO * energies.max()]
    start = int(rng.choice(onsets)) if onsets else int(energies.argmax()) * frame
    end = max(min(last, start + length) for first, last in ranges if first < start + length)
    event = _faded(source.samples[start:end], source.rate_hz, 0.001, _CROSSFADE_S)
    at = int(rng.integers(length - len(event) + 1))
    return np.pad(event, (at, length - at - len(event))), (at, at + len(event))
