"""The files of a release, checked and fingerprinted before any is sent."""

from __future__ import annotations

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from speechgrid.core.errors import InputError, Problem
from speechgrid.core.manifest import CARD, Manifest, all_shards, dataset_files
from speechgrid.release.card_repo import with_repo
from speechgrid.release.card_rules import card_faults
from speechgrid.release.validation import file_problems


@dataclass(frozen=True)
class Outgoing:
    """Small files are held as bytes, so that a rebuild of the folder cannot change them half way."""

    source: bytes | Path
    sha256: str

    def content(self) -> bytes:
        return self.source.read_bytes() if isinstance(self.source, Path) else self.source

    def matches(self, checksum: str | None) -> bool:
        """`checksum` is the Hub's: a SHA-256 for a large file, and Git's id for any other."""
        if checksum is None or checksum == self.sha256:
            return checksum is not None
        if isinstance(self.source, Path) and len(checksum) == 64:
            return False
        content = self.content()
        git_hash = hashlib.sha256 if len(checksum) == 64 else hashlib.sha1
        return git_hash(b"blob %d\0" % len(content) + content).hexdigest() == checksum


def outgoing_files(folder: Path, manifest: Manifest) -> dict[str, Outgoing]:
    """Only what the manifest lists. Raises InputError if a file is missing or changed, or the card is invalid."""
    if problems := file_problems(folder, manifest):
        raise InputError(*problems)
    shards = all_shards(manifest)
    files = {shard["path"]: Outgoing(folder / shard["path"], shard["sha256"]) for shard in shards}
    small = {name: (folder / name).read_bytes() for name in dataset_files(manifest) if name not in files}
    try:
        faults = card_faults(small[CARD].decode())
    except UnicodeDecodeError:
        faults = ["not UTF-8. Save it as UTF-8, or build the dataset again."]
    if faults:
        raise InputError(*(Problem(fault, folder / CARD) for fault in faults))
    return files | {name: _held(content) for name, content in small.items()}


def addressed_to(files: Mapping[str, Outgoing], repo: str) -> dict[str, Outgoing]:
    """The same files, with a card whose snippets load `repo`."""
    return {**files, CARD: _held(with_repo(files[CARD].content(), repo))}


def _held(content: bytes) -> Outgoing:
    return Outgoing(content, hashlib.sha256(content).hexdigest())


def unsent(files: Mapping[str, Outgoing], checksums: Mapping[str, str]) -> dict[str, Outgoing]:
    return {name: file for name, file in files.items() if not file.matches(checksums.get(name))}


def stale(files: Mapping[str, Outgoing], checksums: Mapping[str, str]) -> list[str]:
    """Shards and schemas of earlier releases. What the owner has added, such as a LICENSE, stays."""
    ours = (n for n in checksums if n.endswith(".parquet") or (n.startswith("schemas/") and n.endswith(".schema.json")))
    return sorted(name for name in ours if name not in files)
