"""One version of a built dataset, on disk or on the Hub, for everything that reads its rows."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from speechgrid.core.catalogue import Attribute, Catalogue, bundled_catalogue
from speechgrid.core.clips import BULKY_COLUMNS, ClipRecord, clip_columns
from speechgrid.core.columns import media_columns
from speechgrid.core.errors import InputError, Problem, ServiceError, suggest
from speechgrid.core.manifest import ConfigEntry, Manifest, ShardEntry, find_config, read_manifest
from speechgrid.core.parquet import parquet_rows
from speechgrid.core.values import grouped
from speechgrid.corpora.locate import locate, parse_reference


@dataclass(frozen=True)
class BuiltDataset:
    """A folder, or one commit of `repo`, whose shards are downloaded when they are first wanted."""

    folder: Path
    manifest: Manifest
    repo: str | None

    @classmethod
    def open(cls, dataset: str | Path, revision: str | None = None) -> BuiltDataset:
        folder = locate(dataset, revision=revision, configs=[])
        reference = parse_reference(dataset)
        return cls(folder.absolute(), read_manifest(folder), reference[0] if reference else None)

    @property
    def commit(self) -> str:
        return self.folder.name

    @cached_property
    def catalogue(self) -> Catalogue:
        """With the recipe's own attributes, and with each label as it was defined when the dataset was built."""
        return bundled_catalogue().extended(map(Attribute.from_entry, self.manifest.get("attributes", ())))

    def configs(self, kind: str) -> list[str]:
        return [config["name"] for config in self.manifest["configs"] if config["kind"] == kind]

    def config_of_kind(self, name: str | None, kind: str) -> ConfigEntry:
        """The config of this name, or else the only one of this kind."""
        if not (fitting := self.configs(kind)):
            raise InputError(f"{self.manifest['name']} has no {kind} config.")
        if name not in fitting and (name or len(fitting) > 1):
            raise InputError(f"Name one of the {kind} configs: {', '.join(fitting)}.")
        return find_config(self.manifest, name or fitting[0])

    def has(self, shards: Sequence[ShardEntry]) -> bool:
        return all((self.folder / shard["path"]).is_file() for shard in shards)

    def paths(self, entry: ConfigEntry, shards: Sequence[ShardEntry]) -> list[Path]:
        """Raises ServiceError if the shards cannot be downloaded, and InputError if they are not the manifest's."""
        if self.repo and not self.has(shards):
            try:
                locate(self.repo, revision=self.commit, configs=[entry["name"]])
            except ServiceError as error:
                raise ServiceError(f"No {entry['name']!r} of v{self.manifest['version']}: {error}") from error
        paths = [self.folder / shard["path"] for shard in shards]
        for path, shard in zip(paths, shards, strict=True):
            if not path.is_file() or path.stat().st_size != shard["bytes"]:
                raise InputError(Problem("is missing, or not the file in the manifest. Build or copy it again.", path))
        return paths

    def rows(
        self, config: str, split: str | None = None, *, media: bool = False, without: Sequence[str] = ()
    ) -> Iterator[dict[str, Any]]:
        """The rows of one split or of all, a few at a time, each with its `split`. Media is `{"bytes", "path"}`."""
        entry = find_config(self.manifest, config)
        skipped = [*without, *([] if media else media_columns(entry["columns"]))]
        names = [column["name"] for column in entry["columns"] if column["name"] not in skipped]
        for name, shards in split_shards(entry, split).items():
            for path in self.paths(entry, shards):
                yield from ({**row, "split": name} for row in parquet_rows(path, names))

    @cached_property
    def clips(self) -> dict[str, ClipRecord]:
        """Every clip by id, without its audio, word times, segments and credits."""
        clips = {}
        for row in self.rows("clips", without=BULKY_COLUMNS):
            split = row.pop("split")
            own = {name: cell for name, cell in row.items() if cell and name not in clip_columns()}
            clips[row["id"]] = ClipRecord.from_row(row, split=split, columns=own)
        return clips


def split_shards(entry: ConfigEntry, split: str | None) -> dict[str, list[ShardEntry]]:
    splits = grouped(entry["shards"], lambda shard: shard["split"])
    if split is None:
        return splits
    if split not in splits:
        hint = suggest(str(split), splits)
        raise InputError(f"{entry['name']!r} has no split {split!r}.{hint} It has: {', '.join(splits)}.")
    return {split: splits[split]}
