"""Guessing a label from tokens alone. The card's baselines and the audit's rules on shortcuts both do."""

from __future__ import annotations

from collections.abc import Iterable

import numpy as np
import regex
from numpy.typing import NDArray
from scipy import sparse

Values = NDArray[np.float64]
Mask = NDArray[np.bool_]
_WORD = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}]|[[\p{L}\p{M}\p{N}]--\p{Han}]+", regex.VERSION1)


def words_of(text: str) -> list[str]:
    return _WORD.findall(text.casefold())


def token_matrix(examples: Iterable[Iterable[str]]) -> tuple[list[str], sparse.csr_array]:
    """The tokens, and a row for each example with a 1 for each token that it has."""
    numbers: dict[str, int] = {}
    rows = [np.array([numbers.setdefault(t, len(numbers)) for t in dict.fromkeys(each)], np.int32) for each in examples]
    columns, starts = np.concatenate([np.zeros(0, np.int32), *rows]), np.cumsum([0, *map(len, rows)])
    return list(numbers), sparse.csr_array((np.ones(len(columns)), columns, starts), shape=(len(rows), len(numbers)))


def token_shares(matrix: sparse.csr_array, side: Mask) -> Values:
    return side @ matrix / max(1, side.sum())


def naive_bayes_scores(matrix: sparse.csr_array, has: Mask, lacks: Mask) -> Values:
    """For every row, as learnt from these. Both sides are smoothed alike, so an unseen token counts for nothing."""
    floor = 1 / (1 + min(has.sum(), lacks.sum()))
    return matrix @ np.log((token_shares(matrix, has) + floor) / (token_shares(matrix, lacks) + floor))
