"""Counts, lists and tables, as messages word them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

_JOINERS = "\u200c\u200d"  # Part of the spelling of Persian and Indic words.


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def listed(names: Iterable[str], separator: str = ", ", *, shown: int = 6) -> str:
    """The first few different names, and how many more there are."""
    every = list(dict.fromkeys(names))
    more = len(every) - shown
    return separator.join(every[:shown]) + f"{separator}and {more:,} more" * (more > 0)


def quoted(text: str) -> str:
    return repr(text if len(text) <= 80 else f"{text[:79]}…")


def printable(text: str) -> str:
    """One line with no control characters, so that a dataset's text cannot steer the terminal."""
    return "".join(character if character.isprintable() or character in _JOINERS else " " for character in text)


def aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    """The lines of a table. A row may stop short of the last column."""
    columns = range(max(map(len, rows), default=0))
    widths = [max(len(row[at]) for row in rows if at < len(row)) for at in columns]
    return [printable("  ".join(map(str.ljust, row, widths))).rstrip() for row in rows]
