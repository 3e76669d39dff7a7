"""How one reading of a sentence differs from another. Unlike an edit and its source, they share only their words."""

from __future__ import annotations

import itertools
import math
from collections.abc import Sequence

import numpy as np

from speechgrid.checks.acoustics.contrast import Measurements, overall_contrast
from speechgrid.checks.acoustics.profile import HOP_S, Profile, Track
from speechgrid.core.audio import Audio
from speechgrid.core.levels import loudness_lufs, rms_db
from speechgrid.core.records import Word
from speechgrid.text.timed_words import find_word

# Goes in cache keys. Raise it with any change to a figure.
VERSION = 1
# The measures of a whole reply, each with the value that the plain reading has. `voicing` needs no plain reading.
# Each is also made for each word. The pitch range is not here: it may double between one person's plain readings.
UNCHANGED = {"voicing": 1.0, "pitch_st": 0.0, "tilt_db": 0.0, "level_db": 0.0, "pace": 1.0}
RATIOS = ("pace",)
COURSE_MEASURES = tuple(map("_".join, itertools.product(("start", "end", "change", "suddenness"), UNCHANGED)))
WORD_MEASURES = ("pause_s", "prominence")
FEWEST_WORDS_TO_CHANGE = 4

_LONGEST_GAP_S = 0.3
_SHORTEST_PAUSE_S = 0.15
_END_SHARE = 1 / 3
_STEP_PLACES = (0.2, 0.8)
_MIN_VOICED_FRAMES = 3
# Beyond this from the shift of the whole reply, the tracker has slipped by an octave.
_MAX_PITCH_SLIP_ST = 9
# What a clearly stressed word gains in each measure. That is a prominence of 1.
_FULL_STRESS = {"pitch_st": 3.5, "level_db": 6.0, "pace": -math.log(1.3)}
# So that one stray figure cannot make a word prominent.
_STRESS_CUE_LIMITS = (-1, 1.25)


def whole_contrast(reply: Profile, plain: Profile | None) -> Measurements:
    found = {name: value for name, value in overall_contrast(reply, plain).items() if name in (*UNCHANGED, "pitch_hz")}
    if plain:
        found["pace"] = _speaking_s(plain) / _speaking_s(reply)
        found["level_db"] = _loudness_lufs(reply.audio) - _loudness_lufs(plain.audio)
    return found


def word_contrast(reply: Profile, plain: Profile, word: str | None) -> Measurements:
    """Both must have the times of the same words. `word` is the one that a pause or a stress applies to."""
    pairs = list(zip(reply.words, plain.words, strict=True))
    by_word = _differences(reply, plain, pairs)
    added_s = _gaps_s(reply.words) - _gaps_s(plain.words)
    found = {"added_pauses": float((added_s >= _SHORTEST_PAUSE_S).sum())}
    if len(pairs) >= FEWEST_WORDS_TO_CHANGE:
        lengths_s = np.array([max(_length_s(each), HOP_S) for each in plain.words])
        for name, values in by_word.items():
            found |= _course(name, values, lengths_s)
    if word and (ours := find_word(reply.words, word)) and (theirs := find_word(plain.words, word)):
        middles_s = np.array([(each.start_s + each.end_s) / 2 for each in plain.words])
        others = (middles_s < theirs.start_s) | (middles_s > theirs.end_s)
        own = _differences(reply, plain, [(ours, theirs)])
        cues = [(own[name][0] - _median(by_word[name][others])) / full for name, full in _FULL_STRESS.items()]
        if heard := [cue for cue in cues if not math.isnan(cue)]:
            found["prominence"] = float(np.clip(heard, *_STRESS_CUE_LIMITS).mean())
        if len(added_s):
            after = int(np.argmin([abs(each.end_s - theirs.end_s) for each in plain.words[:-1]]))
            # A pause after every word is a pause after none in particular.
            found["pause_s"] = float(added_s[after] - max(0.0, np.nan_to_num(_median(np.delete(added_s, after)))))
    return {name: value for name, value in found.items() if not math.isnan(value)}


