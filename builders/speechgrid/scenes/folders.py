"""Sound folders: with a credits table, one subfolder a label, or ESC-50 or MUSAN as they come."""

from __future__ import annotations

import dataclasses
import re
from collections.abc import Iterator
from pathlib import Path

from speechgrid.core.catalogue import bundled_catalogue
from speechgrid.core.checksums import ChecksumCache
from speechgrid.core.errors import InputError, Problem, Problems
from speechgrid.core.records import Credit
from speechgrid.corpora.folder import is_hidden
from speechgrid.inputs.audio_files import AUDIO_SUFFIXES, audio_problems
from speechgrid.inputs.files import find_file
from speechgrid.inputs.limits import MAX_SOUND_S
from speechgrid.inputs.recordings import GENDERS
from speechgrid.inputs.spellings import license_id
from speechgrid.inputs.tables import read_table
from speechgrid.scenes.sound_files import SoundFile

_CREDITS_NAMES = {f"credits.{suffix}" for suffix in ("csv", "tsv", "xlsx", "json", "jsonl", "parquet")}
_ESC50_TABLE = Path("meta", "esc50.csv")
_ESC50_CREDIT = re.compile(r"\[(?P<clip>\d-\d+-[A-Z])\.\w+\]:.*\) by (?P<author>.+) \[")
_SPLIT_FOLDERS = {"data", "train", "validation", "valid", "val", "dev", "test", "eval"}
_MUSAN_FILE = re.compile(r"(music|noise|speech)-[a-z-]+-\d{4}\.wav")


def has_own_table(folder: Path) -> bool:
    return bool(_credits_tables(folder)) or (folder / _ESC50_TABLE).is_file()


def read_folder(folder: Path, cache: Path) -> list[SoundFile]:
    """Every recording in the folder, with its checksum. Raises one InputError that lists all that is wrong."""
    problems = Problems()
    recordings = list(_listed(folder, problems))
    if not recordings and not problems:
        advice = "Add credits.csv (file, label, author, license), or put the files in one subfolder a label."
        raise InputError(Problem(f"no labelled sounds found. {advice}", folder))

    # Decoding a large corpus takes minutes. Only files that passed get a checksum here, so those are not decoded again.
    checked = ChecksumCache(cache / "sounds" / "checked")
    fresh = [path for path in dict.fromkeys(recording.path for recording in recordings) if not checked.get(path)]
    problems += audio_problems(fresh, max_s=MAX_SOUND_S)
    problems.raise_if_any()
    return [dataclasses.replace(recording, sha256=checked.sha256(recording.path)) for recording in recordings]


def _credits_tables(folder: Path) -> list[Path]:
    return sorted(path for path in folder.iterdir() if path.name.casefold() in _CREDITS_NAMES)


def _listed(folder: Path, problems: Problems) -> Iterator[SoundFile]:
    if tables := _credits_tables(folder):
        return _from_credits(folder, min(tables, key=lambda path: path.suffix.casefold() != ".csv"), problems)
    return _from_esc50(folder, problems) if (folder / _ESC50_TABLE).is_file() else _from_subfolders(folder)


def _from_credits(folder: Path, table: Path, problems: Problems) -> Iterator[SoundFile]:
    for row in read_table(table, required=("file", "label"), expected=("author", "license")).rows:
        cells = row.cells
        with problems.collecting(table, row.number):
            if empty := [column for column in ("file", "label") if not cells[column]]:
                raise InputError(f"no {' or '.join(empty)}. Fill it in, or remove the row.")
            path = find_file(folder, cells["file"])
            name = path.relative_to(folder).as_posix() if path.is_relative_to(folder) else path.name
            terms = license_id(cells.get("license") or cells.get("licence", ""))
            url = cells.get("source_url") or cells.get("url") or None
            credit = Credit("sound", name, cells.get("author") or "unknown", terms, url)
            gender = GENDERS.get(cells.get("gender", "").casefold())
            yield SoundFile(cells["label"], path, credit, gender=gender, source=url)


def _from_esc50(folder: Path, problems: Problems) -> Iterator[SoundFile]:
    table, notice = folder / _ESC50_TABLE, folder / "LICENSE"
    credits = _ESC50_CREDIT.finditer(notice.read_text("utf-8", "replace") if notice.is_file() else "")
    authors = {credit["clip"]: credit["author"] for credit in credits}
    for row in read_table(table, required=("filename", "category", "src_file")).rows:
        with problems.collecting(table, row.number):
            path = find_file(folder / "audio", row.cells["filename"])
            # Only the ESC-10 subset allows commercial use.
            terms = "cc-by-3.0" if row.cells.get("esc10", "").casefold() == "true" else "cc-by-nc-3.0"
            # The notice names a clip without its last field, the class number.
            author = ", ".join(filter(None, [authors.get(path.stem.rpartition("-")[0]), "ESC-50 (Karol J. Piczak)"]))
            url = f"https://freesound.org/s/{row.cells['src_file']}/"
            yield SoundFile(row.cells["category"], path, Credit("sound", path.name, author, terms, url), source=url)


def _label_folders(folder: Path) -> list[Path]:
    """The subfolders, or those within the splits of an audiofolder such as `train/dog` and `test/dog`."""
    subfolders = _subfolders(folder)
    is_split = all(
        path.name.casefold() in _SPLIT_FOLDERS
        and not any(file.suffix.casefold() in AUDIO_SUFFIXES for file in path.iterdir())
        for path in subfolders
    )
    # `train/steam` alone holds trains.
    if is_split and [path.name.casefold() for path in subfolders] == ["train"]:
        is_split = any(bundled_catalogue().of_class(path.name) for path in _subfolders(subfolders[0]))
    return [inner for path in subfolders for inner in _label_folders(path)] if is_split else subfolders


def _subfolders(folder: Path) -> list[Path]:
    return sorted(path for path in folder.iterdir() if path.is_dir() and not is_hidden(path.name))


def _from_subfolders(folder: Path) -> Iterator[SoundFile]:
    for subfolder in _label_folders(folder):
        for path in sorted(subfolder.rglob("*")):
            name = path.relative_to(folder)
            hidden = any(part.startswith((".", "__MACOSX")) for part in name.parts)
            if hidden or path.suffix.casefold() not in AUDIO_SUFFIXES or not path.is_file():
                continue
            author, terms = "unknown", "unknown"
            if _MUSAN_FILE.fullmatch(path.name):
                # MUSAN's terms differ from file to file, and its notices are free text.
                author, terms = f"MUSAN (Snyder, Chen and Povey); see its {name.parent.as_posix()}/LICENSE", "other"
            yield SoundFile(subfolder.name, path, Credit("sound", name.as_posix(), author, terms))
