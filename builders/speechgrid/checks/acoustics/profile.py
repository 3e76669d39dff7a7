"""Frame-by-frame measurements of one stored take, each made once and only if asked for."""

from __future__ import annotations

import functools
from collections.abc import Sequence

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from scipy import fft

from speechgrid.core.audio import Speech
from speechgrid.core.levels import loudness_lufs

Track = NDArray[np.float64]
Mask = NDArray[np.bool_]
FrameIndexes = NDArray[np.intp]

HOP_S = 0.01
_RATE_HZ = 16000
_HOP, _WINDOW, _FFT = 160, 400, 512
_FREQUENCIES_HZ = fft.rfftfreq(_FFT, 1 / _RATE_HZ)
_PITCH_RATE_HZ = 8000
_PITCH_SEARCH_HZ = (50.0, 750.0)
_STRONG_RANGE_DB = 25
_ACTIVE_RANGE_DB = 32
_SILENT_RANGE_DB = 45
_MIN_VOICED_FRAMES = 5
_MIN_SPOKEN_FRAMES = 5
_MAX_MELODY_ST = 12
_MAX_LEAP_ST = 18
_MIN_LOW_SHARE = 0.03
_CLEARLY_PERIODIC = 0.6
MAX_WHISPER_VOICING = 0.2
_MEL_BANDS = 26
_CEPSTRA = 13


