"""Edits to how the voice sounds: whisper, breath, roughness and vocal effort."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy import fft
from scipy.signal import butter, sosfilt

from speechgrid.core.audio import Audio, Samples

_FRAME_S = 0.021
_HOPS_PER_FRAME = 4
# Shorter than the period of a high voice, so the envelope keeps formants and loses harmonics.
_LIFTER_S = 0.0018
_WHISPER_CUTOFF_HZ = 550
_WHISPER_CONTRAST = 0.8
_BREATH_CUTOFF_HZ = 700
_TILT_CORNER_HZ = 1000
_MAX_JITTER_S = 0.00016
_MAX_SHIMMER_DB = 4.5


class _Frames:
    """Short-time spectra of one take, and the way back to samples."""

    def __init__(self, audio: Audio) -> None:
        self._audio = audio
        self._hop = fft.next_fast_len(round(_FRAME_S * audio.rate_hz / _HOPS_PER_FRAME), real=True)
        self._size = self._hop * _HOPS_PER_FRAME
        self._window = np.hanning(self._size + 1)[:-1].astype(np.float32)
        self.frequencies_hz = fft.rfftfreq(self._size, 1 / audio.rate_hz).astype(np.float32)
        self.magnitudes = np.abs(self._spectra(audio.samples))

    def _spectra(self, samples: Samples) -> np.ndarray:
        return fft.rfft(sliding_window_view(np.pad(samples, self._size), self._size)[:: self._hop] * self._window)

    def envelopes(self, cutoff_hz: float) -> np.ndarray:
        """The vocal tract's response in each frame, high-passed: an open glottis damps the lowest band."""
        cepstra = fft.irfft(np.log(self.magnitudes + 1e-7))
        keep = round(_LIFTER_S * self._audio.rate_hz)
        cepstra[:, keep + 1 : -keep] = 0
        ratio = self.frequencies_hz / cutoff_hz
        return np.exp(fft.rfft(cepstra).real) * ratio**3 / np.sqrt(1 + ratio**6)

    def noise(self, envelopes: np.ndarray, rng: np.random.Generator) -> Audio:
        """Noise with about these magnitudes."""
        length, hop = len(self._audio.samples), self._hop
        white = self._spectra(rng.standard_normal(length, dtype=np.float32)) / np.linalg.norm(self._window)
        frames = fft.irfft(white * envelopes) * self._window * (hop / np.square(self._window).sum())
        hops = np.zeros((len(frames) + _HOPS_PER_FRAME, hop), dtype=np.float32)
        for part in range(_HOPS_PER_FRAME):
            hops[part : part + len(frames)] += frames[:, part * hop : (part + 1) * hop]
        return Audio(hops.ravel()[self._size : self._size + length], self._audio.rate_hz)


def whispered(audio: Audio, _: bool, rng: np.random.Generator) -> Audio:
    """Noise in place of the voice, shaped frame by frame by the speech's spectral envelope."""
    frames = _Frames(audio)
    envelopes = frames.envelopes(_WHISPER_CUTOFF_HZ)
    # With the glottis open, formants are wider and the spectrum flatter. A sharp first formant would ring like a tone.
    flatter = envelopes**_WHISPER_CONTRAST
    strength = np.linalg.norm(envelopes, axis=1, keepdims=True) / np.linalg.norm(flatter, axis=1, keepdims=True)
    return frames.noise(flatter * strength, rng)


def breathy(audio: Audio, breath_db: float, rng: np.random.Generator) -> Audio:
    """The voice with aspiration `breath_db` below it. The noise follows the low band, so fricatives gain none."""
    frames = _Frames(audio)
    envelopes = frames.envelopes(_BREATH_CUTOFF_HZ)
    voice = np.linalg.norm(frames.magnitudes[:, frames.frequencies_hz < _TILT_CORNER_HZ], axis=1, keepdims=True)
    noise = frames.noise(envelopes * voice / np.linalg.norm(envelopes, axis=1, keepdims=True), rng)
    return Audio(audio.samples + noise.scaled(breath_db).samples, audio.rate_hz)


def roughened(audio: Audio, roughness: float, rng: np.random.Generator) -> Audio:
    """Jitter and shimmer: each glottal cycle comes a little early or late, and weaker or stronger."""
    positions = np.arange(len(audio.samples))

    def wobble(rate_hz: float) -> np.ndarray:
        knots = np.arange(0, len(positions) + audio.rate_hz / rate_hz, audio.rate_hz / rate_hz)
        return roughness * np.interp(positions, knots, rng.standard_normal(len(knots)).clip(-2, 2))

    jittered = np.interp(positions + _MAX_JITTER_S * audio.rate_hz * wobble(160), positions, audio.samples)
    return Audio(jittered * np.exp(np.log(10) / 20 * _MAX_SHIMMER_DB * wobble(80)), audio.rate_hz)


def tilted(audio: Audio, tilt_db: float, _: np.random.Generator) -> Audio:
    """More or less vocal effort: the band of the upper formants moves by `tilt_db`, and the hiss above it less."""
    top_hz = min(5000, 0.45 * audio.rate_hz)
    band = butter(2, [_TILT_CORNER_HZ * 0.8, top_hz], "bandpass", fs=audio.rate_hz, output="sos")
    # Filtered both ways, the band is in phase with the speech and can simply be added or taken away.
    upper = sosfilt(band, sosfilt(band, audio.samples)[::-1])[::-1]
    return Audio(audio.samples + (10 ** (tilt_db / 20) - 1) * upper, audio.rate_hz)


# By `edit` key, in the order that they are applied.
_EFFECTS: dict[str, Callable[[Audio, Any, np.random.Generator], Audio]] = {
    "roughness": roughened,
    "tilt_db": tilted,
    "breath_db": breathy,
    "whisper": whispered,
}


def with_voice_quality(audio: Audio, edit: Mapping[str, Any], rng: np.random.Generator) -> Audio:
    for key in (key for key in _EFFECTS if key in edit):
        audio = _EFFECTS[key](audio, edit[key], rng)
    return audio
