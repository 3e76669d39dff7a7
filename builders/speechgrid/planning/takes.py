"""The takes of one cell: how each attribute is produced, and from which utterances."""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterator, Mapping, Sized
from dataclasses import dataclass, replace

from speechgrid.core.catalogue import Attribute, Catalogue
from speechgrid.core.digests import derive_seed
from speechgrid.core.errors import InputError
from speechgrid.core.markup import MARK
from speechgrid.core.records import TWO_SPEAKERS, Origin, Request, Sound, Voice
from speechgrid.inputs.recipe import Recipe
from speechgrid.inputs.recordings import Recording
from speechgrid.inputs.scripts import PART_SEPARATOR, joined
from speechgrid.planning.cast import Cast, is_recorded, ranked_partners
from speechgrid.planning.casting import Casting
from speechgrid.planning.cues import Cue, Style
from speechgrid.planning.design import rather_prompted
from speechgrid.planning.guests import Guests, Line
from speechgrid.planning.records import Part, Utterance
from speechgrid.planning.splits import Splits
from speechgrid.planning.word_edits import word_lack
from speechgrid.scenes.library import SoundLibrary, in_open_pack
from speechgrid.styles.combinations import EDIT_ORIGINS, combination_problem
from speechgrid.text.speakable import speakable_problem
from speechgrid.voices.registry import engine_class
from speechgrid.voices.roster import is_undeclared
from speechgrid.voices.takes import TakeRequest, TakeStore

_PERFORMED: tuple[Origin, ...] = ("prompted", "recorded")
_HOW_TO_RECORD = "`build-dataset record RECIPE --speaker NAME` records them, and `plan --sheet FILE` lists them"


class Unavailable(Exception):
    """No voice or recording at hand can credibly produce this cell. The arguments are what is lacking, and why."""


@dataclass(frozen=True)
class Cell:
    """One script, as one voice delivers it under one cue."""

    casting: Casting
    voice: Voice
    cue: Cue
    requested: tuple[Request, ...]
    columns: Mapping[str, str]
    split: str
    verbatim: bool

    def word_for(self, attributes: Style, recording: Recording | None = None) -> str | None:
        word = (recording and recording.word) or self.columns.get("word") or self.casting.script.columns.get("word")
        return word if word and any(attribute.takes_word for attribute in attributes) else None


@dataclass(frozen=True)
class PlannedTake:
    """`origins` says how each attribute of its style comes about."""

    number: int
    parts: tuple[Part, ...]
    origins: Mapping[str, Origin]
    recording: Recording | None


