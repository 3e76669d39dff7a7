"""LJSpeech, and the many sets laid out like it: `ID|text|normalised text` in metadata.csv, and `wavs/ID.wav`."""

from __future__ import annotations

import re

from speechgrid.core.errors import InputError
from speechgrid.corpora.columns import AUDIO_NAMES, find_column
from speechgrid.corpora.data_files import DataFile
from speechgrid.corpora.folder import DatasetFolder
from speechgrid.corpora.pointers import Excerpt
from speechgrid.corpora.readers.listing import Listing, beside, first_line, lines, named, unquoted_cells
from speechgrid.corpora.records import Place, Provenance
from speechgrid.inputs.audio_files import AUDIO_SUFFIXES

_PROVENANCE = Provenance(
    "LJ Speech",
    "Keith Ito and Linda Johnson",
    "public domain",
    "https://keithito.com/LJ-Speech-Dataset/",
    "Ito, K., and Johnson, L. (2017). The LJ Speech Dataset. https://keithito.com/LJ-Speech-Dataset/",
)
_HOMES = ("wavs/", "wav/", "")
_ORIGINAL_ID = re.compile(r"LJ0\d\d-\d{4}")


def read(folder: DatasetFolder) -> list[DataFile]:
    listing = Listing(folder)
    for name in (name for name in named(folder, "metadata.csv") if _is_table(folder, name)):
        with listing.noting(name):
            _read_table(listing, name)
    # Its imitations have other speakers, languages and terms.
    if listing.records and all(_ORIGINAL_ID.fullmatch(record.text("id")) for record in listing.records):
        listing.provenance = _PROVENANCE
        for record in listing.records:
            record.values.update(speaker="LJ", gender="female", language="en")
    return listing.files()


def _is_table(folder: DatasetFolder, name: str) -> bool:
    cells = unquoted_cells(first_line(folder, name), "|")
    if len(cells) < 2 or find_column(cells, *AUDIO_NAMES):
        return False
    return (folder.root / beside(name, "wavs")).is_dir() or folder.has(_audio(folder, name, cells[0]))


def _audio(folder: DatasetFolder, table: str, take: str) -> str:
    tried = (beside(table, home + take + suffix) for home in _HOMES for suffix in ("", *AUDIO_SUFFIXES))
    return next(filter(folder.has, tried), beside(table, f"wavs/{take}.wav"))


def _read_table(listing: Listing, name: str) -> None:
    folder = listing.folder
    rows = {number: cells for number, line in lines(folder, name) if (cells := unquoted_cells(line, "|"))}
    pairs = [cells[1:] for cells in rows.values() if len(cells) == 3]
    # The last text has numbers and abbreviations as they were read out.
    said, other, other_name = 1, 0, "written_text"
    for at in (1, 0):
        if sum(_is_no_text(pair[at], pair[1 - at]) for pair in pairs) > len(pairs) / 2:
            said, other, other_name = 1 - at, at, f"column_{at + 2}"
            fix = f"If it is the speaker, pass --key speaker={other_name}."
            listing.report("column_not_used", Place(name), f"Cell {at + 2} is not the text, and is kept. {fix}")
            break
    for number, (take, *texts) in rows.items():
        with listing.noting(name, number):
            if len(texts) > 2:
                raise InputError("it is not `ID|text` or `ID|text|normalised text`. Check its bars.")
            texts += [""] * (2 - len(texts))
            row = {
                "id": take,
                "audio": Excerpt(_audio(folder, name, take)),
                "speaker": (folder.root / name).parent.name,
            }
            listing.add(Place(name, number), **row, text=texts[said] or texts[0], **{other_name: texts[other]})


def _is_no_text(cell: str, other: str) -> bool:
    """Imitations put a speaker's name in either cell, or pinyin beside the characters."""
    is_name = re.fullmatch(r"[\w-]+", cell, re.ASCII) and " " in other and cell.casefold() not in other.casefold()
    return bool(is_name) or (cell.isascii() and 2 * len(other.encode("ascii", "ignore")) < len(other))
