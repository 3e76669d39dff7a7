"""Whisper's input features, in NumPy alone: importing librosa would cost each worker seconds."""

from __future__ import annotations

from contextlib import AbstractContextManager
from functools import cache

import numpy as np
from threadpoolctl import ThreadpoolController

from speechgrid.core.audio import Samples

RATE_HZ = 16_000
FRAMES_PER_S = 100
HOP = RATE_HZ // FRAMES_PER_S  # In samples.
_FFT_SIZE = 400
_DECADES_KEPT = 8


@cache
def mel_filters(bands: int) -> Samples:
    """Slaney's filters of equal area: linear up to 1 kHz (15 mel), logarithmic above."""
    log_step = np.log(6.4) / 27
    mels = np.linspace(0, 15 + np.log(RATE_HZ / 2 / 1000) / log_step, bands + 2)
    edges_hz = np.where(mels < 15, mels * 1000 / 15, 1000 * np.exp(log_step * (mels - 15)))
    bins_hz = np.fft.rfftfreq(_FFT_SIZE, 1 / RATE_HZ)
    triangles = [np.interp(bins_hz, edges_hz[band : band + 3], [0, 1, 0]) for band in range(bands)]
    return (np.array(triangles) * (2 / (edges_hz[2:] - edges_hz[:-2]))[:, None]).astype(np.float32)


@cache
def _thread_pools() -> ThreadpoolController:
    return ThreadpoolController()


def on_one_thread() -> AbstractContextManager[object]:
    """The number of threads changes how sums round, which is enough to turn a close verdict."""
    return _thread_pools().limit(limits=1, user_api="blas")


def log_mel(samples: Samples, frames: int, bands: int = 80) -> Samples:
    """Features of shape (bands, frames), for 16 kHz samples padded with silence to that length."""
    padded = np.pad(np.pad(samples, (0, _FFT_SIZE)), (_FFT_SIZE // 2, 0), mode="reflect")
    windows = np.lib.stride_tricks.sliding_window_view(np.pad(padded, (0, _FFT_SIZE)), _FFT_SIZE)[::HOP][:frames]
    spectrum = np.fft.rfft(windows * np.hanning(_FFT_SIZE + 1)[:-1].astype(np.float32))
    power = np.zeros((bands, frames), np.float32)
    with on_one_thread():
        power[:, : len(windows)] = mel_filters(bands) @ (np.abs(spectrum) ** 2).T
    level = np.log10(np.maximum(power, 1e-10))
    return ((np.maximum(level, level.max() - _DECADES_KEPT) + 4) / 4).astype(np.float32)
