"""One script becomes its clips: each take in each scene, and which clip is compared with which."""

from __future__ import annotations

import functools
import itertools
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from speechgrid.core.catalogue import Catalogue
from speechgrid.core.clips import Label, shared
from speechgrid.core.digests import digest
from speechgrid.core.errors import InputError
from speechgrid.core.licenses import strictest_license
from speechgrid.core.records import TWO_SPEAKERS, Credit, Origin, Scene, Sound
from speechgrid.inputs.recipe import Recipe
from speechgrid.inputs.scripts import joined
from speechgrid.planning.casting import Casting
from speechgrid.planning.cues import Cue, style_name
from speechgrid.planning.readings import reading_of
from speechgrid.planning.records import Clip
from speechgrid.planning.splits import Splits
from speechgrid.planning.takes import Cell, PlannedTake, TakeMaker, Unavailable

_NO_SCENE = Scene()
_Identity = tuple[frozenset[str], float | None]


class ClipMaker:
    """`left_out` counts the cells that cannot be made, by what is lacking and why."""

    def __init__(self, recipe: Recipe, catalogue: Catalogue, takes: TakeMaker, splits: Splits) -> None:
        self._recipe, self._catalogue, self._takes, self._splits = recipe, catalogue, takes, splits
        self._text_credits = tuple(recipe.text_credits)
        self.left_out: Counter[tuple[str, str]] = Counter()

    def clips(self, casting: Casting) -> list[Clip]:
        clips: list[Clip] = []
        cues = casting.axes.cells().items()
        asked = {attribute for cue in casting.axes.cues for attribute in cue.style}
        for voice, requested in itertools.product(casting.speakers, casting.axes.requests):
            split = self._splits.of(casting.split_key, voice.id)
            verbatim = self._takes.only_performs(casting, voice, asked)
            siblings = _Siblings(self._recipe, self._catalogue, self._takes, self._text_credits)
            for cue, columns in cues:
                try:
                    clips += siblings.clips(Cell(casting, voice, cue, requested, columns, split, verbatim))
                except Unavailable as lack:
                    self.left_out[lack.args] += 1
                except InputError as error:
                    # What others perform may be an impossible edit for a guest, and the recipe is not at fault.
                    if voice not in casting.guests:
                        raise
                    self.left_out[voice.id, str(error).rstrip(".")] += 1
        ids = {clip.id for clip in clips}
        return [
            c if c.reference_id in ids or not c.varied else replace(c, reference_id=None, varied=None) for c in clips
        ]


@dataclass(frozen=True)
class _Dry:
    """What a take's clips have in common. `fields` are those of `Clip`, and `declared` come with the voices."""

    take: PlannedTake
    fields: Mapping[str, Any]
    origins: Mapping[str, Origin]
    declared: Mapping[str, Origin]
    credits: tuple[Credit, ...]


