"""Mandarin words, and their phonemes in the notation that Kokoro was trained on."""

from __future__ import annotations

import functools
import warnings
from collections.abc import Iterator, Sequence
from typing import Any

import regex

from speechgrid.core.errors import InputError
from speechgrid.core.paths import voice_data
from speechgrid.text.marks import marked_pinyin
from speechgrid.text.tokens import Token

VERSION = 3
HAN = regex.compile(r"\p{Han}+")
_NOTATION = {"˧˩˧": "↓", "˧˥": "↗", "˥˩": "↘", "˥": "→", "ɻ\u0329": "ɨ", "ɹ\u0329": "ɨ", "\u032f": "", "\u0329": ""}
_GLUED_TO = regex.compile("[很太更最挺真越较]|[这那多]么|[这那哪每]?[一两三四五六七八九十几这那哪每]")


@functools.cache
def _segmenter() -> Any:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # Its source has outdated escapes and imports.
        import jieba

    # Its own start-up logs to stderr and loads a cache file from the shared temporary folder.
    segmenter = jieba.Tokenizer()
    segmenter.FREQ, segmenter.total = segmenter.gen_pfdict(segmenter.get_dict_file())
    segmenter.initialized = True
    return segmenter


def split_words(tokens: Sequence[Token]) -> list[Token]:
    """The tokens, with each run of characters cut into words."""
    words = []
    for token in tokens:
        is_run = HAN.fullmatch(token.written) and not token.sounds
        *others, last = _segmenter().lcut(token.written) if is_run else [""]
        words += [*(Token(word, word) for word in others), Token(last, last, token.pause) if last else token]
    return words


def in_clauses(words: Sequence[Token]) -> Iterator[tuple[Token, str, str]]:
    """Each word, with what is said before it and after it in its clause."""
    start = 0
    for end, last in enumerate(words, start=1):
        if last.pause or end == len(words):
            spoken = [word.spoken for word in words[start:end]]
            yield from (
                (word, "".join(spoken[:at]), "".join(spoken[at + 1 :])) for at, word in enumerate(words[start:end])
            )
            start = end


def guessed_characters(tokens: Sequence[Token]) -> list[str]:
    """Those with several readings that neither a dictionary word, their neighbours nor markup settles."""
    polyphones = voice_data("polyphones")
    if not any(character in polyphones for token in tokens for character in token.written):
        return []
    return [
        character
        for word, before, after in in_clauses(split_words(tokens))
        if not word.sounds and HAN.fullmatch(word.written)
        for at, character in enumerate(word.written)
        if _ruled_reading(word.written, at, before, after)[1] and _stands_alone(word.written, at)
    ]


def pinyin(word: str, before: str = "", after: str = "") -> list[str]:
    """Syllables with tone digits. `before` and `after` are the rest of the clause."""
    from pypinyin import Style, lazy_pinyin

    if listed := voice_data("mandarin").get(word):
        return listed.split()
    syllables = lazy_pinyin(word, style=Style.TONE3, neutral_tone_with_five=True, errors="ignore")
    if len(syllables) != len(word):
        raise InputError(f"{word!r} has a character with no known Mandarin reading. Replace it.")
    return [
        (_stands_alone(word, at) and _ruled_reading(word, at, before, after)[0]) or syllable
        for at, syllable in enumerate(syllables)
    ]


def _stands_alone(word: str, at: int) -> bool:
    """Whether the character is a word of its own. The segmenter glues some to a neighbour: 真诚地, 很长, 两只."""
    if word in voice_data("mandarin"):
        return False
    if len(word) == 1 or not _segmenter().FREQ.get(word):
        return True
    if at == 0:
        from pypinyin.constants import PHRASES_DICT

        # As in 长时间, whose first character pypinyin reads without regard to the rest.
        return (
            len(word) > 2 and bool(_segmenter().FREQ.get(word[1:])) and PHRASES_DICT.keys().isdisjoint((word, word[:2]))
        )
    return at == len(word) - 1 and (word[at] in "得地" or bool(_GLUED_TO.fullmatch(word[:at])))


def _ruled_reading(word: str, at: int, before: str, after: str) -> tuple[str | None, bool]:
    """The reading, if the character has several, and whether it is a guess."""
    if not (entry := voice_data("polyphones").get(word[at])):
        return None, False
    before, after = before + word[:at], word[at + 1 :] + after
    for ends, starts, said in entry.get("rules", ()):
        if regex.search(f"(?:{ends})$", before) and regex.match(starts, after):
            return said, False
    return entry.get("guess") or entry["otherwise"], "guess" in entry


def phonemize(word: str, before: str = "", after: str = "", sounds: str = "") -> str:
    """`sounds` are those that markup gives the word."""
    # This module alone is the same in misaki 0.9 and in 0.7, which is what Python 3.13 installs.
    from misaki.transcription import pinyin_to_ipa

    said = marked_pinyin(sounds) if sounds else pinyin(word, before, after)
    # The hums 嗯 and 呣 have no vowel, which the model cannot say.
    syllables = [regex.sub(r"^(?:ng?|m)(?=\d)", "en", syllable) for syllable in said]
    try:
        ipa = "".join("".join(pinyin_to_ipa(syllable)[0]) for syllable in syllables)
    except ValueError as error:
        raise InputError(f"{word!r} cannot be pronounced. Replace it.") from error
    for old, new in _NOTATION.items():
        ipa = ipa.replace(old, new)
    return ipa
