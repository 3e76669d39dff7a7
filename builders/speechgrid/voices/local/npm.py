"""Files from a package on npm, for a model whose makers also publish it there. Nothing in the package is run."""

from __future__ import annotations

import hashlib
import shutil
import subprocess
import tarfile
import tempfile
from collections.abc import Mapping
from pathlib import Path

from speechgrid.core.errors import ServiceError
from speechgrid.core.paths import write_atomically

_TIMEOUT_S = 900


def save_package_files(package: str, checksums: Mapping[str, str], folder: Path) -> None:
    """Saves each file in `folder`, under its last name. `checksums` has their SHA-256, by path in the package.

    Raises ServiceError if npm is missing or fails, or if a file is not the one expected.
    """
    if not (npm := shutil.which("npm")):
        raise ServiceError("npm is not installed.")
    with tempfile.TemporaryDirectory() as scratch:
        command = [npm, "pack", "--ignore-scripts", "--loglevel=error", "--pack-destination", scratch, package]
        try:
            subprocess.run(
                command, cwd=scratch, stdin=subprocess.DEVNULL, capture_output=True, timeout=_TIMEOUT_S, check=True
            )
            (packed,) = Path(scratch).glob("*.tgz")
            with tarfile.open(packed) as archive:
                files = {
                    path: file.read()
                    for member in archive
                    if (path := member.name.removeprefix("package/")) in checksums
                    and (file := archive.extractfile(member))
                }
        except subprocess.CalledProcessError as error:
            said = " ".join(error.stderr.decode(errors="replace").splitlines()[:2])
            raise ServiceError(f"`npm pack {package}` failed: {said}") from error
        except (subprocess.TimeoutExpired, tarfile.TarError, EOFError, ValueError) as error:
            raise ServiceError(f"`npm pack {package}` failed: {error}") from error
    for path, sha256 in checksums.items():
        if hashlib.sha256(files.get(path, b"")).hexdigest() != sha256:
            raise ServiceError(f"{path} in {package} does not have the expected SHA-256.")
        write_atomically(folder / Path(path).name, files[path])
