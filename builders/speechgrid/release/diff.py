"""What changed between two builds or published versions, and the version bump that this calls for."""

from __future__ import annotations

import hashlib
import json
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, Literal

from speechgrid.core.columns import media_columns
from speechgrid.core.digests import file_sha256
from speechgrid.core.errors import InputError, Problem
from speechgrid.core.manifest import CARD, REJECTS, schema_files
from speechgrid.core.messages import counted, listed, printable
from speechgrid.core.parquet import parquet_rows
from speechgrid.corpora.built import BuiltDataset
from speechgrid.corpora.locate import download_files
from speechgrid.release.card_repo import with_repo

Bump = Literal["none", "patch", "minor", "major"]
_BUMPS: tuple[Bump, ...] = ("none", "patch", "minor", "major")
_ROW_BUMPS: dict[str, Bump] = {
    "added": "minor",
    "removed": "major",
    "relabelled": "major",
    "rerendered": "major",
    "annotated": "patch",
}
# These columns of `clips` describe a clip. No score depends on them.
_ANNOTATIONS = frozenset(
    {"measurements", "words_check", "words", "segments", "speech_end_s", "duration_s", "loudness_lufs", "gain_db"}
    | {"source_rate_hz", "license", "credits", "reading_doubts"}
)
# Sizes follow the Parquet library's release, not the content.
_SIZE_LINE = re.compile(rb"^[ -]*(download_size|dataset_size|num_bytes): \d+\r?\n", re.MULTILINE)
_IDS_SHOWN = 3


@dataclass
class RowChanges:
    """Ids of one config's rows. A row can be both relabelled and re-rendered. `columns` counts the relabelling."""

    added: list[str] = field(default_factory=list)
    removed: list[str] = field(default_factory=list)
    relabelled: list[str] = field(default_factory=list)
    rerendered: list[str] = field(default_factory=list)
    annotated: list[str] = field(default_factory=list)
    columns: dict[str, int] = field(default_factory=dict)

    def kinds(self) -> dict[str, list[str]]:
        return {kind: ids for kind in _ROW_BUMPS if (ids := getattr(self, kind))}


@dataclass(frozen=True)
class Change:
    message: str
    bump: Bump


@dataclass(frozen=True, repr=False)
class DiffResult:
    old_version: str
    new_version: str
    configs: dict[str, RowChanges]
    schema: list[Change]
    other: list[Change]

    @property
    def bump(self) -> Bump:
        rows = [_ROW_BUMPS[kind] for changes in self.configs.values() for kind in changes.kinds()]
        bumps: list[Bump] = ["none", *rows, *(change.bump for change in (*self.schema, *self.other))]
        return max(bumps, key=_BUMPS.index)

    @property
    def next_version(self) -> str:
        return bumped(self.old_version, self.bump)

    def as_json(self) -> dict[str, Any]:
        return {"bump": self.bump, "next_version": self.next_version, **asdict(self)}

    def lines(self) -> list[str]:
        rows = [line for name, changes in self.configs.items() for line in _row_lines(name, changes)]
        return [*rows, *(f"schema: {c.message}" for c in self.schema), *(c.message for c in self.other)]

    def __repr__(self) -> str:
        if self.bump == "none":
            return "No differences."
        verdict = f"This calls for a {self.bump} bump: {self.old_version} -> {self.next_version}."
        if version_key(self.new_version) < version_key(self.next_version):
            verdict += f" The new dataset says {self.new_version}."
        return "\n".join([*self.lines(), verdict])


def version_key(version: str) -> tuple[int, ...]:
    return (*map(int, re.findall(r"\d+", version)), 0, 0, 0)[:3]


def bumped(version: str, bump: Bump) -> str:
    major, minor, patch = version_key(version)
    following = {
        "major": f"{major + 1}.0.0",
        "minor": f"{major}.{minor + 1}.0",
        "patch": f"{major}.{minor}.{patch + 1}",
    }
    return following.get(bump, version)


def compare(old: str | Path, new: str | Path) -> DiffResult:
    """Each is a folder or `org/name@revision`. Shards that both hold are neither downloaded nor read."""
    before, after = _Side(old), _Side(new)
    names = dict.fromkeys([*before.configs, *after.configs])
    rows = {name: _row_changes(before, after, name) for name in names}
    schema = [change for name in names for change in _schema_changes(before, after, name)]
    other = list(_other_changes(before, after))
    return DiffResult(before.manifest["version"], after.manifest["version"], rows, schema, other)


