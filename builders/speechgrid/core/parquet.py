"""The rows of a Parquet file, with their types. `inputs/parquet_tables.py` reads one as a table of text."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from speechgrid.core.errors import InputError, Problem

_BATCH_ROWS = 16
_CAUSE_CHARS = 120


@contextmanager
def reading_arrow(file: Path | str | None) -> Iterator[None]:
    """Turns whatever a damaged Parquet or Arrow file raises into an InputError."""
    try:
        yield
    except (pa.ArrowException, OSError, KeyError, ValueError, OverflowError) as error:
        cause = " ".join(str(error).split())[:_CAUSE_CHARS]
        fix = "Copy, download or build it again; in a clone, run `git lfs pull`."
        raise InputError(Problem(f"is not a readable Parquet or Arrow file ({cause}). {fix}", file)) from error


def parquet_rows(
    path: Path, columns: Sequence[str] | None = None, positions: Collection[int] | None = None
) -> Iterator[dict[str, Any]]:
    """The rows at these positions, or all, a few in memory at a time. Row groups that hold none are not read."""
    with reading_arrow(path), pq.ParquetFile(path, pre_buffer=False, buffer_size=2**20) as file:
        end = 0
        for group in range(file.num_row_groups):
            start, end = end, end + file.metadata.row_group(group).num_rows
            if positions is None or any(position in positions for position in range(start, end)):
                for batch in file.iter_batches(_BATCH_ROWS, [group], columns=columns, use_threads=False):
                    wanted = [at for at in range(len(batch)) if positions is None or start + at in positions]
                    # Slices, since `batch.take` would import pandas.
                    for part in [batch] if len(wanted) == len(batch) else [batch.slice(at, 1) for at in wanted]:
                        yield from part.to_pylist()
                    start += len(batch)
