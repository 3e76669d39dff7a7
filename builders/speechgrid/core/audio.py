"""The mono audio buffer, and its stored forms."""

from __future__ import annotations

import hashlib
import io
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import soundfile
import soxr
from numpy.typing import NDArray

from speechgrid.core.errors import InputError
from speechgrid.core.records import Word

Samples = NDArray[np.float32]
_FULL_SCALE = 32768


@dataclass(frozen=True, eq=False)
class Audio:
    """Mono float32 samples, where full scale is 1."""

    samples: Samples
    rate_hz: int

    def __post_init__(self) -> None:
        object.__setattr__(self, "samples", np.ascontiguousarray(self.samples, dtype=np.float32))

    @property
    def duration_s(self) -> float:
        return len(self.samples) / self.rate_hz

    @property
    def peak(self) -> float:
        return float(np.abs(self.samples).max(initial=0.0))

    def resampled(self, rate_hz: int) -> Audio:
        if rate_hz == self.rate_hz:
            return self
        return Audio(soxr.resample(self.samples, self.rate_hz, rate_hz), rate_hz)

    def band_limited(self, bandwidth_hz: int | None) -> Audio:
        """The same length and rate, with nothing above `bandwidth_hz`."""
        if bandwidth_hz is None or 2 * bandwidth_hz >= self.rate_hz:
            return self
        # The padding covers what the two resamplings may round off the end.
        padded = Audio(np.pad(self.samples, (0, 16)), self.rate_hz)
        samples = padded.resampled(2 * bandwidth_hz).resampled(self.rate_hz).samples
        return Audio(samples[: len(self.samples)], self.rate_hz)

    def scaled(self, gain_db: float) -> Audio:
        return Audio(self.samples * np.float32(10 ** (gain_db / 20)), self.rate_hz)

    def between(self, start_s: float, end_s: float) -> Audio:
        return Audio(self.samples[max(0, round(start_s * self.rate_hz)) : round(end_s * self.rate_hz)], self.rate_hz)

    def pcm16(self) -> NDArray[np.int16]:
        return np.clip(np.rint(self.samples * _FULL_SCALE), -_FULL_SCALE, _FULL_SCALE - 1).astype("<i2")

    def quantised(self) -> Audio:
        """The samples exactly as a 16-bit file gives them back. Checks run on these."""
        return Audio.from_pcm16(self.pcm16().tobytes(), self.rate_hz)

    def pcm_sha256(self) -> str:
        return hashlib.sha256(self.pcm16().tobytes()).hexdigest()

    def encode(self, container: str = "flac") -> bytes:
        """A 16-bit `flac` or `wav` file."""
        file = io.BytesIO()
        soundfile.write(file, self.pcm16(), self.rate_hz, format=container.upper(), subtype="PCM_16")
        return file.getvalue()

    @classmethod
    def from_pcm16(cls, content: bytes, rate_hz: int) -> Audio:
        return cls(np.divide(np.frombuffer(content, dtype="<i2"), _FULL_SCALE, dtype=np.float32), rate_hz)

    @classmethod
    def decode(cls, content: bytes) -> Audio:
        """Read a file that `encode` wrote. Other people's files go through `inputs.audio_files`."""
        samples, rate_hz = soundfile.read(io.BytesIO(content), dtype="float32")
        return cls(samples, rate_hz)


@dataclass(frozen=True, eq=False)
class Speech:
    """Audio with the times of its words, where those are known."""

    audio: Audio
    words: tuple[Word, ...] = ()


def array_as_wav(cell: Mapping[str, Any]) -> bytes:
    """`{array, sampling_rate}` as a file of floats, so that nothing is rounded or clipped."""
    file = io.BytesIO()
    try:
        soundfile.write(file, np.asarray(cell["array"], np.float32), int(cell["sampling_rate"]), "FLOAT", format="WAV")
    except (KeyError, IndexError, TypeError, ValueError, OverflowError, soundfile.SoundFileError):
        raise InputError("its audio needs an `array` of samples and a `sampling_rate`.") from None
    return file.getvalue()
