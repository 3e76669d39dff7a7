"""Output folders, which are written whole or not at all."""

from __future__ import annotations

import contextlib
import ctypes
import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from filelock import FileLock

from speechgrid.core.errors import InputError, Problem, SpeechgridError
from speechgrid.core.manifest import Manifest, read_manifest
from speechgrid.release.carry_over import carry_over, copy_permissions

_AT_FDCWD = -100
_RENAME_EXCHANGE = 2


def check_replaceable(out: Path) -> None:
    """Raises InputError unless `out` is absent, empty, or a dataset that speechgrid wrote."""
    if Path.cwd().is_relative_to(out):
        raise InputError(Problem("--out is replaced whole, so it cannot hold the working folder. Name another.", out))
    _require_no_file_in_the_way(out)
    if out.exists() and any(out.iterdir()):
        try:
            read_manifest(out)
        except InputError as error:
            fix = "Name another --out, or move the folder away."
            raise InputError(
                Problem(f"speechgrid did not write this folder, and will not replace it. {fix}", out)
            ) from error


@dataclass
class Replacement:
    """`folder` is to be filled, and `earlier` is the dataset whose place it takes. `moved_aside` is set afterwards."""

    folder: Path
    earlier: Manifest | None
    moved_aside: dict[str, str] = field(default_factory=dict)


@contextmanager
def replacing(out: Path) -> Iterator[Replacement]:
    """The new folder takes the place of `out` if the block ends well. Rival builds wait their turn."""
    out.parent.mkdir(parents=True, exist_ok=True)
    staging, aside = (out.with_name(f".{out.name}.{role}") for role in ("staging", "previous"))
    with FileLock(out.with_name(f".{out.name}.lock")):
        if aside.exists() and not out.exists():  # An earlier build was killed between its two renames.
            aside.rename(out)
        for leftover in (staging, aside):
            _remove(leftover)
        check_replaceable(out)
        staging.mkdir()
        try:
            replacement = Replacement(staging, read_manifest(out) if out.exists() and any(out.iterdir()) else None)
            yield replacement
            if replacement.earlier:
                replacement.moved_aside = carry_over(out, replacement.earlier, staging)
            if out.exists():
                copy_permissions(out, staging)
                os.utime(staging)
            _swap(staging, out, aside)
        finally:
            _remove(staging)


@contextmanager
def new_folder(out: Path) -> Iterator[Path]:
    """Yields an empty folder that becomes `out` if the block ends well. Refuses an `out` that holds anything."""
    out = out.expanduser().resolve()
    _require_no_file_in_the_way(out)
    if out.exists() and any(out.iterdir()):
        raise InputError(Problem("this folder is not empty. Name a new --out, or move the folder away.", out))
    if out == Path.cwd():
        raise InputError(Problem("--out cannot be the working folder. Name a new folder in it.", out))
    staging = out.with_name(f".{out.name}.{secrets.token_hex(4)}.partial")
    try:
        staging.mkdir(parents=True)
        yield staging
        if out.exists():
            copy_permissions(out, staging)
            out.rmdir()  # Fails if a rival has filled it meanwhile.
        staging.rename(out)
    except OSError as error:
        raise SpeechgridError(f"{out} was not written: {error}.") from error
    finally:
        shutil.rmtree(staging, ignore_errors=True)


def _require_no_file_in_the_way(out: Path) -> None:
    if blocking := next((path for path in (out, *out.parents) if path.exists() and not path.is_dir()), None):
        raise InputError(Problem("this is a file, and --out needs a folder here. Name another.", blocking))


def _remove(folder: Path) -> None:
    """Read-only folders too. Their files may be linked from the new dataset, so no file's mode is changed."""
    for parent, names, _ in os.walk(folder):
        for path in (Path(parent, name) for name in (".", *names)):
            if not path.is_symlink():
                with contextlib.suppress(OSError):
                    path.chmod(0o700)
    shutil.rmtree(folder, ignore_errors=True)


def _swap(staging: Path, out: Path, aside: Path) -> None:
    if not out.exists():
        staging.rename(out)
    elif not _exchange(staging, out):
        out.rename(aside)
        try:
            staging.rename(out)
        except BaseException:
            aside.rename(out)
            raise
        _remove(aside)


def _exchange(one: Path, other: Path) -> bool:
    """Linux can swap two folders in one step."""
    rename = getattr(ctypes.CDLL(None), "renameat2", None) if os.name == "posix" else None
    return bool(rename and rename(_AT_FDCWD, bytes(one), _AT_FDCWD, bytes(other), _RENAME_EXCHANGE) == 0)
