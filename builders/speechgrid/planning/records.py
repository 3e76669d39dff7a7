"""What a plan is made of."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, Literal

from speechgrid.checks.listening import Outcome
from speechgrid.core.catalogue import Attribute, Catalogue
from speechgrid.core.clips import PLANNED_COLUMNS, ClipRecord
from speechgrid.core.digests import digest
from speechgrid.core.markup import without_markup
from speechgrid.core.records import Scene, Sound, Voice
from speechgrid.inputs.recipe import Recipe
from speechgrid.inputs.recordings import Recording
from speechgrid.inputs.scripts import Script
from speechgrid.inputs.speaker_folders import is_from_page
from speechgrid.planning.cues import Cue
from speechgrid.planning.ratings import Ratings
from speechgrid.scenes.library import SoundLibrary

TASK_FIELDS = ("table", "language", "script_id", "voice", "style", "scene")


@dataclass(frozen=True, slots=True)
class Utterance:
    """One utterance, synthesised or recorded once. `performed` is what the speaker or engine is asked to do.

    `plain` is the same speaker's neutral utterance, with which a performance is compared. A `verbatim` one is
    not resynthesised, which is right for a performance that has no edited siblings. `textgrid` times `file`.
    `say` is spoken in place of `text`, and may hold markup.
    """

    text: str
    language: str
    voice: Voice
    verbatim: bool = False
    performed: tuple[Attribute, ...] = ()
    word: str | None = None
    file: Path | None = None
    plain: Utterance | None = None
    textgrid: Path | None = None
    say: str = ""
    accept_unconfirmed: bool = False

    def __hash__(self) -> int:
        return hash((self.text, self.voice.id, self.performed, self.file))

    @property
    def marked_text(self) -> str:
        """What the engine is given."""
        return self.say or self.text

    @property
    def spoken_text(self) -> str:
        """The words to be found in the audio, as they are written."""
        return without_markup(self.marked_text)

    @property
    def declared(self) -> tuple[Attribute, ...]:
        """What comes with the voice."""
        gender = self.voice.gender
        return (Attribute(f"gender.{gender}", {"en": gender}, "", ("declared",), check="gender"),) if gender else ()


@dataclass(frozen=True, slots=True)
class Part:
    """An utterance with its edits. It becomes one checked dry take; a clip is one or several in a row."""

    utterance: Utterance
    edits: tuple[Attribute, ...] = ()
    word: str | None = None
    events: tuple[Sound, ...] = ()

    @property
    def claims(self) -> tuple[tuple[Attribute, ...], tuple[Attribute, ...]]:
        """The attributes that are checked in the utterance's plain take, and those in this one."""
        return (*self.utterance.performed, *self.utterance.declared), (*self.edits, *self.utterance.declared)


@dataclass(frozen=True, slots=True, eq=False, kw_only=True, repr=False)
class Clip(ClipRecord):
    """A clip's record, with how it is made. The build fills in what it measures."""

    script: Script
    parts: tuple[Part, ...]
    scene_spec: Scene
    sound: Sound | None
    scene_seed: int
    study_outcome: Outcome | None = None  # What a study's listeners made of its style, if it is the take they rated.

    @property
    def voice_ids(self) -> set[str]:
        """Both speakers of a dialogue. `voice` joins them with `+`, which is also in eSpeak's names."""
        return {part.utterance.voice.id for part in self.parts}

    def has_cue(self, cue: Cue) -> bool:
        """This cue and nothing more, at its very SNR."""
        return self.cue_ids == cue.attribute_ids and self.scene_spec == cue.scene

    def cell(self, name: str) -> str:
        """What a task's `where` or wording means by this name."""
        if name == "table":
            return self.script.table.path.stem
        return getattr(self, name) if name in TASK_FIELDS else self.columns.get(name, "")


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
    ratings: Ratings = field(default_factory=Ratings, kw_only=True)

    @cached_property
    def guest_clip_ids(self) -> frozenset[str]:
        """The clips that are made of takes from `build-dataset record`."""
        files = {take.path for take in self.recordings if is_from_page(take)}
        return frozenset(clip.id for clip in self.clips if clip.parts[0].utterance.file in files)

    def content_sha256(self) -> str:
        """Plans that differ in this cannot give the same dataset."""
        return digest(sorted(digest(clip.row(PLANNED_COLUMNS), clip.split) for clip in self.clips))

    def credits(self) -> list[dict[str, Any]]:
        """As a manifest lists them."""
        return [asdict(credit) for credit in dict.fromkeys(credit for clip in self.clips for credit in clip.credits)]

    def utterances(self) -> list[Utterance]:
        """Every utterance that the clips are made of or compared with."""
        spoken = (part.utterance for clip in self.clips for part in clip.parts)
        return list(dict.fromkeys(each for utterance in spoken for each in (utterance.plain, utterance) if each))
