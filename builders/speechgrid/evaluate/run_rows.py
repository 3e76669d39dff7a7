"""Chooses the rows of a run, and reads them with their media a few at a time."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from speechgrid.core.errors import InputError
from speechgrid.core.manifest import ConfigEntry, ShardEntry, find_config
from speechgrid.core.parquet import parquet_rows
from speechgrid.core.values import Row
from speechgrid.corpora.built import BuiltDataset, split_shards
from speechgrid.evaluate.sampling import sampling_order

_CHOOSING_COLUMNS = ("id", "task", "group_id", "script_id", "language", "answer", "requested")
_CLIP_COLUMNS = ("id", "script_id", "language", "words_check")


@dataclass(frozen=True)
class ChosenRows:
    """One config's share of a run. `languages` has the language of each row, by id, in the dataset's order."""

    entry: ConfigEntry
    shards: Sequence[ShardEntry]
    languages: dict[str, str]

    def read(self, built: BuiltDataset, ids: Collection[str]) -> Iterator[Row]:
        for path in built.paths(self.entry, self.shards) if ids else ():
            positions = {at for at, row in enumerate(parquet_rows(path, ["id"])) if row["id"] in ids}
            yield from parquet_rows(path, positions=positions)


def choose_rows(built: BuiltDataset, configs: Sequence[str], split: str | None, limit: int | None) -> list[ChosenRows]:
    """Raises InputError for a config or a split that the dataset does not have."""
    every = [entry for entry in built.manifest["configs"] if entry["shards"]]
    if split is None and any("test" in split_shards(entry, None) for entry in every):
        split = "test"
    if configs:
        entries = [find_config(built.manifest, name) for name in dict.fromkeys(configs)]
    else:
        # A pairwise config repeats the prompts of the conversation configs.
        entries = [entry for entry in every if entry["kind"] not in ("clip", "pairwise")]
        entries = entries or [find_config(built.manifest, "clips")]
        entries = [entry for entry in entries if split in (None, *split_shards(entry, None))] or entries
    chosen = [_choose(built, entry, split, limit) for entry in entries]
    if not any(each.languages for each in chosen):
        raise InputError(f"{', '.join(entry['name'] for entry in entries)} has no rows that could be scored.")
    return [each for each in chosen if each.languages]


def _choose(built: BuiltDataset, entry: ConfigEntry, split: str | None, limit: int | None) -> ChosenRows:
    shards = [shard for own in split_shards(entry, split).values() for shard in own]
    wanted = _CLIP_COLUMNS if entry["kind"] == "clip" else _CHOOSING_COLUMNS
    columns = [column["name"] for column in entry["columns"] if column["name"] in wanted]
    rows = [row for path in built.paths(entry, shards) for row in parquet_rows(path, columns)]
    # `score` passes over a clip in which Whisper heard other words.
    rows = [row for row in rows if row.get("words_check") != "doubted"]
    if limit is not None:
        taken = set(sampling_order(rows, entry["kind"], built.manifest["recipe"].get("seed", 0))[:limit])
        rows = [row for row in rows if row["id"] in taken]
    return ChosenRows(entry, shards, {row["id"]: row["language"] for row in rows})
