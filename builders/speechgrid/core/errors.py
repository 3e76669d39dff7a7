"""The errors a user can meet, and the exit code of each."""

from __future__ import annotations

import difflib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

_PROBLEMS_SHOWN = 50


class SpeechgridError(Exception):
    """A failure with a message written for the user."""

    exit_code = 1


class BuildError(SpeechgridError):
    """The input was valid, but the build could not finish or too many clips failed their checks."""


class ServiceError(SpeechgridError):
    """Something outside failed: the Hub, a speech service, a download or a scheduler."""


@dataclass(frozen=True)
class Problem:
    """One fault in the input. The message says what is wrong and how to fix it."""

    message: str
    file: Path | str | None = None
    row: int | None = None

    def __str__(self) -> str:
        if self.file is None:
            return self.message
        unit = "line" if str(self.file).lower().endswith((".yaml", ".yml")) else "row"
        place = str(self.file) if self.row is None else f"{self.file}, {unit} {self.row}"
        return f"{place}: {self.message}"


class InputError(SpeechgridError):
    """Bad input. It carries every problem found, so that the user can fix them in one go."""

    exit_code = 2

    def __init__(self, *problems: Problem | str) -> None:
        super().__init__(*problems)
        self.problems = tuple(dict.fromkeys(p if isinstance(p, Problem) else Problem(p) for p in problems))

    def __str__(self) -> str:
        if len(self.problems) == 1:
            return str(self.problems[0])
        lines = [f"{len(self.problems)} problems:", *(f"  {p}" for p in self.problems[:_PROBLEMS_SHOWN])]
        if len(self.problems) > _PROBLEMS_SHOWN:
            lines.append(f"  ... and {len(self.problems) - _PROBLEMS_SHOWN} more")
        return "\n".join(lines)


class Problems(list[Problem]):
    """Gathers faults, so that the user can fix them in one go."""

    @contextmanager
    def collecting(self, file: Path | str | None = None, row: int | None = None) -> Iterator[None]:
        """An InputError ends only the block. Its problems that have no place yet are placed at this file and row."""
        try:
            yield
        except InputError as error:
            self.extend(p if p.file else Problem(p.message, file, row) for p in error.problems)

    def raise_if_any(self) -> None:
        if self:
            raise InputError(*self)


class SetupError(InputError):
    """The machine lacks something that the options or a voice need. It says nothing about the take being made."""


def suggest(word: str, known: Iterable[str]) -> str:
    """A sentence that offers the closest known word, with a leading space, or nothing."""
    close = difflib.get_close_matches(word, list(known), n=1)
    return f" Did you mean {close[0]!r}?" if close else ""
