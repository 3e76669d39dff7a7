"""The words check: Whisper confirms that a dry take says its script.

Models are tried from the cheapest up. Each may confirm a take; only the last may reject it.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass

from speechgrid.core.audio import Audio
from speechgrid.core.digests import digest
from speechgrid.core.errors import InputError
from speechgrid.core.markup import without_markup
from speechgrid.core.models import ModelStore
from speechgrid.text.sound_alike import count_sounds, sound_alike, sound_distance, without_descriptions
from speechgrid.text.wording import join_words
from speechgrid.whisper.conversion import converted_whisper
from speechgrid.whisper.doubts import find_doubts
from speechgrid.whisper.model import Encoded, Whisper, audible_pieces, require_device

VERSION = 6
_CHECKABLE = ("en", "zh", "de", "es", "fr", "it", "pt")

_LEAST_LANGUAGE_PROBABILITY = 0.5
# Above one half, each of the script's tokens is the one that decoding would have chosen.
_LEAST_TOKEN_LOG_PROBABILITY = math.log(0.5)
# Whisper hears short stock phrases ("Thank you.") in noise, so those need its no-speech test.
_FEWEST_WORDS_TO_SCORE = 5
_MOST_DOUBTFUL_SHARE = 0.25
# Ordinary speech takes about 0.09 s a sound.
_ROOM_TO_REPEAT_S_PER_SOUND = 0.14


@dataclass(frozen=True)
class _Tier:
    """A model, and how far its transcript may be from the script in any one place."""

    size: str
    sounds_apart: int = 4
    log_odds: float = 2.0
    no_speech_probability: float = 0.5
    is_last: bool = False


_TIERS = (
    _Tier("tiny"),
    _Tier("base"),
    _Tier("small", sounds_apart=6, log_odds=3.5, no_speech_probability=0.6, is_last=True),
)


@dataclass(frozen=True)
class Confirmation:
    """`heard` is None when scoring the script settled it, and nothing was transcribed."""

    confirmed: bool
    heard: str | None


def checkable(language: str) -> bool:
    """Whether Whisper small is good enough in this language to reject a take."""
    return language in _CHECKABLE


def model_sizes(language: str) -> list[str]:
    """The Whisper models that check this language's words, in the order in which they are tried."""
    return [tier.size for tier in _tiers(language)]


class Transcriber:
    """Loads each model when it is first needed. Keep one for the life of a process."""

    def __init__(self, models: ModelStore) -> None:
        self._models = models
        self._loaded: dict[str, Whisper] = {}

    def prepare(self, language: str) -> str:
        """Download and convert the models that `confirm` needs, and return their fingerprint."""
        require_device(self._models.device)
        return digest(VERSION, [converted_whisper(size, self._models).name for size in model_sizes(language)])

    def confirm(self, take: Audio, script: str, language: str) -> Confirmation:
        """Takes are not batched, as a neighbour with the same words would hide a take's faults."""
        if not checkable(language):
            raise InputError(f"Words cannot be checked in {language!r}, only in {', '.join(_CHECKABLE)}.")
        pieces = audible_pieces(take)
        if not pieces:
            return Confirmation(False, "")
        if twice := self._heard_twice(take, script, language):
            return Confirmation(False, twice)
        for tier in _tiers(language):
            confirmation = _hear(tier, self._whisper(tier.size), pieces, " ".join(script.split()), language)
            if confirmation.confirmed:
                break
        return confirmation

    def transcribe(self, audio: Audio, language: str, *, model: str | None = None) -> str:
        """What Whisper hears, with no script to go by. `model` is a size: by default base for English, else small."""
        whisper = self._whisper(model or ("base" if language == "en" else "small"))
        texts = [whisper.decode_with_care(whisper.encode(piece), language)[1].text for piece in audible_pieces(audio)]
        return join_words(texts, language)

    def language(self, audio: Audio, text: str) -> str | None:
        """The language that is spoken, as Whisper names it, or None if it is unsure. `text` may be empty."""
        if not (pieces := audible_pieces(audio)):
            return None
        whisper = self._whisper("base")
        encoded = whisper.encode(pieces[0])
        language, probability = whisper.language(encoded)
        if probability < _LEAST_LANGUAGE_PROBABILITY:
            return None
        # Whisper may take an accent for its speaker's first language. The words then fit English better.
        if text and language != "en":
            own, english = (sum(whisper.score(encoded, text, each)) for each in (language, "en"))
            return language if own > english else None
        return language

    def _heard_twice(self, take: Audio, script: str, language: str) -> str | None:
        """The transcript, if each half of a slow take says the whole script. Whisper tends to write that once."""
        sounds, middle_s = count_sounds(script, language), take.duration_s / 2
        if take.duration_s < _ROOM_TO_REPEAT_S_PER_SOUND * sounds:
            return None
        texts = []
        for half in (take.between(0, middle_s), take.between(middle_s, take.duration_s)):
            texts.append(self.transcribe(half, language, model=_tiers(language)[0].size))
            if sound_distance(script, texts[-1], language) >= _MOST_DOUBTFUL_SHARE * sounds:
                return None
        return join_words(texts, language)

    def _whisper(self, size: str) -> Whisper:
        if size not in self._loaded:
            require_device(self._models.device)
            self._loaded[size] = Whisper(converted_whisper(size, self._models), self._models.device)
        return self._loaded[size]


def _tiers(language: str) -> Sequence[_Tier]:
    return _TIERS if language == "en" else _TIERS[1:]


def _hear(tier: _Tier, whisper: Whisper, pieces: Sequence[Audio], script: str, language: str) -> Confirmation:
    encoded = [whisper.encode(piece) for piece in pieces]
    plain = without_markup(script)
    scorable = len(pieces) == 1 and len(plain.split()) >= _FEWEST_WORDS_TO_SCORE
    if scorable and min(whisper.score(encoded[0], plain, language)) >= _LEAST_TOKEN_LOG_PROBABILITY:
        return Confirmation(True, None)

    texts = []
    for number, piece in enumerate(encoded):
        if tier.is_last:
            encoded[number], decoded = whisper.decode_with_care(piece, language)
        else:
            decoded = whisper.decode(piece, language)
        texts.append(decoded.text if decoded.no_speech_probability <= tier.no_speech_probability else "")
    heard = join_words(texts, language)
    confirmed = sound_alike(script, heard, language) or _is_near_miss(tier, whisper, encoded, texts, plain, language)
    return Confirmation(confirmed, heard)


def _is_near_miss(
    tier: _Tier, whisper: Whisper, encoded: Sequence[Encoded], texts: Sequence[str], script: str, language: str
) -> bool:
    """Whether, wherever the transcript differs, the script sounds close and the model finds it nearly as likely."""
    texts = [without_descriptions(text) for text in texts]
    doubts = find_doubts(script, texts, language)
    # With no doubt among the words, what differs is a sign, and the odds do not settle that.
    if not doubts or any(doubt.sounds_apart > tier.sounds_apart for doubt in doubts):
        return False
    if not tier.is_last and any(doubt.ends_script for doubt in doubts):
        return False  # The smaller models guess the end of a take that was cut short.
    if sum(doubt.sounds_apart for doubt in doubts) > math.ceil(_MOST_DOUBTFUL_SHARE * count_sounds(script, language)):
        return False
    as_heard = {n: sum(whisper.score(encoded[n], texts[n], language)) for n in {doubt.piece for doubt in doubts}}
    return all(
        as_heard[doubt.piece] - sum(whisper.score(encoded[doubt.piece], doubt.amended, language)) <= tier.log_odds
        for doubt in doubts
    )
