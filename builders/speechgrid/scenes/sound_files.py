"""The record of one sound file, as a folder, a dataset or the open pack lists it."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

from speechgrid.core.records import Credit


@dataclass(frozen=True)
class SoundFile:
    """`credit.name` is the file's name within its collection. `gender` is that of the person who is heard.

    Files with one `source` are by one speaker, or were cut from one original.
    """

    label: str
    path: Path
    credit: Credit
    sha256: str = ""
    gender: str | None = None
    source: str | None = None
