"""What the exporters share."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from speechgrid.core.audio import Audio
from speechgrid.core.errors import InputError
from speechgrid.corpora.built import BuiltDataset
from speechgrid.formats.folders import write_file


@dataclass
class Written:
    """What an export holds, and what its format had no place for."""

    counts: Counter[str] = field(default_factory=Counter)
    left_out: Counter[str] = field(default_factory=Counter)
    notes: list[str] = field(default_factory=list)

    def summary(self, out: Path) -> str:
        counts = ", ".join(f"{count:,} {what}" for what, count in self.counts.items() if count)
        return "\n".join([f"Exported {counts} to {out}.", *self.omissions(), *self.notes])

    def omissions(self) -> list[str]:
        return [f"Left out: {count:,} {what}." for what, count in self.left_out.items() if count]


def write_json(path: Path, value: Any) -> None:
    write_file(path, json.dumps(value, ensure_ascii=False, indent=1) + "\n")


def json_line(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False) + "\n"


def conversations(dataset: BuiltDataset) -> list[str]:
    if not (names := dataset.configs("conversation")):
        raise InputError("this format needs a `conversation` task. Add one to the recipe, and build again.")
    return names


def write_wavs(dataset: BuiltDataset, paths: Mapping[str, list[Path]]) -> None:
    """Writes each of these clips to its paths, in one pass over the shards."""
    for row in dataset.rows("clips", media=True):
        for path in paths.get(row["id"], ()):
            write_file(path, Audio.decode(row["audio"]["bytes"]).encode("wav"))
