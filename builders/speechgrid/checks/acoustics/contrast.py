"""How a take differs from its reference. Differences are in semitones or decibels, and the rest are ratios."""

from __future__ import annotations

import math
from collections.abc import Collection, Sequence

import numpy as np

from speechgrid.checks.acoustics.alignment import Alignment, align
from speechgrid.checks.acoustics.fitting import best_candidate, robust_fit
from speechgrid.checks.acoustics.insertions import measure_insertions
from speechgrid.checks.acoustics.profile import HOP_S, FrameIndexes, Profile, Track
from speechgrid.text.timed_words import find_word

Measurements = dict[str, float]

_MIN_FRAMES = 8
_COURSES = ("change", "trend", "step")
_STEP_PLACES = np.linspace(-0.25, 0.25, 51)
_FORMANT_RATIOS = 1.03 ** np.arange(-10, 13)
_TREMOR_BAND_HZ = (3.5, 10.0)
_MAX_MELODY_ST = 9
_WORD_EDGE_S = 0.02


def performed_contrast(take: Profile, reference: Profile | None) -> Measurements:
    """What can be said of two separate performances, whose frames do not correspond."""
    return overall_contrast(take, reference) | ({"pace": reference.spoken_s / take.spoken_s} if reference else {})


def overall_contrast(take: Profile, reference: Profile | None, gaps: Sequence[tuple[int, int]] = ()) -> Measurements:
    """Figures for everything that sounds in the two takes, however faintly. `gaps` are left out."""
    ours, theirs = take.summary_without(gaps), reference.summary if reference else {}
    found: Measurements = {name: ours[name] for name in ("voicing", "pitch_hz", "pitch_trend_st") if name in ours}
    if theirs:
        found["pace"] = theirs["span_s"] / ours["span_s"]
    if "pitch_hz" in ours and "pitch_hz" in theirs:
        found["pitch_st"] = 12 * math.log2(ours["pitch_hz"] / theirs["pitch_hz"])
        found["pitch_change_st"] = ours["pitch_trend_st"] - theirs["pitch_trend_st"]
        found["pitch_range"] = (ours["spread_st"] + 0.01) / (theirs["spread_st"] + 0.01)
        found |= {name: ours[name] - theirs[name] for name in ours if name.endswith("_db")}
    return found


def aligned_contrast(
    take: Profile, reference: Profile, asked: Collection[str], *, formant: float, word: str | None
) -> Measurements:
    """An edit against its source, frame by frame. Measures that few edits need are made only if `asked` names them."""
    alignment = align(take, reference, formant)
    found = overall_contrast(take, reference, [insertion.take for insertion in alignment.insertions])
    found |= {"match": alignment.match, "level_db": take.loudness_lufs - reference.loudness_lufs}
    if len(alignment.take) < _MIN_FRAMES:
        return found
    named = find_word(reference.words, word) if word else None
    word_s = (named.start_s, named.end_s) if named else None
    stressed_s = None
    if any(name.startswith("stress_") for name in asked):
        stressed_s = word_s if word else _most_raised_word_s(take, reference, alignment)
    pair = _Pair(take, reference, alignment, asked, stressed_s)
    found |= (
        pair.timing() | pair.level(whispered="pitch_hz" not in found) | (pair.pitch() if "pitch_st" in found else {})
    )
    if "formant" in asked:
        found["formant"] = pair.formant()
    return found | measure_insertions(take, alignment.insertions, word_s, anywhere=word is None)


def _most_raised_word_s(take: Profile, reference: Profile, alignment: Alignment) -> tuple[float, float] | None:
    gains_db = take.level_db[alignment.take] - reference.level_db[alignment.reference]
    line = {"constant": np.ones_like(gains_db), "ramp": alignment.reference.astype(float)}
    excess_db = np.r_[0, np.cumsum(robust_fit(gains_db, line, 1.0)[1])]
    spans_s = [(word.start_s, word.end_s) for word in reference.words]
    times_s = alignment.reference * HOP_S
    return max(spans_s, key=lambda span_s: np.diff(excess_db[np.searchsorted(times_s, span_s)])[0], default=None)


