"""Common Voice: TSV files beside `clips/`, or in the Hub's older form, under `transcript/` with audio in tar files."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator

from speechgrid.core.errors import InputError
from speechgrid.core.values import grouped
from speechgrid.corpora.archives import TAR_SUFFIXES
from speechgrid.corpora.data_files import DataFile
from speechgrid.corpora.folder import DatasetFolder
from speechgrid.corpora.readers.audio_paths import AudioPaths
from speechgrid.corpora.readers.listing import NOT_USED, Listing, beside, first_line, lines, unquoted_cells
from speechgrid.corpora.records import Place, Provenance
from speechgrid.inputs.spellings import known_language

_PROVENANCE = Provenance(
    "Common Voice",
    "Mozilla Common Voice contributors",
    "cc0-1.0",
    "https://commonvoice.mozilla.org",
    "Ardila, R., Branson, M., Davis, K., Henretty, M., Kohler, M., Meyer, J., Morais, R., Saunders, L., Tyers, F. M., "
    "and Weber, G. (2020). Common Voice: A Massively-Multilingual Speech Corpus. Proceedings of LREC 2020.",
)
# `validated` lists the clips of the three splits again, with others that are in none of them.
_TABLES = ("test", "dev", "train", "validated", "invalidated", "other")
_PASSED_OVER = {"invalidated": "Its listeners voted it down.", "other": "Its listeners have not validated it yet."}
_COLUMNS = {"client_id", "path", "sentence"}
_QUOTED_BY_CSV = re.compile(r'"((?:[^"]*+"")++[^"]*+)"')
_SPEAKER_CHARS = 16


def read(folder: DatasetFolder) -> list[DataFile]:
    tables = [name for name in folder.names if _kind(name) in _TABLES and _is_table(folder, name)]
    packed = any(name.lower().endswith(TAR_SUFFIXES) for name in folder.names)
    if not (packed or any((folder.root / beside(name, "clips")).is_dir() for name in tables)):
        return []
    listing = Listing(folder, _PROVENANCE)
    paths = AudioPaths(listing)
    locales = grouped(tables, posixpath.dirname)
    for home, names in locales.items():
        locale = (folder.root / home).name
        seen: dict[str, str] = {}
        for name in sorted(names, key=lambda name: _TABLES.index(_kind(name))):
            for place, row in _rows(listing, name):
                kind, clip = _kind(name), row["path"].removeprefix("clips/")
                # The first releases left the ending out.
                clip += "" if "." in clip else ".mp3"
                if clip in seen:
                    if kind != "validated" or seen[clip] == name:
                        listing.report("duplicate_id", place, f"{clip} is in {seen[clip]} too, and was taken once.")
                elif kind in _PASSED_OVER and folder.path.is_dir():
                    listing.report(NOT_USED, Place(beside(name, f"clips/{clip}")), f"{_PASSED_OVER[kind]} See {name}.")
                else:
                    own = {"id": clip.rpartition(".")[0], "speaker": _speaker(row["client_id"])}
                    own["locale"] = row.get("locale") or (locale if known_language(locale) else "")
                    where = {"split": kind, "config": locale if home else ""}
                    audio = paths.pointer(f"clips/{clip}", name)
                    listing.add(place, **row | own | where | {"audio": audio, "path": audio})
                seen.setdefault(clip, name)
    return listing.files()


def _kind(name: str) -> str:
    return posixpath.basename(name).lower().removesuffix(".tsv") if name.lower().endswith(".tsv") else ""


def _is_table(folder: DatasetFolder, name: str) -> bool:
    return set(unquoted_cells(first_line(folder, name).casefold(), "\t")) >= _COLUMNS


def _speaker(client_id: str) -> str:
    """The ids are hashes of 128 digits."""
    return client_id[:_SPEAKER_CHARS] if re.fullmatch("[0-9a-f]{64,}", client_id) else client_id


def _rows(listing: Listing, name: str) -> Iterator[tuple[Place, dict[str, str]]]:
    with listing.noting(name):
        (_, first), *body = lines(listing.folder, name)
        header = unquoted_cells(first.casefold(), "\t")
        for number, line in body:
            with listing.noting(name, number):
                if not (cells := unquoted_cells(line, "\t")):
                    continue
                row = dict.fromkeys(header, "") | dict(zip(header, cells, strict=False))
                if len(cells) > len(header) or not row["path"]:
                    raise InputError("its cells do not fit the header. Check its tabs.")
                # Doubled quotes show that this one cell was quoted.
                if quoted := _QUOTED_BY_CSV.fullmatch(row["sentence"]):
                    row["sentence"] = quoted[1].replace('""', '"')
                yield Place(name, number), {column: row[column] for column in header if column}
