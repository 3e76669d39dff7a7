"""Splits text into the words to be said and the pauses between them."""

from __future__ import annotations

import dataclasses
import functools
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import regex

from speechgrid.core.paths import voice_data
from speechgrid.text import reading, reading_zh
from speechgrid.text.numerals import language_words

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
_SILENT_SYMBOLS = "`~|\\´®™©"
_ENGINE_SYMBOLS = "&+=@%/×÷<>^#°$€£¥₹"  # Left to the engine in a language with no word listed for them.
_PLAIN_FORMS = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F) if chr(code) not in "，：；！？（）"} | {
    ord(wide): ord(plain) for wide, plain in zip("￥￡〜\u00a0\u202f\u3000", "¥£~   ", strict=True)
}
_WORD = r"\p{L}[\p{L}\p{M}\d\u200c\u200d]*(?:['’.\-‐‑][\p{L}\d][\p{L}\p{M}\d\u200c\u200d]*)*"
_INITIALS = r"(?:\p{Latin}\.){2,}(?!\p{L})|(?<=\p{Lu}\p{Ll}+ )[A-HJ-Z]\.(?= \p{Lu}\p{Ll})"


@dataclass(frozen=True)
class Token:
    """A word as it is written and as it is said, and the pause mark after it: one of `?!….;:—,` or none.

    A run of Chinese characters is one token.
    """

    written: str
    spoken: str
    pause: str = ""


def speakable_problem(text: str, language: str) -> str | None:
    """Why the text cannot be spoken in this language and how to fix it, or None."""
    plain = unicodedata.normalize("NFC", text).translate(_PLAIN_FORMS)
    script = next((name for name, codes in voice_data("reading")["scripts"].items() if language in codes), None)
    words = language_words(language)
    known = "".join([_SILENT_SYMBOLS, _ENGINE_SYMBOLS, "−", *words.get("symbols", ()), *words.get("units", ())])
    odd = regex.findall(r"[^\p{L}\p{M}\d\p{P}\p{Cf}\s]|\u20e3", plain)
    if unreadable := [character for character in dict.fromkeys(odd) if character not in known]:
        return f"the text has {', '.join(map(repr, unreadable[:5]))}, which cannot be spoken. Write words instead."
    if script:
        foreign = regex.findall(rf"(?V1)[\p{{L}}--[\p{{Latin}}\p{{Common}}\p{{scx={script}}}]]+", plain)
        if runs := [run for run in foreign if run not in known]:
            return f"{runs[0][:20]!r} is not written in the script of {language!r}. Set the language, or respell it."
    if not regex.search(r"[\p{L}\d]", plain):
        return "the text has no words to speak. Write some, or remove the row."
    if script not in (None, "Latin", "Cyrillic") and not regex.search(rf"\p{{{script}}}|\d", plain):
        return f"the text has no {script} characters, but its language is {language!r}. Set the right language."
    return None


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
    written = regex.sub(r"(?V1)[\p{Cf}--[\u200c\u200d]]", "", unicodedata.normalize("NFC", text))
    plain = written.translate(_PLAIN_FORMS)
    found = list(_scan(plain, language))
    tokens = []
    for index, (start, end, spoken) in enumerate(found):
        is_last = index + 1 == len(found)
        gap = plain[end : None if is_last else found[index + 1][0]]
        # In "at 5 p.m. Then", one full stop ends both the abbreviation and the sentence.
        if spoken.endswith(".") and spoken.islower() and regex.match(r" +\p{Lu}", plain, pos=end):
            gap += "."
        tokens.append(Token(written[start:end].rstrip("."), spoken, _pause(gap)))
    if tokens and tokens[-1].pause in ("", ",", ":", ";"):
        tokens[-1] = dataclasses.replace(tokens[-1], pause=".")
    return tokens


def _scan(plain: str, language: str) -> Iterator[tuple[int, int, str]]:
    """The start, end and spoken form of each word."""
    position = 0
    while position < len(plain):
        start, position = position, position + 1
        if plain[start].isspace():
            continue
        for pattern, say in _rules(language):
            if match := pattern.match(plain, start):
                position = match.end()
                yield start, position, say(match)
                break


@functools.cache
def _rules(language: str) -> list[tuple[Any, Callable[[Any], str]]]:
    words = language_words(language)
    expansions = {symbol: symbol for symbol in _ENGINE_SYMBOLS} | words.get("symbols", {})
    expansions |= words.get("abbreviations", {})
    rules: list[reading.Rewrite] = [
        *(reading_zh.rules() if language == "zh" else reading.rules(language)),
        (r"\L<expansions>", lambda match: expansions[match[0]]),
        (_INITIALS, lambda match: match[0]),
        (_WORD, lambda match: regex.sub(r"[-‐‑](?=\d)", " ", match[0].replace("’", "'"))),
    ]
    return [(regex.compile(pattern, ignore_unused=True, expansions=expansions, **words), say) for pattern, say in rules]


def _pause(gap: str) -> str:
    gap = regex.sub(r"--| - ", "—", regex.sub(r"(?:[.。] ?){3,}", "…", gap))
    return next((pause for pause, marks in _PAUSES.items() if any(mark in gap for mark in marks)), "")
