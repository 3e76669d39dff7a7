"""Scores a file of predictions or votes against one version of a dataset."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import Any

from speechgrid.core.errors import InputError, Problem
from speechgrid.core.manifest import ConfigEntry, find_config
from speechgrid.core.parquet import parquet_rows
from speechgrid.core.values import Row
from speechgrid.corpora.built import BuiltDataset, split_shards
from speechgrid.evaluate.marks import mark_choice, mark_transcript, summarise
from speechgrid.evaluate.predictions import (
    holds_votes,
    position_score,
    predictions_table,
    read_ballots,
    read_predictions,
)
from speechgrid.evaluate.ratings import Vote, rate
from speechgrid.evaluate.results import ScoreResult
from speechgrid.inputs.files import reading
from speechgrid.inputs.tables import Table

Scores = dict[str, Any]


def score(dataset: str | Path, predictions: Any, config: str | None, split: str | None) -> ScoreResult:
    table, built = predictions_table(predictions), BuiltDataset.open(dataset)
    scores = (_score_votes if holds_votes(table) else _score_predictions)(built, table, config, split)
    name, version, content_sha256 = built.manifest["name"], built.manifest["version"], built.manifest["content_sha256"]
    return ScoreResult(dataset=name, version=version, content_sha256=content_sha256, **scores)


def clip_as_transcription(clip: Row) -> Row | None:
    """None where Whisper heard other words, as the script is then no safe reference."""
    if clip["words_check"] == "doubted":
        return None
    own = {"task": "clips", "clip_id": clip["id"], "group_id": clip["script_id"], "reference": clip["text"]}
    return {name: clip[name] for name in ("id", "script_id", "language")} | own


def _score_predictions(built: BuiltDataset, table: Table, config: str | None, split: str | None) -> Scores:
    predictions = read_predictions(table)
    entry, rows = _rows_named(built, table, predictions, config, split)
    scores = _coverage(entry, rows, predictions)
    if entry["kind"] == "conversation":
        raise InputError(
            f"replies to {entry['name']!r} need a judge. Give its votes: `id`, `model_a`, `model_b`, `winner`."
        )
    if entry["kind"] == "pairwise":
        return scores | _score_verdicts(table, rows, predictions)
    clips = built.clips
    if entry["kind"] == "clip":
        rows = list(filter(None, map(clip_as_transcription, rows)))
        if not rows:
            raise InputError("the words of every clip are in doubt, so there is nothing to score against.")
        scores["missing"] = [row["id"] for row in rows if row["id"] not in predictions]
    mark = mark_choice if entry["kind"] == "multiple_choice" else mark_transcript
    cued = _cued_clips(built, entry, rows)
    marks = [mark(row, clips[cued.get(row["group_id"]) or row["clip_id"]], predictions.get(row["id"])) for row in rows]
    return scores | {"unreadable": [mark.row["id"] for mark in marks if mark.unreadable]} | summarise(marks)


def _cued_clips(built: BuiltDataset, entry: ConfigEntry, rows: Sequence[Row]) -> dict[str, str]:
    """For each group that compares two takes, the take with the cue. Its style and SNR stand for both orders."""
    if entry["kind"] != "multiple_choice" or not any(column["name"] == "audio_1" for column in entry["columns"]):
        return {}
    paths = built.paths(entry, entry["shards"])
    paired = {row["id"] for path in paths for row in parquet_rows(path, ["id", "audio_1.path"]) if row["audio_1"]}
    return {row["group_id"]: row["clip_id"] for row in rows if row["id"] in paired and row["answer"] == "A"}


def _score_verdicts(table: Table, rows: Sequence[Row], predictions: Mapping[str, str]) -> Scores:
    """A judge's verdicts on a pairwise config, each naming the position of the better reply."""
    votes, unreadable = [], []
    for row in (row for row in rows if row["id"] in predictions):
        systems = ("candidate", "baseline") if row["candidate_position"] == 1 else ("baseline", "candidate")
        if (first_score := position_score(predictions[row["id"]])) is None:
            unreadable.append(row["id"])
        else:
            votes.append(Vote(*systems, first_score, row["script_id"]))
    if not votes:
        raise InputError(Problem("no prediction is a verdict. Write 1 or 2 for the better reply, or tie.", table.path))
    return {"unreadable": unreadable} | rate(votes)


def _score_votes(built: BuiltDataset, table: Table, config: str | None, split: str | None) -> Scores:
    ballots = read_ballots(table)
    if "id" in table.columns:
        ids = dict.fromkeys(ballot.id for ballot in ballots)
        entry, rows = _rows_named(built, table, ids, config, split)
        scripts = {row["id"]: row["script_id"] for row in rows}
        scores = _coverage(entry, rows, ids)
        votes = [Vote(b.first, b.second, b.score, scripts[b.id]) for b in ballots if b.id in scripts]
    else:
        scores = {}
        votes = [Vote(b.first, b.second, b.score, str(number)) for number, b in enumerate(ballots)]
    with reading(table.path):
        return scores | rate(votes)


def _rows_named(
    built: BuiltDataset, table: Table, ids: Collection[str], config: str | None, split: str | None
) -> tuple[ConfigEntry, list[Row]]:
    """The config that the ids belong to, with all its rows in the splits that they touch."""
    entries = [find_config(built.manifest, config)] if config else built.manifest["configs"]
    entries = [entry for entry in entries if split is None or split in split_shards(entry, None)] or entries
    found: list[tuple[ConfigEntry, list[Row]]] = []
    unplaced = set(ids)
    # The largest download, `clips`, comes last, and no config is read once every id is placed.
    for entry in sorted(entries, key=lambda entry: entry["kind"] == "clip"):
        rows = list(built.rows(entry["name"], split)) if unplaced else []
        if touched := {row["split"] for row in rows if row["id"] in ids}:
            found.append((entry, [row for row in rows if row["split"] in touched]))
            unplaced -= {row["id"] for row in rows}
    if len(found) > 1:
        names = ", ".join(entry["name"] for entry, _ in found)
        raise InputError(Problem(f"has ids of several configs: {names}. Choose one with --config.", table.path))
    if not found:
        where = " ".join(filter(None, [built.manifest["name"], built.manifest["version"], config, split]))
        message = f"none of its ids, such as {next(iter(ids))!r}, is in {where}. Use the `id` column of that version."
        raise InputError(Problem(message, table.path))
    return found[0]


def _coverage(entry: ConfigEntry, rows: Sequence[Row], ids: Collection[str]) -> Scores:
    known = {row["id"] for row in rows}
    return {
        "config": entry["name"],
        "kind": entry["kind"],
        "splits": sorted({row["split"] for row in rows}),
        "missing": [row["id"] for row in rows if row["id"] not in ids],
        "unknown": [row_id for row_id in ids if row_id not in known],
    }
