"""Sends a dataset's rows to a model, and saves its replies."""

from __future__ import annotations

import sys
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from tqdm import tqdm

from speechgrid.core.errors import InputError, ServiceError
from speechgrid.core.messages import counted
from speechgrid.core.models import ModelStore
from speechgrid.core.values import Row, grouped
from speechgrid.corpora.built import BuiltDataset
from speechgrid.evaluate.queries import query_of
from speechgrid.evaluate.run_folder import FINGERPRINT, Key, Line, RunFolder
from speechgrid.evaluate.run_note import RunNote
from speechgrid.evaluate.run_result import RunResult
from speechgrid.evaluate.run_rows import ChosenRows, choose_rows
from speechgrid.evaluate.systems.opening import is_function, open_system
from speechgrid.evaluate.systems.system import SPOKEN_KINDS, QueryError, Response, System
from speechgrid.evaluate.threads import as_finished
from speechgrid.inputs import limits

_FAILURES_TO_STOP = 10
_LOGGED_PROGRESS_S = 15.0


@dataclass(frozen=True, kw_only=True)
class RunOptions:
    model: str | Callable[..., Any]
    out: str | Path
    config: Sequence[str] | str | None = None
    split: str | None = None
    limit: int | None = None
    jobs: int | None = None
    samples: int = 1
    speak: bool = False
    voice: str | None = None
    fields: Mapping[str, Any] | None = None
    models: str | Path | None = None
    cache: str | Path | None = None
    progress: bool = False

    def __post_init__(self) -> None:
        for name in ("limit", "jobs", "samples"):
            value = getattr(self, name)
            if (value is not None or name == "samples") and (type(value) is not int or value < 1):
                raise InputError(f"{name} must be a whole number from 1, not {value!r}.")
        if is_function(self.model) and (self.speak or self.voice or self.fields):
            raise InputError("--speak, --voice and --field do not reach a function. Set such things in its code.")


@dataclass(frozen=True)
class _Request:
    key: Key
    row: Row
    kind: str


def run(dataset: str | Path, options: RunOptions) -> RunResult:
    started_s, built = time.perf_counter(), BuiltDataset.open(dataset)
    configs = [options.config] if isinstance(options.config, str) else options.config or ()
    chosen = choose_rows(built, configs, options.split, options.limit)
    models = ModelStore.open(options.models, options.cache)
    system = open_system(options.model, models, speak=options.speak, voice=options.voice, fields=options.fields)
    note = RunNote(
        dataset=built.manifest["name"],
        version=built.manifest["version"],
        content_sha256=built.manifest["content_sha256"],
        model=system.name,
        settings={**system.settings, FINGERPRINT: system.fingerprint},
        rows={each.entry["name"]: list(each.languages) for each in chosen},
    )
    keys = [(row_id, n) for ids in note.rows.values() for row_id in ids for n in range(1, options.samples + 1)]
    with RunFolder.open(Path(options.out).expanduser().absolute(), note) as folder:
        wanted = [key for key in keys if not folder.is_answered(key)]
        _prepare(system, chosen, {row_id for row_id, _ in wanted})
        # Rows that failed before go last, so that they cannot keep the others from being tried.
        rounds = [[key for key in wanted if (key in folder.lines) == again] for again in (False, True)]
        requests = (request for own in rounds for request in _requests(built, chosen, own))
        with tqdm(
            desc="Replies",
            total=len(keys),
            initial=len(keys) - len(wanted),
            unit="reply",
            mininterval=0.1 if sys.stderr.isatty() else _LOGGED_PROGRESS_S,
            disable=not (options.progress and wanted),
        ) as bar:
            for key, columns in _replies(system, requests, options.jobs or system.jobs, len(rounds[0])):
                folder.save(key, columns)
                bar.update()
    lines = [folder.lines[key] for key in keys]
    replies = [line for line in lines if "error" not in line]
    return RunResult(
        path=folder.path,
        dataset=note.dataset,
        version=note.version,
        model=note.model,
        rows={name: len(ids) for name, ids in note.rows.items()},
        replies=len(replies),
        reused=len(keys) - len(wanted),
        spoken=sum("audio" in line for line in replies),
        failed={line["id"]: line["error"] for line in lines if "error" in line},
        elapsed_s=time.perf_counter() - started_s,
        warnings=[*folder.warnings, *_warnings(replies, options.speak)],
    )


def _prepare(system: System, chosen: Sequence[ChosenRows], ids: set[str]) -> None:
    needs = {(each.languages[i], each.entry["kind"]) for each in chosen for i in ids & each.languages.keys()}
    system.prepare({language for language, _ in needs}, {language for language, kind in needs if kind in SPOKEN_KINDS})


def _requests(built: BuiltDataset, chosen: Sequence[ChosenRows], keys: Sequence[Key]) -> Iterator[_Request]:
    by_id = grouped(keys, lambda key: key[0])
    for each in chosen:
        for row in each.read(built, by_id.keys() & each.languages.keys()):
            yield from (_Request(key, row, each.entry["kind"]) for key in by_id[row["id"]])


def _replies(system: System, requests: Iterator[_Request], jobs: int, untried: int) -> Iterator[tuple[Key, Line]]:
    """Requests go alone until one is answered, so that a cold start is timed by itself and a fault shows early."""
    for tried, request in enumerate(requests, start=1):
        key, columns = _ask(system, request)
        if "error" not in columns:
            yield key, columns | {"first_request": True}
            break
        yield key, columns
        if tried == _FAILURES_TO_STOP < untried:
            raise ServiceError(
                f"the first {tried} requests all failed, so the run stopped. The last: {columns['error']}\n"
                "If only those rows are at fault, run the command again: it goes on with the others."
            )
    yield from as_finished(partial(_ask, system), requests, jobs)


def _ask(system: System, request: _Request) -> tuple[Key, Line]:
    try:
        query = query_of(request.row, request.kind, with_messages=system.reads_messages)
    except InputError as error:
        return request.key, {"error": str(error)}
    try:
        started_s = time.perf_counter()
        response = system.respond(query)
        return request.key, _columns(response, time.perf_counter() - started_s)
    except QueryError as error:
        return request.key, {"error": str(error)}


def _columns(response: Response, total_s: float) -> Line:
    """A reply that took several tries has no times, since they would be mostly the client's waiting."""
    recordings = {"audio": response.audio, "plain_audio": response.plain_audio}
    recordings = {name: audio for name, audio in recordings.items() if audio and len(audio.samples)}
    if any(audio and audio.duration_s > limits.MAX_TAKE_S for audio in recordings.values()):
        raise QueryError(f"the reply is longer than the {limits.MAX_TAKE_S} s that can be scored.")
    times = {"first_response_s": round(response.first_response_s or total_s, 6), "total_s": round(total_s, 6)}
    return {
        "prediction": response.text if "audio" in recordings else response.text or "",
        **recordings,
        **({"retries": response.retries} if response.retries else times),
        "cut_short": response.cut_short or None,
    }


def _warnings(replies: Sequence[Line], speak: bool) -> Iterator[str]:
    if retried := sum("retries" in line for line in replies):
        yield f"{counted(retried, 'request')} had to be sent again, and went untimed"
    if cut := sum("cut_short" in line for line in replies):
        yield f"the limit on tokens cut short the reply to {counted(cut, 'request')}"
    if speak and replies and not any("audio" in line for line in replies):
        yield "--speak was given, but no reply is spoken; it applies to conversation rows, if the server can speak"
