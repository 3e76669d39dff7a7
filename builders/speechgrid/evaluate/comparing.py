"""Scores several systems on the same rows, and tests the differences between them."""

from __future__ import annotations

import itertools
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from speechgrid.core.catalogue import Catalogue
from speechgrid.core.errors import InputError, Problem
from speechgrid.core.values import grouped
from speechgrid.corpora.built import BuiltDataset
from speechgrid.evaluate.ballots import holds_votes
from speechgrid.evaluate.comparison_results import CompareResult
from speechgrid.evaluate.differences import holm, paired_difference
from speechgrid.evaluate.judging.judge import Judge
from speechgrid.evaluate.judging.pairwise import judge_pairs
from speechgrid.evaluate.marks import MarkedReply, first_samples
from speechgrid.evaluate.matching import Matched, match_replies
from speechgrid.evaluate.metrics import METRICS
from speechgrid.evaluate.predictions import Predictions, predictions_table, read_predictions
from speechgrid.evaluate.ratings import Vote, rate
from speechgrid.evaluate.run_note import PREDICTIONS
from speechgrid.evaluate.scored_rows import ScoredRows
from speechgrid.evaluate.scorers.registry import scorers_of
from speechgrid.evaluate.scorers.rubric import Rubric
from speechgrid.evaluate.scoring import ScoreOptions, score_replies
from speechgrid.evaluate.slices import sliced
from speechgrid.evaluate.summaries import has_metric, metrics_in, script_counts
from speechgrid.inputs.tables import Table

Marked = Sequence[MarkedReply]


@dataclass(frozen=True)
class Comparison:
    built: BuiltDataset
    marked: Mapping[str, Marked]
    result: CompareResult


def compare(dataset: str | Path, predictions: Any, options: ScoreOptions) -> Comparison:
    built = BuiltDataset.open(dataset)
    systems = matched_systems(built, predictions, options)
    scored = {name: score_replies(built, matched, options) for name, matched in systems.items()}
    marked = {name: own for name, (_, own) in scored.items()}
    judge = options.open_judge(*(matched.predictions for matched in systems.values()))
    pairs, votes, agreed = [], [], []
    for a, b in itertools.combinations(systems, 2):
        pairs += _pairs(a, b, marked[a], marked[b])
        if judge:
            judged = _judged(judge, marked[a], marked[b], built.catalogue)
            pairs += _pairs(a, b, [ours for ours, _, _ in judged], [theirs for _, theirs, _ in judged])
            votes += [Vote(a, b, ours.counts["win_rate"][0], ours.reply.row["script_id"]) for ours, _, _ in judged]
            agreed += [consistent for _, _, consistent in judged]
    for family in grouped(pairs, lambda pair: pair["metric"]).values():
        for pair, adjusted in zip(family, holm([pair["p"] for pair in family]), strict=True):
            pair["p_holm"] = adjusted
    result = CompareResult(
        systems={name: scores for name, (scores, _) in scored.items()},
        pairs=pairs,
        ratings=_ratings(votes, agreed),
        verdicts=judge.summary() if judge else None,
    )
    return Comparison(built, marked, result)


def matched_systems(built: BuiltDataset, predictions: Any, options: ScoreOptions) -> dict[str, Matched]:
    """Each system's replies, by its name, to the rows that all were asked."""
    source, audio = ScoredRows(built), options.reply_audio()
    systems = {
        name: match_replies(source, own, audio, options.config, options.split)
        for name, own in _named_predictions(predictions).items()
    }
    shared = set.intersection(*({reply.row["id"] for reply in each.replies} for each in systems.values()))
    if not shared:
        where = "; ".join(f"{name} has {', '.join(each.coverage['configs'])}" for name, each in systems.items())
        raise InputError(f"the systems have no row in common ({where}). Run them on the same config and split.")
    return {name: each.narrowed(shared) for name, each in systems.items()}


