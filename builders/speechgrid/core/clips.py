"""The record of one clip, from its planning to its audit, score and export."""

from __future__ import annotations

import functools
import sys
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, get_args

from speechgrid.core.records import CLEAN, NEUTRAL, Credit, Evidence, Origin, Request, Word, weakest
from speechgrid.core.schema import load_schema
from speechgrid.core.values import Row, as_list, cell_number, cell_text

WordsStatus = Literal["doubted", "skipped", "unchecked", "confirmed"]
WORDS_STATUS_WEAKEST_FIRST: tuple[WordsStatus, ...] = get_args(WordsStatus)
PLANNED_COLUMNS = (
    *("id", "text", "language", "script_id", "translation_id", "voice", "style", "scene", "take", "labels"),
    *("requested", "reference_id", "varied", "snr_db", "sound_id", "license"),
)
# Planned too, but no part of a plan's checksum, which published versions hold.
READING_COLUMNS = ("said", "reading_doubts")
# Read only with the audio, since they would fill memory.
BULKY_COLUMNS = ("words", "segments", "credits")


@dataclass(frozen=True)
class Label:
    """An attribute that is heard in a clip, how it came about, and what backs it."""

    id: str
    origin: Origin
    evidence: Evidence = "none"

    @property
    def dimension(self) -> str:
        return self.id.partition(".")[0]


@dataclass(frozen=True)
class Segment:
    """One of the takes that a clip is joined from. `say` has the script's `say` or markup, if it has any."""

    voice: str
    text: str
    start_s: float
    end_s: float
    say: str = ""


@dataclass(frozen=True, slots=True, eq=False, kw_only=True, repr=False)
class ClipRecord:
    """The columns of `clips` but for the audio: schemas/clip.schema.json describes them. What is unknown is empty.

    `columns` has the cells of the table that the clip came from. The last three fields are set when a dataset is
    opened as a corpus: `label` is the class under audit, `group` joins clips that should differ only in that, and
    `context` stands for whatever else a model is given with the clip.
    """

    id: str
    text: str = ""
    said: str = ""
    reading_doubts: tuple[str, ...] = ()
    language: str = ""
    script_id: str = ""
    translation_id: str | None = None
    voice: str = ""
    style: str = NEUTRAL
    scene: str = CLEAN
    take: int = 1
    labels: tuple[Label, ...] = ()
    requested: tuple[Request, ...] = ()
    reference_id: str | None = None
    varied: Literal["style", "scene", "voice"] | None = None
    snr_db: float | None = None
    sound_id: str | None = None
    license: str = ""
    pcm_sha256: str = ""
    gain_db: float = 0.0
    duration_s: float | None = None
    loudness_lufs: float | None = None
    measurements: Mapping[str, float] = field(default_factory=dict)
    words_check: WordsStatus = "skipped"
    words: tuple[Word, ...] = ()
    segments: tuple[Segment, ...] = ()
    speech_end_s: float | None = None
    source_rate_hz: int | None = None
    credits: tuple[Credit, ...] = ()
    config: str = "clips"
    split: str = ""
    columns: Mapping[str, str] = field(default_factory=dict)
    label: str | None = None
    group: str = ""
    context: str = ""

    def __repr__(self) -> str:
        return f"<clip {self.id}: {self.voice}, {self.style}, {self.scene}, {self.text!r}>"

    @property
    def label_ids(self) -> tuple[str, ...]:
        return tuple(label.id for label in self.labels)

    @property
    def cue_ids(self) -> frozenset[str]:
        """The labels that were put on the clip. A voice's gender comes with the voice."""
        return frozenset(label.id for label in self.labels if label.dimension != "gender")

    def evidence_of(self, attribute_ids: Collection[str]) -> Evidence | None:
        return weakest(label.evidence for label in self.labels if label.id in attribute_ids)

    def row(self, names: Iterable[str] | None = None) -> dict[str, Any]:
        """These columns, or all but the audio, as they are stored."""
        return {name: _stored(getattr(self, name)) for name in names or clip_columns()}

    @staticmethod
    def from_row(row: Row, **given: Any) -> ClipRecord:
        """From a stored row, with `given` fields in place of its own. A cell of the wrong type is passed over."""
        found = {name: _read(name, row[name]) for name in clip_columns().keys() & row.keys() - given.keys()}
        return ClipRecord(**{name: value for name, value in found.items() if value not in (None, "")}, **given)


_ITEMS = {"labels": Label, "requested": Request, "words": Word, "segments": Segment, "credits": Credit}


@functools.cache
def clip_columns() -> dict[str, Any]:
    """The schema of each column that a record holds."""
    return {name: schema for name, schema in load_schema("clip")["properties"].items() if name != "audio"}


def _stored(value: Any) -> Any:
    if isinstance(value, tuple):
        return [item if isinstance(item, str) else dict(vars(item)) for item in value]
    if isinstance(value, dict):
        return [{"name": name, "value": figure} for name, figure in sorted(value.items())]
    return value


def _read(name: str, cell: Any) -> Any:
    schema = clip_columns()[name]
    if schema.get("type") != "array":
        return _typed(cell, schema)
    if (fields := schema["items"].get("properties")) is None:
        return tuple(map(cell_text, cell)) if isinstance(cell, list) else ()
    cells = (item for item in as_list(cell) if isinstance(item, dict))
    items = [{key: _typed(item.get(key), fields[key]) for key in fields} for item in cells]
    # A time or a figure that is no number makes its item useless.
    numbers = [key for key in fields if fields[key].get("type") == "number"]
    whole = [item for item in items if all(item[key] is not None for key in numbers)]
    if name == "measurements":
        return {item["name"]: item["value"] for item in whole}
    return shared(tuple(_ITEMS[name](**item) for item in whole))


def _typed(cell: Any, schema: Mapping[str, Any]) -> Any:
    types = as_list(schema.get("type", "string"))
    if "number" in types or "integer" in types:
        number = cell_number(cell)
        return int(number) if number and "integer" in types and number.is_integer() else number
    return sys.intern(cell_text(cell).strip()) or (None if "null" in types or None in schema.get("enum", ()) else "")


@functools.lru_cache(maxsize=4096)
def shared(items: tuple[Any, ...]) -> tuple[Any, ...]:
    """Many clips have the same labels, and one copy serves them all."""
    return items
