"""How much of a signal is not what went in."""

from __future__ import annotations

import numpy as np

from speechgrid.core.audio import Audio
from speechgrid.core.levels import SILENCE_DB

_TINY = 1e-12


def ratio_db(energy: float, other_energy: float) -> float:
    return float(10 * np.log10(max(energy, _TINY) / max(other_energy, _TINY)))


def signal_to_distortion_db(before: Audio, after: Audio) -> float:
    """The part of `after` that is `before` at some gain, over the rest of it."""
    if after.peak == 0:
        return SILENCE_DB
    original, changed = before.samples.astype(np.float64), after.samples.astype(np.float64)
    kept = original * (np.sum(original * changed) / max(np.sum(original**2), _TINY))
    return ratio_db(np.sum(kept**2), np.sum((changed - kept) ** 2))