class _Side:
    def __init__(self, dataset: str | Path) -> None:
        built = BuiltDataset.open(dataset)
        self._repo, self._folder, self.manifest = built.repo, built.folder, built.manifest
        self.configs = {config["name"]: config for config in self.manifest["configs"]}

    def columns(self, config: str) -> dict[str, dict[str, Any]]:
        return {column["name"]: column for column in self.configs[config]["columns"]} if config in self.configs else {}

    def shards(self, config: str) -> dict[tuple[str, str], str]:
        """Paths by split and checksum. A folder's files may have been edited since its manifest was written."""
        return {
            (s["split"], s["sha256"] if self._repo else file_sha256(self.file(s["path"]))): s["path"]
            for s in (self.configs[config]["shards"] if config in self.configs else [])
        }

    def file(self, name: str) -> Path:
        if self._repo:
            download_files(self._repo, self._folder, [name])
        if not (self._folder / name).is_file():
            raise InputError(Problem("the file is missing. Build or download the dataset again.", self._folder / name))
        return self._folder / name

    def fingerprints(self, shards: dict[tuple[str, str], str], columns: list[str]) -> dict[str, list[int]]:
        """For each row, a hash of its split and of each column, so that no audio stays in memory."""
        prints = {}
        for (split, _), name in shards.items():
            try:
                for row in parquet_rows(self.file(name), ["id", *columns]):
                    prints[row["id"]] = [hash(split), *(_cell_hash(row[column]) for column in columns)]
            except KeyError as error:
                message = "not the shard that the manifest lists. Build or download the dataset again."
                raise InputError(Problem(message, self.file(name))) from error
        return prints


def _cell_hash(value: Any) -> int:
    is_media = isinstance(value, dict) and isinstance(value.get("bytes"), bytes)
    return hash(hashlib.sha256(value["bytes"]).digest() if is_media else repr(value))


def _row_changes(before: _Side, after: _Side, config: str) -> RowChanges:
    shared = [column for name, column in before.columns(config).items() if name in after.columns(config)]
    names, media = [column["name"] for column in shared if column["name"] != "id"], set(media_columns(shared))
    is_clips = (before.configs.get(config) or after.configs[config])["kind"] == "clip"
    if is_clips and {"audio", "pcm_sha256"} <= set(names):  # The samples count, not the encoder's bytes.
        names.remove("audio")
        media.add("pcm_sha256")
    old_shards, new_shards = before.shards(config), after.shards(config)
    old = before.fingerprints({key: path for key, path in old_shards.items() if key not in new_shards}, names)
    new = after.fingerprints({key: path for key, path in new_shards.items() if key not in old_shards}, names)

    changes = RowChanges(added=sorted(new.keys() - old.keys()), removed=sorted(old.keys() - new.keys()))
    relabelled: Counter[str] = Counter()
    for row_id in sorted(old.keys() & new.keys()):
        changed = {name for name, a, b in zip(["split", *names], old[row_id], new[row_id], strict=True) if a != b}
        if labels := changed - media - (_ANNOTATIONS if is_clips else frozenset()):
            changes.relabelled.append(row_id)
            relabelled.update(labels)
        if changed & media:
            changes.rerendered.append(row_id)
        elif changed and not labels:
            changes.annotated.append(row_id)
    changes.columns = dict(sorted(relabelled.items()))
    return changes


def _schema_changes(before: _Side, after: _Side, config: str) -> Iterator[Change]:
    if config not in after.configs:
        yield Change(f"config {config} removed", "major")
        return
    if config not in before.configs:
        yield Change(f"config {config} added", "minor")
        return
    if before.configs[config]["default"] and not after.configs[config]["default"]:
        yield Change(f"config {config} is no longer the default", "major")
    old, new = before.columns(config), after.columns(config)
    for name in dict.fromkeys([*old, *new]):
        if name not in new:
            yield Change(f"column {config}.{name} removed", "major")
        elif name not in old:
            yield Change(f"column {config}.{name} added", "minor")
        elif old[name] != new[name]:
            yield Change(f"column {config}.{name} changed from {_type(old[name])} to {_type(new[name])}", "major")


def _type(column: dict[str, Any]) -> str:
    return json.dumps(column.get("dtype") or {key: value for key, value in column.items() if key != "name"})


def _other_changes(before: _Side, after: _Side) -> Iterator[Change]:
    old, new = before.manifest, after.manifest
    if old["license"] != new["license"]:
        yield Change(f"licence changed from {old['license']} to {new['license']}", "major")
    if old["audio"]["format"] != new["audio"]["format"]:
        yield Change(f"clips changed from {old['audio']['format']} to {new['audio']['format']}", "minor")
    if old["credits"] != new["credits"]:
        yield Change("credits changed", "patch")
    for name in (CARD, REJECTS, *(name for name in schema_files(old) if name in schema_files(new))):
        if len({_comparable(side.file(name)) for side in (before, after)}) > 1:
            yield Change(f"{name} changed", "patch")


def _comparable(path: Path) -> bytes:
    """Without what differs between two copies of one release: the files' sizes, and the repository's name."""
    return with_repo(_SIZE_LINE.sub(b"", path.read_bytes()), "org/name")


def _row_lines(config: str, changes: RowChanges) -> Iterator[str]:
    for kind, ids in changes.kinds().items():
        columns = f" in {', '.join(changes.columns)}" if kind == "relabelled" else ""
        verb = kind.replace("rerendered", "re-rendered")
        yield printable(f"{config}: {counted(len(ids), 'row')} {verb}{columns} ({listed(ids, shown=_IDS_SHOWN)})")
