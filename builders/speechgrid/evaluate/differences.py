"""Paired differences between two systems. A script's rows succeed and fail together, so scripts are the units."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from speechgrid.evaluate.intervals import ScriptCounts, estimate, resampled, script_sums
from speechgrid.evaluate.metrics import Sums

_MOST_SCRIPTS_FOR_EXACT = 12
_PERMUTATIONS = 4999
_SWAPS_AT_ONCE = 2**18
_SEED = 0
_ROUNDING = 1e-12


def paired_difference(
    first: Iterable[ScriptCounts], second: Iterable[ScriptCounts], pool: Callable[[Sums], Sums]
) -> dict[str, Any]:
    """`difference` is first minus second, over the same scripts. Both are resampled with the same draws."""
    ours, theirs = script_sums(first), script_sums(second)
    difference = float(pool(ours.sum(axis=0)) - pool(theirs.sum(axis=0)))
    differences = resampled(ours, pool) - resampled(theirs, pool)
    p = _permutation_p(ours, theirs, pool, difference)
    return {"difference": estimate(difference, differences), "p": p, "scripts": len(ours)}


def _permutation_p(ours: Sums, theirs: Sums, pool: Callable[[Sums], Sums], difference: float) -> float:
    """Two-sided: how often swapping the systems' results, script by script, gives a difference this large."""
    gains = theirs - ours
    moved = np.concatenate([swaps @ gains for swaps in _swaps(len(ours))])
    permuted = pool(ours.sum(axis=0) + moved) - pool(theirs.sum(axis=0) - moved)
    return float(np.mean(np.abs(permuted) >= abs(difference) - _ROUNDING))


def _swaps(scripts: int) -> Iterator[NDArray[np.integer]]:
    """Batches of permutations, each a row with 1 for the scripts whose results are swapped."""
    if scripts <= _MOST_SCRIPTS_FOR_EXACT:
        yield (np.arange(2**scripts)[:, None] >> np.arange(scripts)) & 1
        return
    random, count = np.random.default_rng(_SEED), _PERMUTATIONS + 1
    # NumPy draws four bytes at a time, so in multiples of four the draws do not depend on the size of a batch.
    batch = 4 * max(1, _SWAPS_AT_ONCE // (4 * scripts))
    for done in range(0, count, batch):
        swaps = random.integers(2, size=(min(batch, count - done), scripts), dtype=np.int8)
        if not done:
            swaps[0] = 0  # The results as they stand are one of the permutations, so p is never 0.
        yield swaps


def holm(p_values: Sequence[float]) -> list[float]:
    """Adjusted so that the chance of any false finding among them is at most the level chosen."""
    order, adjusted = np.argsort(p_values, kind="stable"), np.empty(len(p_values))
    adjusted[order] = np.maximum.accumulate(np.asarray(p_values)[order] * np.arange(len(order), 0, -1))
    return np.minimum(adjusted, 1).tolist()
