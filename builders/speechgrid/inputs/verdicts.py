"""The file of listeners' answers: JSON Lines, only ever appended to. schemas/verdict.schema.json describes a line."""

from __future__ import annotations

import codecs
import json
import os
import re
import unicodedata
from dataclasses import dataclass
from datetime import UTC, datetime
from io import FileIO
from pathlib import Path

from filelock import FileLock

from speechgrid.core.errors import InputError, Problem, Problems
from speechgrid.core.schema import row_faults

FORMAT_VERSION = 1


@dataclass(frozen=True)
class Verdict:
    """`answer` is None for "none of these", and `label` is None where the clip carried none of the choices."""

    pcm_sha256: str
    listener: str
    choices: tuple[str, ...]
    answer: str | None
    label: str | None

    @property
    def person(self) -> str:
        return person(self.listener)


def person(listener: str) -> str:
    """`Ada` and `ada ` are one listener."""
    return " ".join(unicodedata.normalize("NFKC", listener).casefold().split())


def verdicts_path(home: Path, name: str) -> Path:
    """A downloaded dataset chooses its own name, so the name must not be able to leave the folder."""
    stem = re.sub(r"[^\w.-]+", "-", name).strip(".-")[:100] or "dataset"
    return home / f"{stem}.verdicts.jsonl"


def read_verdicts(path: Path) -> list[Verdict]:
    """The answers in the order given; none if there is no file. Raises InputError with every bad line."""
    try:
        content = path.read_bytes()
    except FileNotFoundError:
        return []
    except OSError as error:
        raise InputError(Problem(f"the verdicts cannot be read: {error.strerror}.", path)) from error
    *lines, last = content.removeprefix(codecs.BOM_UTF8).split(b"\n")
    verdicts, problems = [], Problems()
    for number, line in enumerate(lines if _is_torn(last) else [*lines, last], start=1):
        with problems.collecting(path, number):
            verdicts += [_parsed(line)] if line.strip() else []
    problems.raise_if_any()
    return verdicts


def append_verdict(path: Path, verdict: Verdict) -> None:
    """The answer is on disk when this returns. Several processes may append to one file."""
    time = datetime.now(UTC).isoformat(timespec="seconds")
    line = json.dumps({"format_version": FORMAT_VERSION, **vars(verdict), "time": time}, ensure_ascii=False).encode()
    with FileLock(path.with_name(f".{path.name}.lock")), path.open("a+b", buffering=0) as file:
        file.seek(max(0, file.seek(0, os.SEEK_END) - 1))
        if file.read(1) not in (b"", b"\n"):
            file.seek(0)
            last = file.read().rpartition(b"\n")[2]
            if _is_torn(last):
                file.truncate(file.tell() - len(last))
            else:
                line = b"\n" + line
        append_whole(file, line + b"\n")


def append_whole(file: FileIO, content: bytes) -> None:
    """On disk when this returns. After an OSError none of it is in the file, so "not saved" is true."""
    size_bytes = file.seek(0, os.SEEK_END)
    try:
        while content:
            content = content[file.write(content) :]
        os.fsync(file.fileno())
    except OSError:
        file.truncate(size_bytes)
        raise


def _is_torn(last_line: bytes) -> bool:
    """A crash leaves the start of a line, or zeros, with no line end. That answer was never reported as saved."""
    try:
        json.loads(last_line)
    except (ValueError, RecursionError):
        return last_line.startswith((b"{", b"\0"))
    return False


def _parsed(line: bytes) -> Verdict:
    fix = "Mend or delete the line."
    try:
        entry = json.loads(line.decode())
    except (ValueError, RecursionError) as error:
        raise InputError(f"not a line of JSON in UTF-8. {fix}") from error
    version = entry.get("format_version") if isinstance(entry, dict) else None
    if isinstance(version, int) and version > FORMAT_VERSION:
        raise InputError(f"format version {version} is newer than this speechgrid. Upgrade it.")
    if faults := row_faults("verdict", entry):
        raise InputError(f"not a verdict ({faults[0]}). {fix}")
    for key in ("answer", "label"):
        if entry[key] not in (None, *entry["choices"]):
            raise InputError(f"`{key}` is {entry[key]!r}, which is not among the choices. {fix}")
    return Verdict(entry["pcm_sha256"], entry["listener"], tuple(entry["choices"]), entry["answer"], entry["label"])
