"""95% intervals from resampling whole scripts, because the clips of one script succeed and fail together."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import TypedDict

import numpy as np
from numpy.typing import ArrayLike, NDArray

from speechgrid.core.values import grouped
from speechgrid.evaluate.metrics import Sums, ratio

ScriptCounts = tuple[str, tuple[float, ...]]

RESAMPLES = 2000
_BATCH = 100
_SEED = 0


class Estimate(TypedDict):
    """One script says nothing of the spread between scripts, so it gives no bounds."""

    value: float
    low: float | None
    high: float | None


def resamples(scripts: int, count: int = RESAMPLES) -> Iterator[NDArray[np.int64]]:
    """Batches of resamples, each a row of script positions. There are none for a single script."""
    random = np.random.default_rng(_SEED)
    for _ in range(count // _BATCH if scripts > 1 else 0):
        yield random.integers(scripts, size=(_BATCH, scripts))


def estimate(value: float, resampled: ArrayLike) -> Estimate:
    if np.size(resampled) == 0:
        return {"value": float(value), "low": None, "high": None}
    low, high = np.percentile(np.asarray(resampled, float), [2.5, 97.5])
    return {"value": float(value), "low": float(low), "high": float(high)}


def pooled_rate(counts: Iterable[tuple[str, float, float]]) -> Estimate | None:
    """From (script, count, out of): the sum of the counts over the sum of what they are out of."""
    return pooled(((script, (count, out_of)) for script, count, out_of in counts if out_of), ratio)


def pooled(counts: Iterable[ScriptCounts], pool: Callable[[Sums], Sums]) -> Estimate | None:
    """What `pool` makes of the sums of the counts."""
    sums = script_sums(counts)
    if not len(sums):
        return None
    return estimate(float(pool(sums.sum(axis=0))), [pool(sums[drawn].sum(axis=1)) for drawn in resamples(len(sums))])


def script_sums(counts: Iterable[ScriptCounts]) -> Sums:
    """One row for each script, in the order of their ids."""
    by_script = grouped(counts, lambda each: each[0])
    return np.array([np.sum([own for _, own in by_script[script]], axis=0) for script in sorted(by_script)], float)
