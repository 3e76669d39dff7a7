"""The files of a judge's answers: JSON Lines, only ever appended to."""

from __future__ import annotations

import json
import os
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import platformdirs

from speechgrid.core.errors import InputError, Problem

FILE_NAME = "judge-verdicts.jsonl"


class VerdictFiles:
    """Writes to the first folder, and reads them all. The answers cost money, so none is kept in the cache."""

    def __init__(self, folders: Sequence[Path]) -> None:
        self._paths = [folder / FILE_NAME for folder in folders or [platformdirs.user_data_path("speechgrid")]]
        self._lock = threading.Lock()
        self.path = self._paths[0]

    def answers(self, judge_sha256: str) -> dict[str, list[str]]:
        """That judge's answers by key, oldest first. A line that was cut short or damaged is passed over."""
        found: dict[str, list[str]] = {}
        for path in filter(Path.exists, dict.fromkeys(self._paths)):
            with _explaining(path, "read"), path.open("rb") as file:
                for entry in filter(None, map(_parsed, file)):
                    if entry["judge_sha256"] == judge_sha256:
                        found.setdefault(entry["key"], []).append(entry["answer"])
        return found

    def require_writable(self) -> None:
        """So that no verdict is bought and then lost."""
        with _explaining(self.path, "written"):
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self.path.open("ab").close()

    def append(self, entry: Mapping[str, Any]) -> None:
        """It is on disk when this returns. A line is one write, so several processes may append to one file."""
        line = json.dumps(entry, ensure_ascii=False).encode(errors="backslashreplace") + b"\n"
        with self._lock, _explaining(self.path, "written"), self.path.open("a+b") as file:
            file.seek(max(0, file.seek(0, os.SEEK_END) - 1))
            file.write(line if file.read(1) in (b"", b"\n") else b"\n" + line)
            file.flush()
            os.fsync(file.fileno())


def _parsed(line: bytes) -> dict[str, Any] | None:
    try:
        entry = json.loads(line)
    except (ValueError, RecursionError):
        return None
    needed = ("key", "judge_sha256", "answer")
    return entry if isinstance(entry, dict) and all(isinstance(entry.get(name), str) for name in needed) else None


@contextmanager
def _explaining(path: Path, verb: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        message = f"the judge's verdicts cannot be {verb}: {error.strerror}. Copy the predictions to a folder of yours."
        raise InputError(Problem(message, path)) from error
