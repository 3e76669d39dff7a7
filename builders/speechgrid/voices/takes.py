"""Paid audio. It cannot be made again, so it is kept outside the cache and never requested twice.

A take is KEY.wav, with KEY.json to say what was asked. KEY.pending exists from just before a request is
sent until its outcome is known: one that is left over marks a request that may have been charged.
"""

from __future__ import annotations

import dataclasses
import hashlib
import json
import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from speechgrid.core.audio import Audio, Speech
from speechgrid.core.catalogue import Attribute
from speechgrid.core.digests import digest
from speechgrid.core.errors import InputError, Problem, Problems, ServiceError
from speechgrid.core.models import ModelStore
from speechgrid.core.records import Voice, Word
from speechgrid.voices.engine import Engine
from speechgrid.voices.http import Refused
from speechgrid.voices.registry import engine_class, open_engine

_IN_DOUBT = "It may have been charged, so it is not sent again unless you delete"


@dataclass(frozen=True)
class TakeRequest:
    """`word` is the word that a direction such as `stress.emphasis` applies to; without it, the engine chooses.

    Each `rendition` of the same request is a take of its own.
    """

    voice: Voice
    text: str
    language: str
    directions: tuple[Attribute, ...] = ()
    word: str | None = None
    rendition: int = 0

    @property
    def key(self) -> str:
        """Directions count by id, so rewording the catalogue buys nothing anew."""
        asked = (self.voice.id, self.text, self.language, sorted(a.id for a in self.directions), self.word)
        return (digest(*asked, self.rendition) if self.rendition else digest(*asked))[:32]

    def worded_directions(self) -> list[Attribute]:
        def worded(attribute: Attribute) -> Attribute:
            filled = {code: text.replace("{word}", f'"{self.word}"') for code, text in attribute.instruction.items()}
            return dataclasses.replace(attribute, instruction=filled)

        return [worded(attribute) if self.word else attribute for attribute in self.directions]


class TakeStore:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def missing(self, requests: Iterable[TakeRequest]) -> list[TakeRequest]:
        """The distinct requests that have no take yet. It writes nothing and needs no key.

        Raises InputError for one that its engine would refuse, and for kept takes of another model.
        """
        missing: list[TakeRequest] = []
        problems = Problems()
        for request in {request.key: request for request in requests}.values():
            engine = engine_class(request.voice.engine)
            with problems.collecting():
                if self._path(request, "wav").is_file():
                    self._check_model(request, engine)
                else:
                    engine.check_request(request.voice, request.text, request.language, request.directions)
                    missing.append(request)
        problems.raise_if_any()
        return missing

    def fetch(
        self,
        requests: Iterable[TakeRequest],
        models: ModelStore,
        on_done: Callable[[TakeRequest], object] | None = None,
    ) -> None:
        """Buy the missing takes, saving each at once. Raises ServiceError at the first that fails."""
        from filelock import FileLock

        if not (wanted := self.missing(requests)):
            return
        for voice in {request.voice for request in wanted}:
            open_engine(voice.engine, models).prepare(voice)
        self.folder.mkdir(parents=True, exist_ok=True)
        with FileLock(self.folder / ".lock"):
            unpaid = {request.key for request in self.missing(wanted)}  # A rival build may have held the lock.
            markers = [self._path(request, "pending") for request in wanted if request.key in unpaid]
            if in_doubt := [str(marker) for marker in markers if marker.exists()]:
                raise ServiceError(f"An earlier request gave no take. {_IN_DOUBT} {', '.join(in_doubt)}")
            for request in wanted:
                if request.key in unpaid:
                    self._buy(request, open_engine(request.voice.engine, models))
                if on_done:
                    on_done(request)

    def load(self, request: TakeRequest) -> Speech:
        """Raises InputError if the take is missing or has changed."""
        content, record = self._verified(request)
        return Speech(Audio.decode(content), tuple(Word(*word) for word in record["words"]))

    def checksum(self, request: TakeRequest) -> str:
        """Raises InputError if the take is missing or has changed."""
        return self._verified(request)[1]["sha256"]

    def _buy(self, request: TakeRequest, engine: Engine) -> None:
        directions, marker = request.worded_directions(), self._path(request, "pending")
        record: dict[str, Any] = {
            "voice": request.voice.id,
            "model": engine.model(),
            "language": request.language,
            "text": request.text,
            "directions": {attribute.id: attribute.instruction.get("en") for attribute in directions},
            "rendition": request.rendition,
        }
        _write_durably(marker, _as_json(record))
        try:
            speech = engine.speak(
                request.voice, request.text, request.language, attempt=request.rendition, directions=directions
            )
        except (Refused, InputError):
            marker.unlink()
            raise
        except ServiceError as error:
            raise ServiceError(f"{error} {_IN_DOUBT} {marker}") from None
        # Only the samples are kept, so nothing else in the service's reply reaches a file.
        content = Audio(speech.audio.samples / max(1.0, speech.audio.peak), speech.audio.rate_hz).encode("wav")
        record |= {"sha256": hashlib.sha256(content).hexdigest(), "words": list(map(dataclasses.astuple, speech.words))}
        _write_durably(self._path(request, "json"), _as_json(record))
        _write_durably(self._path(request, "wav"), content)
        marker.unlink()

    def _path(self, request: TakeRequest, suffix: str) -> Path:
        return self.folder / f"{request.key}.{suffix}"

    def _record(self, request: TakeRequest) -> dict[str, Any]:
        try:
            record = json.loads(self._path(request, "json").read_bytes())
            return {name: record[name] for name in ("model", "sha256", "words")}
        except (OSError, ValueError, KeyError, TypeError):
            raise self._damaged(request) from None

    def _verified(self, request: TakeRequest) -> tuple[bytes, dict[str, Any]]:
        record, path = self._record(request), self._path(request, "wav")
        content = path.read_bytes() if path.is_file() else b""
        if hashlib.sha256(content).hexdigest() != record["sha256"]:
            raise self._damaged(request)
        return content, record

    def _damaged(self, request: TakeRequest) -> InputError:
        message = "this paid take or its .json is missing or has changed. Restore both, or delete it to buy it again."
        return InputError(Problem(message, self._path(request, "wav")))

    def _check_model(self, request: TakeRequest, engine: type[Engine]) -> None:
        if (kept := self._record(request)["model"]) != engine.model():
            message = (
                f"these {engine.name} takes came from the model {kept!r}, not {engine.model()!r}. "
                f"Set {engine.name.upper()}_TTS_MODEL back, or move the folder away to buy new ones."
            )
            raise InputError(Problem(message, self.folder))


def _as_json(record: dict[str, Any]) -> bytes:
    return json.dumps(record, ensure_ascii=False, indent=1).encode() + b"\n"


def _write_durably(path: Path, content: bytes) -> None:
    """Unlike a cache entry, this has to survive a power cut."""
    partial = path.with_name(f".{path.name}.partial")
    with partial.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    partial.replace(path)