class Profile:
    """Frame `i` of every track is centred on `i * HOP_S` seconds."""

    def __init__(self, speech: Speech) -> None:
        self.audio, self.words = speech.audio, speech.words
        self._features: dict[float, NDArray[np.float32]] = {}

    @functools.cached_property
    def loudness_lufs(self) -> float:
        return loudness_lufs(self.audio)

    @functools.cached_property
    def _power(self) -> NDArray[np.float32]:
        samples = np.pad(self.audio.resampled(_RATE_HZ).samples, _WINDOW // 2)
        spectra = fft.rfft(sliding_window_view(samples, _WINDOW)[::_HOP] * np.hanning(_WINDOW).astype("f4"), _FFT)
        return spectra.real**2 + spectra.imag**2

    @functools.cached_property
    def level_db(self) -> Track:
        """Relative to the strong frames of this take."""
        level_db = 10 * np.log10(self._power.sum(axis=1, dtype=np.float64) + 1e-12)
        return level_db - np.percentile(level_db[level_db >= level_db.max() - _SILENT_RANGE_DB], 90)

    @functools.cached_property
    def upper_db(self) -> Track:
        """The level of the upper formants, which a whisper keeps."""
        upper = (_FREQUENCIES_HZ >= 1000) & (_FREQUENCIES_HZ < 4000)
        return 10 * np.log10(self._power[:, upper].sum(axis=1, dtype=np.float64) + 1e-12)

    @functools.cached_property
    def _lower_db(self) -> Track:
        return 10 * np.log10(self._power[:, _FREQUENCIES_HZ < 1000].sum(axis=1, dtype=np.float64) + 1e-12)

    @functools.cached_property
    def tilt_db(self) -> Track:
        return self.upper_db - self._lower_db

    @functools.cached_property
    def active(self) -> Mask:
        return self.level_db > -_ACTIVE_RANGE_DB

    @functools.cached_property
    def silent(self) -> Mask:
        return self.level_db < -_SILENT_RANGE_DB

    @functools.cached_property
    def span(self) -> tuple[int, int]:
        """The first and last active frame."""
        frames = np.flatnonzero(self.active)
        return int(frames[0]), int(frames[-1])

    @functools.cached_property
    def sustained(self) -> FrameIndexes:
        """The frames from which a strong sound lasts a while. Clicks and room noise have none."""
        strong = np.pad(self.level_db > -_STRONG_RANGE_DB, (0, _MIN_SPOKEN_FRAMES))
        return np.flatnonzero(sliding_window_view(strong, _MIN_SPOKEN_FRAMES).all(axis=1))

    @functools.cached_property
    def spoken_s(self) -> float:
        """From the first to the last strong, sustained sound. Unlike `span`, it leaves out clicks and room noise."""
        starts = self.sustained
        return float(np.ptp(starts) + _MIN_SPOKEN_FRAMES) * HOP_S if len(starts) else self.summary["span_s"]

    @functools.cached_property
    def _pitch(self) -> tuple[Track, Track]:
        from parselmouth import Sound

        room = round(4 * HOP_S * _PITCH_RATE_HZ)
        samples = np.pad(self.audio.resampled(_PITCH_RATE_HZ).samples.astype(np.float64), room)
        sound = Sound(samples, _PITCH_RATE_HZ, -room / _PITCH_RATE_HZ)
        pitch = sound.to_pitch_ac(HOP_S, _PITCH_SEARCH_HZ[0], 6, pitch_ceiling=_PITCH_SEARCH_HZ[1])
        best, times_s = pitch.selected_array, np.arange(len(self.level_db)) * HOP_S
        semitones = 12 * np.log2(np.where(best["frequency"] > 0, best["frequency"], np.nan))
        on_frames = np.interp(times_s, pitch.xs(), semitones, np.nan, np.nan)
        # A hiss can be faintly periodic, above all from a vocoder. A voice always has energy in the low band.
        has_voice = 10 ** (self._lower_db / 10) > _MIN_LOW_SHARE * self._power.sum(axis=1)
        voiced = self.active & has_voice & ~np.isnan(on_frames)
        if voiced.any():
            # Far above the rest of the melody, the tracker is following a ringing formant.
            voiced &= on_frames < np.median(on_frames[voiced]) + _MAX_LEAP_ST
        return np.where(voiced, on_frames, np.nan), np.interp(times_s, pitch.xs(), best["strength"])

    @property
    def pitch_st(self) -> Track:
        """Semitones above 1 Hz; NaN where unvoiced."""
        return self._pitch[0]

    @functools.cached_property
    def voiced(self) -> Mask:
        return ~np.isnan(self.pitch_st)

    @functools.cached_property
    def clearly_voiced(self) -> Mask:
        """Noise ringing in a narrow formant is weakly periodic too, so only clear periodicity counts."""
        return self.voiced & (self._pitch[1] >= _CLEARLY_PERIODIC)

    @functools.cached_property
    def summary(self) -> dict[str, float]:
        return self.summary_without(())

    def summary_without(self, gaps: Sequence[tuple[int, int]]) -> dict[str, float]:
        """Figures for the take, leaving out the frames between each pair. A whisper lacks those that need a voice."""
        kept = np.zeros_like(self.active)
        kept[self.span[0] : self.span[1] + 1] = True
        for before, after in gaps:
            kept[before + 1 : after] = False
        voiced, strength = self.voiced & kept, self._pitch[1]
        strong = kept & (self.level_db > self.level_db[kept].max() - _STRONG_RANGE_DB)
        voicing = float(self.clearly_voiced[strong].mean())
        figures = {"voicing": voicing, "span_s": float(kept.sum() * HOP_S)}
        steady = np.flatnonzero(voiced[:-2] & voiced[1:-1] & voiced[2:]) + 1
        if len(steady) < _MIN_VOICED_FRAMES or voicing <= MAX_WHISPER_VOICING:
            return figures
        periodic = np.clip(np.percentile(strength[steady], 75), 0.01, 0.9999)
        return figures | {
            **_melody(self.pitch_st[voiced], np.cumsum(kept)[voiced] / kept.sum()),
            "tilt_db": float(self.tilt_db[steady].mean()),
            "clarity_db": float(10 * np.log10(periodic / (1 - periodic))),
            "shimmer_db": float(np.median(np.abs(np.diff(self.level_db, 2))[steady - 1])),
        }

    def features(self, formant: float = 1.0) -> NDArray[np.float32]:
        """Unit-length mel cepstra, which follow the sounds spoken but not pitch, level or tilt.

        `formant` undoes a known scaling of the vocal tract.
        """
        if formant not in self._features:
            bands = self._power @ _mel_bank(formant)
            floors = np.percentile(bands[self.active], 90, axis=0) * 1e-4 + 1e-12
            cepstra = fft.dct(np.log(bands + floors.astype(np.float32)), norm="ortho")[:, :_CEPSTRA]
            cepstra -= cepstra[self.active].mean(axis=0)
            cepstra /= np.sqrt(cepstra[self.active].std(axis=0)) + 1e-6
            self._features[formant] = cepstra / (np.linalg.norm(cepstra, axis=1, keepdims=True) + 1e-9)
        return self._features[formant]


def _melody(pitch_st: Track, positions: Track) -> dict[str, float]:
    """`positions` run from 0 to 1 over the utterance."""
    # The mean of the middle, because the median of a melody with a high and a low level leaps between them.
    middle_st = np.percentile(pitch_st, np.arange(15, 86, 5))
    tracked = np.abs(pitch_st - middle_st.mean()) < _MAX_MELODY_ST
    line = np.column_stack([positions, np.ones_like(positions)])
    return {
        "pitch_hz": float(2 ** (middle_st.mean() / 12)),
        "spread_st": float(np.ptp(middle_st)),
        "pitch_trend_st": float(np.linalg.lstsq(line[tracked], pitch_st[tracked], rcond=None)[0][0]),
    }


@functools.lru_cache(maxsize=32)
def _mel_bank(formant: float) -> NDArray[np.float32]:
    """From 400 Hz up: below that, bands would follow single harmonics, and a whisper has nothing."""
    edges_hz = formant * (np.geomspace(400 + 700, 5600 + 700, _MEL_BANDS + 2) - 700)
    bank = [np.interp(_FREQUENCIES_HZ, edges_hz[i : i + 3], [0, 1, 0]) for i in range(_MEL_BANDS)]
    return np.array(bank, dtype=np.float32).T
