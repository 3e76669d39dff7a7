"""Finds the rows of a dataset that predictions belong to, and joins the two."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from speechgrid.core.errors import InputError, Problem
from speechgrid.core.manifest import ConfigEntry, find_config
from speechgrid.core.parquet import parquet_rows
from speechgrid.core.values import Row, as_list
from speechgrid.corpora.built import BuiltDataset, split_shards
from speechgrid.evaluate.predictions import Prediction, Predictions
from speechgrid.evaluate.replies import Reply
from speechgrid.evaluate.reply_audio import ReplyAudio
from speechgrid.evaluate.scored_rows import ScoredRows

ConfigRows = tuple[ConfigEntry, list[Row]]


@dataclass(frozen=True)
class Matched:
    """One reply for each row and sample. `coverage` has the keys of a score that say what was scored."""

    predictions: Predictions
    replies: Sequence[Reply]
    coverage: Mapping[str, Any]

    def narrowed(self, ids: Collection[str]) -> Matched:
        """Only these rows. The rest count as not run."""
        replies = [reply for reply in self.replies if reply.row["id"] in ids]
        if len(replies) == len(self.replies):
            return self
        lost = {reply.row["id"] for reply in self.replies if reply.row["id"] not in ids}
        own = {name: [i for i in self.coverage[name] if i in ids] for name in ("missing", "failed")}
        places = _places((reply.config, reply.kind, reply.row) for reply in replies)
        not_run = self.coverage["not_run"] + len(lost)
        return Matched(self.predictions, replies, {**self.coverage, **places, **own, "not_run": not_run})


def match_replies(
    source: ScoredRows, predictions: Predictions, audio: ReplyAudio, config: str | None, split: str | None
) -> Matched:
    """A run is scored on the rows that it was asked for, and other predictions on every row of their config."""
    if run := predictions.run:
        found, not_run = _rows_of_run(source, predictions, run.rows, config, split)
        _require_same_content(source.built, predictions, run.content_sha256, f"{run.dataset} {run.version}")
    else:
        found, not_run = [rows_named(source, predictions.path, predictions.ids, config, split)], 0
    replies = _replies(source, found, predictions.by_id, audio)
    if not replies:
        raise InputError("the words of every clip are in doubt, so there is nothing to score against.")
    # The other configs of a run are not unknown to the dataset.
    asked = {row_id for ids in run.rows.values() for row_id in ids} if run else set()
    missing = [reply.row["id"] for reply in replies if reply.prediction is None]
    own = {"missing": missing, "failed": sorted({*missing} & {*predictions.failed}), "not_run": not_run}
    covered = coverage(found, predictions.ids)
    covered["unknown"] = [row_id for row_id in covered["unknown"] if row_id not in asked]
    return Matched(predictions, replies, covered | own)


def rows_named(
    source: ScoredRows, path: Path, ids: Collection[str], config: str | None, split: str | None
) -> ConfigRows:
    """The config that the ids belong to, with all its rows in the splits that they touch."""
    found = configs_named(source, path, ids, config, split)
    if len(found) > 1:
        names = ", ".join(entry["name"] for entry, _ in found)
        raise InputError(Problem(f"has ids of several configs: {names}. Choose one with --config.", path))
    return found[0]


def configs_named(
    source: ScoredRows, path: Path, ids: Collection[str], config: str | None, split: str | None
) -> list[ConfigRows]:
    touched = _splits_touched(source, path, ids, config, split)
    return [(entry, source.rows(entry, sizes)) for entry, sizes in touched]


def _splits_touched(
    source: ScoredRows, path: Path, ids: Collection[str], config: str | None, split: str | None
) -> list[tuple[ConfigEntry, dict[str, int]]]:
    """The configs that the ids belong to, each with the size of every split that they touch."""
    built = source.built
    entries = [find_config(built.manifest, config)] if config else built.manifest["configs"]
    entries = [entry for entry in entries if split is None or split in split_shards(entry, None)] or entries
    found = []
    wanted, unplaced = set(ids), set(ids)
    # The largest download, `clips`, comes last, and no config is read once every id is placed.
    for entry in sorted(entries, key=lambda entry: entry["kind"] == "clip"):
        by_split = source.ids(entry, split) if unplaced else {}
        if sizes := {name: len(own) for name, own in by_split.items() if not wanted.isdisjoint(own)}:
            found.append((entry, sizes))
            unplaced.difference_update(*by_split.values())
    if not found:
        where = " ".join(filter(None, [built.manifest["name"], built.manifest["version"], config, split]))
        message = f"none of its ids, such as {next(iter(ids))!r}, is in {where}. Use the `id` column of that version."
        raise InputError(Problem(message, path))
    return found


def coverage(found: Sequence[ConfigRows], ids: Collection[str]) -> dict[str, Any]:
    known, given = dict.fromkeys(row["id"] for _, rows in found for row in rows), set(ids)
    return {
        **_places((entry["name"], entry["kind"], row) for entry, rows in found for row in rows),
        "missing": [row_id for row_id in known if row_id not in given],
        "unknown": [row_id for row_id in ids if row_id not in known],
    }


def _places(rows: Iterable[tuple[str, str, Row]]) -> dict[str, Any]:
    """From each row with its config and kind. `config` and `kind` are None where there are several."""
    places = dict.fromkeys((config, kind, row["split"]) for config, kind, row in rows)
    configs, kinds = list(dict.fromkeys(config for config, _, _ in places)), {kind for _, kind, _ in places}
    return {
        "config": configs[0] if len(configs) == 1 else None,
        "configs": configs,
        "kind": kinds.pop() if len(kinds) == 1 else None,
        "splits": sorted({split for _, _, split in places}),
    }


def clip_as_transcription(clip: Row) -> Row | None:
    """None where Whisper heard other words, as the script is then no safe reference."""
    if clip["words_check"] == "doubted":
        return None
    own = {"task": "clips", "clip_id": clip["id"], "group_id": clip["script_id"], "reference": clip["text"]}
    # The two columns come together. Alone, a `said` is a column of the user's table, and may mean anything.
    own["said"] = clip.get("said") if "reading_doubts" in clip else None
    return {name: clip[name] for name in ("id", "script_id", "language", "split")} | own


def _named_scorers(built: BuiltDataset, config: str, task: str) -> frozenset[str] | None:
    """The `scorers` of the recipe's task that made such rows, or None if it names none."""
    tasks = [each for each in built.manifest["recipe"].get("tasks", ()) if each["config"] == config]
    own = [each for each in tasks if each.get("task") == task] or [each for each in tasks if "task" not in each]
    if not own or not all("scorers" in each for each in own):
        return None
    return frozenset(name for each in own for name in as_list(each["scorers"]))


