"""Every figure that a score can have: how it is made from the summed counts of marks, and how it prints."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Sums = NDArray[np.float64]


def ratio(sums: Sums) -> Sums:
    """The last axis holds a count and what it is out of."""
    return sums[..., 0] / sums[..., 1]


def bleu(sums: Sums) -> Sums:
    """Corpus BLEU from 0 to 1. The last axis holds the reply's and the reference's length, 4 matches and 4 totals."""
    from sacrebleu.metrics import BLEU

    def one(counts: Sums) -> float:
        length, reference_length, *grams = map(round, counts)
        return BLEU.compute_bleu(grams[:4], grams[4:], length, reference_length, "exp", effective_order=True).score

    return np.apply_along_axis(one, -1, sums) / 100


def product_of_means(sums: Sums) -> Sums:
    """The last axis holds content, rows, speech, consistency, and the spoken rows, which alone have a consistency."""
    return sums[..., 0] * sums[..., 2] / sums[..., 1] ** 2 * sums[..., 3] / np.maximum(sums[..., 4], 1)


@dataclass(frozen=True)
class Metric:
    """`form` is a format spec. A headline metric says whether replies are right, and is printed for each slice."""

    label: str
    form: str = ".1%"
    lower_is_better: bool = False
    is_headline: bool = False
    by_slice: bool = True
    pool: Callable[[Sums], Sums] = ratio


PASS_AT = (1, 5, 10, 100)

METRICS = {
    "accuracy": Metric("accuracy", is_headline=True),
    "wer": Metric("WER", lower_is_better=True, is_headline=True),
    "cer": Metric("CER", lower_is_better=True, is_headline=True),
    **{f"pass@{k}": Metric(f"pass@{k}") for k in PASS_AT},
    "compliance": Metric("compliance", is_headline=True),
    "judge": Metric("judge", is_headline=True),
    "win_rate": Metric("win rate"),
    "context_fit": Metric("context fit"),
    "naturalness": Metric("naturalness"),
    "colloquialism": Metric("colloquialism"),
    "cue_use": Metric("cue use"),
    "vocal_empathy": Metric("vocal empathy"),
    "combined": Metric("combined", pool=product_of_means),
    "chrf": Metric("chrF"),
    "bleu": Metric("BLEU", by_slice=False, pool=bleu),
    "speech_quality": Metric("DNSMOS", ".2f"),
    "consistency": Metric("consistency"),
    "latency_s": Metric("latency (s)", ".2f", lower_is_better=True),
    "total_s": Metric("total (s)", ".2f", lower_is_better=True),
    "first_request_s": Metric("first request (s)", ".2f", lower_is_better=True),
}


def headlines(metrics: Sequence[str]) -> list[str]:
    """The headline metrics among these, or failing those the first."""
    return [metric for metric in metrics if METRICS[metric].is_headline] or list(metrics[:1])
