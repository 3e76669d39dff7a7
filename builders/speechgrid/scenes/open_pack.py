"""The open sound pack: a manifest of pinned addresses, and its download into the cache."""

from __future__ import annotations

import csv
import functools
import os
import re
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from speechgrid.core.digests import file_sha256
from speechgrid.core.errors import InputError, ServiceError
from speechgrid.core.paths import data_path
from speechgrid.core.records import Credit
from speechgrid.inputs.spellings import license_id
from speechgrid.scenes.sound_files import SoundFile

_MIRROR_VARIABLE = "SPEECHGRID_SOUNDS_URL"
_TIMEOUT_S = 30
_ATTEMPTS = 3
_CHUNK_BYTES = 2**14


@dataclass(frozen=True)
class PackFile:
    """One row of data_raw/sounds/open.csv."""

    attribute: str
    name: str
    author: str
    license: str
    source_url: str
    size_bytes: int
    sha256: str
    download_url: str
    gender: str = ""

    def path(self, folder: Path) -> Path:
        return folder / (self.sha256 + Path(self.name).suffix)

    def address(self) -> str:
        """A mirror holds the files under their names in the cache."""
        mirror = os.environ.get(_MIRROR_VARIABLE, "").strip()
        if mirror and not mirror.lower().startswith(("http://", "https://")):
            raise InputError(f"{_MIRROR_VARIABLE} must start with http:// or https://.")
        return f"{mirror.rstrip('/')}/{self.path(Path()).name}" if mirror else self.download_url

    def recording(self, folder: Path) -> SoundFile:
        credit = Credit("sound", self.name, self.author, license_id(self.license), self.source_url)
        return SoundFile(self.attribute, self.path(folder), credit, self.sha256, self.gender or None, self.source_url)


@functools.cache
def pack_files() -> tuple[PackFile, ...]:
    with data_path("data_raw", "sounds", "open.csv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    return tuple(PackFile(size_bytes=int(row.pop("size_bytes")), **row) for row in rows)


def downloaded(recordings: list[SoundFile], folder: Path) -> list[SoundFile]:
    """The same recordings, once their files are in the folder."""
    wanted = {recording.sha256 for recording in recordings}
    download_pack([file for file in pack_files() if file.sha256 in wanted], folder)
    return recordings


def download_pack(files: Sequence[PackFile], folder: Path) -> None:
    """Fetch the files that the folder lacks or holds damaged. Raises ServiceError, and keeps what has arrived."""
    missing = [file for file in files if not _is_intact(file.path(folder), file)]
    if not missing:
        return

    from filelock import FileLock
    from tqdm import tqdm

    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(folder / ".lock"):
        for file in tqdm(missing, desc="Downloading sounds", unit="file", file=sys.stderr, disable=None, leave=False):
            if not _is_intact(file.path(folder), file):  # Another build may have fetched it meanwhile.
                _download(file, file.path(folder))


def _is_intact(path: Path, file: PackFile) -> bool:
    return path.is_file() and file_sha256(path) == file.sha256


def _download(file: PackFile, path: Path) -> None:
    import requests

    partial = path.with_suffix(".partial")
    for _ in range(_ATTEMPTS):
        try:
            _resume_download(file, partial)
        except requests.RequestException as error:
            status = error.response.status_code if error.response is not None else None
            reason = f"the server answered {status}" if status else f"the connection failed ({type(error).__name__})"
            continue
        if _is_intact(partial, file):
            partial.replace(path)
            return
        partial.unlink()
        reason = "it does not have the expected SHA-256"
    shown = re.sub(r"(?<=//)[^/]*@", "", file.address(), count=1)  # A mirror's address may hold a password.
    raise ServiceError(
        f"Could not download {file.name} from {shown}: {reason}.\n"
        f"Run the command again to resume, save the file as {path}, or set {_MIRROR_VARIABLE} to a mirror."
    )


def _resume_download(file: PackFile, partial: Path) -> None:
    import requests

    have = partial.stat().st_size if partial.exists() else 0
    if have >= file.size_bytes:
        return
    headers = {"Accept-Encoding": "identity"} | ({"Range": f"bytes={have}-"} if have else {})
    with requests.get(file.address(), headers=headers, stream=True, timeout=_TIMEOUT_S) as response:
        response.raise_for_status()
        # A server that ignores the range sends the whole file again.
        with partial.open("ab" if response.status_code == requests.codes.partial_content else "wb") as out:
            for chunk in response.iter_content(_CHUNK_BYTES):
                out.write(chunk)
                if out.tell() > file.size_bytes:
                    return