def _rows_of_run(
    source: ScoredRows,
    predictions: Predictions,
    asked: Mapping[str, Sequence[str]],
    config: str | None,
    split: str | None,
) -> tuple[list[ConfigRows], int]:
    """With how many rows of those configs and splits the run was not asked for."""
    ids = dict.fromkeys([*(row_id for own in asked.values() for row_id in own), *predictions.ids])
    touched = _splits_touched(source, predictions.path, ids, config, split)
    found = [(entry, source.rows(entry, sizes, ids)) for entry, sizes in touched]
    return found, sum(sum(sizes.values()) for _, sizes in touched) - sum(len(rows) for _, rows in found)


def _require_same_content(built: BuiltDataset, predictions: Predictions, content_sha256: str, name: str) -> None:
    """Ids outlast a rebuild, but the audio and the order of the choices may not."""
    if content_sha256 != built.manifest["content_sha256"]:
        message = (
            f"was run on another build of {name}. Score it against that build, or run the model again. "
            "To score it by its ids all the same, copy it to another name."
        )
        raise InputError(Problem(message, predictions.path))


def unanswered_replies(built: BuiltDataset, entry: ConfigEntry, rows: Sequence[Row], audio: ReplyAudio) -> list[Reply]:
    """A reply with no prediction for each row that can be scored."""
    return _replies(ScoredRows(built), [(entry, list(rows))], {}, audio)


def _replies(
    source: ScoredRows, found: Sequence[ConfigRows], by_id: Mapping[str, Sequence[Prediction]], audio: ReplyAudio
) -> list[Reply]:
    scored, clip_ids = [], []
    for entry, rows in found:
        rows = list(filter(None, map(clip_as_transcription, rows))) if entry["kind"] == "clip" else rows
        cued = _cued_clips(source.built, entry)
        scored.append((entry["name"], entry["kind"], rows))
        clip_ids += [cued.get(row["group_id"]) or row["clip_id"] for row in rows]
    # One reading of `clips` serves every config. A pairwise row has no `metadata`, and its clip's columns stand in.
    clips = iter(source.clips(clip_ids, all_columns=any(kind == "pairwise" for _, kind, _ in scored)))
    replies = []
    for name, kind, rows in scored:
        scorers = {task: _named_scorers(source.built, name, task) for task in {row["task"] for row in rows}}
        replies += [
            Reply(name, kind, row, clip, prediction, audio, scorers[row["task"]])
            for row, clip in zip(rows, clips, strict=False)
            for prediction in by_id.get(row["id"], (None,))
        ]
    return replies


def _cued_clips(built: BuiltDataset, entry: ConfigEntry) -> dict[str, str]:
    """For each group that compares two takes, the take with the cue. Its style and SNR stand for both orders."""
    if entry["kind"] != "multiple_choice" or not any(column["name"] == "audio_1" for column in entry["columns"]):
        return {}
    columns = ["group_id", "clip_id", "answer", "audio_1.path"]
    rows = (row for path in built.paths(entry, entry["shards"]) for row in parquet_rows(path, columns))
    return {row["group_id"]: row["clip_id"] for row in rows if row["audio_1"] and row["answer"] == "A"}
