"""The words of a spoken reply, their times, and its delivery against a plain reading. Each is worked out once."""

from __future__ import annotations

from dataclasses import astuple
from functools import lru_cache
from pathlib import Path
from typing import Any

from speechgrid.checks.acoustics import readings
from speechgrid.checks.acoustics.contrast import Measurements
from speechgrid.checks.acoustics.profile import Profile
from speechgrid.checks.delivery import DeliveryCheck
from speechgrid.checks.reply_words import is_misheard
from speechgrid.core.audio import Audio, Speech
from speechgrid.core.levels import at_loudness
from speechgrid.core.records import Word
from speechgrid.evaluate.reply_audio import ReplyAudio
from speechgrid.text.sound_alike import count_sounds, without_descriptions
from speechgrid.voices.aligning import aligner
from speechgrid.whisper import transcriber

_SILENT_PEAK = 10 ** (-60 / 20)
_SHORTEST_S = 0.1
_VERSIONS = (readings.VERSION, DeliveryCheck.version)
_LISTENING_LUFS = -23
_STOCK_PHRASE_SOUNDS = 16  # "Thanks for watching" has 14.


class ReplyFault(Exception):
    """The argument says what is wrong with a reply or a plain reading, as in "is silent"."""


class ReplyMeasures:
    def __init__(self, audio: ReplyAudio) -> None:
        self._audio = audio
        # A sentence's replies come together, and all are measured against one plain reading.
        self._profile = lru_cache(maxsize=4)(_profile)

    def require_sound(self, path: Path) -> None:
        audio = self._audio.read(path)
        if audio.peak < _SILENT_PEAK or audio.duration_s < _SHORTEST_S:
            raise ReplyFault("is silent")

    def require_sentence(self, path: Path, sentence: str, language: str, *, is_plain: bool = False) -> None:
        self.require_sound(path)
        confirmed, heard = self._confirmation(path, sentence, language)
        if not confirmed and not is_misheard(sentence, heard, language, is_plain=is_plain):
            raise ReplyFault(f"does not say the sentence: Whisper heard {heard!r}")

    def words_said(self, path: Path, language: str) -> str:
        """For a reply with no sentence to go by. Noise has no pitch either, and must not pass for a whisper."""
        self.require_sound(path)
        heard = without_descriptions(self._audio.transcript(path, language))
        if any(map(str.isalnum, heard)):
            # Whisper makes up stock phrases for noise. Asked to confirm them, it tests whether anyone speaks.
            confirmed, heard_again = self._confirmation(path, heard, language)
            if confirmed or (heard_again and count_sounds(heard, language) > _STOCK_PHRASE_SOUNDS):
                return heard
        raise ReplyFault("holds no speech")

    def whole(self, path: Path, plain: Path | None) -> Measurements:
        def measure(audio: Audio) -> Measurements:
            reference = self._profile(self._audio.read(plain), ()) if plain else None
            return readings.whole_contrast(self._profile(audio, ()), reference)

        return self._audio.measured(path, ("delivery", *self._against(plain)), measure)

    def by_word(self, path: Path, plain: Speech, words: tuple[Word, ...], word: str | None) -> Measurements:
        def measure(audio: Audio) -> Measurements:
            reference = self._profile(plain.audio, plain.words)
            return readings.word_contrast(self._profile(audio, words), reference, word)

        key = (*_VERSIONS, plain.audio.rate_hz, plain.audio.pcm_sha256(), plain.words, words, word)
        return self._audio.measured(path, ("delivery by word", *key), measure)

    def word_times(self, path: Path, sentence: str, language: str) -> tuple[Word, ...]:
        def align(audio: Audio) -> list[Any] | str:
            timer = aligner.open_aligner(self._audio.models)
            try:
                words = timer.align(_levelled(audio), sentence, language, confirmed=True)
            except aligner.AlignmentError as error:
                return str(error)
            return [astuple(word) for word in words]

        found = self._audio.measured(path, ("confirmed word times", aligner.VERSION, sentence, language), align)
        if isinstance(found, str):
            raise ReplyFault(f"has words that cannot be timed: {found}")
        return tuple(Word(*word) for word in found)

    def _confirmation(self, path: Path, sentence: str, language: str) -> list[Any]:
        def confirm(audio: Audio) -> list[Any]:
            found = self._audio.transcriber.confirm(_levelled(audio), sentence, language)
            return [found.confirmed, found.heard or ""]

        return self._audio.measured(path, ("confirmation", transcriber.VERSION, sentence, language), confirm)

    def _against(self, plain: Path | None) -> tuple[object, ...]:
        audio = self._audio.read(plain) if plain else None
        return *_VERSIONS, audio and audio.rate_hz, audio and audio.pcm_sha256()


def _profile(audio: Audio, words: tuple[Word, ...]) -> Profile:
    return Profile(Speech(audio, words))


def _levelled(audio: Audio) -> Audio:
    """So that a quiet reply is heard as well as any other."""
    return at_loudness(audio, _LISTENING_LUFS)
