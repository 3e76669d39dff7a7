"""Stable hashes: ids, seeds, cache keys and file checksums."""

from __future__ import annotations

import dataclasses
import functools
import hashlib
import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any


def _plain(value: Any) -> Any:
    if isinstance(value, (set, frozenset)):
        return sorted(value)
    if (names := _compared_fields(value.__class__)) is not None:
        return {name: getattr(value, name) for name in names}
    if isinstance(value, Mapping):
        return dict(value)
    raise TypeError(f"{type(value).__name__} has no stable form to hash")


@functools.cache
def _compared_fields(kind: type) -> list[str] | None:
    return [f.name for f in dataclasses.fields(kind) if f.compare] if dataclasses.is_dataclass(kind) else None


_encode = json.JSONEncoder(sort_keys=True, separators=(",", ":"), default=_plain, check_circular=False).encode


def digest(*parts: Any) -> str:
    """SHA-256 of JSON-like values and dataclasses. Paths are refused, and `compare=False` fields are left out."""
    return hashlib.sha256(_encode(parts).encode()).hexdigest()


def derive_seed(*parts: Any) -> int:
    """A 31-bit seed that depends on these values alone."""
    return int(digest(*parts)[:8], 16) >> 1


def file_sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
