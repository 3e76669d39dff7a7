"""Whether two texts would sound the same, however they are spelt."""

from __future__ import annotations

import re
from functools import lru_cache

from rapidfuzz.distance import Levenshtein

from speechgrid.text.phonemes import phonemize
from speechgrid.text.wording import normalised_words, plain_words, spelt_out

_ESPEAK_VOICES = {"en": "en-us", "pt": "pt-br"}
_BROAD_PHONEMES = str.maketrans("ᵻɐ", "ɪə", "ˈˌː ")
# What Whisper writes for a laugh, a cough, a sigh or a breath.
_DESCRIPTION = re.compile(r"\[[^]]*]|\([^)]*\)|\*[^*]*\*|（[^）]*）")
_FILLER = re.compile(r"a?(ha+){2,}h?|(he+){2,}h?|(ja){2,}|hah|heh|huh|h+m+|m{2,}|u+h+m*|ugh|a+h+|ahem|phew|äh+m?|euh")
_LOCAL_FILLERS = {"en": ("ha", "um", "er"), "de": ("ha",)}
_MANDARIN_FILLERS = re.compile("[哈呵嘿咳嗯呃唉哎]")
_MANDARIN_VARIANTS = str.maketrans("两幺〇", "二一零", "儿")


def sound_alike(script: str, heard: str, language: str) -> bool:
    """True if they differ only in spelling, in how numbers are written, or by laughs and other fillers."""
    if (words := normalised_words(script, language)) and words == normalised_words(heard, language):
        return True
    said = {heard, without_descriptions(heard)}
    found = {sounds for text in said for sounds in pronunciations(text, language)}
    return any(sounds in found for sounds in pronunciations(script, language) if sounds)


def sound_distance(script: str, heard: str, language: str) -> int:
    """The fewest phonemes (in Mandarin, pinyin letters) to change between any of their readings."""
    return min(
        Levenshtein.distance("".join(expected), "".join(found))
        for expected in pronunciations(script, language)
        for found in pronunciations(heard, language)
    )


def count_sounds(text: str, language: str) -> int:
    return len("".join(pronunciations(text, language)[0]))


def without_descriptions(heard: str) -> str:
    return " ".join(_DESCRIPTION.sub(" ", heard).split())


@lru_cache(maxsize=4096)
def pronunciations(text: str, language: str) -> tuple[tuple[str, ...], ...]:
    """Each reading of the text as phonemes, or as toneless syllables in Mandarin."""
    readings = spelt_out(text, language)
    wordings = [plain_words(reading, language) for reading in readings]
    if language == "en":  # Left whole, a contraction may sound like another word: "it's", "its".
        wordings += [re.findall(r"\w+(?:'\w+)?", reading) for reading in readings if "'" in reading]
    if language == "zh" and "地" in text:  # After an adverb it is said like 的, which pypinyin seldom sees.
        wordings += [[word.replace("地", "的") for word in words] for words in wordings]
    return tuple(_pronunciation(words, language) for words in wordings)


def _pronunciation(words: list[str], language: str) -> tuple[str, ...]:
    words = [w for w in words if not _FILLER.fullmatch(w) and w not in _LOCAL_FILLERS.get(language, ())]
    if language == "zh":
        from pypinyin import lazy_pinyin

        return tuple(lazy_pinyin(_MANDARIN_FILLERS.sub("", "".join(words)).translate(_MANDARIN_VARIANTS)))
    return tuple(phoneme for word in words for phoneme in _phonemes(word, language))


@lru_cache(maxsize=20_000)
def _phonemes(word: str, language: str) -> str:
    phonemes = phonemize(word, _ESPEAK_VOICES.get(language, language)).translate(_BROAD_PHONEMES)
    return phonemes.replace("ɚɹ", "ɹ").replace("ɪzeɪʃ", "əzeɪʃ")  # eSpeak tells these British spellings apart.
