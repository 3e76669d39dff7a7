"""Line a take up with its reference from the audio alone, and find what was put in between."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from scipy.ndimage import median_filter

from speechgrid.checks.acoustics.profile import HOP_S, FrameIndexes, Mask, Profile, Track

Features = NDArray[np.float32]

# The cosine distance beyond which two frames are different sounds.
_UNMATCHED = 0.55
# What it costs to advance the reference by 4, 3, 2 or 1 frames for one frame of the take.
_ADVANCE_COSTS = np.array([0.3, 0.16, 0.06, 0], dtype=np.float32)
# Staying costs the same everywhere, or an inserted sound would drag the path to whichever frame it resembles.
_STAY_COST = 0.5
_REACH = len(_ADVANCE_COSTS)
_FULL_SEARCH_FRAMES = 1000
_BAND_FRAMES = 300
_COARSE_FRAMES = 4
_SAME_TIMING = 0.08
_MIN_INSERTION_S = 0.13


@dataclass(frozen=True)
class Insertion:
    """Time that the take has and the reference lacks. The pairs are the matched frames on either side."""

    take: tuple[int, int]
    reference: tuple[int, int]
    added_s: float
    speech_s: float  # of the reference between those frames, at the take's pace


@dataclass(frozen=True)
class Alignment:
    """Frames `take[i]` and `reference[i]` hold the same sound. `match` is the share of the reference found."""

    take: FrameIndexes
    reference: FrameIndexes
    match: float
    insertions: tuple[Insertion, ...]


def align(take: Profile, reference: Profile, formant: float = 1.0) -> Alignment:
    ours, theirs = take.features(formant), reference.features()
    same_timing = len(ours) == len(theirs) and _distances(ours, theirs)[reference.active].mean() < _SAME_TIMING
    path = np.arange(len(ours)) if same_timing else _warp(ours, theirs)
    alike = _distances(ours, theirs[path]) < _UNMATCHED
    arrivals = (np.diff(path, prepend=-1) > 0) & reference.active[path]
    frames = np.flatnonzero(arrivals & alike & ~take.silent)
    if len(frames) < 2:
        return Alignment(frames, path[frames], 0.0, ())
    covered = np.diff(path, prepend=0)[frames].sum() / reference.active.sum()
    anchors = np.r_[take.span[0], frames, take.span[1]], np.r_[reference.span[0], path[frames], reference.span[1]]
    insertions = _insertions(*anchors, foreign=~alike | ~take.active, spoken=reference.level_db > -25)
    return Alignment(frames, path[frames], min(1.0, float(covered)), insertions)


def _distances(one: Features, other: Features) -> Track:
    return 1 - np.einsum("ij,ij->i", one, other)


def _warp(take: Features, reference: Features) -> FrameIndexes:
    """Dynamic time warping: the reference frame for each frame of the take."""
    starts, width = _search_band(take, reference)
    if width == len(reference):
        moves = 1 - take @ reference.T
    else:
        moves = np.array([1 - reference[at : at + width] @ frame for at, frame in zip(starts, take, strict=True)])
    totals = np.full((len(take), _REACH + width), np.inf, dtype=np.float32)
    totals[0, _REACH] = 0
    row = np.full(_REACH + len(reference), np.inf, dtype=np.float32)
    origins = sliding_window_view(row, len(reference))
    for index in range(1, len(take)):
        before, at = starts[index - 1], starts[index]
        row[before : before + _REACH + width] = totals[index - 1]
        near = origins[:, at : at + width]
        advanced = (near[:-1] + _ADVANCE_COSTS[:, None]).min(axis=0) + moves[index]
        np.minimum(advanced, near[-1] + _STAY_COST, out=totals[index, _REACH:])
    return _trace_back(totals, moves, starts)


def _search_band(take: Features, reference: Features) -> tuple[FrameIndexes, int]:
    """The first reference frame to try for each take frame, and how many. A coarse pass keeps long takes cheap."""
    if len(reference) <= _FULL_SEARCH_FRAMES or len(take) < _COARSE_FRAMES:
        return np.zeros(len(take), dtype=np.intp), len(reference)
    guide = _COARSE_FRAMES * _warp(_coarse(take), _coarse(reference))
    centres = np.interp(np.arange(len(take)) / _COARSE_FRAMES, np.arange(len(guide)), guide).astype(np.intp)
    return np.clip(centres - _BAND_FRAMES // 2, 0, len(reference) - _BAND_FRAMES), _BAND_FRAMES


def _coarse(features: Features) -> Features:
    sums = np.add.reduceat(features, np.arange(0, len(features), _COARSE_FRAMES))
    return sums / (np.linalg.norm(sums, axis=1, keepdims=True) + 1e-9)


def _trace_back(totals: Features, moves: Features, starts: FrameIndexes) -> FrameIndexes:
    path = np.zeros(len(totals), dtype=np.intp)
    # The last frame that can be reached: the reference's end, unless the take is far too short.
    path[-1] = starts[-1] + np.flatnonzero(np.isfinite(totals[-1])).max(initial=_REACH) - _REACH
    for index in range(len(totals) - 1, 0, -1):
        column, first = max(0, path[index] - starts[index]), max(0, path[index] - starts[index - 1])
        near = totals[index - 1, first : first + _REACH + 1].tolist()
        costs = [*(_ADVANCE_COSTS + moves[index, column]).tolist(), _STAY_COST]
        options = [total + cost for total, cost in zip(near, costs, strict=False)] or [0.0]
        path[index - 1] = max(0, path[index] - _REACH + options.index(min(options)))
    return path


def _insertions(take: FrameIndexes, reference: FrameIndexes, *, foreign: Mask, spoken: Mask) -> tuple[Insertion, ...]:
    """Gaps between matched frames that the local pace does not explain, and that are not just a held vowel."""
    reach = min(8, len(take) - 1)
    slopes = (take[reach:] - take[:-reach]) / np.maximum(reference[reach:] - reference[:-reach], 1)
    stretch = np.pad(median_filter(slopes, 61, mode="reflect"), (reach // 2, reach - 1 - reach // 2), mode="edge")
    added_s = (np.diff(take) - stretch * np.diff(reference)) * HOP_S
    foreign_s = np.diff(np.cumsum(foreign)[take]) * HOP_S
    # A stray match inside an inserted sound splits it in two, so gaps at the same place in the reference are joined.
    gaps = np.flatnonzero(np.minimum(added_s, foreign_s) >= 0.04)
    groups = np.split(gaps, np.flatnonzero(reference[gaps[1:]] - reference[gaps[:-1] + 1] > 4) + 1) if len(gaps) else []
    found = []
    for group in groups:
        first, last = group[0], group[-1] + 1
        if min(total_s := float(added_s[first:last].sum()), foreign_s[first:last].sum()) >= _MIN_INSERTION_S:
            sides = (int(take[first]), int(take[last])), (int(reference[first]), int(reference[last]))
            speech_s = float(spoken[slice(*sides[1])].sum() * stretch[first] * HOP_S)
            found.append(Insertion(*sides, total_s, speech_s))
    return tuple(found)
