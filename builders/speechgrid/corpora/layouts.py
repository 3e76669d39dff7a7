"""Layouts: which files of a folder hold its rows, and of which config and split."""

from __future__ import annotations

import contextlib
import fnmatch
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from pathlib import PurePosixPath

from speechgrid.core.errors import InputError, Problem, suggest
from speechgrid.core.manifest import MANIFEST, Manifest
from speechgrid.core.messages import listed
from speechgrid.core.plugins import load_plugins
from speechgrid.corpora.archives import TAR_SUFFIXES
from speechgrid.corpora.cards import card_config, card_configs, data_patterns
from speechgrid.corpora.data_files import DataFile
from speechgrid.corpora.folder import TABLE_SUFFIXES, DatasetFolder
from speechgrid.corpora.locate import own_manifest
from speechgrid.corpora.readers import (
    acted,
    common_voice,
    fsd50k,
    kaldi,
    lhotse,
    librispeech,
    ljspeech,
    nemo,
    saved,
    vocalsound,
    webdataset,
)
from speechgrid.corpora.readers.listing import opening, split_in

# It gives no file for a folder that it does not recognise.
Layout = Callable[[DatasetFolder], Iterable[DataFile]]
ENTRY_POINT_GROUP = "speechgrid.layouts"
# Tried in this order, on a folder that has no table of its own.
_READERS: dict[str, Layout] = {
    "ljspeech": ljspeech.read,
    "lhotse": lhotse.read,
    "nemo": nemo.read,
    "kaldi": kaldi.read,
    "librispeech": librispeech.read,
    "webdataset": webdataset.read,
    "vocalsound": vocalsound.read,
    "fsd50k": fsd50k.read,
}
_USUAL_TABLES = ("*.parquet", "metadata.csv", "metadata.jsonl", "takes.csv")
ARCHIVES = (*TAR_SUFFIXES, ".zip", ".tar.bz2", ".tar.xz", ".7z", ".rar")
_AUDIO_WORD = re.compile("audio|file|path|wav", re.IGNORECASE)
_NOT_DATA = re.compile(
    r"(dataset_infos?|dataset_dict|state|config|manifest|credits)\.json|rejects\.jsonl|cache-\w+\.arrow"
)


def data_files(folder: DatasetFolder) -> list[DataFile]:
    """By the first layout that recognises the folder. Raises InputError if none does."""
    if files := _declared(folder) or _distributed(folder) or _by_path(folder):
        return files
    raise no_dataset(folder)


def clip_tables(folder: DatasetFolder) -> list[DataFile]:
    """The files that hold a dataset's clips. Raises InputError if there is none."""
    if found := _holding_clips(folder, data_files(folder)):
        return found
    raise no_dataset(folder)


def corpus_files(folder: DatasetFolder, layout: str | None = None) -> list[DataFile]:
    """As `clip_tables`, or by the layout named. A table of an acted corpus's files knows less than their names do."""
    if layout is None:
        files = [file for file in clip_tables(folder) if not file.is_task]
        named = acted.read(folder) if all(file.rows is None for file in files) else []
        return named if named and _row_count(named) >= _row_count(files) / 2 else files
    known: dict[str, Layout] = {**acted.acted_corpora(), "common-voice": common_voice.read, **_READERS}
    known |= {"save-to-disk": saved.read, "table": own_tables, **load_plugins(ENTRY_POINT_GROUP, "layout")}
    spellings = {re.sub(r"[\W_]", "", name.casefold()): read for name, read in known.items()}
    if not (read := spellings.get(re.sub(r"[\W_]", "", layout.casefold()))):
        raise InputError(f"no layout {layout!r}.{suggest(layout, known)} The layouts are {', '.join(known)}.")
    if files := list(read(folder)):
        return files
    fix = acted.absent_audio(folder) or "Check the path, or leave out --layout."
    raise InputError(Problem(f"no file here is laid out as {layout}. {fix}", folder.path))


def own_tables(folder: DatasetFolder) -> list[DataFile]:
    """The folder's tables that name or hold its audio."""
    files = [file for file in _by_path(folder) if file.name.lower().endswith(TABLE_SUFFIXES)]
    # A corpus's other tables may be large, and need not be parsed.
    files = [file for file in files if file.is_columnar or _AUDIO_WORD.search(opening(folder, file.name))]
    return [file for file in files if file.is_columnar or _leads_to_audio(file, trusted=_is_usual(file))]


def no_dataset(folder: DatasetFolder) -> InputError:
    fix = "Add Parquet files, a metadata.csv with a `file_name` column, or a recipe.yaml."
    if folder.audio_names:
        fix += f" If names such as {folder.audio_names[0]!r} hold the labels, use `import corpus --pattern`."
    elif archives := [name for name in folder.names if name.lower().endswith(ARCHIVES)]:
        fix = f"Unpack {listed(archives, shown=3)}, and name the folder."
    else:
        fix = acted.absent_audio(folder) or fix
    return InputError(Problem(f"no dataset here. {fix}", folder.path))


