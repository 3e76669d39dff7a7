"""Splits text into the words to be said and the pauses between them."""

from __future__ import annotations

import dataclasses
import functools
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import regex

from speechgrid.core.markup import MARK, without_markup
from speechgrid.text import reading, reading_en, reading_zh
from speechgrid.text.numerals import language_words
from speechgrid.text.reading import Reading

SENTENCE_ENDS = frozenset(".!?")
# Strongest first: of several marks in a row, the strongest is kept.
_PAUSES = {
    "?": "?？؟",
    "!": "!！",
    "…": "…⋯",
    ".": ".。｡।॥۔",
    ";": ";；؛",
    ":": ":：",
    "—": "—–―",
    ",": ",，、،()（）\n",
}
ENGINE_SYMBOLS = "&+=@%/×÷<>^#°$€£¥₹"  # Left to the engine in a language with no word listed for them.
PLAIN_FORMS = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F) if chr(code) not in "，：；！？（）"} | {
    ord(wide): ord(plain) for wide, plain in zip("￥￡〜\u00a0\u202f\u3000", "¥£~   ", strict=True)
}
_WORD = r"\p{L}[\p{L}\p{M}\d\u200c\u200d]*(?:['’.\-‐‑][\p{L}\d][\p{L}\p{M}\d\u200c\u200d]*)*"
_INITIALS = r"(?:\p{Latin}\.){2,}(?!\p{L})|(?<=\p{Lu}\p{Ll}+ )[A-HJ-Z]\.(?= \p{Lu}\p{Ll})"
_CAPITAL_NEXT = regex.compile(r" +\p{Lu}")
_CLINGING_BEFORE = regex.compile(r"(?r)(?:\p{Sc}?\d+[.,:]?)+ ?")
_CLINGING_AFTER = regex.compile(r"(?:(?<=[-–]) )?(?:[.,:/'′–-]?[\d\p{Latin}])+")
_ADDRESS = regex.compile(r"\p{Latin}\.\p{Latin}{2}|\p{Latin}.*\d\.?\d\.?\d")
_HYPHEN_BEFORE_DIGIT = regex.compile(r"[-‐‑](?=\d)")
_DASH = regex.compile(r"--| - ")
_ELLIPSIS = regex.compile(r"(?:[.。] ?){3,}")
# By where a marked word starts in the text without its markup: where it ends, and its sounds.
_Marks = dict[int, tuple[int, str]]


@dataclass(frozen=True)
class Token:
    """A word as it is written and as it is said, and the pause mark after it: one of `?!….;:—,` or none.

    A run of Chinese characters is one token. `others` are the readings that a transcript may mean by the same
    spelling, `doubt` is the span whose reading was a guess, and `sounds` are those that markup or a rule sets.
    """

    written: str
    spoken: str
    pause: str = ""
    others: tuple[str, ...] = ()
    doubt: str = ""
    sounds: str = ""


@functools.lru_cache(maxsize=4096)
def spoken_form(text: str, language: str) -> str:
    """The text as it is said, with numbers, money, times and abbreviations spelt out."""
    tokens = split_tokens(text, language)
    if language != "zh":
        return " ".join(token.spoken + token.pause for token in tokens).replace("..", ".")
    wide = str.maketrans("?!.;:,", "？！。；：，")
    spaced = " ".join(token.spoken + token.pause.translate(wide) for token in tokens)
    return regex.sub(r"(?<!\p{Latin}) | (?!\p{Latin})", "", spaced)


def split_tokens(text: str, language: str) -> list[Token]:
    """The words of the text. What cannot be spoken is passed over: `speakable_problem` reports it."""
    return list(_tokens(text, language))


