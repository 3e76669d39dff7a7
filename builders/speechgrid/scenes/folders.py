"""Sound folders: with a credits table, one subfolder a label, or ESC-50 or MUSAN as they come."""

from __future__ import annotations

import dataclasses
import re
from collections.abc import Iterator
from pathlib import Path

from speechgrid.core.checksums import ChecksumCache
from speechgrid.core.errors import InputError, Problem, Problems
from speechgrid.core.records import Credit
from speechgrid.inputs.audio_files import AUDIO_SUFFIXES, audio_problems
from speechgrid.inputs.files import find_file
from speechgrid.inputs.limits import MAX_SOUND_S
from speechgrid.inputs.spellings import license_id
from speechgrid.inputs.tables import read_table
from speechgrid.scenes.sound_files import SoundFile

_CREDITS_NAMES = {f"credits.{suffix}" for suffix in ("csv", "tsv", "xlsx", "json", "jsonl", "parquet")}
_ESC50_TABLE = Path("meta", "esc50.csv")
_ESC50_CREDIT = re.compile(r"\[(?P<clip>\d-\d+-[A-Z])\.\w+\]:.*\) by (?P<author>.+) \[")
_MUSAN_FILE = re.compile(r"(music|noise|speech)-[a-z-]+-\d{4}\.wav")


def read_folder(folder: Path, cache: Path) -> list[SoundFile]:
    """Every recording in the folder, with its checksum. Raises one InputError that lists all that is wrong."""
    if not folder.is_dir():
        raise InputError(Problem("not a folder. --sounds takes a folder of recordings, or `open`.", folder))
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


def _listed(folder: Path, problems: Problems) -> Iterator[SoundFile]:
    if tables := sorted(path for path in folder.iterdir() if path.name.casefold() in _CREDITS_NAMES):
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
            yield SoundFile(cells["label"], path, Credit("sound", name, cells.get("author") or "unknown", terms, url))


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
            yield SoundFile(row.cells["category"], path, Credit("sound", path.name, author, terms, url))


def _from_subfolders(folder: Path) -> Iterator[SoundFile]:
    for subfolder in sorted(path for path in folder.iterdir() if path.is_dir()):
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