class TakeMaker:
    """`missing_takes` gathers what people would still have to record."""

    def __init__(
        self, recipe: Recipe, catalogue: Catalogue, sounds: SoundLibrary, cast: Cast, guests: Guests, splits: Splits
    ) -> None:
        self._recipe, self._catalogue, self._sounds, self._splits = recipe, catalogue, sounds, splits
        self._cast, self._guests = cast, guests
        self._rather_prompted = rather_prompted(recipe, catalogue)
        self._takes_folder = recipe.takes_folder
        self._speakable: set[tuple[str, str]] = set()
        self.missing_takes: dict[Utterance, None] = {}

    def only_performs(self, casting: Casting, voice: Voice, attributes: set[Attribute]) -> bool:
        if not (is_recorded(voice) or _takes_directions(voice)):
            return False
        return not any(self._is_edited(casting, attribute, voice) for attribute in attributes)

    def _is_edited(self, casting: Casting, attribute: Attribute, voice: Voice) -> bool:
        """Physical attributes are edited. For a person, only those that the recipe names and they do not perform."""
        if attribute.id in self._rather_prompted and _takes_directions(voice):
            return False
        return "edited" in attribute.origins and self._may_add(casting, attribute, voice)

    def _may_add(self, casting: Casting, attribute: Attribute, voice: Voice) -> bool:
        if not is_recorded(voice):
            return True
        return casting.names_styles and not any(of.performs(voice, attribute.id) for of in (self._cast, self._guests))

    def takes(self, cell: Cell) -> Iterator[PlannedTake]:
        """Raises Unavailable at the first take that cannot be made."""
        if original := self._cast.roster.same_as(cell.voice):
            raise Unavailable(cell.voice.id, f"the server gave the same audio for it as for {original}")
        origins = {attribute.id: self._origin(cell.casting, attribute, cell.voice) for attribute in cell.cue.style}
        performed = tuple(a for a in cell.cue.style if origins[a.id] in _PERFORMED)
        edits = tuple(a for a in cell.cue.style if a not in performed)
        if problem := combination_problem(edits):
            raise InputError(problem)
        events = tuple(self.sound(a.id, cell) for a in edits if origins[a.id] == "spliced")
        for take, (recording, utterances) in enumerate(self._utterances(cell, performed), start=1):
            lasting = tuple(attribute for attribute in edits if not attribute.once)
            last = Part(utterances[-1], edits, cell.word_for(edits, recording), events)
            _check_word(last)
            parts = (*(Part(utterance, lasting) for utterance in utterances[:-1]), last)
            if lack := next(filter(None, map(word_lack, parts)), None):
                raise Unavailable(*lack)
            yield PlannedTake(take, parts, origins, recording)

    def _origin(self, casting: Casting, attribute: Attribute, voice: Voice) -> Origin:
        """The most credible way to produce the attribute with this voice."""
        if self._is_edited(casting, attribute, voice):
            return "edited"
        can_splice = "spliced" in attribute.origins and self._sounds.origin(attribute.id) == "spliced"
        if is_recorded(voice):
            return "spliced" if can_splice and self._may_add(casting, attribute, voice) else "recorded"
        if "prompted" in attribute.origins and _takes_directions(voice):
            return "prompted"
        if can_splice:
            return "spliced"
        for origin in EDIT_ORIGINS:
            if origin in attribute.origins:
                return origin
        raise Unavailable(attribute.id, _way_in(attribute, voice))

    def sound(self, attribute_id: str, cell: Cell) -> Sound:
        # The seed ignores style and SNR, so that siblings are heard against the very same noise.
        seed = self.seed(cell, attribute_id)
        sound = self._sounds.pick(attribute_id, seed, side=self._splits.side(cell.split), gender=cell.voice.gender)
        if sound:
            return sound
        if self._sounds.pick(attribute_id, seed, side=self._splits.side(cell.split)):
            raise Unavailable(attribute_id, f"no recording of it fits a {cell.voice.gender} voice; add one to --sounds")
        if self._sounds.origin(attribute_id):
            raise Unavailable(attribute_id, f"too few recordings to give `{cell.split}` its own; add some to --sounds")
        raise Unavailable(attribute_id, _way_in(self._catalogue[attribute_id], cell.voice))

    def seed(self, cell: Cell, attribute_id: str | None) -> int:
        return derive_seed(self._recipe.seed, cell.casting.script.id, cell.voice.id, attribute_id)

    def _utterances(self, cell: Cell, performed: Style) -> Iterator[tuple[Recording | None, list[Utterance]]]:
        """For each take of the cell, the utterances that it is made of."""
        script, voice = cell.casting.script, cell.voice
        texts = cell.casting.spoken_parts(cell.requested, self._catalogue)
        if not is_recorded(voice):
            texts = self._already_bought(cell) or texts
            voices = itertools.cycle([voice, self._partner(cell, texts)] if cell.cue.two_speakers else [voice])
            plain = [self._checked(_utterance(cell, next(voices), text, say)) for text, say in texts]
            lasting = tuple(attribute for attribute in performed if not attribute.once)
            directions = [*[lasting] * (len(plain) - 1), performed]
            directed = zip(plain, directions, strict=True)
            yield None, [replace(s, performed=d, word=cell.word_for(d), plain=s) if d else s for s, d in directed]
            return
        # Only a recordings table can vouch that a person said the marked sounds.
        if any(MARK.search(say) for _, say in texts) and not self._cast.takes(script, voice, ()):
            raise Unavailable(voice.id, "a speaker cannot be asked for the sounds that markup sets")
        yield from self._recorded(cell, performed, joined([text for text, _ in texts], script.language))

    def _already_bought(self, cell: Cell) -> list[tuple[str, str]] | None:
        """The parts with a literal request, if those takes are paid for. Earlier releases bought them so."""
        voice, language = cell.voice, cell.casting.script.language
        if not (cell.requested and engine_class(voice.engine).remote and self._takes_folder.is_dir()):
            return None
        texts = cell.casting.spoken_parts(cell.requested, self._catalogue, literal=True)
        reworded = set(texts) - set(cell.casting.spoken_parts(cell.requested, self._catalogue))
        requests = [TakeRequest(voice, say or text, language) for text, say in reworded]
        return texts if requests and not TakeStore(self._takes_folder).missing(requests) else None

    def _recorded(self, cell: Cell, performed: Style, text: str) -> Iterator[tuple[Recording, list[Utterance]]]:
        """A guest reads a prompt and all parts in one take. A recordings table has only the script's own words."""
        script, voice = cell.casting.script, cell.voice
        if cell.cue.two_speakers or (text != script.text and voice not in self._guests):
            raise Unavailable(voice.id, "a prompt or a second speaker cannot be added to a recording")

        shown = cell.casting.read_aloud(cell.requested, self._catalogue)

        def takes(style: Style) -> list[Recording]:
            from_tables = self._cast.takes(script, voice, style) if text == script.text else []
            return from_tables + self._guests.takes(voice, Line.of(shown, script.language, style, cell.word_for(style)))

        # A recordings table gives the words of its own takes.
        unrecorded = _utterance(cell, voice, text, shown * (shown != text and voice in self._guests))
        recordings, neutral = takes(performed), [_as_recorded(unrecorded, take) for take in takes(())]
        if not recordings:
            if voice in self._guests:
                if declared := next((a.id for a in performed if a.origins == ("declared",)), None):
                    raise Unavailable(declared, _way_in(self._catalogue[declared], voice))
                # A performance is checked against the neutral take, even where that is no clip.
                self.missing_takes |= {} if neutral else {unrecorded: None}
            self.missing_takes[replace(unrecorded, performed=performed, word=cell.word_for(performed))] = None
            raise Unavailable("takes not recorded", _HOW_TO_RECORD)
        for take in recordings:
            compared = neutral[0] if performed and neutral else None
            word = cell.word_for(performed, take)
            yield take, [replace(_as_recorded(unrecorded, take), performed=performed, word=word, plain=compared)]

    def _checked(self, utterance: Utterance) -> Utterance:
        if (said := (utterance.marked_text, utterance.language)) not in self._speakable:
            if problem := speakable_problem(*said):
                raise InputError(problem)
            self._speakable.add(said)
        if utterance.say and MARK.search(utterance.say) and not engine_class(utterance.voice.engine).takes_markup:
            fix = "use a Piper or Kokoro voice, or respell the word under `say`"
            raise Unavailable(utterance.voice.id, f"its engine takes no markup for a word's sounds; {fix}")
        return utterance

    def _partner(self, cell: Cell, texts: Sized) -> Voice:
        if len(texts) < 2:
            raise InputError(f"{TWO_SPEAKERS} needs a text in parts. Put {PART_SEPARATOR} where the speaker changes.")
        for other in ranked_partners(cell.voice, cell.casting.partners, cell.casting.partner_seed):
            if is_undeclared(other) and (is_undeclared(cell.voice) or self._cast.roster.same_as(other)):
                continue
            same_side = self._splits.of(cell.casting.split_key, other.id) == cell.split
            if other.id != cell.voice.id and same_side and not is_recorded(other):
                return other
        if is_undeclared(cell.voice):
            raise Unavailable(TWO_SPEAKERS, "a server's names may be one voice; declare its voices under `server`")
        raise Unavailable(TWO_SPEAKERS, "it needs a second voice in the script's language and split")


