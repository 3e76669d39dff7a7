"""What every kind of model is given, and what it gives back."""

from __future__ import annotations

import json
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from speechgrid.core.audio import Audio
from speechgrid.core.errors import SpeechgridError
from speechgrid.core.values import Row

SPOKEN_KINDS = ("conversation", "pairwise")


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
    """One question in two forms: `messages` with `tools` for a chat model, and `row` for a function.

    A tool has `name`, `description` and `parameters`, as chat APIs accept them, and `tool_names` leads from that name
    back to the dataset's. `kind` is the config's, and empty for a question that is no row of a dataset.
    """

    row: Row
    messages: Sequence[Message]
    tools: Sequence[Mapping[str, Any]] = ()
    tool_names: Mapping[str, str] = field(default_factory=dict)
    kind: str = ""

    @property
    def invites_speech(self) -> bool:
        """A choice or a transcript is only ever written."""
        return self.kind in SPOKEN_KINDS

    def calls_text(self, calls: Iterable[tuple[str, Any]]) -> str:
        """The prediction for calls of these names with these arguments."""
        named = [{"name": self.tool_names.get(name, name), "arguments": arguments} for name, arguments in calls]
        return json.dumps(named, ensure_ascii=False)


@dataclass(frozen=True)
class Response:
    """Function calls are in `text`, as a JSON list of `name` and `arguments`. Only a stream has `first_response_s`.

    `retries` counts the times that the request was sent again. `cut_short` says that a limit on length ended the reply.
    """

    text: str | None = None
    audio: Audio | None = None
    first_response_s: float | None = None
    plain_audio: Audio | None = None
    retries: int = 0
    cut_short: bool = False
    calls_functions: bool = False


class System(ABC):
    """`name` is the MODEL as it was written. `fingerprint` changes with whatever would change the responses.

    `settings` are the user's own, as JSON. `jobs` is how many queries to give it at once unless the user says.
    """

    name: str
    fingerprint: str
    settings: Mapping[str, Any] = {}
    jobs: int = 1
    reads_messages: bool = True  # If not, a run makes none, and so converts no audio to WAV.

    def prepare(self, languages: Collection[str], spoken: Collection[str] = ()) -> None:  # noqa: B027
        """Load what it needs for rows in `languages` and speech in `spoken`, so that no query is timed with that."""

    @abstractmethod
    def respond(self, query: Query) -> Response:
        """May be called from several threads at once. Raises QueryError if this query fails."""
