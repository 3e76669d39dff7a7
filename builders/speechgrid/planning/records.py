"""What a plan is made of."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, Literal

from speechgrid.core.catalogue import Attribute, Catalogue
from speechgrid.core.digests import digest
from speechgrid.core.records import NEUTRAL, Credit, Origin, Request, Scene, Sound, Voice
from speechgrid.inputs.recipe import Recipe
from speechgrid.inputs.recordings import Recording
from speechgrid.inputs.scripts import Script
from speechgrid.scenes.library import SoundLibrary

TWO_SPEAKERS = "speakers.two"


@dataclass(frozen=True)
class Utterance:
    """One utterance, synthesised or recorded once. `performed` is what the speaker or engine is asked to do.

    `plain` is the same speaker's neutral utterance, with which a performance is compared. A `verbatim` one is
    not resynthesised, which is right for a performance that has no edited siblings.
    """

    text: str
    language: str
    voice: Voice
    verbatim: bool = False
    performed: tuple[Attribute, ...] = ()
    word: str | None = None
    file: Path | None = None
    plain: Utterance | None = None


@dataclass(frozen=True)
class Part:
    """An utterance with its edits. It becomes one checked dry take; a clip is one or several in a row."""

    utterance: Utterance
    edits: tuple[Attribute, ...] = ()
    word: str | None = None
    events: tuple[Sound, ...] = ()


@dataclass(frozen=True, eq=False)
class Clip:
    id: str
    script: Script
    text: str
    voice: str
    style_ids: tuple[str, ...]
    scene: Scene
    take: int
    requested: tuple[Request, ...]
    parts: tuple[Part, ...]
    origins: Mapping[str, Origin]
    sound: Sound | None
    scene_seed: int
    split: str
    credits: tuple[Credit, ...]
    license: str
    columns: Mapping[str, str]
    reference_id: str | None = None
    varied: Literal["style", "scene", "voice"] | None = None
    translation_id: str | None = None

    @property
    def style(self) -> str:
        return "+".join(self.style_ids) or NEUTRAL

    def planned_row(self) -> dict[str, Any]:
        """The `clips` columns that are known before any audio exists, but for the table's own."""
        return {
            "id": self.id,
            "text": self.text,
            "language": self.script.language,
            "script_id": self.script.id,
            "translation_id": self.translation_id,
            "voice": self.voice,
            "style": self.style,
            "scene": self.scene.name,
            "take": self.take,
            "labels": [{"id": i, "origin": origin, "evidence": "none"} for i, origin in self.origins.items()],
            "requested": [asdict(request) for request in self.requested],
            "reference_id": self.reference_id,
            "varied": self.varied,
            "snr_db": self.scene.snr_db,
            "sound_id": self.sound.id if self.sound else None,
            "license": self.license,
        }


@dataclass(frozen=True)
class LeftOut:
    """Something that the recipe asks for and this build cannot make. The reason says how to bring it in."""

    what: str
    count: int
    reason: str
    unit: Literal["clips", "rows"] = "clips"


@dataclass(frozen=True, eq=False)
class Plan:
    recipe: Recipe
    catalogue: Catalogue
    sounds: SoundLibrary
    scripts: Mapping[str, Script]
    recordings: list[Recording]
    voices: list[Voice]
    clips: list[Clip]
    left_out: list[LeftOut] = field(default_factory=list)
    missing_takes: list[Utterance] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def content_sha256(self) -> str:
        """Plans that differ in this cannot give the same dataset."""
        return digest(sorted(digest(clip.planned_row(), clip.split) for clip in self.clips))

    def utterances(self) -> list[Utterance]:
        """Every utterance that the clips are made of or compared with."""
        spoken = (part.utterance for clip in self.clips for part in clip.parts)
        return list(dict.fromkeys(each for utterance in spoken for each in (utterance.plain, utterance) if each))
