"""What a build can be told, beyond its recipe."""

from __future__ import annotations

import shlex
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from speechgrid.core.models import Device
from speechgrid.inputs.recipe import Recipe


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

    def shaping_content(self) -> dict[str, Any]:
        """The options that change what is built, with no local path."""
        sounds = "generated" if self.sounds is None else "open" if self.sounds == "open" else "folder"
        return {"limit": self.limit, "transcribe": self.transcribe, "engine": self.engine, "sounds": sounds}

    def command(self, recipe: Recipe) -> str:
        words = ["build-dataset", recipe.argument]
        sounds = self.sounds and ("open" if self.sounds == "open" else "SOUNDS_FOLDER")
        for flag, value in (("--limit", self.limit), ("--engine", self.engine), ("--sounds", sounds)):
            words += [flag, str(value)] if value else []
        return shlex.join(words if self.transcribe else [*words, "--no-transcribe"])
