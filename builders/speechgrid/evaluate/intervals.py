"""95% intervals from resampling whole scripts, because the clips of one script succeed and fail together."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from itertools import repeat
from operator import add
from typing import TypedDict

import numpy as np
from numpy.typing import ArrayLike, NDArray

from speechgrid.evaluate.metrics import Sums, ratio

ScriptCounts = tuple[str, tuple[float, ...]]

RESAMPLES = 2000
_DRAWS_AT_ONCE = 2**17
_SEED = 0


class Estimate(TypedDict):
    """One script says nothing of the spread between scripts, so it gives no bounds."""

    value: float
    low: float | None
    high: float | None


def resamples(scripts: int, count: int = RESAMPLES) -> Iterator[NDArray[np.int64]]:
    """Batches of resamples, each a row of script positions. There are none for a single script."""
    random = np.random.default_rng(_SEED)
    batch = max(1, _DRAWS_AT_ONCE // max(1, scripts))
    for done in range(0, count if scripts > 1 else 0, batch):
        yield random.integers(scripts, size=(min(batch, count - done), scripts))


def resampled(sums: Sums, pool: Callable[[Sums], Sums]) -> Sums:
    """What `pool` makes of each resample of the scripts' sums. The draws depend only on the number of scripts."""
    # With the scripts on the first axis, NumPy adds whole batches at a time, in the same order.
    batches = [pool(sums.take(drawn.T, axis=0).sum(axis=0)) for drawn in resamples(len(sums))]
    return np.concatenate([np.empty(0), *batches])


def estimate(value: float, values: ArrayLike) -> Estimate:
    if np.size(values) == 0:
        return {"value": float(value), "low": None, "high": None}
    low, high = np.percentile(np.asarray(values, float), [2.5, 97.5])
    return {"value": float(value), "low": float(low), "high": float(high)}


def pooled_rate(counts: Iterable[tuple[str, float, float]]) -> Estimate | None:
    """From (script, count, out of): the sum of the counts over the sum of what they are out of."""
    return pooled(((script, (count, out_of)) for script, count, out_of in counts if out_of), ratio)


def pooled(counts: Iterable[ScriptCounts], pool: Callable[[Sums], Sums]) -> Estimate | None:
    """What `pool` makes of the sums of the counts."""
    sums = script_sums(counts)
    if not len(sums):
        return None
    return estimate(float(pool(sums.sum(axis=0))), resampled(sums, pool))


def script_sums(counts: Iterable[ScriptCounts]) -> Sums:
    """One row for each script, in the order of their ids."""
    by_script: dict[str, tuple[float, ...]] = {}
    for script, own in counts:
        by_script[script] = tuple(map(add, by_script.get(script) or repeat(0.0), own))
    return np.array([by_script[script] for script in sorted(by_script)], float)
