"""Paid audio. It cannot be made again, so it is kept outside the cache and never requested twice.

A take is KEY.wav, with KEY.json to say what was asked. KEY.pending exists from just before a request is
sent until its outcome is known: one that is left over marks a request that may have been charged.

The record's `server` is `own` (the service itself), `declared` or `undeclared`. Older records do not say.
"""

from __future__ import annotations

import dataclasses
import hashlib
import itertools
import json
import os
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from speechgrid.core.audio import Audio, Speech
from speechgrid.core.catalogue import Attribute
from speechgrid.core.digests import digest
from speechgrid.core.errors import InputError, Problem, Problems, ServiceError
from speechgrid.core.models import ModelStore
from speechgrid.core.records import Server, Voice, Word
from speechgrid.inputs.limits import MAX_SOUND_S
from speechgrid.voices.engine import Engine
from speechgrid.voices.http import Refused
from speechgrid.voices.registry import engine_class, open_engine
from speechgrid.voices.twins import Record, is_one_voice, is_same_recording, rival_keys, twin_fault, twin_keys

_IN_DOUBT = "It may have been charged, so it is not sent again unless you delete"
_SERVERS = {"own": "the service itself", "declared": "a declared server", "undeclared": "an undeclared server"}
_RECORD_TYPES = {"voice": str, "model": str, "text": str, "directions": dict, "sha256": str, "words": list}
# A reply that reaches this limit is refused, so raising it changes no take that was kept.
_LENGTH_LIMIT = "max_new_tokens"


