"""Does one figure alone tell a label from the rest, by more than luck?

Siblings are not independent, so each group sends at most two clips to the test: one with the label and one without.
Whatever those two have in common can only narrow the gap, so the test errs towards silence.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.stats import hypergeom, norm, rankdata

from speechgrid.auditing.findings import Severity
from speechgrid.core.shortcuts import Mask, Values

Groups = NDArray[np.intp]

# The chance that one rule raises any alarm over a dataset with no leak.
ALPHA = 0.01
_WORTH_A_NOTE, _FEWEST_FOR_A_NOTE = 0.05, 3


@dataclass(frozen=True)
class Separation:
    """`auc` is the chance that the figure ranks a clip with the label and one without the right way round.

    `sibling_auc` is the same against the other clips of the label's own groups, or 1 if most groups have none.
    `p` treats groups as the units, `p_within` shuffles labels inside them, and `p_clips` ignores them.
    """

    auc: float
    sibling_auc: float
    perfect: bool
    p: float
    p_within: float
    p_clips: float

    def severity(self, tests: float, notable_auc: float, serious_auc: float) -> Severity | None:
        """`tests` is how many tests the rule made, for Bonferroni's correction."""
        if self.p * tests <= ALPHA / 2 or (self.perfect and self.p * tests <= ALPHA):
            if self.auc >= notable_auc:
                return "error" if min(self.auc, self.sibling_auc) >= serious_auc else "warning"
        elif self.auc >= serious_auc and self.p_within * tests <= ALPHA / 2:
            return "warning"
        return "note" if self.perfect and self.p_clips <= _WORTH_A_NOTE else None


def group_numbers(names: Sequence[str]) -> Groups:
    numbers: dict[str, int] = {}
    return np.array([numbers.setdefault(name, len(numbers)) for name in names], dtype=np.intp)


def representatives(has: Mask, groups: Groups) -> NDArray[np.intp]:
    """The first clip on each side of each group. The clips must come in an order that has nothing to do with them."""
    return np.unique(groups * 2 + has, return_index=True)[1]


def separation(values: Values, has: Mask, groups: Groups, *, copies: bool = False) -> Separation | None:
    """None where there is nothing to compare. With `copies`, a group is made from one take, so only groups count."""
    if has.all() or not has.any() or np.ptp(values) == 0:
        return None
    perfect = _is_perfect(values, has)
    auc = _auc(values, has)
    sibling_auc = 1.0
    if not perfect and np.isin(groups[has], groups[~has]).mean() > 0.5:
        near = np.isin(groups, groups[has])
        sibling_auc = _auc(values[near], has[near]) if auc >= 0.5 else _auc(-values[near], has[near])
    chosen = representatives(has, groups)
    strength = 1.0 if perfect else max(auc, 1 - auc)
    p = _p(values[chosen], has[chosen])
    if copies:
        return Separation(strength, sibling_auc, perfect, p, 1.0, p)
    # Takes of exactly one length or level are copies too. Sharing one of two formats says nothing of that.
    distinct = np.arange(len(has))
    if len(np.unique(values)) > 2:
        distinct = np.unique(np.column_stack([groups, has, values]), axis=0, return_index=True)[1]
    p_within = _p_within(values[distinct], has[distinct], groups[distinct])
    p_clips = _p(values, has) if min(has.sum(), (~has).sum()) >= _FEWEST_FOR_A_NOTE else 1.0
    return Separation(strength, sibling_auc, perfect, p, p_within, p_clips)


def _is_perfect(values: Values, has: Mask) -> bool:
    """No other clip falls in the label's range, which may lie in the middle of theirs."""
    return not ((values[~has] >= values[has].min()) & (values[~has] <= values[has].max())).any()


def _auc(values: Values, has: Mask) -> float:
    count = int(has.sum())
    return float((rankdata(values)[has].sum() - count * (count + 1) / 2) / (count * (len(has) - count)))


def _p(values: Values, has: Mask) -> float:
    """Two-sided: Fisher's exact test for two values, and Mann and Whitney's for more."""
    total, count = len(has), int(has.sum())
    high = values == values.max()
    if (high | (values == values.min())).all():
        drawn = (total, int(high.sum()), count)
        hits = int((high & has).sum())
        return min(1.0, 2 * float(min(hypergeom.sf(hits - 1, *drawn), hypergeom.cdf(hits, *drawn))))
    auc = _auc(values, has)
    if _is_perfect(values, has):
        places = 2 if auc in (0, 1) else total - count + 1
        log_ways = math.lgamma(total + 1) - math.lgamma(count + 1) - math.lgamma(total - count + 1)
        return min(1.0, places * math.exp(-log_ways))
    # With no correction for ties, the normal curve overstates this p, however small or uneven the sides.
    return float(2 * norm.sf(abs(auc - 0.5) / math.sqrt((total + 1) / (12 * count * (total - count)))))


def _p_within(values: Values, has: Mask, groups: Groups) -> float:
    """For a few large groups, such as three speakers: the label's rank sum, against shuffles inside each group."""
    ranks = rankdata(values)
    sizes, counts = np.bincount(groups), np.bincount(groups, has)
    centred = ranks - (np.bincount(groups, ranks) / np.maximum(sizes, 1))[groups]
    variance = np.sum(np.bincount(groups, centred**2) * counts * (sizes - counts) / np.maximum(sizes * (sizes - 1), 1))
    return float(2 * norm.sf(abs(centred[has].sum()) / math.sqrt(variance))) if variance > 0 else 1.0
