"""The cascade's voice: it says as much of a text model's reply as can be said."""

from __future__ import annotations

import textwrap
from collections.abc import Iterator

import regex

from speechgrid.core.audio import Audio
from speechgrid.core.errors import InputError, SetupError
from speechgrid.core.models import ModelStore
from speechgrid.core.records import Voice
from speechgrid.text.reply_text import without_thinking
from speechgrid.text.speakable import speakable_problem
from speechgrid.voices.registry import describe_voice, engine_class, open_engine

# The voices that the bundled recipes use, so that nothing more is downloaded.
_VOICES = {"en": "piper/en_US-ljspeech-medium"}
_ENGINES = ("kokoro", "espeak")
# Small models may ramble until their context is full.
_LONGEST_S = 120
_SENTENCE_CHARS = 300
_UNSAID = regex.compile(
    r"```.*?(?:```|$)|</?[A-Za-z][^<>\n]*>|(?<=\])\([^()\s]*\)|https?://\S+|(?m:^ *[#>]+)",
    regex.DOTALL,
)
_SENTENCE_END = regex.compile(r"(?<=[\p{Ll}\d]{3}[.!?])\s+|(?<=[。！？।])|\n")


def chosen_voice(voice_id: str) -> Voice:
    voice = describe_voice(voice_id)
    if engine_class(voice.engine).remote:
        raise InputError(f"the cascade speaks with a local voice, and {voice.id} is not. See `build-dataset voices`.")
    return voice


def default_voice(language: str) -> Voice | None:
    if language in _VOICES:
        return describe_voice(_VOICES[language])
    voices = (voice for engine in _ENGINES for voice in engine_class(engine).voices())
    return next((voice for voice in voices if language in voice.languages), None)


def read_aloud(text: str, language: str, voice: Voice, models: ModelStore) -> Iterator[Audio]:
    """One sentence at a time, and nothing if there is nothing to say."""
    spoken_s = 0.0
    for sentence in sayable_sentences(text, language):
        try:
            audio = open_engine(voice.engine, models).speak(voice, sentence, language).audio
        except SetupError:
            raise
        except InputError:  # It has a word that this voice cannot pronounce.
            continue
        yield audio
        if (spoken_s := spoken_s + audio.duration_s) >= _LONGEST_S:
            return


def sayable_sentences(text: str, language: str) -> Iterator[str]:
    """Without reasoning, code, markup, emoji and the letters of other scripts."""
    prose = _UNSAID.sub(" ", without_thinking(text))
    # A digit can be said in any language, so it leaves the verdict to the character.
    unsayable = {ord(character): " " for character in set(prose) if speakable_problem(f"1 {character}", language)}
    for sentence in _SENTENCE_END.split(prose.translate(unsayable)):
        pieces = textwrap.wrap(" ".join(sentence.split()), _SENTENCE_CHARS)
        yield from (piece for piece in pieces if not speakable_problem(piece, language))
