"""Mandarin words, and their phonemes in the notation that Kokoro was trained on."""

from __future__ import annotations

import functools
import warnings
from collections.abc import Sequence
from typing import Any

import regex

from speechgrid.core.errors import InputError
from speechgrid.core.paths import voice_data
from speechgrid.text.tokens import Token

VERSION = 2
HAN = regex.compile(r"\p{Han}+")
_NOTATION = {"˧˩˧": "↓", "˧˥": "↗", "˥˩": "↘", "˥": "→", "ɻ\u0329": "ɨ", "ɹ\u0329": "ɨ", "\u032f": "", "\u0329": ""}
# Common characters whose reading, when they stand alone as a word, is not the dictionary's first.
# A rule is (end of the word before, start of the word after, reading), and the first that fits wins.
_READINGS = {
    "得": (("", "了", "de2"), ("(^|[我你您他她它们咱就还都也可总先必，])$", ".", "dei3"), ("", "", "de5")),
    "地": (("..$", ".", "de5"),),
    "长": (("", "[了得出大]", "zhang3"), ("", "", "chang2")),
    "只": (("[一两三四五六七八九十几这那每]$", "", "zhi1"),),
    "还": (("", "[给钱书了]|$", "huan2"),),
    "行": (("[一两三四五六七八九十几每]$", "", "hang2"),),
    "干": (("[很太晒擦吹烘晾变]$", "", "gan1"),),
    "调": (("", "[到高低成得大小一暗亮]", "tiao2"),),
    "种": (("", "[了的在花树菜]", "zhong4"),),
    "教": (("", "[我你他她]", "jiao1"),),
}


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
        *others, last = _segmenter().lcut(token.written) if HAN.fullmatch(token.written) else [""]
        words += [*(Token(word, word) for word in others), Token(last, last, token.pause) if last else token]
    return words


def pinyin(word: str, before: str = "", after: str = "") -> list[str]:
    """Syllables with tone digits. `before` and `after` are the neighbouring words in the clause."""
    from pypinyin import Style, lazy_pinyin

    if listed := voice_data("mandarin").get(word):
        return listed.split()
    syllables = lazy_pinyin(word, style=Style.TONE3, neutral_tone_with_five=True, errors="ignore")
    if len(syllables) != len(word):
        raise InputError(f"{word!r} has a character with no known Mandarin reading. Replace it.")
    return [_ambiguous_reading(word, at, before, after) or syllable for at, syllable in enumerate(syllables)]


def _ambiguous_reading(word: str, at: int, before: str, after: str) -> str | None:
    """The reading of a character that has several, where it is a word of its own."""
    # The segmenter glues particles to their neighbours, as in 真诚地 and 剪得.
    is_glued = word[at] in "得地" and (at == len(word) - 1 or not _segmenter().FREQ.get(word))
    if len(word) > 1 and not is_glued:
        return None
    before, after = word[:at] or before, word[at + 1 :] or after
    rules = _READINGS.get(word[at], ())
    return next(
        (said for ends, starts, said in rules if regex.search(ends, before) and regex.match(starts, after)), None
    )


def phonemize(word: str, before: str = "", after: str = "") -> str:
    # This module alone is the same in misaki 0.9 and in 0.7, which is what Python 3.13 installs.
    from misaki.transcription import pinyin_to_ipa

    # The hums 嗯 and 呣 have no vowel, which the model cannot say.
    syllables = [regex.sub(r"^(?:ng?|m)(?=\d)", "en", syllable) for syllable in pinyin(word, before, after)]
    try:
        ipa = "".join("".join(pinyin_to_ipa(syllable)[0]) for syllable in syllables)
    except ValueError as error:
        raise InputError(f"{word!r} cannot be pronounced. Replace it.") from error
    for old, new in _NOTATION.items():
        ipa = ipa.replace(old, new)
    return ipa
