"""The content-addressed cache. An entry is whole or it is absent: a damaged one reads as a miss."""

from __future__ import annotations

import contextlib
import json
import os
import struct
import time
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, get_args

from speechgrid.core.errors import BuildError
from speechgrid.core.paths import write_atomically

Stage = Literal["speech", "checks", "takes", "clips", "classifiers", "replies"]
_RETIRED_STAGES = ("words",)
_PREFIX = struct.Struct("<II")  # CRC-32 of the key and the rest, then the length of the JSON


@dataclass(frozen=True)
class Entry:
    facts: dict[str, Any]
    payload: bytes = b""


@dataclass(frozen=True)
class Usage:
    entries: int
    size_bytes: int


@dataclass(frozen=True)
class Cache:
    folder: Path

    def get(self, stage: Stage, key: str) -> Entry | None:
        path = self._path(stage, key)
        try:
            content = path.read_bytes()
            checksum, facts_length = _PREFIX.unpack_from(content)
        except (FileNotFoundError, struct.error):
            return None
        body = memoryview(content)[_PREFIX.size :]
        if checksum != zlib.crc32(body, zlib.crc32(f"{key}{facts_length}".encode())):
            return None
        with contextlib.suppress(OSError):  # Pruning goes by last use, but another user's entry is still good.
            os.utime(path)
        return Entry(json.loads(bytes(body[:facts_length])), bytes(body[facts_length:]))

    def require(self, stage: Stage, key: str) -> Entry:
        """An entry that this build has made."""
        if (entry := self.get(stage, key)) is None:
            raise BuildError(
                f"An entry has gone from {self.folder / stage} during the build. Run the command again. "
                "With --scheduler, every worker must see that folder at the same path."
            )
        return entry

    def put(self, stage: Stage, key: str, entry: Entry) -> None:
        facts = json.dumps(entry.facts, separators=(",", ":")).encode()
        body = facts + entry.payload
        checksum = zlib.crc32(body, zlib.crc32(f"{key}{len(facts)}".encode()))
        write_atomically(self._path(stage, key), _PREFIX.pack(checksum, len(facts)) + body)

    def usage(self) -> dict[str, Usage]:
        sizes = {stage: [status.st_size for _, status in self._files(stage)] for stage in get_args(Stage)}
        return {stage: Usage(len(found), sum(found)) for stage, found in sizes.items()}

    def prune(self, unused_for_days: float) -> Usage:
        """Remove the entries that no build has used for so long. Nothing but the stages' own entries is touched."""
        oldest_kept = time.time() - unused_for_days * 86400
        files = (file for stage in (*get_args(Stage), *_RETIRED_STAGES) for file in self._files(stage))
        stale = [(path, status.st_size) for path, status in files if status.st_mtime <= oldest_kept]
        for path, _ in stale:
            path.unlink(missing_ok=True)
        return Usage(len(stale), sum(size for _, size in stale))

    def _path(self, stage: Stage, key: str) -> Path:
        return self.folder / stage / key[:2] / f"{key}.entry"

    def _files(self, stage: str) -> Iterator[tuple[Path, os.stat_result]]:
        for pattern in ("*/*.entry", "*/.*.entry.*.partial"):
            for path in (self.folder / stage).glob(pattern):
                with contextlib.suppress(FileNotFoundError):
                    yield path, path.stat()
