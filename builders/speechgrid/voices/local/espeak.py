"""eSpeak NG, the formant synthesiser inside piper-tts: robotic, and the last resort for a language."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from importlib.metadata import version

import numpy as np

from speechgrid.core.audio import Audio, Speech
from speechgrid.core.catalogue import Attribute
from speechgrid.core.digests import digest
from speechgrid.core.paths import voice_data
from speechgrid.core.records import Credit, Voice
from speechgrid.text.espeak import synthesise
from speechgrid.text.phonemes import pronounce
from speechgrid.text.tokens import split_tokens
from speechgrid.voices.engine import Engine
from speechgrid.voices.local import timing

VERSION = 2
_WORDS_PER_MINUTE = 160
_RETRY_SLOWER_BY = 6
_MARKS = {"…": ".\n", ".": ".\n", "—": ","}  # Before a small letter, a full stop alone ends no sentence.


class Espeak(Engine):
    name = "espeak"
    spells_out = True

    @classmethod
    def voices(cls) -> list[Voice]:
        known = voice_data("espeak")
        credit = Credit("voice", "eSpeak NG", known["author"], known["license"], known["url"])
        return [
            Voice(f"espeak/{language}+{variant}".rstrip("+"), (language,), gender, credit, last_resort=True)
            for language in known["languages"]
            for variant, gender in known["variants"].items()
        ]

    @classmethod
    def native_rate_hz(cls, voice: Voice) -> int:
        return 22_050

    def prepare(self, voice: Voice) -> str:
        return digest(self.name, VERSION, version("piper-tts"), voice.name)

    def speak(
        self, voice: Voice, text: str, language: str, *, attempt: int = 0, directions: Sequence[Attribute] = ()
    ) -> Speech:
        self.check_request(voice, text, language, directions)
        tokens = split_tokens(text, language)
        base = voice_data("espeak")["names"].get(language, language)
        words = pronounce(tokens, base)
        pieces = [f"{token.spoken}{_MARKS.get(token.pause, token.pause)} " for token in tokens]
        pace = _WORDS_PER_MINUTE - _RETRY_SLOWER_BY * attempt
        audio, events = synthesise("".join(pieces), base + voice.name.removeprefix(language), pace)
        times_s = _start_times_s([len(word.phonemes) for word in words], pieces, events, audio.duration_s)
        return timing.join([timing.fit_words(audio, tokens, list(itertools.pairwise(times_s)))], tokens)


def read_evenly(spoken: Sequence[str], language: str) -> tuple[Audio, list[float]]:
    """The words read out, with the time at which each starts and then the end. Mandarin is given in pinyin."""
    # The space of no width keeps eSpeak from taking "of the" for one word.
    pieces = [f"{word} " if word.endswith(",") else f"{word}\u200b " for word in spoken]
    name = "cmn-latn-pinyin" if language == "zh" else voice_data("espeak")["names"].get(language, language)
    audio, events = synthesise("".join(pieces), name, _WORDS_PER_MINUTE)
    return audio, _start_times_s([len(word) for word in spoken], pieces, events, audio.duration_s)


def _start_times_s(
    lengths: Sequence[int], pieces: Sequence[str], events: Sequence[tuple[int, float]], duration_s: float
) -> list[float]:
    """When each word starts, then the end. eSpeak reports "of the" as one word; those share its time by length."""
    piece_ends = np.cumsum([len(piece) for piece in pieces])
    reported = {0: 0.0}
    for position, time_s in events:
        if max(reported) < (index := int(np.searchsorted(piece_ends, position, side="right"))) < len(pieces):
            reported[index] = time_s
    reported[len(pieces)] = duration_s
    length_before = np.cumsum([0, *lengths])
    return np.interp(length_before, length_before[list(reported)], list(reported.values())).tolist()
