"""Model files: from a folder the user chose, or from the Hugging Face Hub."""

from __future__ import annotations

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from speechgrid.core.checksums import ChecksumCache
from speechgrid.core.errors import InputError, Problem, ServiceError
from speechgrid.core.hub_errors import reason, status_code
from speechgrid.core.paths import cache_dir

Device = Literal["cpu", "cuda"]


@dataclass(frozen=True)
class ModelStore:
    """Finds model files. `folder` is `--models`; what is derived from a model goes under `derived_dir`."""

    folder: Path | None
    cache: Path
    device: Device = "cpu"

    @classmethod
    def open(
        cls, folder: Path | str | None = None, cache: Path | str | None = None, device: Device = "cpu"
    ) -> ModelStore:
        chosen = folder or os.environ.get("SPEECHGRID_MODELS")
        path = Path(chosen).expanduser().resolve() if chosen else None
        if path and not path.is_dir():
            raise InputError(Problem("the models folder does not exist. Check --models and SPEECHGRID_MODELS.", path))
        return cls(path, cache_dir(cache), device)

    @property
    def derived_dir(self) -> Path:
        return self.cache / "models"

    def fetch(
        self,
        repo: str,
        filename: str,
        *,
        local_name: str,
        sha256: str | None = None,
        revision: str | None = None,
        way_out: str = "",
    ) -> Path:
        """The file `local_name` in the models folder, or else `filename` from the Hub repository.

        `revision` is the commit that is known to hold it. A file already downloaded is used without the network.
        Raises InputError if the user's own file fails its checksum, and ServiceError, ending with `way_out`, if the
        Hub cannot supply the right one.
        """
        if self.folder and (own := self.folder / local_name).is_file():
            if sha256 and self.checksum(own) != sha256:
                raise InputError(Problem(f"not the expected file (SHA-256 {sha256}). Replace or remove it.", own))
            return own

        cached = _cached_copies(repo, filename, sha256, revision)
        if intact := next((path for path in cached if self._is_intact(path, sha256)), None):
            return intact
        try:
            return self._download(repo, filename, sha256, revision, again=bool(cached))
        except ServiceError as error:
            advice = f"Save it as DIR/{local_name} and pass --models DIR. {way_out}".strip()
            raise ServiceError(f"{error}\n{advice}") from error

    def _download(self, repo: str, filename: str, sha256: str | None, revision: str | None, *, again: bool) -> Path:
        from huggingface_hub import hf_hub_download

        # Some mirrors serve only `main`. Without a checksum, only the revision can say which file is meant.
        revisions = ["main"] if revision is None else ["main", revision] if sha256 else [revision, "main"]
        faults, how = [], {"force_download": again}
        for candidate in revisions:
            try:
                path = Path(hf_hub_download(repo, filename, revision=candidate, **how))  # type: ignore[call-overload]
            except Exception as error:  # The client raises its own, its HTTP library's and the system's errors.
                faults.append(f"at {candidate}: {reason(error)}")
                if not sha256 and status_code(error) not in (403, 404):
                    how = {"local_files_only": True}  # The revision may well have it, so no newer file will do.
                continue
            if self._is_intact(path, sha256):
                return path
            faults.append(f"at {candidate}: it does not have the expected SHA-256.")
        raise ServiceError("\n  ".join([f"Could not download {filename} from {repo}", *faults]))

    def checksum(self, path: Path) -> str:
        """A file's SHA-256, remembered for as long as the file is unchanged."""
        return ChecksumCache(self.derived_dir / "checksums").sha256(path)

    def _is_intact(self, path: Path, sha256: str | None) -> bool:
        # A large file links to a blob named for its SHA-256. With Xet, that blob links on to one named otherwise.
        blob_name = path.readlink().name if path.is_symlink() else ""
        expected = sha256 or (blob_name if len(blob_name) == 64 else None)
        return expected is None or self.checksum(path) == expected


def _cached_copies(repo: str, filename: str, sha256: str | None, revision: str | None) -> list[Path]:
    """With a checksum, a copy of any commit may do, so it does not matter where another program has moved `main`."""
    from huggingface_hub import constants, try_to_load_from_cache

    if sha256:
        snapshots = Path(constants.HF_HUB_CACHE, f"models--{repo.replace('/', '--')}", "snapshots")
        return [path for snapshot in sorted(snapshots.glob("*")) if (path := snapshot / filename).is_file()]
    found = try_to_load_from_cache(repo, filename, revision=revision)
    return [Path(found)] if isinstance(found, str) else []
