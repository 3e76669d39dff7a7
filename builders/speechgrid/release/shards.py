"""Parquet shards, streamed a row group at a time. A shard whose rows are unchanged is not written again."""

from __future__ import annotations

import collections
import hashlib
import itertools
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from speechgrid.core.columns import Column, arrow_schema, media_columns
from speechgrid.core.digests import derive_seed, digest, file_sha256
from speechgrid.core.errors import BuildError
from speechgrid.core.manifest import ShardEntry
from speechgrid.core.schema import row_faults
from speechgrid.core.values import grouped
from speechgrid.release.carry_over import link_or_copy
from speechgrid.tasks.configs import Config
from speechgrid.tasks.media import ClipAudio, ImageFile, Media, Picture

_MIN_SHARD_ROWS = 256
# The Hub advises under 100 files a commit. A release adds its shards and ten small files, and deletes the last one's.
_MAX_SHARDS = 44
_SPARE_SHARDS = 8  # For a dataset whose splits alone come to about that many.
_ROW_GROUP_ROWS = 100
_ROW_GROUP_BYTES = 16 * 2**20


@dataclass(frozen=True)
class Shard:
    path: str
    split: str
    kind: str
    columns: list[Column]
    rows: list[dict[str, Any]]
    completed: Callable[[dict[str, Any]], dict[str, Any]]


def shard_min_rows(configs: Sequence[Config]) -> int:
    """The rows that a shard holds at least, for the whole dataset to fit one commit. It grows by doubling."""
    splits = [rows for config in configs for rows in _by_split(config).values()]
    allowed, least = max(_MAX_SHARDS, len(splits) + _SPARE_SHARDS), _MIN_SHARD_ROWS
    while sum(1 for rows in splits for _ in _runs(rows, least)) > allowed:
        least *= 2
    return least


def cut_shards(config: Config, columns: list[Column], min_rows: int) -> list[Shard]:
    shards = []
    for split, rows in _by_split(config).items():
        runs = list(_runs(rows, min_rows))
        for index, run in enumerate(runs):
            path = f"{config.name}/{split}-{index:05d}-of-{len(runs):05d}.parquet"
            shards.append(Shard(path, split, config.kind, columns, run, config.completed))
    return shards


def _by_split(config: Config) -> dict[str, list[dict[str, Any]]]:
    splits = grouped(config.rows, lambda row: row.split)
    return {split: [row.values for row in splits[split]] for split in sorted(splits)}


def _runs(rows: list[dict[str, Any]], least: int) -> Iterator[list[dict[str, Any]]]:
    """Cuts fall after scripts chosen by hash, so that adding or editing one script moves few of the other cuts."""
    run: list[dict[str, Any]] = []
    for script_id, siblings in itertools.groupby(rows, key=lambda row: row["script_id"]):
        added = list(siblings)
        run += added
        if len(run) >= least and derive_seed(script_id) % least < 2 * len(added):
            yield run
            run = []
    if run:
        yield run


class ShardWriter:
    """`earlier` are the last build's shards, in `earlier_folder`. `salt` covers whatever else shapes a media file."""

    def __init__(
        self,
        folder: Path,
        content: Callable[[Media], bytes],
        earlier: Sequence[ShardEntry],
        earlier_folder: Path,
        salt: object,
    ) -> None:
        self._folder, self._content, self._earlier_folder, self._salt = folder, content, earlier_folder, salt
        self._earlier = {shard["rows_sha256"]: shard for shard in earlier}
        self._earlier_lengths = {shard["rows"] for shard in earlier}

    def write(self, shard: Shard) -> ShardEntry:
        """The shard's entry in the manifest."""
        path, sha256 = self._folder / shard.path, ""
        rows_hash = hashlib.sha256(digest(self._salt, shard.columns).encode())

        def hashed() -> Iterator[dict[str, Any]]:
            for values in map(shard.completed, shard.rows):
                rows_hash.update(digest(values).encode())
                yield values

        rows: Iterator[dict[str, Any]] = hashed()
        # Only a shard of the same length can be the same one. Any other is hashed as it is written.
        if len(shard.rows) in self._earlier_lengths:
            collections.deque(rows, maxlen=0)
            rows, sha256 = map(shard.completed, shard.rows), self._reused(rows_hash.hexdigest(), path)
        if not sha256:
            self._stream(shard, rows, path)
            sha256 = file_sha256(path)
        return {
            "path": shard.path,
            "split": shard.split,
            "rows": len(shard.rows),
            "bytes": path.stat().st_size,
            "sha256": sha256,
            "rows_sha256": rows_hash.hexdigest(),
        }

    def _reused(self, rows_sha256: str, path: Path) -> str:
        """The checksum of the last build's shard of these rows, now linked to `path`. Empty if none is intact."""
        if (shard := self._earlier.get(rows_sha256)) is None:
            return ""
        file = self._earlier_folder / shard["path"]
        # A link that the user has put in a shard's place may point anywhere.
        if file.is_symlink() or not file.is_file() or file_sha256(file) != shard["sha256"]:
            return ""
        link_or_copy(file, path)
        return shard["sha256"]

    def _stream(self, shard: Shard, rows: Iterable[dict[str, Any]], path: Path) -> None:
        schema, media = arrow_schema(shard.columns), media_columns(shard.columns)
        leaves = [leaf for field in schema for leaf in _leaves(field.name, field.type) if field.name not in media]
        path.parent.mkdir(parents=True, exist_ok=True)
        # Media is left uncompressed, and pages are indexed and cut by content, as `datasets` itself writes them.
        with pq.ParquetWriter(
            path,
            schema,
            compression=dict.fromkeys(leaves, "snappy"),
            use_dictionary=leaves,
            write_statistics=leaves,
            write_page_index=True,
            use_content_defined_chunking=True,
        ) as writer:
            for group in self._row_groups(shard, rows, media):
                writer.write_table(pa.Table.from_pylist(group, schema))

    def _row_groups(
        self, shard: Shard, rows: Iterable[dict[str, Any]], media: list[str]
    ) -> Iterator[list[dict[str, Any]]]:
        group: list[dict[str, Any]] = []
        size_bytes = 0
        for values in rows:
            files = {name: self._file(values[name]) for name in media if values.get(name)}
            group.append(values | files)
            if faults := row_faults(shard.kind, group[-1]):
                raise BuildError(f"Row {values['id']} of {shard.path} breaks its schema: {faults[0]}")
            size_bytes += sum(len(file["bytes"]) for file in files.values())
            if len(group) == _ROW_GROUP_ROWS or size_bytes >= _ROW_GROUP_BYTES:
                yield group
                group, size_bytes = [], 0
        if group:
            yield group

    def _file(self, media: Media) -> dict[str, Any]:
        if isinstance(media, ClipAudio):
            name = f"{media.clip_id}.{media.container}"
        elif isinstance(media, ImageFile):
            name = f"m{media.sha256[:15]}{media.path.suffix.lower()}"
        else:
            name = f"m{digest(media)[:15]}.{'png' if isinstance(media, Picture) else 'wav'}"
        return {"bytes": self._content(media), "path": name}


def _leaves(path: str, data_type: pa.DataType) -> list[str]:
    """Parquet's names for the plain columns inside a nested one."""
    if pa.types.is_list(data_type):
        return _leaves(f"{path}.list.element", data_type.value_type)
    if pa.types.is_struct(data_type):
        return [leaf for field in data_type for leaf in _leaves(f"{path}.{field.name}", field.type)]
    return [path]
