"""A built dataset as exporters read it."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from speechgrid.core.audio import Audio
from speechgrid.core.errors import InputError
from speechgrid.core.manifest import Manifest, find_config
from speechgrid.formats.folders import write_file
from speechgrid.release.version import Version

Row = dict[str, Any]


@dataclass(frozen=True)
class Dataset:
    version: Version

    @property
    def manifest(self) -> Manifest:
        return self.version.manifest

    def configs(self, kind: str) -> list[str]:
        return [config["name"] for config in self.manifest["configs"] if config["kind"] == kind]

    def conversations(self) -> list[str]:
        if not (names := self.configs("conversation")):
            raise InputError("this format needs a `conversation` task. Add one to the recipe, and build again.")
        return names

    def rows(self, config: str, *, media: bool = True) -> Iterator[Row]:
        """A few at a time, each with its `split`."""
        return self.version.rows(find_config(self.manifest, config), media=media)

    @cached_property
    def clips(self) -> dict[str, Row]:
        """Every clip, without its audio."""
        return {row["id"]: row for row in self.rows("clips", media=False)}

    def write_wavs(self, paths: Mapping[str, list[Path]]) -> None:
        """Writes each of these clips to its paths, in one pass over the shards."""
        for row in self.rows("clips"):
            for path in paths.get(row["id"], ()):
                write_file(path, Audio.decode(row["audio"]["bytes"]).encode("wav"))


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


def cue_ids(clip: Row) -> list[str]:
    """The labels that were put on a clip. A voice's gender comes with the voice."""
    return sorted(label["id"] for label in clip["labels"] if not label["id"].startswith("gender."))
