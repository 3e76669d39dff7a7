"""The files of an import. Every read goes through here, so that none leaves the source."""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from speechgrid.core.errors import InputError, Problem
from speechgrid.inputs import files, limits
from speechgrid.inputs.arrow_features import noted_features, with_class_names
from speechgrid.inputs.confined import Root
from speechgrid.inputs.encodings import decode_text
from speechgrid.inputs.tables import read_table

JSON_SUFFIXES = (".json", ".jsonl", ".ndjson", ".json.gz", ".jsonl.gz")
TABLE_SUFFIXES = (*JSON_SUFFIXES, ".parquet", ".arrow", ".csv", ".tsv")
_BATCH_ROWS = 16


@dataclass(frozen=True)
class Place:
    """A file, relative to the source, and a row in it."""

    file: str
    row: int | None = None

    def __str__(self) -> str:
        return self.file if self.row is None else f"{self.file}, row {self.row}"


@dataclass(frozen=True)
class Record:
    """One row as the source has it. `fault` says why a line gave no values."""

    place: Place
    values: dict[str, Any]
    fault: str | None = None

    @property
    def folder(self) -> str:
        return str(PurePosixPath(self.place.file).parent)

    def keys_hint(self) -> str:
        return f"The row has: {', '.join(list(self.values)[:30]) or 'nothing'}."

    def get(self, key: str) -> Any:
        """The value under a key, or under a dotted path of keys."""
        value: Any = self.values
        for part in [key] if key in self.values else key.split("."):
            value = value.get(part) if isinstance(value, dict) else None
        return value

    def text(self, key: str) -> str:
        value = self.get(key)
        return str(value).strip() if isinstance(value, str | int | float) and value == value else ""

    def items(self, key: str) -> list[Any]:
        """A list as it is, one value as a list of it, and nothing as an empty list."""
        value = self.get(key)
        return value if isinstance(value, list) else [] if value in (None, "") else [value]


class Source:
    """A folder, or one file with the folder it lies in."""

    def __init__(self, path: Path) -> None:
        if not path.exists():
            raise InputError(Problem("no such file or folder. Download the source, and give its path.", path))
        self.path = path.parent.resolve() / path.name if path.is_file() else path.resolve()
        self._confined = Root(self.path)
        self.root = self._confined.folder

    @cached_property
    def names(self) -> list[str]:
        """The visible files, relative to the root."""
        paths = [self.path] if self.path.is_file() else self.root.rglob("*")
        relative = (path.relative_to(self.root) for path in paths if path.is_file())
        return sorted(path.as_posix() for path in relative if not any(part[0] == "." for part in path.parts))

    def tables(self, suffixes: Sequence[str] = TABLE_SUFFIXES) -> list[str]:
        """The files with these endings. Raises InputError if there is none."""
        if found := [name for name in self.names if name.lower().endswith(tuple(suffixes))]:
            return found
        raise InputError(Problem(f"no {' or '.join(suffixes)} file here. Check the path and the format.", self.path))

    def file(self, name: str) -> Path:
        """Raises InputError if it is missing, or lies outside the source."""
        with self._without_root():
            return self._confined.find(self.root, name)

    def content(self, cell: Any, folder: str = "") -> bytes:
        """The audio or picture of a cell. A file's name is taken from `folder`."""
        with self._without_root():
            return self._confined.media(self.root / folder, cell)

    @contextmanager
    def _without_root(self) -> Iterator[None]:
        """Messages go into defects.csv, which should not show where the source is kept."""
        try:
            yield
        except InputError as error:
            raise InputError(str(error).replace(str(self.root), "SOURCE")) from None

    def text(self, name: str) -> str:
        path = self.file(name)
        with files.reading(path):
            return decode_text(files.read_bytes(path, limits.MAX_TABLE_BYTES), file=path)

    def records(self, name: str) -> Iterator[Record]:
        """The rows of a table, with their keys and types untouched."""
        if name.lower().endswith(JSON_SUFFIXES):
            yield from _json_records(name, self.text(name))
        elif name.lower().endswith((".parquet", ".arrow")):
            for number, values in enumerate(_arrow_rows(self.file(name)), start=1):
                yield Record(Place(name, number), values)
        else:
            yield from (Record(Place(name, row.number), row.cells) for row in read_table(self.file(name)).rows)


def _json_records(name: str, text: str) -> Iterator[Record]:
    """The ending says nothing: BFCL keeps JSON Lines in .json files."""
    try:
        whole = json.loads(text)
    except (ValueError, RecursionError) as error:
        if text.lstrip().startswith("["):
            raise InputError(Problem(f"not valid JSON ({error}). Download it again.", name)) from None
        for number, line in enumerate(text.split("\n"), start=1):
            if line.strip():
                yield _line_record(Place(name, number), line)
        return
    for number, value in enumerate(whole if isinstance(whole, list) else [whole], start=1):
        yield _record(Place(name, number), value)


def _line_record(place: Place, line: str) -> Record:
    try:
        return _record(place, json.loads(line))
    except (ValueError, RecursionError):
        return Record(place, {}, "the line is not valid JSON.")


def _record(place: Place, value: Any) -> Record:
    if not isinstance(value, dict):
        return Record(place, {}, "the row is not a JSON object.")
    try:
        json.dumps(value, ensure_ascii=False).encode()
    except UnicodeEncodeError:
        return Record(place, {}, "the row holds half of a surrogate pair, which is no character.")
    return Record(place, value)


def _arrow_rows(path: Path) -> Iterator[dict[str, Any]]:
    try:
        with pa.memory_map(str(path)) as stream:
            if path.suffix.lower() == ".arrow":
                batches = pa.ipc.open_stream(stream)
            else:
                batches = pq.ParquetFile(stream, pre_buffer=False).iter_batches(_BATCH_ROWS, use_threads=False)
            for batch in batches:
                features = noted_features(batch.schema)
                for start in range(0, len(batch), _BATCH_ROWS):
                    for row in batch.slice(start, _BATCH_ROWS).to_pylist():
                        yield with_class_names(row, features)
    except (pa.ArrowException, OSError) as error:
        fix = "Download it again; in a clone, run `git lfs pull`."
        raise InputError(Problem(f"cannot be read as a table ({error}). {fix}", path)) from None
