"""Sounds from a labelled dataset. Its tables are read at once, and the audio of a class when that is first wanted."""

from __future__ import annotations

import functools
import logging
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from speechgrid.core.catalogue import Catalogue
from speechgrid.core.checksums import ChecksumCache
from speechgrid.core.digests import digest
from speechgrid.core.errors import InputError, Problem
from speechgrid.core.messages import counted
from speechgrid.core.paths import write_atomically
from speechgrid.core.records import Credit
from speechgrid.core.values import grouped
from speechgrid.corpora.columns import column_roles, find_column
from speechgrid.corpora.data_files import DataFile, layout_defects
from speechgrid.corpora.folder import DatasetFolder
from speechgrid.corpora.layouts import ARCHIVES, clip_tables, no_dataset
from speechgrid.corpora.locate import locate, parse_reference
from speechgrid.corpora.pointers import Excerpt
from speechgrid.corpora.readers import webdataset
from speechgrid.corpora.records import LEFT_OUT, Record
from speechgrid.corpora.sound_classes import class_list, narrowest
from speechgrid.inputs.audio_files import read_audio
from speechgrid.inputs.limits import MAX_SOUND_S
from speechgrid.inputs.recordings import GENDERS
from speechgrid.inputs.spellings import license_id
from speechgrid.scenes.sound_files import SoundFile

MAX_PER_CLASS = 200
_LABEL_COLUMNS = ("label", "labels", "human_labels", "category", "class", "class_name", "sound", "event")
_AUDIO_FOLDERS = {"audio", "clips", "wav", "wavs"}
_COLUMNS = {
    "author": ("author", "uploader", "username"),
    "url": ("source_url", "url"),
    "original": ("src_file", "fsid", "freesound_id", "video_id"),
    "gender": ("gender", "sex"),
}
# A class's number, or its id in AudioSet, says nothing without a table of names.
_CODE = re.compile(r"-?\d+(\.0)?|/[mtg]/\w+")
_license_id = functools.lru_cache(maxsize=256)(license_id)


@dataclass(frozen=True)
class _Row:
    file: DataFile
    position: int
    record: Record
    classes: list[str]
    sound: SoundFile


def located(source: str | Path) -> Path:
    """The folder or file that `source` names. A dataset on the Hub is downloaded."""
    if parse_reference(source):
        return locate(source)
    if not (path := Path(source).expanduser()).exists():
        fix = "--sounds takes a folder of recordings, a dataset's file or its ORG/NAME, or `open`."
        raise InputError(Problem(f"not a folder. {fix}", path))
    return path.resolve() if path.is_dir() else path


def labelled_tables(path: Path) -> list[DataFile]:
    """Empty for a folder whose subfolders may name the classes. Raises InputError if nothing can name them."""
    folder = DatasetFolder(path)
    if path.is_file() and path.name.lower().endswith(ARCHIVES) and not webdataset.read(folder):
        raise no_dataset(folder)
    try:
        files = clip_tables(folder)
    except InputError:
        if path.is_dir() and (folder.audio_names or not any(name.lower().endswith(ARCHIVES) for name in folder.names)):
            return []
        raise
    if labelled := [file for file in files if file.audio_column and find_column(file.columns, *_LABEL_COLUMNS)]:
        return labelled
    subfolders = {name.partition("/")[0].casefold() for name in folder.audio_names if "/" in name}
    if path.is_dir() and subfolders - _AUDIO_FOLDERS and all(file.rows != [] for file in files):
        return []
    columns = ", ".join(files[0].columns) or "none"
    fault = f"no table has both audio and a `label` column. Add or rename one. {files[0].name} has: {columns}."
    raise InputError(Problem(fault, path), *(Problem(d.message, d.place.file) for d in layout_defects(files)[:3]))


