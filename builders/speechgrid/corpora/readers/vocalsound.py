"""VocalSound: `f0003_0_cough.wav` is the first cough of the woman f0003."""

from __future__ import annotations

import re

from speechgrid.corpora.data_files import DataFile
from speechgrid.corpora.folder import DatasetFolder
from speechgrid.corpora.pointers import Excerpt
from speechgrid.corpora.readers.listing import NOT_USED, Listing
from speechgrid.corpora.records import Place, Provenance

_PROVENANCE = Provenance(
    "VocalSound",
    "Gong, Yu and Glass",
    "cc-by-sa-4.0",
    "https://github.com/YuanGongND/vocalsound",
    "Gong, Y., Yu, J., and Glass, J. (2022). VocalSound: A Dataset for Improving Human Vocal Sounds Recognition. "
    "ICASSP 2022. https://arxiv.org/abs/2205.03433",
)
_NAME = re.compile(
    r"(?:^|/)(?P<id>(?P<speaker>[a-z]\d{4})_\d+_(?P<label>laughter|sigh|cough|throatclearing|sneeze|sniff))\.\w+$"
)
_GENDERS = {"f": "female", "m": "male"}


def read(folder: DatasetFolder) -> list[DataFile]:
    found = {name: match for name in folder.audio_names if (match := _NAME.search(name.lower()))}
    # A few of its files among one's own do not make a folder VocalSound.
    if len(found) <= len(folder.audio_names) / 2:
        return []
    listing, taken = Listing(folder, _PROVENANCE), set()
    for name in sorted(set(folder.audio_names) - set(found)):
        listing.report("unmatched_name", Place(name), "The file was left out: its name is not one of VocalSound's.")
    for name in sorted(found, key=lambda name: "audio_16k" in name):
        row = found[name].groupdict()
        if row["id"] in taken:
            listing.report(NOT_USED, Place(name), "It is a second copy. The one at 44.1 kHz comes first.")
        else:
            taken.add(row["id"])
            listing.add(Place(name), **row, gender=_GENDERS.get(row["speaker"][0], ""), audio=Excerpt(name))
    return listing.files()
