"""The arena's file of votes: JSON Lines that `score` rates, only ever appended to."""

from __future__ import annotations

import codecs
import json
import os
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from filelock import FileLock

from speechgrid.core.errors import InputError, Problem
from speechgrid.evaluate.ballots import Ballot, read_ballots
from speechgrid.inputs import files
from speechgrid.inputs.tables import read_table
from speechgrid.inputs.verdicts import append_whole, person

_KEYS = frozenset({"id", "model_a", "model_b", "winner"})
# A winner is read as a name first, so a tie needs a word that neither system is called.
_TIES = ("tie", "draw", "tie (bothbad)")


@dataclass(frozen=True)
class CastVote:
    """`person` is empty where the line names no listener."""

    ballot: Ballot
    person: str


class VotesFile:
    """Several processes may share one. Raises InputError at once if votes could not be added to it."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = FileLock(path.parent / f".{path.name}.lock")
        if path.exists():
            self._read()
        try:
            with self._lock:
                if path.exists():
                    path.open("ab").close()
        except OSError as error:
            message = f"votes cannot be saved here: {error.strerror}. Name another file with --votes."
            raise InputError(Problem(message, path)) from error

    def read(self) -> list[CastVote]:
        with self._lock:
            return self._read()

    def add(self, ballot: Ballot, listener: str) -> bool:
        """The vote is on disk on return. False, with nothing saved, if the listener has voted on that pair and row."""
        names = {ballot.first.casefold(), ballot.second.casefold()}
        tie = next(word for word in _TIES if word not in names)
        entry = {
            **{"id": ballot.id, "model_a": ballot.first, "model_b": ballot.second},
            **{"winner": {1.0: ballot.first, 0.0: ballot.second}.get(ballot.score, tie), "listener": listener},
            "time": datetime.now(UTC).isoformat(timespec="seconds"),
        }
        with self._lock:
            own = (vote.ballot for vote in self._read() if vote.person == person(listener))
            if any(b.id == ballot.id and {b.first, b.second} == {ballot.first, ballot.second} for b in own):
                return False
            with self.path.open("a+b", buffering=0) as file:
                file.seek(max(0, file.seek(0, os.SEEK_END) - 1))
                start = b"" if file.read(1) in (b"", b"\n") else b"\n"
                append_whole(file, start + json.dumps(entry, ensure_ascii=False).encode() + b"\n")
        return True

    def _read(self) -> list[CastVote]:
        if not self.path.exists():
            return []
        with files.reading(self.path):
            files.require_file(self.path)
            content = self.path.read_bytes().removeprefix(codecs.BOM_UTF8)
        if not content.strip():
            return []
        # `score` also reads CSV and JSON lists, which a new line of ours would spoil.
        for number, line in enumerate(content.split(b"\n"), start=1):
            if line.strip() and not _is_vote(line):
                message = (
                    "is not a line of JSON with `id`, `model_a`, `model_b` and `winner`, so no vote will be added to "
                    "this file. Mend the line, or name another file with --votes."
                )
                raise InputError(Problem(message, self.path, number))
        table = read_table(self.path)
        listeners = (person(row.cells.get("listener", "")) for row in table.rows)
        return list(map(CastVote, read_ballots(table), listeners))


def _is_vote(line: bytes) -> bool:
    try:
        entry = json.loads(line.decode())
    except (ValueError, RecursionError):
        return False
    return isinstance(entry, dict) and entry.keys() >= _KEYS
