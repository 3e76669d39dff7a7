"""The files that hold a dataset's rows: Parquet, a table beside audio files, or a recipe's plan."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from speechgrid.auditing.corpus_clips import BULKY_COLUMNS, Row, find_column
from speechgrid.core.errors import InputError, Problem
from speechgrid.inputs.arrow_features import noted_features, with_class_names
from speechgrid.inputs.confined import Root
from speechgrid.inputs.tables import read_table
from speechgrid.release.hub_layout import place_of

_FILE_COLUMNS = ("file_name", "file", "filename", "audio", "audio_path", "path", "wav")
_BATCH_ROWS = 16


class Table(ABC):
    """Rows are numbered from 0. `kind` names our schema for them, and is "" for other people's tables."""

    name: str
    config: str
    split: str
    kind: str = ""
    columns: Sequence[str]
    row_count: int
    audio_column: str | None = None

    @abstractmethod
    def light_rows(self) -> Iterator[Row]:
        """Every row, without its bulk. Of its media, only the `path` is read."""

    @abstractmethod
    def full_rows(self, numbers: Collection[int] | None = None) -> Iterator[tuple[int, Row]]:
        """These rows, or all, in order and whole."""

    def content(self, row: Row) -> bytes:
        """The audio file of a full row. Raises InputError if it cannot be had."""
        raise InputError("has no audio.")

    def row_name(self, number: int, row: Row) -> str:
        return f"{self.name}#{number + 1}"


class ListedTable(Table):
    def __init__(self, name: str, rows: Sequence[Row], config: str = "default", kind: str = "") -> None:
        self.name, self.config, self.split, self.kind = name, config, "", kind
        self._rows, self.row_count = rows, len(rows)
        self.columns = list(dict.fromkeys(column for row in rows for column in row))

    def light_rows(self) -> Iterator[Row]:
        return iter(self._rows)

    def full_rows(self, numbers: Collection[int] | None = None) -> Iterator[tuple[int, Row]]:
        return enumerate(self._rows) if numbers is None else ((n, self._rows[n]) for n in sorted(numbers))


class FileTable(ListedTable):
    """metadata.csv and its like: each row names an audio file."""

    def __init__(self, root: Root, path: Path) -> None:
        table = read_table(path, expected=_FILE_COLUMNS)
        super().__init__(path.relative_to(root.folder).as_posix(), [row.cells for row in table.rows])
        self.columns, self._root, self._path = table.columns, root, path
        self.audio_column = next((name for name in _FILE_COLUMNS if name in table.columns), None)
        self.config, self.split = place_of(Path(self.name))
        if self.audio_column is None:
            raise InputError(Problem("no `file_name` column. Add one that names each row's audio file.", path))

    def content(self, row: Row) -> bytes:
        return self._root.media(self._path.parent, row[self.audio_column or ""])

    def row_name(self, number: int, row: Row) -> str:
        name = row[self.audio_column or ""].strip()
        return "/".join([*Path(self.name).parent.parts, name]) if name else super().row_name(number, row)


class ParquetTable(Table):
    """Opening or reading it raises InputError if the file is damaged."""

    def __init__(self, root: Root, path: Path, config: str, split: str, kind: str = "") -> None:
        self.name = path.relative_to(root.folder).as_posix()
        self.config, self.split, self.kind, self._root, self._path = config, split, kind, root, path
        if not root.holds(path):
            raise InputError(Problem("lies outside the dataset's folder, so it was not read.", self.name))
        try:
            with pq.ParquetFile(path) as file:
                schema, self.row_count = file.schema_arrow, file.metadata.num_rows
        except (OSError, pa.ArrowException) as error:
            raise self._damaged(error) from error
        self._features = features = noted_features(schema)
        self.columns = schema.names
        self._media = [field.name for field in schema if _is_media(field.type)]
        structs = [field for field in schema if field.name in self._media and pa.types.is_struct(field.type)]
        self._media_paths = [f"{field.name}.path" for field in structs if field.type.get_field_index("path") >= 0]
        sounds = [n for n in self._media if "image" not in f"{n} {features.get(n, {}).get('_type')}".lower()]
        named = [find_column(self.columns, name) for name in _FILE_COLUMNS]
        self.audio_column = next(filter(None, (find_column(sounds, "audio"), *sounds, *named)), None)

    def light_rows(self) -> Iterator[Row]:
        names = [name for name in self.columns if name not in (*self._media, *BULKY_COLUMNS)]
        return (row for _, row in self._read([*names, *self._media_paths], None))

    def full_rows(self, numbers: Collection[int] | None = None) -> Iterator[tuple[int, Row]]:
        return self._read(None, numbers)

    def content(self, row: Row) -> bytes:
        return self._root.media(self._path.parent, row.get(self.audio_column or ""))

    def _read(self, names: list[str] | None, numbers: Collection[int] | None) -> Iterator[tuple[int, Row]]:
        try:
            with pq.ParquetFile(self._path, pre_buffer=False, buffer_size=1 << 20) as file:
                for start, batch in _batches(file, names, numbers):
                    chosen = [n for n in range(start, start + len(batch)) if numbers is None or n in numbers]
                    whole = len(chosen) == len(batch)
                    rows = batch.to_pylist() if whole else [batch.slice(n - start, 1).to_pylist()[0] for n in chosen]
                    yield from zip(chosen, (with_class_names(row, self._features) for row in rows), strict=True)
        except (OSError, pa.ArrowException, UnicodeDecodeError) as error:
            raise self._damaged(error) from error

    def _damaged(self, error: Exception) -> InputError:
        cause = "it is missing" if isinstance(error, FileNotFoundError) else " ".join(str(error).split())[:120]
        return InputError(Problem(f"cannot be read as Parquet ({cause}). Copy or write it again.", self.name))


def _batches(
    file: pq.ParquetFile, names: list[str] | None, numbers: Collection[int] | None
) -> Iterator[tuple[int, pa.RecordBatch]]:
    """Each batch with the number of its first row. Row groups that hold none of the rows are not read."""
    end = 0
    for group in range(file.num_row_groups):
        start, end = end, end + file.metadata.row_group(group).num_rows
        if numbers is None or any(number in numbers for number in range(start, end)):
            for batch in file.iter_batches(_BATCH_ROWS, row_groups=[group], columns=names, use_threads=False):
                yield start, batch
                start += len(batch)


def _is_media(kind: pa.DataType) -> bool:
    if pa.types.is_struct(kind):
        return any(field.name in ("bytes", "array") for field in kind)
    return pa.types.is_binary(kind) or pa.types.is_large_binary(kind)
