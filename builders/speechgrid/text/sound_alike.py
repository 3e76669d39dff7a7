"""Whether two texts would sound the same, however they are spelt."""

from __future__ import annotations

import re
from functools import lru_cache

from rapidfuzz.distance import Levenshtein

from speechgrid.core.markup import MARK
from speechgrid.text.marks import marked_ipa
from speechgrid.text.phonemes import phonemize
from speechgrid.text.wording import closest_readings, error_counts, first_reading, plain_words, readings

_ESPEAK_VOICES = {"en": "en-us", "pt": "pt-br"}
_BROAD_PHONEMES = str.maketrans("ᵻɐ", "ɪə", "ˈˌː ")
# What Whisper writes for a laugh, a cough, a sigh or a breath.
_DESCRIPTION = re.compile(r"\[[^]]*]|\([^)]*\)|\*[^*]*\*|（[^）]*）")
_FILLER = re.compile(r"a?(ha+){2,}h?|(he+){2,}h?|(ja){2,}|hah|heh|huh|h+m+|m{2,}|u+h+m*|ugh|a+h+|ahem|phew|äh+m?|euh")
_LOCAL_FILLERS = {"en": ("ha", "um", "er"), "de": ("ha",)}
_MANDARIN_FILLERS = re.compile("[哈呵嘿咳嗯呃唉哎]")
_MANDARIN_VARIANTS = str.maketrans("两幺〇", "二一零", "儿")


def sound_alike(script: str, heard: str, language: str) -> bool:
    """True if they differ only in spelling, in how numbers are written, or by laughs and other fillers.

    A word with markup may be heard as it is spelt or as it is marked.
    """
    errors, length = error_counts(script, heard, language)
    if length and not errors:
        return True
    said = {heard, without_descriptions(heard)}
    return bool(count_sounds(script, language)) and any(not sound_distance(script, text, language) for text in said)


def sound_distance(script: str, heard: str, language: str) -> int:
    """The fewest phonemes (in Mandarin, pinyin letters) to change between their closest readings."""
    sides = readings(script, language, with_sounds=True), readings(heard, language)
    wanted, found = closest_readings(*sides, lambda reading: _pronunciations(reading, language)[0])
    return min(
        Levenshtein.distance("".join(one), "".join(other))
        for one in _pronunciations(wanted, language)
        for other in _pronunciations(found, language)
    )


def count_sounds(text: str, language: str) -> int:
    return len("".join(pronunciation(text, language)))


def without_descriptions(heard: str) -> str:
    return " ".join(_DESCRIPTION.sub(" ", heard).split())


def pronunciation(text: str, language: str) -> tuple[str, ...]:
    """The text as phonemes, or as toneless syllables in Mandarin."""
    return _pronunciations(first_reading(readings(text, language)), language)[0]


@lru_cache(maxsize=4096)
def _pronunciations(reading: str, language: str) -> tuple[tuple[str, ...], ...]:
    if mark := MARK.search(reading):
        if language == "zh" and not mark["word"].isascii():
            marked = tuple(re.findall("[a-zü]+", mark["sounds"].lower()))
        else:
            marked = tuple(marked_ipa(mark["sounds"], language).translate(_BROAD_PHONEMES))
        head, tail = (_pronunciations(text, language)[0] for text in (reading[: mark.start()], reading[mark.end() :]))
        return (head + marked + tail,)
    wordings = [plain_words(reading, language)]
    if language == "en" and "'" in reading:  # Left whole, a contraction may sound like another word: "it's", "its".
        wordings.append(re.findall(r"\w+(?:'\w+)?", reading))
    if language == "zh" and "地" in reading:  # After an adverb it is said like 的, which pypinyin seldom sees.
        wordings.append([word.replace("地", "的") for word in wordings[0]])
    return tuple(_sounds(words, language) for words in wordings)


def _sounds(words: list[str], language: str) -> tuple[str, ...]:
    words = [w for w in words if not _FILLER.fullmatch(w) and w not in _LOCAL_FILLERS.get(language, ())]
    if language == "zh":
        from pypinyin import lazy_pinyin

        return tuple(lazy_pinyin(_MANDARIN_FILLERS.sub("", "".join(words)).translate(_MANDARIN_VARIANTS)))
    return tuple(phoneme for word in words for phoneme in _phonemes(word, language))


@lru_cache(maxsize=20_000)
def _phonemes(word: str, language: str) -> str:
    phonemes = phonemize(word, _ESPEAK_VOICES.get(language, language)).translate(_BROAD_PHONEMES)
    return phonemes.replace("ɚɹ", "ɹ").replace("ɪzeɪʃ", "əzeɪʃ")  # eSpeak tells these British spellings apart.
