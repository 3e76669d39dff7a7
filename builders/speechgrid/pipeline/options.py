"""What a build can be told, beyond its recipe."""

from __future__ import annotations

import shlex
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from speechgrid.core.models import Device
from speechgrid.corpora.locate import parse_reference
from speechgrid.inputs.recipe import Recipe
from speechgrid.planning.planner import is_generated

_SOUNDS_FOLDER = "SOUNDS_FOLDER"


@dataclass(frozen=True)
class BuildOptions:
    out: Path | str | None = None
    limit: int | None = None
    jobs: int | None = None
    scheduler: str | None = None
    engine: str | None = None
    models: Path | str | None = None
    sounds: Path | str | None = None
    cache: Path | str | None = None
    transcribe: bool = True
    device: Device = "cpu"
    max_requests: int | None = None
    progress: bool = True
    classifiers: Sequence[str] | str = ()
    voices: Sequence[str] | str = ()

    def shaping_content(self) -> dict[str, Any]:
        """The options that change what is built, with no local path."""
        sounds = self._sounds()
        kind = {"generated": "generated", "open": "open", _SOUNDS_FOLDER: "folder"}.get(sounds, "hub")
        chosen = {"voices": _each(self.voices)} if self.voices else {}
        return {"limit": self.limit, "transcribe": self.transcribe, "engine": self.engine, "sounds": kind, **chosen}

    def command(self, recipe: Recipe) -> str:
        flags = [
            ("--limit", self.limit),
            *(("--voices", pattern) for pattern in _each(self.voices)),
            ("--engine", self.engine),
            ("--sounds", None if self.sounds in (None, recipe.sounds) else self._sounds()),
            *(("--classifier", _without_local_path(spec)) for spec in _each(self.classifiers)),
        ]
        words = ["build-dataset", recipe.argument, *(str(word) for flag in flags if flag[1] for word in flag)]
        return shlex.join(words if self.transcribe else [*words, "--no-transcribe"])

    def _sounds(self) -> str:
        if is_generated(self.sounds):
            return "generated"
        return str(self.sounds) if self.sounds == "open" or parse_reference(self.sounds or "") else _SOUNDS_FOLDER


def _each(given: Sequence[str] | str) -> list[str]:
    return [given] if isinstance(given, str) and given else list(given)


def _without_local_path(spec: str) -> str:
    kind, _, source = spec.partition(":")
    if (kind, source) == ("examples", "open") or parse_reference(source):
        return spec
    return "hf:CLASSIFIER_FOLDER" if kind == "hf" else "examples:EXAMPLES_FOLDER"
