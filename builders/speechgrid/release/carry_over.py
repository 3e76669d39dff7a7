"""What a user has added to a dataset's folder, or edited in it, is carried into the next build's."""

from __future__ import annotations

import contextlib
import itertools
import json
import os
import shutil
from fnmatch import fnmatchcase
from pathlib import Path

from speechgrid.core.digests import file_sha256
from speechgrid.core.manifest import BUILD_NOTE, CARD, Manifest, all_shards, dataset_files, read_manifest, shard_pattern


def link_or_copy(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    try:
        os.link(source, target, follow_symlinks=False)
    except (OSError, NotImplementedError):
        shutil.copy2(source, target, follow_symlinks=False)


def copy_permissions(source: Path, target: Path) -> None:
    """As far as the system allows: only root may give a folder away, and some file systems have no owners or modes."""
    status = source.stat()
    for owner in (status.st_uid, -1):
        with contextlib.suppress(OSError, AttributeError):
            os.chown(target, owner, status.st_gid)
            break
    with contextlib.suppress(OSError):
        shutil.copystat(source, target)


def carry_over(old: Path, old_manifest: Manifest, new: Path) -> dict[str, str]:
    """Links the user's files and folders from the dataset `old` into the dataset `new`, and leaves `old` as it is.

    What is in the new dataset's way gets another name. Returns those names, by the path that each had.
    """
    written = _written_checksums(old, old_manifest)
    own_folders = {name.rpartition("/")[0] for name in written}
    # A stray file that fits a split's pattern would be loaded as rows of it.
    configs = read_manifest(new)["configs"]
    patterns = {shard_pattern(config["name"], shard["split"]) for config in configs for shard in config["shards"]}
    moved: dict[str, str] = {}

    def is_untouched(path: Path, name: str) -> bool:
        if name not in written or not path.is_file():
            return False
        is_reused = (new / name).is_file() and path.samefile(new / name)
        return is_reused or written[name] in (None, file_sha256(path))

    def free_name(name: str) -> str:
        names = (f"{name}.saved-{number}" for number in itertools.count(1))
        return next(free for free in names if not os.path.lexists(old / free) and not (new / free).exists())

    def visit(folder: Path, twin: Path) -> None:
        for path in sorted(folder.iterdir()):
            name, target = path.relative_to(old).as_posix(), twin / path.name
            is_folder = path.is_dir() and not path.is_symlink()
            if is_untouched(path, name):
                continue
            is_taken = target.exists() and not (is_folder and target.is_dir())
            if is_taken or any(fnmatchcase(target.relative_to(new).as_posix(), each) for each in patterns):
                moved[name] = free_name(name)
                target = new / moved[name]
            if not is_folder:
                link_or_copy(path, target)
                continue
            target.mkdir(exist_ok=True)
            visit(path, target)
            if name in own_folders and not any(target.iterdir()):
                target.rmdir()
            else:
                copy_permissions(path, target)

    visit(old, new)
    return moved


def _written_checksums(folder: Path, manifest: Manifest) -> dict[str, str | None]:
    """Each file that the last build wrote, with the SHA-256 that it had. None means that any content is the build's."""
    checksums: dict[str, str | None] = dict.fromkeys([*dataset_files(manifest), BUILD_NOTE])
    checksums[CARD] = "not noted"  # Where no build has noted it, the card may hold edits.
    with contextlib.suppress(OSError, ValueError, KeyError, TypeError):
        checksums |= json.loads((folder / BUILD_NOTE).read_bytes())["sha256"]
    return checksums | {s["path"]: s["sha256"] for s in all_shards(manifest)}