def _utterance(cell: Cell, voice: Voice, text: str, say: str) -> Utterance:
    script = cell.casting.script
    return Utterance(text, script.language, voice, cell.verbatim, say=say, accept_unconfirmed=script.accept_unconfirmed)


def _as_recorded(utterance: Utterance, take: Recording) -> Utterance:
    return replace(utterance, file=take.path, textgrid=take.textgrid)


def _check_word(part: Part) -> None:
    word = (part.word or "").strip().casefold()
    whole = rf"(?<![a-z0-9]){re.escape(word)}(?![a-z0-9])" if word.isascii() else re.escape(word)
    if word and not re.search(whole, part.utterance.spoken_text.casefold()):
        raise InputError(
            f"`word` is {part.word!r}, which is not a whole word of {part.utterance.spoken_text!r}. "
            "A pause or a stress goes in the text's last part: name a word of it."
        )


def _takes_directions(voice: Voice) -> bool:
    return not is_recorded(voice) and engine_class(voice.engine).takes_directions(voice)


def _way_in(attribute: Attribute, voice: Voice) -> str:
    server = "a server that obeys directions, declared under `server` with `directions: true`,"
    ways = {
        "spliced": "--sounds open" if in_open_pack(attribute.id) else "--sounds DIR with a recording of it",
        "prompted": server if voice.server else "--engine openai",
        "recorded": "`recordings:`",
    }
    offered = [way for origin, way in ways.items() if origin in attribute.origins]
    return (
        f"needs {' or '.join(offered)}".rstrip(",")
        if offered
        else "it belongs to a voice, and cannot be put on as a style"
    )
