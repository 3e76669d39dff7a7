"""A table of a dataset: a Parquet, Arrow, JSON or text file, or rows that a layout has listed."""

from __future__ import annotations

import json
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from pathlib import PurePosixPath
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from speechgrid.core.clips import BULKY_COLUMNS
from speechgrid.core.errors import Problem
from speechgrid.core.parquet import parquet_rows, reading_arrow
from speechgrid.core.values import Row
from speechgrid.corpora.cards import class_names
from speechgrid.corpora.columns import AUDIO_NAMES, find_column
from speechgrid.corpora.folder import JSON_SUFFIXES, DatasetFolder
from speechgrid.corpora.records import Defect, Place, Provenance, Record
from speechgrid.inputs.files import reading
from speechgrid.inputs.json_tables import json_objects
from speechgrid.inputs.tables import read_table


@dataclass(eq=False)
class DataFile:
    """`name` is relative to the folder, and the audio files that rows name are relative to it.

    Given `rows`, it need not exist. Otherwise it is read when first asked about, which raises InputError if it is
    damaged. `kind` names our schema for its rows, and `faults` gains the lines that give no row. A layout may add the
    corpus's `provenance`, and `defects` for what it passed over. With `acted`, people performed the labels.
    """

    folder: DatasetFolder
    name: str
    _: KW_ONLY
    rows: Sequence[Row | Record] | None = None
    config: str = "default"
    split: str = ""
    kind: str = ""
    provenance: Provenance | None = None
    defects: Sequence[Defect] = ()
    acted: bool = False
    faults: list[Problem] = field(default_factory=list, init=False)
    _header: Sequence[str] = field(default=(), init=False)

    @property
    def is_columnar(self) -> bool:
        return self.rows is None and self.name.lower().endswith((".parquet", ".arrow"))

    @property
    def is_task(self) -> bool:
        """Whether it holds a task's rows in one of our builds, and not clips."""
        return self.kind not in ("", "clip")

    @cached_property
    def columns(self) -> list[str]:
        if self.is_columnar:
            return self._schema.names
        return list(dict.fromkeys(name for record in self._listed for name in record.values) or self._header)

    @cached_property
    def row_count(self) -> int:
        return sum(1 for _ in self._columnar_rows(self.columns[:1], None)) if self.is_columnar else len(self._listed)

    @cached_property
    def audio_column(self) -> str | None:
        """A column that holds audio, or else one with a usual name for audio files."""
        types = {name: str(self._features.get(name, {}).get("_type")) for name in self._media}
        held = [name for name in self._media if "image" not in f"{name} {types[name]}".lower()]
        return find_column(held, "audio") or next(iter(held), None) or find_column(self.columns, *AUDIO_NAMES)

    def records(self, positions: Collection[int] | None = None, *, light: bool = False) -> Iterator[Record]:
        """The rows at these positions from 0, or all, in order. A `light` row has only the `path` of its media."""
        if not self.is_columnar:
            yield from self._listed if positions is None else (self._listed[at] for at in sorted(positions))
            return
        names = [name for name in self.columns if name not in (*self._media, *BULKY_COLUMNS)]
        names += [f"{name}.path" for name in self._media if self.kind]
        rows = self._columnar_rows(names if light and names else None, positions)
        for at, row in enumerate(rows) if positions is None else zip(sorted(positions), rows, strict=True):
            yield Record(Place(self.name, at + 1), self._with_class_names(row))

    def audio(self, record: Record) -> bytes:
        """The audio file of a row that is not light. Raises InputError if it cannot be had."""
        return self.folder.media(record.values.get(self.audio_column or ""), record.folder)

    def row_name(self, record: Record) -> str:
        """For a row that has no id: its audio file, or else its place."""
        cell = None if self.is_columnar else record.values.get(self.audio_column or "")
        if isinstance(cell, str) and cell.strip():
            return "/".join([*PurePosixPath(self.name).parent.parts, cell.strip()])
        return f"{self.name}#{record.place.row}"

    @cached_property
    def _listed(self) -> list[Record]:
        if self.rows is not None:
            given = enumerate(self.rows, start=1)
            return [row if isinstance(row, Record) else Record(Place(self.name, at), dict(row)) for at, row in given]
        numbered: Any = None
        if self.name.lower().endswith(JSON_SUFFIXES):
            with reading(self.folder.root / self.name):
                numbered = json_objects(self.folder.text(self.name), self.faults)
        if numbered is None:
            table = read_table(self.folder.find(self.name), expected=AUDIO_NAMES)
            self._header, numbered = table.columns, ((row.number, row.cells) for row in table.rows)
        return [Record(Place(self.name, number), dict(values)) for number, values in numbered]

    @cached_property
    def _arrow_table(self) -> pa.Table | None:
        """Mapped from disk, so it takes no memory."""
        if not self.name.lower().endswith(".arrow"):
            return None
        return pa.ipc.open_stream(pa.memory_map(str(self.folder.find(self.name)))).read_all()

    @cached_property
    def _schema(self) -> pa.Schema:
        with reading_arrow(self.name):
            table = self._arrow_table
            return pq.read_schema(self.folder.find(self.name)) if table is None else table.schema

    def _columnar_rows(self, names: list[str] | None, positions: Collection[int] | None) -> Iterator[dict[str, Any]]:
        if self._arrow_table is None:
            return parquet_rows(self.folder.find(self.name), names, positions)
        table = self._arrow_table.select(names or self.columns)
        return (table.slice(at, 1).to_pylist()[0] for at in sorted(positions or range(len(table))))

    @cached_property
    def _media(self) -> list[str]:
        return [column.name for column in self._schema if _is_media(column.type)] if self.is_columnar else []

    @cached_property
    def _features(self) -> dict[str, Row]:
        """What `datasets` noted of each column, if it wrote the file."""
        try:
            features = json.loads(self._schema.metadata[b"huggingface"])["info"]["features"]
            return {name: feature for name, feature in features.items() if isinstance(feature, dict)}
        except (AttributeError, KeyError, TypeError, ValueError):
            return {}

    @cached_property
    def classes(self) -> dict[str, dict[int, str]]:
        """The names of each class label's numbers: the file's own, or else the card's."""
        if not self.is_columnar:
            return {}
        # A list of labels has its names one level down.
        items = {c: f["feature"] if isinstance(f.get("feature"), dict) else f for c, f in self._features.items()}
        own = {c: dict(enumerate(f["names"])) for c, f in items.items() if isinstance(f.get("names"), list)}
        return class_names(self.folder.metadata, self.config) | own

    def _with_class_names(self, row: dict[str, Any]) -> dict[str, Any]:
        """A class label is stored as its place in a list of names, or as -1 for none."""
        for column, names in self.classes.items():
            if isinstance(index := row.get(column), int):
                row[column] = names.get(index)
            elif isinstance(index, list):
                row[column] = [names.get(item, item) if isinstance(item, int) else item for item in index]
        return row


def layout_defects(files: Iterable[DataFile]) -> list[Defect]:
    """The files of one folder may share their defects."""
    return [defect for defects in {id(file.defects): file.defects for file in files}.values() for defect in defects]


def unused_audio(folder: DatasetFolder, defects: Iterable[Defect]) -> list[str]:
    """Once every row's audio has been read, the files that neither a row nor a defect accounts for."""
    explained = {defect.place.file for defect in defects}
    return [name for name in folder.unread_audio() if name not in explained]


def _is_media(kind: pa.DataType) -> bool:
    if pa.types.is_struct(kind):
        return any(member.name in ("bytes", "array") for member in kind)
    return pa.types.is_binary(kind) or pa.types.is_large_binary(kind)