def _speaking_s(reading: Profile) -> float:
    """Without the pauses' length, or else one long silence would pass for a slow pace."""
    gaps_s = np.diff(reading.sustained) * HOP_S
    return reading.spoken_s - float((gaps_s - _LONGEST_GAP_S).clip(min=0).sum())


def _loudness_lufs(audio: Audio) -> float:
    """Measured near full scale, where the meter's gate leaves out nothing of a faint reply."""
    peak_db = 20 * math.log10(audio.peak)
    return loudness_lufs(audio.scaled(-peak_db)) + peak_db


def _length_s(word: Word) -> float:
    return word.end_s - word.start_s


def _gaps_s(words: Sequence[Word]) -> Track:
    return np.array([after.start_s - before.end_s for before, after in itertools.pairwise(words)])


def _median(values: Track) -> float:
    known = values[~np.isnan(values)]
    return float(np.median(known)) if len(known) else math.nan


def _differences(reply: Profile, plain: Profile, pairs: Sequence[tuple[Word, Word]]) -> dict[str, Track]:
    """Each measure for each word, or NaN. The pace is its logarithm."""
    shift_st = _median(reply.pitch_st) - _median(plain.pitch_st)
    rows = []
    for our_word, their_word in pairs:
        count = max(1, round(_length_s(their_word) / HOP_S))
        ours, theirs = (
            np.rint(np.linspace(word.start_s, word.end_s, count) / HOP_S).astype(int).clip(0, len(side.active) - 1)
            for side, word in ((reply, our_word), (plain, their_word))
        )
        shifts_st = reply.pitch_st[ours] - plain.pitch_st[theirs]
        voiced = np.abs(shifts_st - shift_st) < _MAX_PITCH_SLIP_ST
        tilts_db = reply.tilt_db[ours] - plain.tilt_db[theirs]
        has_pitch, strong = voiced.sum() >= _MIN_VOICED_FRAMES, reply.active[ours]
        our_db, their_db = (
            rms_db(side.audio.between(word.start_s, word.end_s))
            for side, word in ((reply, our_word), (plain, their_word))
        )
        rows.append(
            {
                "voicing": reply.clearly_voiced[ours][strong].mean() if strong.any() else math.nan,
                "pitch_st": np.median(shifts_st[voiced]) if has_pitch else math.nan,
                "tilt_db": tilts_db[voiced].mean() if has_pitch else math.nan,
                "level_db": our_db - their_db,
                "pace": math.log(max(_length_s(their_word), HOP_S) / max(_length_s(our_word), HOP_S)),
            }
        )
    return {name: np.array([row[name] for row in rows], dtype=float) for name in UNCHANGED}


def _course(name: str, values: Track, lengths_s: Track) -> Measurements:
    """A measure over the first and the last third of the words, and the shape of the way between them."""
    edges = np.r_[0, np.cumsum(lengths_s)] / lengths_s.sum()
    known = ~np.isnan(values)

    def mean_between(first: float, last: float) -> float:
        weights = np.diff(edges.clip(first, last))[known]
        return float(np.average(values[known], weights=weights)) if weights.any() else math.nan

    start, end = mean_between(0, _END_SHARE), mean_between(1 - _END_SHARE, 1)
    found = {"start": start, "end": end, "change": end - start}
    if name in RATIOS:
        found = {part: math.exp(value) for part, value in found.items()}
    places = (edges[:-1] + edges[1:]) / 2
    steps = [edge for edge in edges if _STEP_PLACES[0] <= edge <= _STEP_PLACES[1]]

    def explained(shape: Track) -> float:
        (shapes, both), (_, own) = np.cov(shape[known], values[known], aweights=lengths_s[known], ddof=0)
        return float(both**2 / (shapes * own + 1e-12))

    if steps and known.sum() >= FEWEST_WORDS_TO_CHANGE - 1:
        # A clean step at the middle gives 0.25, and a straight line -0.25.
        found["suddenness"] = max(explained(1.0 * (places > step)) for step in steps) - explained(places)
    return {f"{part}_{name}": value for part, value in found.items()}
