"""Word and character errors between two texts, after the usual normalisation."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache
from typing import Any, Literal

from rapidfuzz.distance import Levenshtein

from speechgrid.text.numerals import language_words, spell
from speechgrid.text.reply_text import MAX_READ_CHARS
from speechgrid.text.tokens import split_tokens

Unit = Literal["word", "character"]
# For each span of a text, its readings in lower case. The first is the one that the voices say.
Readings = tuple[tuple[str, ...], ...]

_MOST_OPEN_SPANS = 200  # Each costs a pass over the text.
_UNSPACED_LANGUAGES = ("zh", "yue", "ja", "th", "lo", "km", "my")
_ENGLISH_FORMS = {
    r"\bwon't\b": "will not",
    r"\b(can't|cannot)\b": "can not",
    r"\bshan't\b": "shall not",
    r"\blet's\b": "let us",
    r"n't\b": " not",
    r"'re\b": " are",
    r"'ve\b": " have",
    r"'ll\b": " will",
    r"'m\b": " am",
    r"'d(?= (been|better|had)\b)": " had",
    r"'d\b": " would",
    r"'s(?= (been|got|had)\b)": " has",
    r"\b(it|he|she|that|there|here|what|who|where|when|how)'s\b": r"\1 is",
    r"\bgonna\b": "going to",
    r"\bwanna\b": "want to",
    r"\bok\b": "okay",
    r"\balright\b": "all right",
    r"\bmr\b": "mister",
    r"\bmrs\b": "missus",
    r"\bdr\b": "doctor",
    r"\bper cent\b": "percent",
    r"\b([ap])\.m\b": r"\1m",
    r"(met|lit)re(?=s?\b)": r"\1er",
    r"\ba (?=(hundred|thousand|million)\b)": "one ",
    r"\b(hundred|thousand) and (?=one|tw|th[ri]|fo[ur]|fi[vfr]|six|se[vc]|eight|nin|ten|eleven)": r"\1 ",
}


def error_counts(reference: str, heard: str, language: str, unit: Unit | None = None) -> tuple[int, int]:
    """The edit distance from the reference to what was heard, and the length of the reference as a voice says it.

    The unit is by default characters for languages written without spaces, and words for the rest.
    """

    def units(reading: str) -> list[str]:
        words = plain_words(reading, language)
        return list("".join(words)) if unit == "character" or (unit is None and is_unspaced(language)) else words

    sides = readings(reference, language), readings(heard, language)
    expected, found = map(units, closest_readings(*sides, units))
    return Levenshtein.distance(expected, found), len(units(first_reading(sides[0])))


def is_unspaced(language: str) -> bool:
    return language in _UNSPACED_LANGUAGES


def join_words(words: Iterable[str], language: str) -> str:
    """With a space between them, if the language is written with spaces. Empty ones are passed over."""
    return ("" if is_unspaced(language) else " ").join(filter(None, words))


def normalised_words(text: str, language: str) -> list[str]:
    """The words as a voice says them: in lower case, with contractions spelt out, in simplified characters."""
    return plain_words(first_reading(readings(text, language)), language)


@lru_cache(maxsize=4096)
def readings(text: str, language: str, *, with_sounds: bool = False) -> Readings:
    """With `with_sounds`, a marked word's markup is one more reading of it."""
    if language == "zh":
        # Traditional 著 is also the particle 着, which the converter leaves alone.
        text = _simplifier().convert(text).replace("著", "着")
    spans = []
    for token in split_tokens(text, language):
        # A transcript may keep an abbreviation, or leave a sign unsaid.
        as_written = [] if re.search(r"\d", token.written) else [token.written]
        ways = [_folded(way, language) for way in (token.spoken, *token.others, *as_written)]
        ways += [f"[{token.written}](/{token.sounds}/)"] if with_sounds and token.sounds else []
        spans.append(tuple(dict.fromkeys(ways)))
    return tuple(spans)


def first_reading(spans: Readings) -> str:
    return " ".join(ways[0] for ways in spans)


def closest_readings(one: Readings, other: Readings, units: Callable[[str], Sequence[str]]) -> tuple[str, str]:
    """A reading of each text. A span keeps its first unless the other text has another, and is then nearer."""
    chosen = [[ways[0] for ways in side] for side in (one, other)]
    for side, spans in ((1, other), (0, one)):
        own, opposite = chosen[side], " ".join(chosen[1 - side])
        open_spans = [at for at, ways in enumerate(spans) if len(ways) > 1][:_MOST_OPEN_SPANS]
        # A text far longer than the other is a decoder's loop, and no reading of its numerals would save it.
        if not open_spans or len(" ".join(own)) > max(MAX_READ_CHARS, 2 * len(opposite)):
            continue
        target = units(opposite)
        least, within = Levenshtein.distance(units(" ".join(own)), target), "\0".join(target)
        for at, way in [(place, each) for place in open_spans for each in spans[place][1:]]:
            if least and target and "\0".join(units(way)) in within:
                distance = Levenshtein.distance(units(" ".join([*own[:at], way, *own[at + 1 :]])), target)
                if distance < least:
                    own[at], least = way, distance
    return " ".join(chosen[0]), " ".join(chosen[1])


def _folded(reading: str, language: str) -> str:
    """Digits that were left to the engine, as in MP3, are spelt out too."""
    locale = language_words(language).get("numbers", language)
    plain = unicodedata.normalize("NFKC", reading).lower().replace("’", "'")
    return re.sub(r"\d+", lambda digits: f" {spell(digits[0], locale)} ", plain)


def plain_words(reading: str, language: str) -> list[str]:
    if language == "en":
        reading = " ".join(reading.split())
        for pattern, replacement in _ENGLISH_FORMS.items():
            reading = re.sub(pattern, replacement, reading)
        reading = reading.replace("'", "")
    # Marks are kept: they are the vowels of Indic scripts.
    return "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in reading.casefold()).split()


@cache
def _simplifier() -> Any:
    from opencc import OpenCC

    return OpenCC("t2s")