def _named_predictions(given: Any) -> dict[str, Predictions]:
    if not isinstance(given, Mapping):
        paths = [given] if isinstance(given, str | os.PathLike) else list(given)
        if not all(isinstance(path, str | os.PathLike) for path in paths):
            raise InputError("predictions that are not files need names. Give a mapping from each system's name.")
        given = dict(zip(_names([Path(path) for path in paths]), paths, strict=True))
    if len(given) < 2:
        raise InputError("give the predictions of two systems or more. For one, use `score`.")
    return {str(name): _replies_in(predictions_table(own)) for name, own in given.items()}


def _replies_in(table: Table) -> Predictions:
    if holds_votes(table):
        raise InputError(Problem("holds votes, and not one system's replies. Rate it with `score`.", table.path))
    return read_predictions(table)


def _names(paths: Sequence[Path]) -> list[str]:
    """A run is named for its folder, and a file for itself, with as many folders as tell them apart."""
    whole = [Path(os.path.abspath(path)) for path in paths]  # noqa: PTH100 A link keeps the name that it was given.
    places = [path.parent if path.name == PREDICTIONS else path for path in whole]
    if twice := next((path for at, path in enumerate(paths) if places[at] in places[:at]), None):
        raise InputError(Problem("is given twice. Name each system once.", twice))
    short = [place if place.is_dir() else place.with_suffix("") for place in places]
    places = short if len(set(short)) == len(short) else places
    names = (["/".join(place.parts[-depth:]) for place in places] for depth in itertools.count(1))
    return next(each for each in names if len(set(each)) == len(each))


def _pairs(a: str, b: str, ours: Marked, theirs: Marked) -> list[dict[str, Any]]:
    """One for each metric that both systems have."""
    our_slices, their_slices = sliced(ours), sliced(theirs)
    pairs = []
    for metric in metrics_in(ours):
        if not (overall := _difference(ours, theirs, metric)):
            continue
        by = {
            name: {
                value: found for value in own if (found := _difference(own[value], their_slices[name][value], metric))
            }
            for name, own in our_slices.items()
            if METRICS[metric].by_slice or name == "config"
        }
        pairs.append({"a": a, "b": b, "metric": metric, **overall, "by": {name: by[name] for name in by if by[name]}})
    return pairs


def _difference(ours: Marked, theirs: Marked, metric: str) -> dict[str, Any] | None:
    """On the rows where both have the metric."""
    first, second = ({e.reply.row["id"] for e in own if has_metric(e, metric)} for own in (ours, theirs))
    if not (shared := first & second):
        return None
    counts = (script_counts([e for e in own if e.reply.row["id"] in shared], metric) for own in (ours, theirs))
    return {**paired_difference(next(counts), next(counts), METRICS[metric].pool), "rows": len(shared)}


def _judged(
    judge: Judge, ours: Marked, theirs: Marked, catalogue: Catalogue
) -> list[tuple[MarkedReply, MarkedReply, bool]]:
    """The first samples of the open rows, marked with their share of the win, and whether both orders agreed."""
    first, second = first_samples(ours), first_samples(theirs)
    rows = [(first[i], second[i]) for i in sorted(first) if Rubric in scorers_of(first[i].reply)]
    verdicts = judge_pairs(judge, [(a.reply, b.reply) for a, b in rows], catalogue)

    def won(marked: MarkedReply, share: float) -> MarkedReply:
        return replace(marked, counts={"win_rate": (share, 1)}, parts={})

    return [(won(a, v.score), won(b, 1 - v.score), v.consistent) for (a, b), v in zip(rows, verdicts, strict=True) if v]


def _ratings(votes: Sequence[Vote], agreed: Sequence[bool]) -> dict[str, Any] | None:
    try:
        return {**rate(votes), "orders_agreed": sum(agreed) / len(agreed)} if votes else None
    except InputError:  # Failed verdicts may leave some systems unlinked. Their pairs still stand.
        return None