class SoundDataset:
    """`sounds` lists the clips of one class each. They have no checksum, and perhaps no file, until `load`."""

    def __init__(self, name: str, files: Sequence[DataFile], catalogue: Catalogue, cache: Path) -> None:
        self._name, self._cache = name, cache / "sounds"
        self._rows: dict[str, _Row] = {}
        meaning = functools.cache(functools.partial(_meaning, catalogue=catalogue))
        # A table may give one file a row for each of its classes.
        clips = grouped((row for file in files for row in _rows(file)), lambda row: row.sound.credit.name)
        for clip_name, rows in clips.items():
            labels = {meaning(label) for label in narrowest({label for row in rows for label in row.classes})}
            if len(labels) == 1:
                self._rows[clip_name] = replace(rows[0], sound=replace(rows[0].sound, label=labels.pop()))
        self.sounds = [row.sound for row in self._rows.values()]
        faults = [Problem(fault.message, file.name, fault.row) for file in files for fault in file.faults]
        faults += [
            Problem(defect.message, defect.place.file, defect.place.row)
            for defect in layout_defects(files)
            if defect.kind in (LEFT_OUT, "missing_file")
        ]
        if not self.sounds:
            fix = "Give each clip the name of its class in a `label` column."
            raise InputError(Problem(f"no clip has exactly one named class. {fix}", name), *faults)
        if faults:
            self._warn(f"has {counted(len(faults), 'fault')} in its tables, such as {faults[0]}")
        if unknown := sum(sound.credit.license == "unknown" for sound in self.sounds):
            self._warn(f"gives no licence for {counted(unknown, 'clip')}. Add a `license` column before you publish.")

    def load(self, sounds: Sequence[SoundFile]) -> list[SoundFile]:
        """A fixed sample of one class's clips. Those that do not decode are left out, with a warning."""
        names = sorted((sound.credit.name for sound in sounds), key=digest)[:MAX_PER_CLASS]
        checked = ChecksumCache(self._cache / "checked")
        loaded, faults = [], []
        for file, rows in grouped((self._rows[name] for name in names), lambda row: row.file).items():
            rows.sort(key=lambda row: row.position)
            # One pass over a Parquet file serves all the rows that the cache lacks.
            absent = [row.position for row in rows if not _file_name(row) and not self._copy(row).is_file()]
            records = file.records(set(absent))
            for row in rows:
                try:
                    if row.position in absent:
                        if (record := next(records, None)) is None:
                            raise InputError("the file that holds it is damaged. Copy it again.")
                        write_atomically(self._copy(row), file.audio(record))
                    path = file.folder.find(name) if (name := _file_name(row)) else self._copy(row)
                    if not checked.get(path):
                        read_audio(path, max_s=MAX_SOUND_S)
                    loaded.append(replace(row.sound, path=path, sha256=checked.sha256(path)))
                except InputError as error:
                    faults.append(f"{row.sound.credit.name}: {error.problems[0].message}")
        if faults:
            self._warn(f"has {counted(len(faults), 'clip')} that cannot be used, such as {faults[0]}")
        return loaded

    def _copy(self, row: _Row) -> Path:
        """Where the cache keeps audio that has no file of its own, until the file that holds it changes."""
        cell = row.record.values.get(row.file.audio_column or "")
        holder = row.file.folder.find(getattr(cell, "name", row.file.name))
        status = holder.stat()
        key = digest(str(holder.resolve()), status.st_size, status.st_mtime_ns, row.position, repr(cell))
        return self._cache / "extracted" / key

    def _warn(self, message: str) -> None:
        logging.getLogger(__name__).warning("Warning: %s %s", self._name, message)


def _rows(file: DataFile) -> Iterator[_Row]:
    roles = column_roles(file.columns) | {r: c for r, n in _COLUMNS.items() if (c := find_column(file.columns, *n))}
    label_columns = [column for name in _LABEL_COLUMNS if (column := find_column(file.columns, name))]
    known = file.provenance
    author = f"{known.name} ({known.author})" if known else "unknown"
    terms = known.license if known else _card_license(file.folder)
    for position, record in enumerate(file.records(light=True)):
        cells = {role: record.text(roles.get(role, "")) for role in (*_COLUMNS, "license", "voice")}
        lists = (class_list(record.values.get(column)) for column in label_columns)
        classes = next((names for names in lists if names and not any(map(_CODE.fullmatch, names))), [])
        cell = record.values.get(file.audio_column or "")
        name = cell.name if isinstance(cell, Excerpt) and cell == Excerpt(cell.name) else file.row_name(record)
        credit = Credit(
            "sound",
            name,
            cells["author"] or author,
            _license_id(cells["license"] if "license" in roles else terms),
            cells["url"] or (known.url if known else None),
        )
        source = cells["voice"] or cells["original"] or cells["url"] or None
        sound = SoundFile("", file.folder.root / name, credit, "", GENDERS.get(cells["gender"].casefold()), source)
        yield _Row(file, position, record, classes, sound)


def _file_name(row: _Row) -> str | None:
    """Relative to the dataset, if the clip is a whole file."""
    cell, name = row.record.values.get(row.file.audio_column or ""), row.sound.credit.name
    return name if cell == Excerpt(name) or (isinstance(cell, str) and cell and not row.file.is_columnar) else None


def _card_license(folder: DatasetFolder) -> str:
    """A card that lists several does not say which clip has which."""
    named = class_list(folder.metadata.get("license"))
    return named[0] if len(named) == 1 else "other" if named else "unknown"


def _meaning(label: str, catalogue: Catalogue) -> str:
    """The id of the one sound or event that a class means, or else its own name."""
    found = [attribute.id for attribute in catalogue.of_class(label) if attribute.dimension in ("sound", "event")]
    return found[0] if len(found) == 1 else label
