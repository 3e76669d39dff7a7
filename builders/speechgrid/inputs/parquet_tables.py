"""Tables in Parquet. Columns of bytes, such as embedded audio, are not read."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from speechgrid.core.parquet import reading_arrow
from speechgrid.core.values import cell_text
from speechgrid.inputs import grids, limits
from speechgrid.inputs.grids import Grid, Line

_BATCH_ROWS = 1024


def read_parquet(source: Path | bytes) -> Grid:
    with reading_arrow(None):
        with _open(source) as file:
            leaves = [index for index, leaf in enumerate(file.schema) if not _is_binary(leaf)]
            chunks = _checked_chunks(file.metadata, leaves)
            paths = [file.schema.column(index).path for index in leaves]
        # Left packed, a long value that repeats in every row can be measured before it is written out.
        packed = sorted({chunk.path_in_schema for chunk in chunks if chunk.has_dictionary_page})
        with _open(source, read_dictionary=packed) as file:
            header = [name for name in file.schema_arrow.names if any(f"{p}.".startswith(f"{name}.") for p in paths)]
            return Grid(Line(0, header), grids.collect(_lines(file, paths, header)))


def _open(source: Path | bytes, **options: Any) -> pq.ParquetFile:
    return pq.ParquetFile(pa.BufferReader(source) if isinstance(source, bytes) else source, **options)


def _is_binary(leaf: Any) -> bool:
    return leaf.physical_type.endswith("BYTE_ARRAY") and leaf.logical_type.type == "NONE"


def _checked_chunks(metadata: Any, leaves: list[int]) -> list[Any]:
    grids.check_shape(metadata.num_rows, len(leaves))
    chunks = [metadata.row_group(group).column(leaf) for group in range(metadata.num_row_groups) for leaf in leaves]
    grids.refuse_past(sum(chunk.num_values for chunk in chunks), limits.MAX_TABLE_CELLS, "values")
    size_bytes = sum(chunk.total_uncompressed_size for chunk in chunks)
    grids.refuse_past(size_bytes, limits.MAX_TABLE_BYTES, "bytes when unpacked")
    return chunks


def _lines(file: pq.ParquetFile, paths: list[str], header: list[str]) -> Iterator[Line]:
    number = size_bytes = 0
    for group in range(file.num_row_groups):
        for batch in file.iter_batches(_BATCH_ROWS, [group], columns=paths, use_threads=False):
            size_bytes += sum(_unpacked_bytes(column) for column in batch.columns)
            grids.refuse_past(size_bytes, limits.MAX_TABLE_BYTES, "bytes when unpacked")
            for row in zip(*(_cells(batch.column(name)) for name in header), strict=True):
                number += 1
                yield Line(number, row)


def _unpacked_bytes(array: Any) -> int:
    if isinstance(array, pa.DictionaryArray) and array.type.value_type in (pa.string(), pa.large_string()):
        return pc.sum(pc.binary_length(array.dictionary).take(array.indices)).as_py() or 0
    if isinstance(array, pa.StructArray):
        return sum(map(_unpacked_bytes, array.flatten()))
    return _unpacked_bytes(array.values) if pa.types.is_nested(array.type) else array.nbytes


def _cells(column: Any) -> list[str]:
    values = column.to_pylist()
    if pa.types.is_floating(column.type):
        # pandas stores whole numbers as floats once one is missing, and a float32 0.1 must not grow digits.
        kind = np.float32 if column.type == pa.float32() else np.float64
        return [cell_text(value and float(str(kind(value)))).removesuffix(".0") for value in values]
    return [cell_text(value) for value in values]
