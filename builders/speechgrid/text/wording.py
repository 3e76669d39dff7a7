"""Word and character errors between two texts, after the usual normalisation."""

from __future__ import annotations

import re
import unicodedata
from functools import cache
from typing import Any, Literal

from rapidfuzz.distance import Levenshtein

from speechgrid.text.numerals import readings

Unit = Literal["word", "character"]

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
    r"&": " and ",
    r"\ba (?=(hundred|thousand|million)\b)": "one ",
    r"\b(hundred|thousand) and (?=one|tw|th[ri]|fo[ur]|fi[vfr]|six|se[vc]|eight|nin|ten|eleven)": r"\1 ",
}


def error_counts(reference: str, heard: str, language: str, unit: Unit | None = None) -> tuple[int, int]:
    """The edit distance from the reference to what was heard, and the reference's length.

    The unit is by default characters for languages written without spaces, and words for the rest.
    """
    expected, found = (normalised_words(text, language) for text in (reference, heard))
    if unit == "character" or (unit is None and is_unspaced(language)):
        expected, found = list("".join(expected)), list("".join(found))
    return Levenshtein.distance(expected, found), len(expected)


def is_unspaced(language: str) -> bool:
    return language in _UNSPACED_LANGUAGES


def normalised_words(text: str, language: str) -> list[str]:
    """Words in lower case without punctuation, with numbers and contractions spelt out, in simplified characters."""
    return plain_words(spelt_out(text, language)[0], language)


def spelt_out(text: str, language: str) -> list[str]:
    """Each usual reading of the text, in lower case, the plainest first."""
    text = unicodedata.normalize("NFKC", text.replace("，", "、")).lower().replace("’", "'")
    if language == "zh":
        # Traditional 著 is also the particle 着, which the converter leaves alone.
        text = _simplifier().convert(text).replace("著", "着")
    return readings(text, language)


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
