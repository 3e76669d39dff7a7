"""Where a report may be written. Apart from the report itself, so that it can be asked before any slow work."""

from __future__ import annotations

import re
from pathlib import Path

from speechgrid.core.errors import InputError, Problem
from speechgrid.core.paths import write_atomically

_PAGE_START = re.compile(rb"(?:\xef\xbb\xbf)?\s*<(?:!doctype html|html)", re.IGNORECASE)


def check_report_file(path: Path) -> None:
    """Raises InputError unless the file is absent, empty or HTML."""
    if not path.is_file() or path.resolve().suffix.lower() in (".html", ".htm"):
        return
    with path.open("rb") as file:
        start = file.read(1024)
    if start and not _PAGE_START.match(start):
        message = "this file is not HTML, so the report will not replace it. Give --html another, such as report.html."
        raise InputError(Problem(message, path))


def write_report_file(path: Path, page: bytes) -> None:
    try:
        write_atomically(path, page)
    except OSError as error:
        message = f"the report cannot be written: {error.strerror}. Name another file."
        raise InputError(Problem(message, path)) from error
