"""The pitch, timing and gain that an edit asks for at each moment of the original take."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from scipy.ndimage import median_filter

from speechgrid.core.records import Word
from speechgrid.styles.edits import Edit
from speechgrid.styles.errors import StyleError
from speechgrid.styles.psola import Curve

_DEFAULT_PITCH_HZ = 150.0
_MAX_MELODY_ST = 12
_EDGE_S = 0.04
_TREMOR_DB_PER_ST = 1.5
# In these languages the pitch within a syllable tells words apart, so a stress may not bend it.
_TONAL_LANGUAGES = {"zh", "yue", "vi", "th"}
_TONE_EXPANSION = 0.25


@dataclass(frozen=True)
class Landmarks:
    """The places in a take that contours refer to."""

    speech_s: tuple[float, float]
    step_s: float
    stressed: Word | None


class Contours:
    """Curves over the frames of a pitch track."""

    def __init__(self, times_s: Curve, pitch_hz: Curve, landmarks: Landmarks) -> None:
        self._times_s, self._pitch_hz = times_s, pitch_hz
        self._ramp = np.interp(times_s, landmarks.speech_s, [-0.5, 0.5])
        self._step = self._rise_at(landmarks.step_s) - 0.5
        self._stress = self._accent = np.zeros_like(times_s)
        if word := landmarks.stressed:
            self._stress = self._rise_at(word.start_s) - self._rise_at(word.end_s)
            self._accent = np.sin(np.interp(times_s, [word.start_s, word.end_s], [0, np.pi]))

    def _rise_at(self, time_s: float) -> Curve:
        return np.interp(self._times_s, [time_s - _EDGE_S / 2, time_s + _EDGE_S / 2], [0, 1])

    def stretch(self, edit: Edit) -> Curve:
        """How many times longer each moment lasts."""
        voiced = median_filter(self._pitch_hz > 0, 5)
        course = 1 + self._ramp * _slope(edit["pace_change"]) + self._step * _slope(edit["pace_step"])
        return (
            course
            / edit["pace"]
            * (1 + (edit["drag"] - 1) * voiced)
            * (1 + (edit["stress_stretch"] - 1) * self._stress)
        )

    def new_times_s(self, edit: Edit) -> Curve:
        """When each frame is heard after the edit."""
        stretch = self.stretch(edit)
        steps_s = np.diff(self._times_s) * (stretch[1:] + stretch[:-1]) / 2
        return np.cumsum([self._times_s[0] * stretch[0], *steps_s])

    def tremor(self, edit: Edit, rng: np.random.Generator) -> Curve:
        """A waver between -1 and 1, whose rate drifts a little as a real one does."""
        times_s = self.new_times_s(edit)
        phase, drift_phase = rng.uniform(0, 2 * np.pi, 2)
        return np.sin(2 * np.pi * edit["tremor_hz"] * times_s + phase + 0.5 * np.sin(4 * times_s + drift_phase))

    def pitch_hz(self, edit: Edit, tremor: Curve, language: str) -> Curve:
        voiced = self._pitch_hz > 0
        if not voiced.any():
            if edit.resynthesised - {"pace", "pace_change", "pace_step"}:
                raise StyleError("the take has no voiced sound whose pitch could be edited")
            return self._pitch_hz
        usual_hz = usual_pitch_hz(self._pitch_hz)
        melody_st = 12 * np.log2(np.where(voiced, self._pitch_hz, usual_hz) / usual_hz)
        if language in _TONAL_LANGUAGES:
            stress_st = self._stress * (edit["stress_st"] + _TONE_EXPANSION * melody_st * bool(edit["stress_st"]))
        else:
            stress_st = edit["stress_st"] * (0.5 * self._stress + 0.7 * self._accent)
        course_st = edit["pitch_change_st"] * self._ramp + edit["pitch_step_st"] * self._step
        if edit["pitch_trend_st"] is not None:
            # Speech sinks by itself, often by more than the rise asked for, so its own trend is taken out first.
            tracked = voiced & (np.abs(melody_st) < _MAX_MELODY_ST)
            line = np.column_stack([self._ramp, np.ones_like(self._ramp)])[tracked]
            own_trend_st = np.linalg.lstsq(line, melody_st[tracked], rcond=None)[0][0]
            course_st = course_st + (edit["pitch_trend_st"] - edit["pitch_range"] * own_trend_st) * self._ramp
        total_st = (
            edit["pitch_st"] + edit["pitch_range"] * melody_st + course_st + stress_st + edit["tremor_st"] * tremor
        )
        return (edit["pitch_hz"] or usual_hz) * 2 ** (total_st / 12)

    def gain_db(self, edit: Edit, tremor: Curve) -> Curve:
        course_db = edit["gain_change_db"] * self._ramp + edit["gain_step_db"] * self._step
        return course_db + edit["stress_db"] * self._stress + _TREMOR_DB_PER_ST * edit["tremor_st"] * tremor


def usual_pitch_hz(pitch_hz: Curve) -> float:
    """The mean of the middle of a pitch track, which is steadier than its median."""
    if not pitch_hz.any():
        return _DEFAULT_PITCH_HZ
    return float(np.exp(np.percentile(np.log(pitch_hz[pitch_hz > 0]), np.arange(15, 86, 5)).mean()))


def _slope(pace_ratio: float) -> float:
    """The rise in stretch, about a mean of 1, that makes the end `pace_ratio` times as fast as the start."""
    return 2 * (1 - pace_ratio) / (1 + pace_ratio)
