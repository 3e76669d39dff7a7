"""Elo and Bradley-Terry ratings from pairwise votes, on one scale: 400 points are odds of ten to one."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from speechgrid.core.errors import InputError
from speechgrid.core.values import grouped
from speechgrid.evaluate.intervals import estimate, pooled_rate, resamples

START, K, SCALE = 1000.0, 32.0, 400.0
_RESAMPLES = 1000
_MAX_STEPS = 200

Matrix = NDArray[np.float64]


class Vote(NamedTuple):
    """`score` is the first system's: 1 for a win, 0.5 for a tie and 0 for a loss."""

    first: str
    second: str
    score: float
    script: str


def rate(votes: Sequence[Vote]) -> dict[str, Any]:
    """Each system's ratings, best first. Raises InputError if no chain of votes links two of the systems."""
    systems = sorted({system for vote in votes for system in (vote.first, vote.second)})
    wins = _wins(votes, systems)
    met = wins + wins.T > 0
    _require_linked(met, systems)
    by_script = grouped(votes, lambda vote: vote.script)
    scripts = [by_script[script] for script in sorted(by_script)]
    elos, fits = [], []
    for drawn in chain.from_iterable(resamples(len(scripts), _RESAMPLES)):
        sample = [vote for position in drawn for vote in scripts[position]]
        elos.append(elo(sample, systems))
        fits.append(bradley_terry(_wins(sample, systems), met))
    played, fitted = elo(votes, systems), bradley_terry(wins, met)
    rated = {
        systems[at]: {
            "votes": round(wins[at].sum() + wins[:, at].sum()),
            "win_rate": pooled_rate(
                (vote.script, vote.score if vote.first == systems[at] else 1 - vote.score, 1)
                for vote in votes
                if systems[at] in (vote.first, vote.second)
            ),
            "elo": estimate(played[at], [ratings[at] for ratings in elos]),
            "bradley_terry": estimate(fitted[at], [ratings[at] for ratings in fits]),
        }
        for at in np.argsort(-fitted.round(6), kind="stable")
    }
    return {"votes": len(votes), "smoothed": not _has_finite_fit(wins), "systems": rated}


def elo(votes: Sequence[Vote], systems: Sequence[str]) -> list[float]:
    """One pass over the votes, in their order."""
    ratings = dict.fromkeys(systems, START)
    for first, second, score, _ in votes:
        change = K * (score - 1 / (1 + 10 ** ((ratings[second] - ratings[first]) / SCALE)))
        ratings[first] += change
        ratings[second] -= change
    return list(ratings.values())


def bradley_terry(wins: Matrix, met: NDArray[np.bool_]) -> Matrix:
    """Maximum-likelihood ratings with a mean of 1000, by Newton's method. `wins[i, j]` counts i's wins over j.

    Where some systems never lost to the rest, the ratings would be infinite: each pair that `met` then gets one tie.
    """
    if not _has_finite_fit(wins):
        wins = wins + met / 2
    games, strengths = wins + wins.T, np.zeros(len(wins))
    for _ in range(_MAX_STEPS):
        chances = 1 / (1 + np.exp(strengths - strengths[:, None]))
        weights = games * chances * chances.T
        # Adding 1 throughout fixes the mean, which the votes leave free.
        step = np.linalg.solve(np.diag(weights.sum(axis=1)) - weights + 1, (wins - games * chances).sum(axis=1))
        largest = np.abs(step).max()
        strengths += step / max(1.0, largest)
        if largest < 1e-9:
            break
    return START + SCALE * strengths / np.log(10)


def _wins(votes: Sequence[Vote], systems: Sequence[str]) -> Matrix:
    wins = {system: dict.fromkeys(systems, 0.0) for system in systems}
    for first, second, score, _ in votes:
        wins[first][second] += score
        wins[second][first] += 1 - score
    return np.array([list(row.values()) for row in wins.values()])


def _has_finite_fit(wins: Matrix) -> bool:
    return bool(_reachable(wins > 0).all())


def _require_linked(met: NDArray[np.bool_], systems: Sequence[str]) -> None:
    linked = _reachable(met)[0]
    if not linked.all():
        some, others = (", ".join(np.array(systems)[side]) for side in (linked, ~linked))
        raise InputError(f"no vote compares {some} with {others}. Add such votes, or score each set by itself.")


def _reachable(links: NDArray[np.bool_]) -> NDArray[np.bool_]:
    return np.linalg.matrix_power(links | np.eye(len(links), dtype=bool), len(links))
