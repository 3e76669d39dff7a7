"""Scores a file of predictions or votes against one version of a dataset."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from speechgrid.core.errors import InputError, Problem
from speechgrid.core.models import ModelStore
from speechgrid.corpora.built import BuiltDataset
from speechgrid.evaluate.ballots import holds_votes, position_score, read_ballots
from speechgrid.evaluate.judging.judge import Judge
from speechgrid.evaluate.marks import MarkedReply, mark_replies
from speechgrid.evaluate.matching import Matched, configs_named, coverage, match_replies
from speechgrid.evaluate.predictions import Predictions, predictions_table, read_predictions
from speechgrid.evaluate.ratings import Vote, rate
from speechgrid.evaluate.replies import Reply
from speechgrid.evaluate.reply_audio import ReplyAudio
from speechgrid.evaluate.results import ScoreResult
from speechgrid.evaluate.scored_rows import ScoredRows
from speechgrid.evaluate.scorers.scorer import ScoringContext
from speechgrid.evaluate.summaries import summarise
from speechgrid.inputs.files import reading
from speechgrid.inputs.tables import Table

Scores = dict[str, Any]


@dataclass(frozen=True, kw_only=True)
class ScoreOptions:
    config: str | None = None
    split: str | None = None
    judge: str | None = None
    judge_hears: bool = False
    classifiers: Sequence[str] | str = ()
    run_code: bool = False
    jobs: int = 4
    models: str | Path | None = None
    cache: str | Path | None = None
    progress: bool = False

    def __post_init__(self) -> None:
        if self.judge_hears and not self.judge:
            raise InputError("--judge-hears needs a judge. Name one with --judge MODEL.")
        if not isinstance(self.jobs, int) or self.jobs < 1:
            raise InputError(f"jobs must be a whole number from 1, not {self.jobs!r}.")

    def reply_audio(self) -> ReplyAudio:
        return ReplyAudio(ModelStore.open(self.models, self.cache))

    def open_judge(self, *predictions: Predictions) -> Judge | None:
        """Its verdicts are kept beside the first of the predictions, and looked for beside them all."""
        if not self.judge:
            return None
        folders, models = [each.folder for each in predictions if each.folder], ModelStore.open(self.models, self.cache)
        return Judge(self.judge, folders, models, hears=self.judge_hears, jobs=self.jobs, progress=self.progress)


def score(dataset: str | Path, predictions: Any, options: ScoreOptions) -> ScoreResult:
    table, built = predictions_table(predictions), BuiltDataset.open(dataset)
    if holds_votes(table):
        return _result(built, _score_votes(built, table, options))
    given = read_predictions(table)
    del table  # It is as large as all that follows.
    matched = match_replies(ScoredRows(built), given, options.reply_audio(), options.config, options.split)
    if matched.coverage["kind"] == "pairwise" and not (matched.predictions.run or matched.predictions.has_speech):
        return _result(built, {**matched.coverage, **_score_verdicts(matched)})
    return score_replies(built, matched, options)[0]


def score_replies(
    built: BuiltDataset, matched: Matched, options: ScoreOptions
) -> tuple[ScoreResult, list[MarkedReply]]:
    judge = options.open_judge(matched.predictions)
    marked, notes = mark_replies(matched.replies, scoring_context(built, matched.replies, options, judge))
    scores = {**matched.coverage, **summarise(marked), "notes": notes, "verdicts": judge and judge.summary()}
    return _result(built, scores), marked


def scoring_context(
    built: BuiltDataset, replies: Sequence[Reply], options: ScoreOptions, judge: Judge | None
) -> ScoringContext:
    return ScoringContext(
        replies,
        replies[0].reply_audio,
        built.catalogue,
        classifiers=[options.classifiers] if isinstance(options.classifiers, str) else options.classifiers,
        run_code=options.run_code,
        judge=judge,
        progress=options.progress,
        recipe=built.manifest["recipe"],
    )


def _result(built: BuiltDataset, scores: Mapping[str, Any]) -> ScoreResult:
    name, version, content_sha256 = built.manifest["name"], built.manifest["version"], built.manifest["content_sha256"]
    return ScoreResult(dataset=name, version=version, content_sha256=content_sha256, **scores)


def _score_verdicts(matched: Matched) -> Scores:
    """A judge's verdicts on a pairwise config, each naming the position of the better reply."""
    votes, unreadable = [], []
    for row, text in ((reply.row, reply.text) for reply in matched.replies if reply.text is not None):
        systems = ("candidate", "baseline") if row["candidate_position"] == 1 else ("baseline", "candidate")
        if (first_score := position_score(text)) is None:
            unreadable.append(row["id"])
        else:
            votes.append(Vote(*systems, first_score, row["script_id"]))
    if not votes:
        message = "no prediction is a verdict. Write 1 or 2 for the better reply, or tie. For replies, use `compare`."
        raise InputError(Problem(message, matched.predictions.path))
    return {"unreadable": unreadable} | rate(votes)


def _score_votes(built: BuiltDataset, table: Table, options: ScoreOptions) -> Scores:
    ballots = read_ballots(table)
    if "id" in table.columns:
        ids = dict.fromkeys(ballot.id for ballot in ballots)
        found = configs_named(ScoredRows(built), table.path, ids, options.config, options.split)
        scripts = {row["id"]: row["script_id"] for _, rows in found for row in rows}
        scores = coverage(found, ids)
        votes = [Vote(b.first, b.second, b.score, scripts[b.id]) for b in ballots if b.id in scripts]
    else:
        scores = {}
        votes = [Vote(b.first, b.second, b.score, str(number)) for number, b in enumerate(ballots)]
    with reading(table.path):
        return scores | rate(votes)
