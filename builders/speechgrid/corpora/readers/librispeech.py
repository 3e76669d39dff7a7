"""LibriSpeech: `SUBSET/SPEAKER/CHAPTER/` holds the FLAC files and one `.trans.txt`. SPEAKERS.TXT gives the genders."""

from __future__ import annotations

import re

from speechgrid.corpora.data_files import DataFile
from speechgrid.corpora.folder import DatasetFolder
from speechgrid.corpora.pointers import Excerpt
from speechgrid.corpora.readers.listing import Listing, beside, lines, split_in
from speechgrid.corpora.records import Place, Provenance
from speechgrid.inputs.audio_files import AUDIO_SUFFIXES

_PROVENANCE = Provenance(
    "LibriSpeech",
    "Panayotov, Chen, Povey and Khudanpur",
    "cc-by-4.0",
    "https://www.openslr.org/12/",
    "Panayotov, V., Chen, G., Povey, D., and Khudanpur, S. (2015). Librispeech: an ASR corpus based on public domain "
    "audio books. Proceedings of ICASSP 2015, 5206-5210.",
)
_SUBSET = re.compile(r"(train|dev|test)-(clean|other)(-\d+)?")


def read(folder: DatasetFolder) -> list[DataFile]:
    if not (names := [name for name in folder.names if name.lower().endswith(".trans.txt")]):
        return []
    listing = Listing(folder)
    genders = _genders(listing)
    for name in names:
        subset = next(filter(_SUBSET.fullmatch, (folder.root / name).parts[-4:]), "")
        listing.provenance = listing.provenance or (_PROVENANCE if subset else None)
        with listing.noting(name):
            for number, line in lines(folder, name):
                take, *words = line.split()
                speaker, _, rest = take.partition("-")
                files = [beside(name, take + suffix) for suffix in (".flac", *AUDIO_SUFFIXES)]
                row = {"id": take, "text": " ".join(words), "speaker": speaker, "chapter": rest.partition("-")[0]}
                # Sets in other languages copy the layout, so only a speaker whom the corpus lists speaks English.
                row |= {"gender": genders.get(speaker, ""), "language": "en" if subset and speaker in genders else ""}
                audio = Excerpt(next(filter(folder.has, files), files[0]))
                listing.add(Place(name, number), **row, audio=audio, split=subset or split_in(name))
    return listing.files()


def _genders(listing: Listing) -> dict[str, str]:
    genders = {}
    if name := listing.side_file(["SPEAKERS.TXT"], "the speakers have no gender"):
        with listing.noting(name):
            rows = (line.split("|") for _, line in lines(listing.folder, name) if not line.startswith(";"))
            genders = {cells[0].strip(): cells[1].strip() for cells in rows if len(cells) > 1}
    return genders
