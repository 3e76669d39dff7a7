"""The work that is sent to workers, and the cache key of each result."""

from __future__ import annotations

import functools
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from speechgrid import scenes, styles
from speechgrid.checks.registry import check_classes, checks_for
from speechgrid.core.cache import Cache
from speechgrid.core.catalogue import Attribute, Catalogue
from speechgrid.core.digests import digest
from speechgrid.core.errors import SetupError
from speechgrid.core.models import ModelStore
from speechgrid.core.records import Scene, Sound
from speechgrid.inputs.recipe import AudioSettings
from speechgrid.pipeline.paid_takes import is_paid, take_request
from speechgrid.planning.readings import said
from speechgrid.planning.records import Clip, Part, Utterance
from speechgrid.voices.aligning import aligner

# Of take_stage.py and clip_stage.py. A change to what either stores needs a new number.
TAKE_STAGE_VERSION = 6
CLIP_STAGE_VERSION = 2


@dataclass(frozen=True)
class BuildContext:
    """What every job needs. `checks` has the fingerprint of each check that is to run, by its name and language."""

    cache: Cache
    models: ModelStore
    paid_takes: Path
    audio: AudioSettings
    seed: int
    transcribe: bool
    checks: Mapping[tuple[str, str], str]

    def checks_for(self, attributes: Sequence[Attribute], language: str) -> dict[str, str]:
        """The checks that judge such a take, in order, each with a key for all that sways it."""
        if lacking := {name for name, _ in self.checks} - check_classes().keys():
            raise SetupError(f"a worker lacks the check {lacking.pop()!r}. Install its package there too.")
        names = (name for name in checks_for(attributes, language) if (name, language) in self.checks)
        return {
            name: f"{name} {check_classes()[name].version} {language} {self.checks[name, language]}" for name in names
        }


@dataclass
class TakeJob:
    """One utterance, and the parts to make of it, by key. With `align`, its words are to be aligned."""

    utterance: Utterance
    speech_key: str
    plain: TakeJob | None
    align: bool = False
    parts: dict[str, Part] = field(default_factory=dict)
    rendition: int = 0  # Of a paid take.


@dataclass(frozen=True, slots=True)
class MixSpec:
    scene: Scene
    attributes: Mapping[str, Attribute]
    sound: Sound | None
    seed: int


@dataclass(slots=True)
class ClipJob:
    """One dry take, as its parts' keys, and the scenes to put it in, by key."""

    part_keys: tuple[str, ...]
    text: str
    language: str
    mixes: dict[str, MixSpec] = field(default_factory=dict)


class Keys:
    """`fingerprints` identifies what each utterance comes from: a model, a recording or a paid take."""

    def __init__(
        self,
        context: BuildContext,
        catalogue: Catalogue,
        fingerprints: Mapping[Utterance, str],
        aligned: Collection[Utterance] = (),
        renditions: Mapping[Utterance, int] | None = None,
    ) -> None:
        self._aligned, self._renditions = aligned, renditions or {}
        self.context, self._catalogue, self._fingerprints = context, catalogue, fingerprints
        self._parts: dict[Part, str] = {}
        # Each is the same for many clips.
        self._checks = functools.cache(context.checks_for)
        self._attributes = functools.cache(lambda scene: {i: catalogue[i] for i in scene.attribute_ids})

    def with_renditions(self, chosen: Mapping[Utterance, tuple[int, str]]) -> Keys:
        """With later renditions of these paid takes, each given by its number and checksum."""
        changed = {u: f"{self._fingerprints[u]} {checksum}" for u, (_, checksum) in chosen.items()}
        numbers = {utterance: number for utterance, (number, _) in chosen.items()}
        return Keys(self.context, self._catalogue, {**self._fingerprints, **changed}, self._aligned, numbers)

    def clip(self, clip: Clip) -> str:
        mix = self._mix(clip)
        checks = [self._checks((attribute,), clip.language) for attribute in mix.attributes.values()]
        scene = (scenes.VERSION, mix, checks) if mix.attributes else None
        return digest(CLIP_STAGE_VERSION, [self._part(part) for part in clip.parts], scene)

    def jobs(self, clips: Iterable[Clip]) -> tuple[list[TakeJob], list[ClipJob]]:
        """The jobs that make these clips. Takes that the cache has are not made again."""
        take_jobs: dict[Utterance, TakeJob] = {}
        clip_jobs: dict[tuple[str, ...], ClipJob] = {}
        seen: set[str] = set()
        for clip in clips:
            part_keys = tuple(self._part(part) for part in clip.parts)
            job = clip_jobs.setdefault(part_keys, ClipJob(part_keys, clip.text, clip.language))
            job.mixes[self.clip(clip)] = self._mix(clip)
            for key, part in zip(part_keys, clip.parts, strict=True):
                if key not in seen and self.context.cache.get("takes", key) is None:
                    take_jobs.setdefault(part.utterance, self._take_job(part.utterance)).parts[key] = part
                seen.add(key)
        return list(take_jobs.values()), list(clip_jobs.values())

    def _take_job(self, utterance: Utterance) -> TakeJob:
        plain = self._take_job(utterance.plain) if utterance.plain else None
        rendition = self._renditions.get(utterance, 0)
        return TakeJob(utterance, self._speech(utterance), plain, utterance in self._aligned, rendition=rendition)

    def _speech(self, utterance: Utterance) -> str:
        # A recording or a paid take is known by its checksum. A local engine is swayed by how it is asked.
        asked = [] if utterance.file or is_paid(utterance) else take_request(utterance).worded_directions()
        spoken = (
            self._fingerprints[utterance],
            utterance.voice.id,
            utterance.marked_text,
            said(utterance),
            utterance.language,
            utterance.performed,
        )
        return digest(*spoken, *(attribute.instruction for attribute in asked))

    def _part(self, part: Part) -> str:
        if (key := self._parts.get(part)) is None:
            utterance, context = part.utterance, self.context
            key = self._parts[part] = digest(
                (TAKE_STAGE_VERSION, styles.VERSION, aligner.VERSION),
                (self._speech(utterance), utterance.plain and self._speech(utterance.plain), utterance.voice.gender),
                (utterance.verbatim, utterance.word, utterance.accept_unconfirmed),
                (part.edits, part.word, [(scenes.VERSION, e) for e in part.events], context.seed),
                (context.audio.rate_hz, context.audio.loudness_lufs, context.audio.bandwidth_hz),
                (context.transcribe, [self._checks(each, utterance.language) for each in part.claims]),
            )
        return key

    def _mix(self, clip: Clip) -> MixSpec:
        return MixSpec(clip.scene_spec, self._attributes(clip.scene_spec), clip.sound, clip.scene_seed)
