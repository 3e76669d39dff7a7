"""Nouns that describe speech without loading it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, Literal, get_args

Origin = Literal["edited", "simulated", "generated", "spliced", "prompted", "recorded", "declared"]
Evidence = Literal["none", "cues", "recognised", "measured", "listened"]
EVIDENCE_WEAKEST_FIRST: tuple[Evidence, ...] = get_args(Evidence)

NEUTRAL = "neutral"
CLEAN = "clean"
TWO_SPEAKERS = "speakers.two"


def strength(evidence: str) -> int:
    """The place of the evidence, from the weakest. A word that we do not know counts as none."""
    return EVIDENCE_WEAKEST_FIRST.index(evidence) if evidence in EVIDENCE_WEAKEST_FIRST else 0


def weakest(evidence: Iterable[Evidence]) -> Evidence | None:
    return min(evidence, key=strength, default=None)


@dataclass(frozen=True)
class Word:
    text: str
    start_s: float
    end_s: float


@dataclass(frozen=True)
class Request:
    """What a clip asks a model to do: one attribute, or a change from it `to` another."""

    id: str
    to: str | None = None
    transition: Literal["gradual", "sudden"] | None = None
    word: str | None = None

    @property
    def wordless(self) -> str:
        """`id` or `id>to:transition`: what a translation must keep, as it translates the word."""
        return f"{self.id}>{self.to}:{self.transition}" if self.to else self.id

    def __str__(self) -> str:
        return f"{self.wordless}({self.word})" if self.word else self.wordless


@dataclass(frozen=True)
class Credit:
    """Who made a source, and on what terms. `license` is a lower-case Hub id, or `unknown`."""

    kind: Literal["voice", "sound", "recording", "text", "image"]
    name: str
    author: str
    license: str
    url: str | None = None


@dataclass(frozen=True)
class Server:
    """A server that stands in for a speech service. Unless a recipe has `declared` it, nothing is known of it."""

    declared: bool
    directions: bool = False
    model: str | None = None
    fields: Mapping[str, Any] = field(default_factory=dict, hash=False)  # Added to every request.


@dataclass(frozen=True)
class Voice:
    """A speaker that an engine offers. `id` is `engine/name`, and `languages` holds ISO 639 codes."""

    id: str
    languages: tuple[str, ...]
    gender: Literal["female", "male"] | None
    credit: Credit
    last_resort: bool = False
    server: Server | None = None

    @property
    def engine(self) -> str:
        return self.id.partition("/")[0]

    @property
    def name(self) -> str:
        return self.id.partition("/")[2]


@dataclass(frozen=True)
class Scene:
    """What surrounds the speech. `room`, `sound` and `channel` are attribute ids."""

    room: str | None = None
    sound: str | None = None
    snr_db: float | None = None
    channel: str | None = None

    @cached_property
    def attribute_ids(self) -> tuple[str, ...]:
        return tuple(part for part in (self.room, self.sound, self.channel) if part)

    @cached_property
    def name(self) -> str:
        """`clean`, or a name such as `hall+babble@10+telephone`."""
        parts = (self.room, self.sound and f"{self.sound}@{self.snr_db:g}", self.channel)
        return "+".join(part.partition(".")[2] for part in parts if part) or CLEAN


@dataclass(frozen=True)
class Sound:
    """One source of a sound: a recording, or a generator with its seed. `id` goes in the `sound_id` column."""

    id: str
    attribute_id: str
    origin: Literal["generated", "spliced"]
    credit: Credit = field(compare=False)
    seed: int = 0
    sha256: str | None = None
    path: Path | None = field(default=None, compare=False)
