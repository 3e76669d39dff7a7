"""Checksums of large files, cached so that an unchanged file is read only once."""

from __future__ import annotations

import contextlib
from dataclasses import dataclass
from pathlib import Path

from speechgrid.core.digests import digest, file_sha256
from speechgrid.core.paths import write_atomically


@dataclass(frozen=True)
class ChecksumCache:
    folder: Path

    def get(self, path: Path) -> str | None:
        """The file's SHA-256, if it was computed since the file last changed."""
        with contextlib.suppress(OSError):
            if len(checksum := self._entry(path).read_text(errors="replace")) == 64:
                return checksum
        return None

    def sha256(self, path: Path) -> str:
        if not (checksum := self.get(path)):
            entry, checksum = self._entry(path), file_sha256(path)
            with contextlib.suppress(OSError):  # A read-only cache only costs time.
                write_atomically(entry, checksum.encode())
        return checksum

    def _entry(self, path: Path) -> Path:
        status = path.stat()
        return self.folder / digest(str(path.resolve()), status.st_size, status.st_mtime_ns, status.st_ctime_ns)
