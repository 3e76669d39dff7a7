"""The result of a run, and how it prints."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from speechgrid.core.messages import aligned

_ERRORS_SHOWN = 3


@dataclass(frozen=True, repr=False, kw_only=True)
class RunResult:
    """`path` is the run's folder, which the result stands for wherever predictions are wanted.

    `rows` counts what this call asked for, by config. `replies` counts the replies to those, `reused` of which were
    there already. `failed` has the error of each row that lacks one.
    """

    path: Path
    dataset: str
    version: str
    model: str
    rows: Mapping[str, int]
    replies: int
    reused: int
    spoken: int
    failed: Mapping[str, str]
    elapsed_s: float
    warnings: Sequence[str] = ()

    def __fspath__(self) -> str:
        return str(self.path)

    def __repr__(self) -> str:
        path = self.path.relative_to(Path.cwd()) if self.path.is_relative_to(Path.cwd()) else self.path
        errors = [f"{count:,}: {error}" for error, count in Counter(self.failed.values()).most_common(_ERRORS_SHOWN)]
        sections = {
            "rows": [", ".join(f"{name} {count:,}" for name, count in self.rows.items())],
            "replies": [f"{self.replies:,}, of which {self.spoken:,} spoken and {self.reused:,} from an earlier run"],
            "failed": [f"{len(self.failed):,}; run the command again to retry them", *errors] if errors else ["none"],
            "warning": self.warnings,
            "output": [str(path)],
        }
        table = [["", "" if at else name, line] for name, lines in sections.items() for at, line in enumerate(lines)]
        title = f"Ran {self.model} on {self.dataset} {self.version} in {self.elapsed_s:,.1f} s"
        return "\n".join([*aligned([[title]]), *aligned(table)])
