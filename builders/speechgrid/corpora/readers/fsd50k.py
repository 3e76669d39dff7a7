"""FSD50K: Freesound clips, named by their ids, with tables of their classes and of their uploaders and licences."""

from __future__ import annotations

import functools
import json
import re
from typing import Any

from speechgrid.core.errors import InputError
from speechgrid.corpora.data_files import DataFile
from speechgrid.corpora.folder import DatasetFolder
from speechgrid.corpora.pointers import Excerpt
from speechgrid.corpora.readers.listing import NOT_USED, Listing, named
from speechgrid.corpora.records import Place, Provenance
from speechgrid.corpora.sound_classes import class_list, narrowest
from speechgrid.inputs.spellings import license_id
from speechgrid.inputs.tables import read_table

_PROVENANCE = Provenance(
    "FSD50K",
    "Fonseca, Favory, Pons, Font and Serra",
    "cc-by-4.0",
    "https://zenodo.org/record/4060432",
    "Fonseca, E., Favory, X., Pons, J., Font, F., and Serra, X. (2020). FSD50K: An Open Dataset of Human-Labeled "
    "Sound Events. https://arxiv.org/abs/2010.00475",
    "Each clip has its uploader's licence too, and some of those forbid commercial use.",
)
_NAME = re.compile(r"(?:^|/)FSD50K\.(?P<part>dev|eval)_audio/(?P<id>\d+)\.\w+$", re.IGNORECASE)


def read(folder: DatasetFolder) -> list[DataFile]:
    listing = Listing(folder, _PROVENANCE)
    matches = [match for name in folder.audio_names if (match := _NAME.search(name))]
    for part in ("dev", "eval"):
        if audio := {match["id"]: match.string for match in matches if match["part"].lower() == part}:
            _add_part(listing, part, audio)
    return listing.files()


def _add_part(listing: Listing, part: str, audio: dict[str, str]) -> None:
    truth = _by_id(listing, min(named(listing.folder, f"{part}.csv"), key=len, default=None))
    # The ground truth merges rare classes into broader ones, so that a baby's cry is `Crying_and_sobbing` there.
    loss = "rare classes are merged into broader ones"
    classes = _by_id(listing, listing.side_file([f"collection_{part}.csv"], loss))
    infos, terms = _clip_infos(listing, part), functools.cache(license_id)
    for clip_id, name in audio.items():
        if not (cells := classes.get(clip_id) or truth.get(clip_id)):
            fix = "Put FSD50K.ground_truth and FSD50K.metadata beside the audio's folder."
            listing.report(NOT_USED, Place(name), f"No table gives its classes. {fix}")
            continue
        info = infos.get(clip_id, {})
        listing.add(
            Place(name),
            id=clip_id,
            audio=Excerpt(name),
            label=",".join(sorted(narrowest(class_list(cells["labels"])))),
            speaker=info.get("uploader", ""),
            author=info.get("uploader", ""),
            license=terms(str(info.get("license", ""))),
            source_url=f"https://freesound.org/s/{clip_id}/",
            split=truth.get(clip_id, {}).get("split") or part,
        )


def _by_id(listing: Listing, name: str | None) -> dict[str, Any]:
    if name:
        with listing.noting(name):
            rows = read_table(listing.folder.find(name), required=("fname", "labels")).rows
            return {row.cells["fname"]: row.cells for row in rows}
    return {}


def _clip_infos(listing: Listing, part: str) -> dict[str, dict[str, Any]]:
    if name := listing.side_file([f"{part}_clips_info_FSD50K.json"], "the uploaders and licences are unknown"):
        with listing.noting(name):
            try:
                return {clip_id: {**info} for clip_id, info in json.loads(listing.folder.text(name)).items()}
            except (AttributeError, RecursionError, TypeError, ValueError):
                raise InputError("it is not a JSON object of clips. Download it again.") from None
    return {}
