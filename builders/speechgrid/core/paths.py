"""Where bundled data and the cache live."""

from __future__ import annotations

import functools
import os
import uuid
from pathlib import Path
from typing import Any

import platformdirs

_PACKAGE = Path(__file__).resolve().parent.parent


def data_path(*parts: str) -> Path:
    """A file under schemas/, recipes/, cards/ or data_raw/: inside a wheel, or else at the repository root."""
    packaged = _PACKAGE / "_data"
    return (packaged if packaged.is_dir() else _PACKAGE.parent.parent).joinpath(*parts)


@functools.cache
def bundled_yaml(*parts: str) -> dict[str, Any]:
    """The content of a file under data_raw/."""
    import yaml

    return yaml.load(data_path("data_raw", *parts).read_text("utf-8"), getattr(yaml, "CSafeLoader", yaml.SafeLoader))


def voice_data(name: str) -> dict[str, Any]:
    """The content of data_raw/voices/NAME.yaml: an engine's voices, or how text is read."""
    return bundled_yaml("voices", f"{name}.yaml")


def bundled_recipes() -> dict[str, Path]:
    return {path.stem: path for path in sorted(data_path("recipes").glob("*.yaml"), key=lambda path: path.stem)}


def cache_dir(chosen: Path | str | None = None) -> Path:
    """The cache folder: the one chosen, or SPEECHGRID_CACHE, or the user's cache folder."""
    folder = chosen or os.environ.get("SPEECHGRID_CACHE") or platformdirs.user_cache_dir("speechgrid")
    return Path(folder).expanduser().resolve()


def write_atomically(path: Path, content: bytes) -> None:
    """Write so that a reader, or a crash, sees the old file or the new one and never part of one."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.{uuid.uuid4().hex}.partial")
    try:
        partial.write_bytes(content)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
