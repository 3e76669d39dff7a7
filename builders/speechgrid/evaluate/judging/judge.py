"""Asks a model for verdicts, each only once."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from speechgrid.core.models import ModelStore


class Judge:
    def __init__(
        self, model: str, folders: Sequence[Path], models: ModelStore, *, hears: bool, jobs: int, progress: bool
    ) -> None:
        raise NotImplementedError

    def summary(self) -> dict[str, Any]:
        raise NotImplementedError
