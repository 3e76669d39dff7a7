"""Reads a built dataset's rows, a few at a time."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from speechgrid.core.columns import media_columns
from speechgrid.core.errors import InputError, Problem
from speechgrid.core.manifest import Manifest, find_config

_BATCH_ROWS = 32


def shard_rows(path: Path, columns: Sequence[str] | None = None) -> Iterator[dict[str, Any]]:
    """Raises InputError if the file is damaged."""
    try:
        with pq.ParquetFile(path, pre_buffer=False) as file:
            for batch in file.iter_batches(_BATCH_ROWS, columns=columns, use_threads=False):
                yield from batch.to_pylist()
    except (pa.ArrowException, OSError, UnicodeDecodeError) as error:
        raise InputError(wrong_shard(path)) from error


def wrong_shard(path: Path) -> Problem:
    return Problem("not the shard that the manifest lists. Build or download the dataset again.", path)


def column_names(entry: Mapping[str, Any], *, media: bool) -> list[str]:
    skipped = [] if media else media_columns(entry["columns"])
    return [column["name"] for column in entry["columns"] if column["name"] not in skipped]


def config_rows(
    folder: Path, manifest: Manifest, config: str, *, media: bool = True
) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each row with its split. Media comes as `{"bytes", "path"}`; without `media` it is not read at all."""
    entry = find_config(manifest, config)
    for shard in entry["shards"]:
        for row in shard_rows(folder / shard["path"], column_names(entry, media=media)):
            yield shard["split"], row
