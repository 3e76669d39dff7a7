"""Reads the files that another person's dataset names, and none outside its folder."""

from __future__ import annotations

import os
from pathlib import Path, PureWindowsPath
from typing import Any

from speechgrid.core.audio import array_as_wav
from speechgrid.core.errors import InputError
from speechgrid.inputs.files import find_file, read_bytes, reading
from speechgrid.inputs.limits import MAX_AUDIO_BYTES


class Root:
    """A folder, or the folder of one file. That file may be a link, since the user named it."""

    def __init__(self, path: Path) -> None:
        self.folder = path.parent if path.is_file() else path
        self._allowed = [place.resolve() for place in (path, self.folder, *_blob_stores(self.folder.resolve()))]

    def holds(self, path: Path) -> bool:
        try:
            return any(path.resolve().is_relative_to(allowed) for allowed in self._allowed)
        except RuntimeError:  # A loop of links.
            return False

    def find(self, beside: Path, name: str) -> Path:
        """Raises InputError if the file is missing, or lies outside by `..`, an absolute path or a link."""
        outside = InputError(f"{name!r} lies outside the dataset's folder, so it was not read. Move it inside.")
        written = _as_written(beside / name.strip().replace("\\", "/"))
        if PureWindowsPath(name).drive or not written.is_relative_to(_as_written(self.folder)):
            raise outside
        if not self.holds(path := find_file(beside, name)):
            raise outside
        return path

    def media(self, beside: Path, cell: Any) -> bytes:
        """The audio or picture of a cell: bytes, a file's name, `{bytes, path}` or `{array, sampling_rate}`."""
        if isinstance(cell, dict):
            cell = array_as_wav(cell) if cell.get("array") is not None else cell.get("bytes") or cell.get("path")
        if isinstance(cell, bytes):
            return cell
        if not isinstance(cell, str) or not cell.strip():
            raise InputError("it has neither a file's bytes nor its name.")
        path = self.find(beside, cell)
        with reading(Path(cell)):
            return read_bytes(path, MAX_AUDIO_BYTES)


def _as_written(path: Path) -> Path:
    """Absolute and without `..`, but with no link followed."""
    return Path(os.path.normpath(path.absolute()))


def _blob_stores(folder: Path) -> list[Path]:
    """In the Hub's cache every file is a link into its repository's store, and from there into the cache's own."""
    snapshots = (parent for parent in folder.parents if parent.name == "snapshots")
    repos = [parent.parent for parent in snapshots if parent.parent.name.startswith("datasets--")]
    return [home / "blobs" for repo in repos[:1] for home in (repo, repo.parent)]
