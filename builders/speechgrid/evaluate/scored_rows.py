"""Reads the rows that are scored, and their clips, into as little memory as they can take."""

from __future__ import annotations

import sys
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from typing import Any

from speechgrid.core.clips import ClipRecord, clip_columns
from speechgrid.core.columns import media_columns
from speechgrid.core.manifest import ConfigEntry, find_config
from speechgrid.core.parquet import parquet_rows
from speechgrid.core.values import Row
from speechgrid.corpora.built import BuiltDataset, split_shards

# What scorers, slices and pages know of a clip, with its `id` and `text`. Many clips agree in all of these.
_CONDITIONS = ("language", "voice", "style", "scene", "labels", "requested", "snr_db")
_TRANSCRIBED = ("id", "script_id", "language", "text", "said", "reading_doubts", "words_check")
# A script's rows lie together, so what they share is met again soon.
_RECENT = 4096


class ScoredRows:
    """Gives several systems the same objects for a row and for a clip. Rows share their cells, so never change one."""

    def __init__(self, built: BuiltDataset) -> None:
        self.built = built
        self._rows: dict[str, dict[str, Row]] = {}
        self._clips: dict[bool, dict[str, ClipRecord]] = {True: {}, False: {}}
        self._one_copy = lru_cache(_RECENT)(lambda text: text)
        self._one_list: Callable[[tuple[str, ...]], list[str]] = lru_cache(_RECENT)(list)

    def ids(self, entry: ConfigEntry, split: str | None) -> dict[str, list[str]]:
        """By split."""
        return {name: [row["id"] for row in self._read(entry, name, ["id"])] for name in split_shards(entry, split)}

    def rows(self, entry: ConfigEntry, splits: Iterable[str], only: Collection[str] | None = None) -> list[Row]:
        """Each with its `split`, and without media. A row of `clips` has what its transcription needs."""
        names = [column["name"] for column in entry["columns"] if column["name"] not in media_columns(entry["columns"])]
        names = [name for name in names if entry["kind"] != "clip" or name in _TRANSCRIBED]
        known, rows = self._rows.setdefault(entry["name"], {}), []
        for split in splits:
            for cells in self._read(entry, split, names):
                if only is None or cells["id"] in only:
                    row = known.get(cells["id"]) or self._packed(cells | {"split": split})
                    rows.append(known.setdefault(row["id"], row))
        return rows

    def clips(self, ids: Sequence[str], *, all_columns: bool) -> list[ClipRecord]:
        """With their conditions, `text`, `script_id`, and all their `columns` or only `sentence`. The rest is empty."""
        known = self._clips[all_columns]
        if wanted := {clip_id: clip_id for clip_id in ids if clip_id not in known}:
            entry = find_config(self.built.manifest, "clips")
            stored = [column["name"] for column in entry["columns"]]
            own = [name for name in stored if name not in ("split", *clip_columns(), *media_columns(entry["columns"]))]
            own = [name for name in own if all_columns or name == "sentence"]
            names = [name for name in stored if name in ("id", "text", "script_id", *_CONDITIONS, *own)]
            templates: dict[str, ClipRecord] = {}
            for split in split_shards(entry, None):
                for row in self._read(entry, split, names):
                    if clip_id := wanted.get(row["id"]):
                        known[clip_id] = self._clip(clip_id, row, own, templates)
        return [known[clip_id] for clip_id in ids]

    def _clip(self, clip_id: str, row: Row, own: Sequence[str], templates: dict[str, ClipRecord]) -> ClipRecord:
        conditions = {name: row[name] for name in _CONDITIONS if name in row}
        if (key := repr(conditions)) not in templates:
            templates[key] = ClipRecord.from_row(conditions, id="")
        texts = {name: self._one_copy((row[name] or "").strip()) for name in ("text", "script_id")}
        columns = {name: self._shared(row[name]) for name in own if row[name]}
        return replace(templates[key], id=clip_id, columns=columns or templates[key].columns, **texts)

    def _read(self, entry: ConfigEntry, split: str, columns: Sequence[str]) -> Iterator[dict[str, Any]]:
        for path in self.built.paths(entry, split_shards(entry, split)[split]):
            yield from parquet_rows(path, columns)

    def _packed(self, cells: Mapping[str, Any]) -> dict[str, Any]:
        row = vars(_row_class(tuple(cells))())
        for name, cell in cells.items():
            # Predictions intern their ids too.
            row[name] = sys.intern(cell) if name == "id" and isinstance(cell, str) else self._shared(cell)
        return row

    def _shared(self, cell: Any) -> Any:
        if isinstance(cell, str):
            return self._one_copy(cell)
        if isinstance(cell, list):
            items = tuple(map(self._shared, cell))
            return self._one_list(items) if all(isinstance(item, str) for item in items) else list(items)
        return self._packed(cell) if isinstance(cell, dict) else cell


@cache
def _row_class(names: tuple[str, ...]) -> type:
    """The dicts of a class's instances share one table of keys (PEP 412), which is most of a small dict's size."""
    return type("Row", (), {})
