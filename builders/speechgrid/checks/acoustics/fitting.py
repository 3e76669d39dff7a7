"""Least squares that stray frames, such as a pitch tracker's octave errors, cannot pull aside."""

from __future__ import annotations

from collections.abc import Mapping

import numpy as np

from speechgrid.checks.acoustics.profile import Track

_ROUNDS = 6
# Tukey's biweight ignores a residual beyond about this many times the median one.
_CUTOFF = 7.0


def robust_fit(values: Track, terms: Mapping[str, Track], noise: float) -> tuple[dict[str, float], Track]:
    """The weight of each term in `values`, and what is left over. Residuals within `noise` always count."""
    design = np.column_stack(list(terms.values()))
    trust = np.ones(len(values))
    for index in range(_ROUNDS):
        weights = np.linalg.lstsq(design * trust[:, None], values * trust, rcond=None)[0]
        residuals = values - design @ weights
        scale = max(noise, float(np.median(np.abs(residuals))))
        if index < _ROUNDS // 2:
            trust = 1 / np.sqrt(np.maximum(np.abs(residuals) / scale, 1))
        else:
            trust = np.maximum(1 - (residuals / (_CUTOFF * scale)) ** 2, 0)
    return dict(zip(terms, map(float, weights), strict=True)), residuals


def best_candidate(values: Track, terms: Mapping[str, Track], candidates: Track, noise: float) -> Track:
    """The column of `candidates` that explains most of what `terms` cannot."""
    design = np.column_stack(list(terms.values()))
    residuals = robust_fit(values, terms, noise)[1]
    limit = 3 * max(noise, float(np.median(np.abs(residuals))))
    novel = candidates - design @ np.linalg.lstsq(design, candidates, rcond=None)[0]
    explained = (residuals.clip(-limit, limit) @ novel) ** 2 / (np.square(novel).sum(axis=0) + 1e-9)
    return candidates[:, np.argmax(explained)]
