"""What every kind of model is given, and what it gives back."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from speechgrid.core.audio import Audio
from speechgrid.core.errors import SpeechgridError
from speechgrid.core.values import Row


class QueryError(SpeechgridError):
    """One query failed, and the next may not. A ServiceError or an InputError means that every query would fail."""


@dataclass(frozen=True)
class Attachment:
    """A file in a message. A recording is WAV. `is_speech` is false for a sound or a tune, and for a picture."""

    kind: Literal["audio", "image"]
    content: bytes
    is_speech: bool = False


@dataclass(frozen=True)
class Message:
    role: Literal["system", "user", "assistant"]
    parts: Sequence[str | Attachment]


@dataclass(frozen=True)
class Query:
    """One question in two forms: `messages` with `tools` for a chat model, and `row` for a function."""

    row: Row
    messages: Sequence[Message]
    tools: Sequence[Mapping[str, Any]] = ()


@dataclass(frozen=True)
class Response:
    """Function calls are in `text`, as a JSON list of `name` and `arguments`. Only a stream has `first_response_s`."""

    text: str | None = None
    audio: Audio | None = None
    first_response_s: float | None = None


class System(ABC):
    """`name` is the MODEL as it was written. `fingerprint` changes with whatever would change the responses."""

    name: str
    fingerprint: str

    def prepare(self, languages: Collection[str]) -> None:  # noqa: B027
        """Download and load what it needs, so that no query is timed with that."""

    @abstractmethod
    def respond(self, query: Query) -> Response:
        """May be called from several threads at once. Raises QueryError if this query fails."""
