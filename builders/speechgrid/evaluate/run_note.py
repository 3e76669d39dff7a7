"""run.json, which lies beside a run's predictions and says what the run was asked to do."""

from __future__ import annotations

import json
from dataclasses import asdict, dataclass, field, fields
from pathlib import Path
from typing import Any

from speechgrid.core.errors import InputError, Problem
from speechgrid.core.paths import write_atomically

PREDICTIONS = "predictions.jsonl"
RUN_NOTE = "run.json"


@dataclass(frozen=True, kw_only=True)
class RunNote:
    """`rows` has the ids that were asked for, by config. `settings` is whatever else shapes the replies."""

    dataset: str
    version: str
    content_sha256: str
    model: str
    settings: dict[str, Any] = field(default_factory=dict)
    rows: dict[str, list[str]]

    def write(self, folder: Path) -> None:
        write_atomically(folder / RUN_NOTE, json.dumps(asdict(self), ensure_ascii=False, indent=1).encode() + b"\n")

    @classmethod
    def read(cls, folder: Path) -> RunNote | None:
        """None if the folder has none, or a file of that name that another program wrote."""
        path = folder / RUN_NOTE
        try:
            found = json.loads(path.read_bytes())
        except FileNotFoundError:
            return None
        except ValueError as error:
            raise InputError(Problem(f"is not valid JSON ({error}). Remove it, or restore it.", path)) from error
        names = [each.name for each in fields(cls)]
        if not isinstance(found, dict) or not found.keys() >= set(names):
            return None
        return cls(**{name: found[name] for name in names})
