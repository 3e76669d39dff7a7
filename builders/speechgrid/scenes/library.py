"""The sounds a build can draw on, and the choice of one source for a clip."""

from __future__ import annotations

import functools
import re
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Literal

from speechgrid.core.catalogue import Attribute, Catalogue, bundled_catalogue
from speechgrid.core.digests import derive_seed, digest
from speechgrid.core.errors import InputError, Problem
from speechgrid.core.records import Credit, Sound
from speechgrid.core.values import grouped
from speechgrid.scenes import open_pack
from speechgrid.scenes.parameters import parameter_problems
from speechgrid.scenes.sound_files import SoundFile

OPEN_PACK = "open"
_SEEDS = 2**31
_GENERATOR_AUTHORS = {"sound.babble": "speechgrid, with the voices of eSpeak NG"}
_GENDERS = ("female", "male")
_Load = Callable[[list[SoundFile]], list[SoundFile]]


def in_open_pack(attribute_id: str) -> bool:
    """Whether `--sounds open` has a recording of this sound or event."""
    return any(file.attribute == attribute_id for file in open_pack.pack_files())


class SoundLibrary:
    """Recordings by attribute, with generated sounds standing in where there are none.

    `load` is given the recordings of an attribute when that is first wanted, and returns those that can be played.
    """

    def __init__(self, recordings: Iterable[SoundFile], catalogue: Catalogue, load: _Load = list) -> None:
        self._generated = {a.id for a in bundled_catalogue() if a.dimension == "sound" and "generated" in a.origins}
        self._load = load
        self._extra: dict[str, Attribute] = {}
        self._listed: dict[str, list[SoundFile]] = {}
        self._loaded: dict[str, list[SoundFile]] = {}
        self._sides: dict[tuple[str, tuple[int, int]], list[SoundFile]] = {}
        problems = [problem for attribute in catalogue for problem in parameter_problems(attribute)]
        for label, files in grouped(sorted(recordings, key=_order), lambda recording: recording.label).items():
            found = catalogue.matches(label, "sound") or catalogue.matches(label, "event") or [_new_sound(label)]
            if len(found) > 1:
                meanings = " or ".join(attribute.id for attribute in found)
                problems.append(Problem(f"label {label!r} could mean {meanings}. Write the full id.", files[0].path))
            if found[0].id not in catalogue:
                self._extra.setdefault(found[0].id, found[0])
            self._listed.setdefault(found[0].id, []).extend(files)
        if problems:
            raise InputError(*problems)

    @classmethod
    def open(
        cls, source: str | Path | None, catalogue: Catalogue, cache: Path, *, download: bool = True
    ) -> SoundLibrary:
        """`source` is None for generated sounds alone, the text `open` for the open pack, a folder or a dataset.

        Without `download`, the pack can be planned with but not played. Raises InputError with every fault in a
        folder or in a scene attribute's parameters, and ServiceError if a dataset cannot be downloaded.
        """
        if source is None:
            return cls((), catalogue)
        if source == OPEN_PACK:
            folder = cache / "sounds" / OPEN_PACK
            load: _Load = functools.partial(open_pack.downloaded, folder=folder) if download else list
            return cls((file.recording(folder) for file in open_pack.pack_files()), catalogue, load)

        from speechgrid.scenes import datasets, folders

        path = datasets.located(source)
        if path.is_dir() and folders.has_own_table(path):
            return cls(folders.read_folder(path, cache), catalogue)
        if files := datasets.labelled_tables(path):
            dataset = datasets.SoundDataset(str(source), files, catalogue, cache)
            return cls(dataset.sounds, catalogue, dataset.load)
        return cls(folders.read_folder(path, cache), catalogue)

    def extra_attributes(self) -> list[Attribute]:
        """A new sound for each label that the catalogue lacks."""
        return sorted(self._extra.values(), key=lambda attribute: attribute.id)

    def recordings(self) -> list[Sound]:
        """Every recording, by attribute and checksum. In the pack, those with one `credit.url` share an original."""
        return [_as_sound(i, recording, 0) for i in sorted(self._listed) for recording in self._recordings_of(i)]

    def origin(self, attribute_id: str) -> Literal["spliced", "generated"] | None:
        if attribute_id in self._listed:
            return "spliced"
        return "generated" if attribute_id in self._generated else None

    def pick(
        self, attribute_id: str, seed: int, *, side: tuple[int, int] = (0, 1), gender: str | None = None
    ) -> Sound | None:
        """One source of the sound for split `side[0]` of `side[1]`, or None if that split has none.

        No two splits get the same recording, or the same seed of a generator. An event is of the speaker's `gender`,
        or else of an unknown one, and never of the other. Raises ServiceError if a download fails.
        """
        draw = derive_seed(attribute_id, seed)
        if attribute_id in self._listed:
            choices = self._recordings_on(attribute_id, side)
            if gender in _GENDERS and _is_event(attribute_id):
                choices = [r for r in choices if r.gender == gender] or [r for r in choices if r.gender is None]
            return _as_sound(attribute_id, choices[draw % len(choices)], draw) if choices else None
        if attribute_id not in self._generated:
            return None
        split, splits = side
        own_seed, value = draw % (_SEEDS // splits) * splits + split, attribute_id.partition(".")[2]
        author = _GENERATOR_AUTHORS.get(attribute_id, "speechgrid")
        credit = Credit("sound", f"generated {value.replace('_', ' ')}", author, "cc0-1.0")
        return Sound(f"generated/{value}/{own_seed}", attribute_id, "generated", credit, own_seed)

    def _recordings_of(self, attribute_id: str) -> list[SoundFile]:
        if attribute_id not in self._loaded:
            # One for each checksum, so that neither copies of a file nor the order of rows sway the choice.
            copies = grouped(sorted(self._load(self._listed[attribute_id]), key=_order), lambda r: r.sha256)
            self._loaded[attribute_id] = [same[0] for same in copies.values()]
        return self._loaded[attribute_id]

    def _recordings_on(self, attribute_id: str, side: tuple[int, int]) -> list[SoundFile]:
        if (attribute_id, side) not in self._sides:
            split, splits = side
            recordings = self._recordings_of(attribute_id)
            # The files of one source stay together, unless that would leave a split with nothing.
            groups = grouped(recordings, lambda recording: recording.source or recording.sha256)
            dealt = list(groups.values()) if len(groups) >= splits else [[recording] for recording in recordings]
            if _is_event(attribute_id):
                # With the unknown in the middle, those that suit either gender are dealt in one unbroken run.
                dealt.sort(key=lambda group: ("female", None, "male").index(group[0].gender))
            self._sides[attribute_id, side] = [recording for group in dealt[split::splits] for recording in group]
        return self._sides[attribute_id, side]


def _is_event(attribute_id: str) -> bool:
    return attribute_id.startswith("event.")


def _order(recording: SoundFile) -> tuple[str, str]:
    return recording.sha256, recording.credit.name


def _as_sound(attribute_id: str, file: SoundFile, seed: int) -> Sound:
    return Sound(file.credit.name, attribute_id, "spliced", file.credit, seed, file.sha256, file.path)


def _new_sound(label: str) -> Attribute:
    name = label.removeprefix("sound.")
    value = re.sub(r"[^a-z0-9]+", "_", name.casefold()).strip("_")
    if not (value and name.isascii()):
        value = f"{value}_{digest(name.casefold())[:8]}".lstrip("_")
    return Attribute(
        id=f"sound.{value}",
        names={"en": name.replace("_", " ")},
        definition="A label of the sound folder.",
        origins=("spliced",),
        check="snr",
    )
