"""One version of a built dataset, on disk or on the Hub, for everything that reads its rows."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from speechgrid.core.errors import InputError, Problem, ServiceError, suggest
from speechgrid.core.manifest import ConfigEntry, Manifest, find_config, read_manifest
from speechgrid.release.locate import locate, parse_reference
from speechgrid.release.reader import column_names, shard_rows

Row = dict[str, Any]
Shard = dict[str, Any]


@dataclass(frozen=True)
class Version:
    """A folder, or one commit of `repo`, whose shards are downloaded when they are first wanted."""

    folder: Path
    manifest: Manifest
    repo: str | None

    @classmethod
    def open(cls, dataset: str | Path, revision: str | None = None) -> Version:
        folder = locate(dataset, revision=revision, configs=[])
        reference = parse_reference(dataset)
        return cls(folder.absolute(), read_manifest(folder), reference[0] if reference else None)

    @property
    def commit(self) -> str:
        return self.folder.name

    def config_of_kind(self, name: str | None, kind: str) -> ConfigEntry:
        """The config of this name, or else the only one of this kind."""
        fitting = [config["name"] for config in self.manifest["configs"] if config["kind"] == kind]
        if not fitting:
            raise InputError(f"{self.manifest['name']} has no {kind} config.")
        if name not in fitting and (name or len(fitting) > 1):
            raise InputError(f"Name one of the {kind} configs: {', '.join(fitting)}.")
        return find_config(self.manifest, name or fitting[0])

    def has(self, shards: Sequence[Shard]) -> bool:
        return all((self.folder / shard["path"]).is_file() for shard in shards)

    def paths(self, entry: Mapping[str, Any], shards: Sequence[Shard]) -> list[Path]:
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

    def rows(self, entry: Mapping[str, Any], split: str | None = None, *, media: bool = False) -> Iterator[Row]:
        """The rows of one split or of all, a few at a time, each with its `split`."""
        names = column_names(entry, media=media)
        for name, shards in split_shards(entry, split).items():
            for path in self.paths(entry, shards):
                yield from ({**row, "split": name} for row in shard_rows(path, names))


def split_shards(entry: Mapping[str, Any], split: str | None) -> dict[str, list[Shard]]:
    splits: dict[str, list[Shard]] = {}
    for shard in entry["shards"]:
        splits.setdefault(shard["split"], []).append(shard)
    if split is None:
        return splits
    if split not in splits:
        hint = suggest(str(split), splits)
        raise InputError(f"{entry['name']!r} has no split {split!r}.{hint} It has: {', '.join(splits)}.")
    return {split: splits[split]}
