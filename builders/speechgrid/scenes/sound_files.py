"""The record of one sound file, as a folder or the open pack lists it."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

from speechgrid.core.records import Credit


@dataclass(frozen=True)
class SoundFile:
    """`credit.name` is the file's name within its collection. `credit.url` is where it was cut from."""

    label: str
    path: Path
    credit: Credit
    sha256: str = ""
    gender: str | None = None