class _Siblings:
    """The clips of one script, voice and request. A take is planned once for all its scenes, and a sound drawn once."""

    def __init__(
        self, recipe: Recipe, catalogue: Catalogue, takes: TakeMaker, text_credits: tuple[Credit, ...]
    ) -> None:
        self._license, self._catalogue, self._takes, self._text_credits = recipe.license, catalogue, takes, text_credits
        self._dry: dict[object, list[_Dry]] = {}
        self._sounds: dict[str | None, tuple[Sound | None, int]] = {}
        self._ids: dict[tuple[_Identity, int], str] = {}

    def clips(self, cell: Cell) -> Iterator[Clip]:
        key = (cell.cue.style, cell.cue.two_speakers, *cell.columns.items())
        if key in self._dry:
            yield from (self._clip(cell, dry) for dry in self._dry[key])
            return
        planned = []
        for take in self._takes.takes(cell):
            planned.append(_dry(cell, take))
            yield self._clip(cell, planned[-1])
        self._dry[key] = planned

    def _clip(self, cell: Cell, dry: _Dry) -> Clip:
        cue, scene, number = cell.cue, cell.cue.scene, dry.take.number
        sound, scene_seed = self._sound(cell)
        origins = dict(dry.origins)
        for i in scene.attribute_ids:
            origins[i] = sound.origin if sound and i == scene.sound else self._catalogue[i].origins[0]
        origins |= {i: origin for i, origin in dry.declared.items() if i not in origins}
        credits = (*dry.credits, *([sound.credit] if sound else ()), *self._text_credits)
        reference_id, varied = self._reference(cell, dry.take)
        return Clip(
            **dry.fields,
            id=self._id(cell, cue, number),
            scene=scene.name,
            scene_spec=scene,
            snr_db=scene.snr_db,
            labels=_labels(*origins.items()),
            sound=sound,
            sound_id=sound.id if sound else None,
            scene_seed=scene_seed,
            credits=shared(credits),
            license=strictest_license([self._license, *(credit.license for credit in credits)]),
            translation_id=_translation_id(cell, number),
            reference_id=reference_id,
            varied=varied,
        )

    def _sound(self, cell: Cell) -> tuple[Sound | None, int]:
        """The scene's sound and seed."""
        if (i := cell.cue.scene.sound) not in self._sounds:
            self._sounds[i] = self._takes.sound(i, cell) if i else None, self._takes.seed(cell, i)
        return self._sounds[i]

    def _reference(self, cell: Cell, take: PlannedTake) -> tuple[str | None, Any]:
        """The id of the clip's reference, and what is varied."""
        cue = cell.cue
        if cue.scene.attribute_ids:
            return self._id(cell, Cue(cue.style, _NO_SCENE, cue.two_speakers), take.number), "scene"
        if cue.style:
            # An edit is compared with the very take that it was made from.
            number = 1 if take.parts[-1].utterance.performed else take.number
            return self._id(cell, Cue((), _NO_SCENE, cue.two_speakers), number), "style"
        return (self._id(cell, Cue(), 1), "voice") if cue.two_speakers else (None, None)

    def _id(self, cell: Cell, cue: Cue, number: int) -> str:
        if (key := (_identity(cue), number)) not in self._ids:
            self._ids[key] = "c" + digest(cell.casting.script.id, cell.voice.id, *key, cell.requested)[:15]
        return self._ids[key]


def _dry(cell: Cell, take: PlannedTake) -> _Dry:
    script, parts, recording = cell.casting.script, take.parts, take.recording
    voices = list({part.utterance.voice.id: part.utterance.voice for part in parts}.values())
    origins = {i: recording.origin if recording and how == "recorded" else how for i, how in take.origins.items()}
    declared: dict[str, Origin] = {}
    if cell.cue.two_speakers:
        declared[TWO_SPEAKERS] = "declared"
    elif cell.voice.gender and not any("pitch_hz" in attribute.edit for attribute in parts[-1].edits):
        # A voice moved to another speaker's pitch, such as a child's, no longer has the gender declared for it.
        declared[f"gender.{cell.voice.gender}"] = "declared"
    speakers = [recording.credit] if recording else [voice.credit for voice in voices]
    said, reading_doubts = reading_of(tuple(part.utterance for part in parts))
    added = {**(recording.columns if recording else {}), **cell.columns}
    fields = {
        "script": script,
        "script_id": script.id,
        "language": script.language,
        "text": joined([part.utterance.text for part in parts], script.language),
        "said": said,
        "reading_doubts": reading_doubts,
        "voice": "+".join(voice.id for voice in voices),
        "style": style_name(cell.cue.style),
        "take": take.number,
        "requested": cell.requested,
        "parts": parts,
        "split": cell.split,
        "columns": {**script.columns, **added} if added else script.columns,
    }
    return _Dry(take, fields, origins, declared, (*speakers, *(sound.credit for sound in parts[-1].events)))


@functools.lru_cache(maxsize=4096)
def _labels(*origins: tuple[str, Origin]) -> tuple[Label, ...]:
    return tuple(itertools.starmap(Label, origins))


def _identity(cue: Cue) -> _Identity:
    return cue.attribute_ids, cue.scene.snr_db


def _translation_id(cell: Cell, take: int) -> str | None:
    """Translations are paired by the place of their voices in each language's cast, and a guest's by name."""
    if not cell.casting.script.translation_id:
        return None
    cast = [voice.id for voice in cell.casting.voices]
    rank = cast.index(cell.voice.id) if cell.voice.id in cast else cell.voice.id
    asked = sorted((request.id, request.to or "", request.transition or "") for request in cell.requested)
    return "t" + digest(cell.casting.script.translation_id, rank, _identity(cell.cue), take, asked)[:15]
