"""What the listening grid shows of one clip's audio: a playable copy, a spectrogram and a pitch curve."""

from __future__ import annotations

import io
from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from PIL import Image

from speechgrid.checks.acoustics.profile import HOP_S, Profile
from speechgrid.core.audio import Audio, Speech
from speechgrid.core.levels import loudness_lufs
from speechgrid.inputs.audio_files import decode_audio
from speechgrid.pages.data_urls import audio_url, data_url

MAX_PREVIEW_S = 30
_SILENT_PEAK = 1e-4
_MIN_MEASURED_S = 0.1
_RATE_HZ, _WINDOW, _HOP = 16000, 256, 64
_PICTURE_SIZE = (480, 128)
# One scale for every clip, so that a quiet take looks quiet.
_RANGE_DBFS = (-92, -26)
_COLOURS = np.array([(12, 10, 30), (58, 28, 108), (152, 48, 120), (234, 100, 84), (252, 190, 112), (255, 250, 214)])
_FRAMES_PER_POINT = 2
_MAX_STEP_ST = 4


@dataclass(frozen=True, eq=False)
class Preview:
    """`pitch_st` is in semitones above 1 Hz, NaN where unvoiced. `shown_s` falls short of a very long clip."""

    audio_url: str
    spectrogram_url: str
    duration_s: float
    shown_s: float
    pitch_st: NDArray[np.float64]
    figures: dict[str, str]


def preview(content: bytes, *, lossless: bool) -> Preview:
    """Measured here, from the stored file. Raises InputError if that cannot be decoded."""
    whole = decode_audio(content).audio
    audio = whole.between(0, MAX_PREVIEW_S)
    figures = {"length": f"{whole.duration_s:.2f} s", "loudness": "–", "pitch": "–"}
    pitch_st = np.empty(0)
    if audio.peak > _SILENT_PEAK and audio.duration_s >= _MIN_MEASURED_S:
        profile = Profile(Speech(audio))
        figures["loudness"] = f"{loudness_lufs(whole):.1f} LUFS".replace("-", "−")
        figures["pitch"] = "unvoiced"
        # In a whisper, what the tracker finds is ringing formants.
        if pitch_hz := profile.summary.get("pitch_hz"):
            figures["pitch"], pitch_st = f"{pitch_hz:.0f} Hz", profile.pitch_st[::_FRAMES_PER_POINT]
    return Preview(
        audio_url(audio, lossless=lossless), _spectrogram(audio), whole.duration_s, audio.duration_s, pitch_st, figures
    )


def pitch_path(pitch_st: NDArray[np.float64], span_s: float, range_st: tuple[float, float]) -> str:
    """An SVG path in a box of 1000 by 100. It breaks where the voice stops, or the tracker leaps."""
    low_st, high_st = range_st
    commands, last_st = [], np.nan
    for index, semitones in enumerate(pitch_st):
        if not np.isnan(semitones):
            x, y = 1000 * index * _FRAMES_PER_POINT * HOP_S / span_s, 100 * (high_st - semitones) / (high_st - low_st)
            commands.append(f"{'L' if abs(semitones - last_st) < _MAX_STEP_ST else 'M'}{x:.0f} {y:.1f}")
        last_st = semitones
    return "".join(commands)


def _spectrogram(audio: Audio) -> str:
    window = np.hanning(_WINDOW)
    frames = sliding_window_view(np.pad(audio.resampled(_RATE_HZ).samples, _WINDOW // 2), _WINDOW)[::_HOP]
    power = (2 * np.abs(np.fft.rfft(frames * window)) / window.sum()) ** 2
    cells = Image.fromarray(power.T[::-1].astype(np.float32)).resize(_PICTURE_SIZE, Image.Resampling.BILINEAR)
    level_db = 10 * np.log10(np.maximum(np.asarray(cells), 1e-20))
    stops_db = np.linspace(*_RANGE_DBFS, len(_COLOURS))
    pixels = np.dstack([np.interp(level_db, stops_db, channel) for channel in _COLOURS.T])
    file = io.BytesIO()
    Image.fromarray(pixels.astype(np.uint8)).save(file, "JPEG", quality=72)
    return data_url("image/jpeg", file.getvalue())
