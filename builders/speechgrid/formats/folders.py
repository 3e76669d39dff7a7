"""The files that an import or export writes, and the names allowed for them."""

from __future__ import annotations

import re
from pathlib import Path

from speechgrid.core.digests import digest

CREDITS = "credits.json"  # Every export of a build has one.
_PLAIN_NAME = re.compile(r"(?!(con|prn|aux|nul|com\d|lpt\d)$)[a-z0-9][a-z0-9_-]{0,63}")


def safe_name(name: str) -> str:
    """One path segment with no dot. Different names stay different, even where the file system ignores case."""
    if _PLAIN_NAME.fullmatch(name):
        return name
    return f"{slug(name)[:48] or 'x'}-{digest(name)[:8]}"


def slug(text: str) -> str:
    return "_".join(re.findall(r"[a-z0-9]+", text.casefold()))


def write_file(path: Path, content: bytes | str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