class _Pair:
    """Each difference is fitted as a constant, a ramp over the utterance and, if asked, a step and a stressed word."""

    def __init__(
        self,
        take: Profile,
        reference: Profile,
        alignment: Alignment,
        asked: Collection[str],
        stressed_s: tuple[float, float] | None,
    ) -> None:
        self._take, self._reference, self._asked = take, reference, asked
        self._ours, self._theirs, self._insertions = alignment.take, alignment.reference, alignment.insertions
        frames = np.arange(len(reference.active))
        self._ramp = np.interp(frames, reference.span, [-0.5, 0.5])
        self._shapes = {"constant": np.ones(len(frames)), "ramp": self._ramp}
        if stressed_s:
            edges = np.add.outer(stressed_s, [-_WORD_EDGE_S, _WORD_EDGE_S]) / HOP_S
            self._shapes["stress"] = np.interp(frames, edges[0], [0, 1]) - np.interp(frames, edges[1], [0, 1])

    def _steps(self, quantity: str) -> Track | None:
        """The steps to choose from. Fitting one beside the ramp is what tells a sudden change from a gradual one."""
        changes = any(name.startswith(f"{quantity}_{course}") for name in self._asked for course in _COURSES)
        return np.where(self._ramp[:, None] > _STEP_PLACES, 0.5, -0.5) if changes else None

    def _fit(
        self, quantity: str, values: Track, frames: FrameIndexes, noise: float, **extra: Track
    ) -> tuple[dict[str, float], Track]:
        terms = {name: shape[frames] for name, shape in self._shapes.items()} | extra
        if (steps := self._steps(quantity)) is not None:
            terms["step"] = best_candidate(values, terms, steps[frames], noise)
        return robust_fit(values, terms, noise)

    def pitch(self) -> Measurements:
        melody_st = self._reference.pitch_st - 12 * math.log2(self._reference.summary["pitch_hz"])
        # A few frames tracked an octave off would lever the whole fit of the range.
        both = self._take.voiced[self._ours] & (np.abs(melody_st[self._theirs]) < _MAX_MELODY_ST)
        if both.sum() < _MIN_FRAMES:
            return {}
        ours, theirs = self._ours[both], self._theirs[both]
        shifts_st = self._take.pitch_st[ours] - self._reference.pitch_st[theirs]
        fit, rest_st = self._fit("pitch", shifts_st, theirs, 0.1, **self._melody_terms(melody_st[theirs], theirs))
        names = {"constant": "pitch_st", "ramp": "pitch_change_st", "step": "pitch_step_st", "stress": "stress_st"}
        return _renamed(fit, names) | {"pitch_range": 1 + fit["melody"], "tremor_st": _tremor_st(rest_st, ours)}

    def _melody_terms(self, melody_st: Track, frames: FrameIndexes) -> dict[str, Track]:
        """A stressed word has a melody of its own, which must not be read as a change in the whole utterance."""
        terms = {"melody": melody_st}
        if "stress" in self._shapes and (inside := self._shapes["stress"][frames]).any():
            time_s = (frames - np.average(frames, weights=inside)) * HOP_S
            for name, shape in {"stress melody": melody_st, "stress slope": time_s, "stress arch": time_s**2}.items():
                terms[name] = inside * (shape - np.average(shape, weights=inside))
        return terms

    def level(self, *, whispered: bool) -> Measurements:
        ours_db, theirs_db = (side.upper_db if whispered else side.level_db for side in (self._take, self._reference))
        gains_db = ours_db[self._ours] - theirs_db[self._theirs]
        fit, _ = self._fit("level", gains_db, self._theirs, 1.0)
        return _renamed(fit, {"ramp": "level_change_db", "step": "level_step_db", "stress": "stress_db"})

    def timing(self) -> Measurements:
        """The take's clock is the running sum of its local stretch, plus a jump at each insertion."""
        shapes = self._shapes | ({"drag": self._reference.voiced.astype(float)} if "drag" in self._asked else {})
        terms = {name: np.cumsum(shape)[self._theirs] for name, shape in shapes.items()}
        for index, start in enumerate([0, *(insertion.take[1] for insertion in self._insertions)]):
            terms[f"jump {index}"] = (self._ours >= start).astype(float)
        clock = self._ours.astype(float)
        if (steps := self._steps("pace")) is not None:
            terms["step"] = best_candidate(clock, terms, np.cumsum(steps, axis=0)[self._theirs], 0.7)
        fit, _ = robust_fit(clock, terms, 0.7)
        base = max(fit["constant"], 0.01)
        mean = max(base + fit.get("drag", 0) * self._reference.voiced[slice(*self._reference.span)].mean(), 0.01)
        found = {"pace": 1 / mean}
        for term, name in {"ramp": "pace_change", "step": "pace_step"}.items():
            if term in fit:
                found[name] = max(mean - fit[term] / 2, 0.01) / max(mean + fit[term] / 2, 0.01)
        return found | _renamed(
            {term: 1 + fit[term] / base for term in fit}, {"drag": "drag", "stress": "stress_stretch"}
        )

    def formant(self) -> float:
        """The scaling of frequency under which the take's spectra are most like the reference's."""
        theirs = self._reference.features()[self._theirs]
        return float(max(_FORMANT_RATIOS, key=lambda ratio: (self._take.features(ratio)[self._ours] * theirs).sum()))


def _renamed(fit: dict[str, float], names: dict[str, str]) -> Measurements:
    return {name: fit[term] for term, name in names.items() if term in fit}


def _tremor_st(residuals_st: Track, frames: FrameIndexes) -> float:
    """The amplitude of the strongest steady waver in what the fit left over."""
    track = np.zeros(max(2048, 4 * int(frames[-1])))
    track[frames] = residuals_st.clip(-3, 3)
    rates_hz = np.fft.rfftfreq(len(track), HOP_S)
    band = (rates_hz >= _TREMOR_BAND_HZ[0]) & (rates_hz <= _TREMOR_BAND_HZ[1])
    return float(2 * np.abs(np.fft.rfft(track)[band]).max() / len(frames))
