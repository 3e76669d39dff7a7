"""Puts marks where a reply mentions a letter or a phrase. `conclusions.py` reads the marked text."""

from __future__ import annotations

import re
from collections.abc import Mapping

from speechgrid.text import cue_words as cues
from speechgrid.text.conclusions import mark_of, stem

# Before an ordinary word, "A" and "I" are words themselves. "B#" is a note, and "U.S." is not a letter.
_CAPITAL = (
    r"(?<![A-Za-z0-9'#-])(?<![A-Z]\.)"
    r"(?!A (?!(?:or|and|is|was|because|since|as|would|seems|fits)\b)[a-z\ue000-\uf8ff]|I [\w\ue000-\uf8ff])"
    r"[A-Z](?![A-Za-z0-9'#♯♭+_^]|-\w|\.[A-Za-z]\.)"
)
_CLAUSE_END = r"(?= ?(?:[.,;:!)\]。、\n—–]|- |$)| because\b| since\b)"
_ANNOUNCED = r"(?:^|(?<=answer is )|(?<=answer: )|(?<=option )|(?<=letter )|(?<=choose )|(?<=答案是)|(?<=选))"
_LETTER = re.compile(
    rf"(?:(?i:option|choice|letter) |选项 ?)?(?:[(\[](?P<bracketed>[A-Za-z])[)\]]|(?P<capital>{_CAPITAL})\)?"
    rf"|(?i:{_ANNOUNCED})(?P<small>[a-z])(?!\.\w){_CLAUSE_END}\)?)"
)
_SPOKEN_LETTERS = {"ay": "A", "eh": "A", "bee": "B", "be": "B", "see": "C", "sea": "C", "cee": "C", "dee": "D"}
_SPOKEN_LETTER = re.compile(rf"{_ANNOUNCED}(?:{'|'.join(_SPOKEN_LETTERS)}){_CLAUSE_END}", re.IGNORECASE)
# Inside a clause these are seldom an answer: "I have no idea which one".
_COMMON_WORDS = {"yes", "no", "none", "other", "on", "off", "不", "不是", "没有", "对", "否", "是的", "会", "能"}


def mark_letters(text: str, spoken_except: frozenset[str] | None = None) -> str:
    """A gets the first mark. Given `spoken_except`, "bee" is B, unless its stem is among those."""

    def spelt(word: re.Match[str]) -> str:
        return word[0] if stem(word[0].lower()) in (spoken_except or ()) else _SPOKEN_LETTERS[word[0].lower()]

    if spoken_except is not None:
        text = _SPOKEN_LETTER.sub(spelt, text)
    return _LETTER.sub(lambda found: mark_of(ord(found[found.lastgroup or 0].upper()) - ord("A")), text)


def without_phrases(text: str, phrases: re.Pattern[str]) -> str:
    """Puts a word that is not known to be harmless in the place of each, so that its clause states nothing."""
    return re.sub(phrases.pattern, " unread ", text, flags=re.IGNORECASE)


def mark_phrases(text: str, marks: Mapping[str, str], *, inflected: bool = False) -> str:
    """`marks` has the mark of each lower-case phrase. The longest is found first, so "very fast" is not "fast"."""
    if not marks:
        return text
    phrases = sorted(marks, key=len, reverse=True)
    text = without_phrases(text, cues.SMALL_TALK)
    # A transcript may lack the comma of "No, it is not".
    text = re.sub(r"(?i)^(yes|no) (?=(?:it|there|i|the|they|he|she|you|that|this)\b)", r"\1, ", text)
    pattern = "|".join(f"({_pattern(phrase, inflected)})" for phrase in phrases)
    return re.sub(pattern, lambda found: marks[phrases[(found.lastindex or 1) - 1]], text, flags=re.IGNORECASE)


def _pattern(phrase: str, inflected: bool) -> str:
    def word(text: str) -> str:
        if inflected and re.fullmatch("[a-z]{4,}", text):
            return f"{stem(text)}(?:ing|ed|es|e|s)?"
        return re.escape(text).replace(",", ",?")

    body = "[ -]".join(map(word, re.split(r" |(?<=[a-z])-(?=[a-z])", phrase)))
    is_letter = len(phrase) == 1 and phrase.isascii() and phrase.isalpha()
    is_common = is_letter or phrase in _COMMON_WORDS or phrase in cues.PLAIN_WORDS or phrase in ("是", "有")
    # The "A" of "A minor" is no article.
    body = f"(?-i:A){body[1:]}" if re.match("a (?:major|minor|sharp|flat)$", phrase) else body
    return rf"(?<![a-z0-9/'-])(?<!\d[.,:]){body}(?![a-zà-ÿ0-9#♯♭/+]|-\w|[.,:]\d){_CLAUSE_END * is_common}"