class SameVoice(ServiceError):
    """An undeclared server has just given one recording for two names. A new plan will leave one of them out."""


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

        Raises InputError for one that its engine would refuse, for kept takes that were asked for in another way,
        and for two kept takes that are one recording.
        """
        missing: list[TakeRequest] = []
        kept: dict[str, Record] = {}
        problems = Problems()
        for key, request in {request.key: request for request in requests}.items():
            engine = engine_class(request.voice.engine)
            with problems.collecting():
                if self._path(request, "wav").is_file():
                    kept[key] = self._record(request)
                    self._check_source(request.voice, kept[key], engine)
                else:
                    engine.check_request(request.voice, request.text, request.language, request.directions)
                    missing.append(request)
        # Older records say nothing of their server. Where they show that it dropped a direction, that take is rejected.
        twins = (pair for pair in twin_keys(kept) if "server" in kept[pair[0]] or not is_one_voice(kept, pair))
        problems += [self._twin_problem(kept, pair) for pair in itertools.islice(twins, 1)]
        problems.raise_if_any()
        return missing

    def records(self, engine: str) -> dict[str, Record]:
        """The record of each take that the engine has spoken, by key. One that is damaged is reported when needed."""
        found = {}
        for path in sorted(self.folder.glob("*.wav")):
            record = _read_record(path.with_suffix(".json"))
            if record and record["voice"].startswith(f"{engine}/"):
                found[path.stem] = record
        return found

    def fetch(
        self,
        requests: Iterable[TakeRequest],
        models: ModelStore,
        on_done: Callable[[TakeRequest], object] | None = None,
    ) -> None:
        """Buy the missing takes, saving each at once. Raises ServiceError at the first that fails.

        A take that repeats another voice's or another direction's is kept, and nothing more is bought.
        """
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
            kept = {name: self.records(name) for name in {request.voice.engine for request in wanted}}
            for voice in {request.voice for request in wanted}:
                self._check_one_server(voice, kept[voice.engine].values())
            for request in wanted:
                if request.key in unpaid:
                    self._buy(request, open_engine(request.voice.engine, models), kept[request.voice.engine])
                if on_done:
                    on_done(request)

    def load(self, request: TakeRequest) -> Speech:
        """Raises InputError if the take is missing or has changed."""
        content, record = self._verified(request)
        return Speech(Audio.decode(content), tuple(Word(*word) for word in record["words"]))

    def checksum(self, request: TakeRequest) -> str:
        """Raises InputError if the take is missing or has changed."""
        return self._verified(request)[1]["sha256"]

    def _buy(self, request: TakeRequest, engine: Engine, kept: dict[str, Record]) -> None:
        directions, marker = request.worded_directions(), self._path(request, "pending")
        record: Record = {
            "voice": request.voice.id,
            "server": _server_now(request.voice),
            **_settings(request.voice, type(engine)),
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
        # The take is safe by now, whatever the comparison meets.
        twin = next((key for key in rival_keys(record, kept) if self._repeats(key, speech.audio)), None)
        kept[request.key] = record
        if twin:
            _write_durably(self._path(request, "json"), _as_json(record | {"same_as": twin}))
            is_alias = record["server"] == "undeclared" and kept[twin]["voice"] != record["voice"]
            raise (SameVoice if is_alias else ServiceError)(str(self._twin_problem(kept, (request.key, twin))))

    def _repeats(self, key: str, audio: Audio) -> bool:
        from speechgrid.inputs.audio_files import read_audio

        return is_same_recording(audio, read_audio(self.folder / f"{key}.wav", max_s=MAX_SOUND_S))

    def _twin_problem(self, kept: Mapping[str, Record], pair: tuple[str, str]) -> Problem:
        fault = f"{twin_fault(kept, pair)} Both takes are kept. If you have mended the server, delete this one."
        return Problem(fault, self.folder / f"{pair[0]}.wav")

    def _path(self, request: TakeRequest, suffix: str) -> Path:
        return self.folder / f"{request.key}.{suffix}"

    def _record(self, request: TakeRequest) -> Record:
        if record := _read_record(self._path(request, "json")):
            return record
        raise self._damaged(request)

    def _verified(self, request: TakeRequest) -> tuple[bytes, Record]:
        record, path = self._record(request), self._path(request, "wav")
        content = path.read_bytes() if path.is_file() else b""
        if hashlib.sha256(content).hexdigest() != record["sha256"]:
            raise self._damaged(request)
        return content, record

    def _damaged(self, request: TakeRequest) -> InputError:
        message = "this paid take or its .json is missing or has changed. Restore both, or delete it to buy it again."
        return InputError(Problem(message, self._path(request, "wav")))

    def _check_source(self, voice: Voice, record: Record, engine: type[Engine]) -> None:
        asked, fields = _settings(voice, engine), record.get("fields", {})
        if record["model"] != asked["model"]:
            fault = f"the model {record['model']!r}, not {asked['model']!r}"
            in_recipe = record.get("server") == "declared" or (voice.server and voice.server.model)
            fix = "Set `model` under `server` back" if in_recipe else f"Set {engine.name.upper()}_TTS_MODEL back"
        elif fields | {_LENGTH_LIMIT: None} != asked["fields"] | {_LENGTH_LIMIT: None}:
            fault = f"requests with the fields {json.dumps(fields)}, not {json.dumps(asked['fields'])}"
            fix = "Set `fields` under `server` back"
        elif voice.server and record.get("server") == "own":
            fault, fix = "the service itself, not from the recipe's server", "Remove `server`"
        else:
            return
        message = f"these {engine.name} takes came from {fault}. {fix}, or move the folder away to buy new ones."
        raise InputError(Problem(message, self.folder))

    def _check_one_server(self, voice: Voice, kept: Iterable[Record]) -> None:
        """One name must not come to stand for a voice of the service and for a voice of another server."""
        now = _server_now(voice)
        for earlier in {record.get("server", now) for record in kept}:
            if (earlier == "own") != (now == "own"):
                message = (
                    f"these {voice.engine} takes came from {_SERVERS[earlier]}, and new ones would come from "
                    f"{_SERVERS[now]}. Set {voice.engine.upper()}_BASE_URL as it was, or move the folder away."
                )
                raise InputError(Problem(message, self.folder))


def _server_now(voice: Voice) -> str:
    if voice.server and voice.server.declared:
        return "declared"
    return "undeclared" if engine_class(voice.engine).is_redirected() else "own"


def _settings(voice: Voice, engine: type[Engine]) -> Record:
    server = voice.server or Server(declared=False)
    return {"model": server.model or engine.model(), "fields": dict(server.fields)}


def _read_record(path: Path) -> Record | None:
    """None if it is missing or damaged."""
    try:
        record = json.loads(path.read_bytes())
        whole = all(isinstance(record[name], kind) for name, kind in _RECORD_TYPES.items())
        return record if whole and record.get("server", "own") in _SERVERS else None
    except (OSError, ValueError, KeyError, TypeError):
        return None


def _as_json(record: Record) -> bytes:
    return json.dumps(record, ensure_ascii=False, indent=1).encode() + b"\n"


def _write_durably(path: Path, content: bytes) -> None:
    """Unlike a cache entry, this has to survive a power cut."""
    partial = path.with_name(f".{path.name}.partial")
    with partial.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    partial.replace(path)