def chosen_files(folder: DatasetFolder, config: str | None, split: str | None) -> list[DataFile]:
    """Those of one config and split. Without `config` it is the card's default, or all if the card lists none."""
    entry = card_config(folder.metadata, config) if folder.path.is_dir() else {}
    files = (_declared(folder) or _distributed(folder)) if entry else data_files(folder)
    return part_of(files, str(entry.get("config_name") or config or ""), split, by_folder=not entry)


def part_of(files: list[DataFile], config: str | None, split: str | None, *, by_folder: bool = True) -> list[DataFile]:
    """Raises InputError if no file has this config and split. The split `dev` stands for `dev-clean` too."""
    if config:
        files = [f for f in files if f.config == config or (by_folder and PurePosixPath(f.name).is_relative_to(config))]
    if not files:
        raise InputError(f"the dataset has no table for the config {config!r}.")
    known = sorted({file.split for file in files} - {""})
    chosen = [f for f in files if not split or split == (f.split if split in known else split_in(f.split))]
    if split and not chosen:
        raise InputError(f"no split {split!r}.{suggest(split, known)} The dataset has: {', '.join(known) or 'none'}.")
    return chosen


def build_manifest(folder: DatasetFolder) -> Manifest | None:
    return own_manifest(folder.root) if folder.path.is_dir() and folder.holds(folder.root / MANIFEST) else None


def _declared(folder: DatasetFolder) -> list[DataFile]:
    layouts: list[Layout] = [_build, *load_plugins(ENTRY_POINT_GROUP, "layout").values(), _by_card]
    return _first(layouts, folder)


def _distributed(folder: DatasetFolder) -> list[DataFile]:
    """Whoever put a table beside a corpus's audio meant it to be read. Common Voice's own tables overlap."""
    return common_voice.read(folder) or ([] if own_tables(folder) else _first([*_READERS.values(), acted.read], folder))


def _first(layouts: Iterable[Layout], folder: DatasetFolder) -> list[DataFile]:
    return next(filter(None, (list(layout(folder)) for layout in layouts)), [])


def _build(folder: DatasetFolder) -> Iterator[DataFile]:
    for config in manifest["configs"] if (manifest := build_manifest(folder)) else ():
        for shard in config["shards"]:
            yield DataFile(folder, shard["path"], config=config["name"], split=shard["split"], kind=config["kind"])


def _by_card(folder: DatasetFolder) -> Iterator[DataFile]:
    """A card's patterns are matched against the files here, so they cannot reach others."""
    tables = _tables(folder) if folder.path.is_dir() else []
    for config, entry in card_configs(folder.metadata).items():
        patterns = data_patterns(entry) or [("", str(PurePosixPath(str(entry.get("data_dir") or ""), "*")))]
        splits = {name: split for split, pattern in patterns for name in fnmatch.filter(tables, pattern)}
        for name, split in splits.items():
            yield DataFile(folder, name, config=config, split=split or split_in(name))


def _by_path(folder: DatasetFolder) -> list[DataFile]:
    """The Hub's convention: a word such as `train` gives the split, and any other folder the config."""
    files = list(saved.read(folder))
    homes = {PurePosixPath(file.name).parent for file in files}
    for name in _tables(folder) if folder.path.is_dir() else folder.names:
        if name.endswith(".arrow") and PurePosixPath(name).parent in homes:
            continue
        folders = [part for part in PurePosixPath(name).parent.parts if part != "data" and not split_in(part)]
        files.append(DataFile(folder, name, config="/".join(folders) or "default", split=split_in(name)))
    return files


def _holding_clips(folder: DatasetFolder, files: list[DataFile]) -> list[DataFile]:
    """Beside the usual kinds of table, others hold such things as ratings. Alone, they count if they lead to audio."""
    for pattern in _USUAL_TABLES:
        if usual := [file for file in files if PurePosixPath(file.name.lower()).match(pattern)]:
            return usual
    return [file for file in files if folder.path.is_file() or file.rows is not None or _leads_to_audio(file)]


def _row_count(files: list[DataFile]) -> int:
    """Of the longest, since tables of one corpus may overlap."""
    return max(file.row_count for file in files)


def _is_usual(file: DataFile) -> bool:
    return any(map(PurePosixPath(file.name.lower()).match, _USUAL_TABLES))


def _leads_to_audio(file: DataFile, *, trusted: bool = False) -> bool:
    """Unless the table is `trusted`, its first row's audio must be there."""
    with contextlib.suppress(InputError):
        return bool(file.audio_column) and (trusted or any(file.audio(row) for row in islice(file.records(), 1)))
    return False


def _tables(folder: DatasetFolder) -> list[str]:
    tables = (name for name in folder.names if name.lower().endswith(TABLE_SUFFIXES))
    return [name for name in tables if not _NOT_DATA.fullmatch(PurePosixPath(name).name)]