@functools.lru_cache(maxsize=16)
def _tokens(text: str, language: str) -> tuple[Token, ...]:
    """A text is read several times in a row: for its words, its doubts and its checks."""
    written, marks = _unmarked(regex.sub(r"(?V1)[\p{Cf}--[\u200c\u200d]]", "", unicodedata.normalize("NFC", text)))
    plain = written.translate(PLAIN_FORMS)
    found = list(_scan(plain, language, marks))
    enders = language_words(language).get("sentence_enders", ())
    tokens = []
    for index, (start, end, (said, others, guessed, sounds)) in enumerate(found):
        is_last = index + 1 == len(found)
        gap = plain[end : None if is_last else found[index + 1][0]]
        # In "at 5 p.m. Then", one full stop ends both the abbreviation and the sentence.
        may_end = (said.endswith(".") and said.islower()) or (plain[end - 1] == "." and said in enders)
        if may_end and _CAPITAL_NEXT.match(plain, pos=end):
            gap += "."
        doubt = _whole_span(written, start, end) if guessed else ""
        tokens.append(Token(written[start:end].rstrip("."), said, _pause(gap), others, doubt, sounds))
    if tokens and tokens[-1].pause in ("", ",", ":", ";"):
        tokens[-1] = dataclasses.replace(tokens[-1], pause=".")
    return tuple(tokens)


def _unmarked(text: str) -> tuple[str, _Marks]:
    marks, removed = {}, 0
    for mark in MARK.finditer(text):
        start = mark.start() - removed
        if mark["word"]:
            marks[start] = (start + len(mark["word"]), mark["sounds"].strip())
        removed += len(mark[0]) - len(mark["word"])
    return without_markup(text), marks


def _scan(plain: str, language: str, marks: _Marks) -> Iterator[tuple[int, int, Reading]]:
    """The start, end and reading of each word."""
    position = 0
    while position < len(plain):
        start, position = position, position + 1
        if start in marks:
            position, sounds = marks[start]
            yield start, position, Reading(plain[start:position], sounds=sounds)
            continue
        if plain[start].isspace():
            continue
        next_mark = min((at for at in marks if at > start), default=len(plain))
        for pattern, say in _rules(language):
            match = pattern.match(plain, start)
            if match and match.end() > next_mark:
                match = pattern.match(plain, start, next_mark)
            if match:
                position, said = match.end(), say(match)
                yield start, position, said if isinstance(said, Reading) else Reading(said)
                break


def _whole_span(text: str, start: int, end: int) -> str:
    """With the digits and letters that cling to it, so that the dash of 3-2 is shown between its numbers."""
    opening = _CLINGING_BEFORE.match(text, 0, start)
    closing = _CLINGING_AFTER.match(text, end)
    return text[opening.start() if opening else start : closing.end() if closing else end]


@functools.cache
def _rules(language: str) -> list[tuple[Any, Callable[[Any], str | Reading]]]:
    words = language_words(language)
    expansions = {symbol: symbol for symbol in ENGINE_SYMBOLS} | words.get("symbols", {})
    expansions |= words.get("abbreviations", {})
    own = {"zh": reading_zh.rules, "en": lambda: reading_en.EnglishReader().rules()}
    rules: list[reading.Rewrite] = [
        *(own[language]() if language in own else reading.rules(language)),
        (r"\L<expansions>", lambda match: expansions[match[0]]),
        (_INITIALS, lambda match: match[0]),
        (_WORD, _word),
    ]
    return [(regex.compile(pattern, ignore_unused=True, expansions=expansions, **words), say) for pattern, say in rules]


def _word(match: Any) -> Reading:
    """The engine reads it. With a stop or a long number inside, it is an address or a code."""
    said = _HYPHEN_BEFORE_DIGIT.sub(" ", match[0].replace("’", "'"))
    return Reading(said, guessed=bool(_ADDRESS.search(said)))


def _pause(gap: str) -> str:
    if gap == " ":
        return ""
    gap = _DASH.sub("—", _ELLIPSIS.sub("…", gap))
    return next((pause for pause, marks in _PAUSES.items() if any(mark in gap for mark in marks)), "")
