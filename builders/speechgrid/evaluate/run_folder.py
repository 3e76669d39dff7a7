"""A run's folder. Each reply is added to it as it arrives, and only one run may use it at a time."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from filelock import FileLock, Timeout

from speechgrid.core.audio import Audio, array_as_wav
from speechgrid.core.digests import digest
from speechgrid.core.errors import InputError, Problem
from speechgrid.core.paths import write_atomically
from speechgrid.evaluate.run_note import PREDICTIONS, RUN_NOTE, RunNote

Key = tuple[str, int]  # A row's id, and the number of the sample.
Line = dict[str, Any]
_AUDIO_COLUMNS = ("audio", "plain_audio")
FINGERPRINT = "fingerprint"


class RunFolder:
    """`lines` has the latest line for each row and sample. Nothing is written until the first is saved."""

    def __init__(self, path: Path, note: RunNote) -> None:
        self.path, self.warnings = path, list[str]()
        earlier = RunNote.read(path)
        if earlier is None and (taken := [name for name in (PREDICTIONS, RUN_NOTE) if (path / name).exists()]):
            raise InputError(Problem(f"has a {taken[0]} that `run` did not write. Choose another --out.", path))
        self.lines = dict(self._read())
        if earlier and (any(map(self.is_answered, self.lines)) or _is_same(earlier, note)):
            self._require_same_run(earlier, note)
            rows = {name: [*earlier.rows.get(name, ()), *note.rows.get(name, ())] for name in earlier.rows | note.rows}
            note = replace(note, rows={name: list(dict.fromkeys(ids)) for name, ids in rows.items()})
        else:
            self.lines = {}  # With no reply to keep, a run that was given the wrong model may start again.
        self._note, self._is_begun = note, False

    @classmethod
    @contextmanager
    def open(cls, path: Path, note: RunNote) -> Iterator[RunFolder]:
        """Raises InputError if it holds another run's replies, or if a run is under way in it."""
        if path.exists() and not path.is_dir():
            raise InputError(Problem("is a file. --out names the folder that the predictions go into.", path))
        path.mkdir(parents=True, exist_ok=True)
        try:
            lock = FileLock(path / ".lock").acquire(timeout=0)
        except Timeout:
            raise InputError(Problem("another run is writing here. Wait, or choose another --out.", path)) from None
        with lock:
            folder = cls(path, note)
            try:
                yield folder
            finally:
                if folder.lines:
                    folder._rewrite()

    def is_answered(self, key: Key) -> bool:
        return key in self.lines and "error" not in self.lines[key]

    def save(self, key: Key, columns: Mapping[str, Any]) -> None:
        """Audio goes into files of its own, before the line that names them."""
        if not self._is_begun:
            self._note.write(self.path)
            self._rewrite()
            self._is_begun = True
        line: Line = {"id": key[0], "sample": key[1]}
        for name, value in columns.items():
            if value is not None:
                line[name] = self._save_audio(name, key, value) if isinstance(value, Audio) else value
        self.lines[key] = line
        with (self.path / PREDICTIONS).open("ab") as file:
            file.write(_encoded(line))

    def _save_audio(self, column: str, key: Key, audio: Audio) -> str:
        """Samples that 16 bits cannot hold are stored as floats, so that none is clipped or rounded."""
        stem = key[0] if re.fullmatch(r"[a-z0-9_]{1,64}", key[0]) else digest(key[0])[:32]
        name = f"{column}/{stem}-{key[1]}.wav"
        if np.array_equal(audio.quantised().samples, audio.samples):
            write_atomically(self.path / name, audio.encode("wav"))
        else:
            write_atomically(self.path / name, array_as_wav({"array": audio.samples, "sampling_rate": audio.rate_hz}))
        return name

    def _rewrite(self) -> None:
        """Leaves out a line that was cut short, and the errors of rows that have since been tried again."""
        write_atomically(self.path / PREDICTIONS, b"".join(map(_encoded, self.lines.values())))

    def _read(self) -> Iterator[tuple[Key, Line]]:
        path = self.path / PREDICTIONS
        texts = path.read_bytes().split(b"\n") if path.exists() else []
        for number, text in enumerate(texts, start=1):
            try:
                line = json.loads(text)
                key = (str(line["id"]), int(line["sample"]))
                has_files = all((self.path / line[name]).is_file() for name in _AUDIO_COLUMNS if name in line)
            except (ValueError, TypeError, KeyError):
                if number == len(texts) or not text.strip():  # A crash may have cut the last one short.
                    continue
                raise InputError(Problem("is not a line that `run` wrote. Remove the line.", path, number)) from None
            if has_files:
                yield key, line

    def _require_same_run(self, earlier: RunNote, note: RunNote) -> None:
        before, now = earlier.settings, note.settings
        changed = [name for name in before | now if name != FINGERPRINT and before.get(name) != now.get(name)]
        if earlier.content_sha256 != note.content_sha256:
            held = f"to another build ({earlier.dataset} {earlier.version})"
        elif _is_same(earlier, note):
            return
        elif earlier.model != note.model:
            held = f"of another model, {earlier.model}"
        elif changed:
            held = f"made with other settings ({changed[0]}: {json.dumps(before.get(changed[0]), ensure_ascii=False)})"
        elif all(map(self.is_answered, self.lines)):
            held = f"of {note.model} from before its code changed"
        else:
            # Mending the code is how failed rows get their replies.
            self.warnings.append(f"the code of {note.model} has changed since the replies that were kept")
            return
        raise InputError(Problem(f"holds replies {held}. Choose another --out, or remove this folder.", self.path))


def _is_same(earlier: RunNote, note: RunNote) -> bool:
    """The model's name may differ, as a path can be written in several ways."""
    return (earlier.content_sha256, earlier.settings) == (note.content_sha256, note.settings)


def _encoded(line: Line) -> bytes:
    return json.dumps(line, ensure_ascii=False).encode(errors="replace") + b"\n"
