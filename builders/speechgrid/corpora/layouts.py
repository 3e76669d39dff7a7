"""Layouts: which files of a folder hold its rows, and of which config and split."""

from __future__ import annotations

import fnmatch
import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import PurePosixPath

from speechgrid.core.errors import InputError, Problem, suggest
from speechgrid.core.manifest import MANIFEST, Manifest
from speechgrid.core.plugins import load_plugins
from speechgrid.corpora.cards import card_config, card_configs, card_metadata, data_patterns
from speechgrid.corpora.data_files import DataFile
from speechgrid.corpora.folder import TABLE_SUFFIXES, DatasetFolder
from speechgrid.corpora.locate import own_manifest

# It gives no file for a folder that it does not recognise.
Layout = Callable[[DatasetFolder], Iterable[DataFile]]
ENTRY_POINT_GROUP = "speechgrid.layouts"
_SPLIT = re.compile(r"(?<![a-z])(train|validation|valid|val|dev|test|eval)(?:ing|uation)?(?![a-z])")
_NOT_DATA = re.compile(
    r"(dataset_infos?|dataset_dict|state|config|manifest|credits)\.json|rejects\.jsonl|cache-\w+\.arrow"
)


def data_files(folder: DatasetFolder) -> list[DataFile]:
    """By the first layout that recognises the folder. Raises InputError if none does."""
    if files := _declared(folder) or list(_by_path(folder)):
        return files
    raise no_dataset(folder)


def no_dataset(folder: DatasetFolder) -> InputError:
    fix = "Add Parquet files, a metadata.csv with a `file_name` column, or a recipe.yaml."
    return InputError(Problem(f"no dataset here. {fix}", folder.path))


def chosen_files(folder: DatasetFolder, config: str | None, split: str | None) -> list[DataFile]:
    """Those of one config and split. Without `config` it is the card's default, or all if the card lists none."""
    listed = card_config(card_metadata(folder.card), config) if folder.path.is_dir() else {}
    files = _declared(folder) if listed else data_files(folder)
    if name := str(listed.get("config_name") or config or ""):
        files = [f for f in files if f.config == name or (not listed and PurePosixPath(f.name).is_relative_to(name))]
    if not files:
        raise InputError(f"the dataset has no table for the config {name!r}.")
    known = sorted({file.split for file in files} - {""})
    if split and split not in known:
        raise InputError(f"no split {split!r}.{suggest(split, known)} The dataset has: {', '.join(known) or 'none'}.")
    return [file for file in files if split in (None, file.split)]


def build_manifest(folder: DatasetFolder) -> Manifest | None:
    return own_manifest(folder.root) if folder.path.is_dir() and folder.holds(folder.root / MANIFEST) else None


def _declared(folder: DatasetFolder) -> list[DataFile]:
    layouts: list[Layout] = [_build, *load_plugins(ENTRY_POINT_GROUP, "layout").values(), _by_card]
    return next(filter(None, (list(layout(folder)) for layout in layouts)), [])


def _build(folder: DatasetFolder) -> Iterator[DataFile]:
    for config in manifest["configs"] if (manifest := build_manifest(folder)) else ():
        for shard in config["shards"]:
            yield DataFile(folder, shard["path"], config=config["name"], split=shard["split"], kind=config["kind"])


def _by_card(folder: DatasetFolder) -> Iterator[DataFile]:
    """A card's patterns are matched against the files here, so they cannot reach others."""
    tables = _tables(folder) if folder.path.is_dir() else []
    for config, entry in card_configs(card_metadata(folder.card)).items():
        patterns = data_patterns(entry) or [("", str(PurePosixPath(str(entry.get("data_dir") or ""), "*")))]
        splits = {name: split for split, pattern in patterns for name in fnmatch.filter(tables, pattern)}
        for name, split in splits.items():
            yield DataFile(folder, name, config=config, split=split or _split_in(name))


def _by_path(folder: DatasetFolder) -> Iterator[DataFile]:
    """The Hub's convention: a word such as `train` gives the split, and any other folder the config."""
    for name in _tables(folder) if folder.path.is_dir() else folder.names:
        folders = [part for part in PurePosixPath(name).parent.parts if part != "data" and not _split_in(part)]
        yield DataFile(folder, name, config="/".join(folders) or "default", split=_split_in(name))


def _tables(folder: DatasetFolder) -> list[str]:
    tables = (name for name in folder.names if name.lower().endswith(TABLE_SUFFIXES))
    return [name for name in tables if not _NOT_DATA.fullmatch(PurePosixPath(name).name)]


def _split_in(path: str) -> str:
    """The name nearest the file decides."""
    found = [match[1] for part in PurePosixPath(path).parts if (match := _SPLIT.search(part.lower()))]
    return found[-1] if found else ""
