"""The sounds that markup gives a word: whether they are well formed, and how the voices are given them."""

from __future__ import annotations

import unicodedata

import regex

from speechgrid.core.markup import MARK, without_markup

_VOWEL = "[aeiouyæøœɐɑɒɔəɘɚɛɜɞɤɨɪɯɵɶʉʊʌʏᵻ]"
_NOT_IPA = regex.compile(r"[^a-zæðøħŋœβθχᵻ\u0250-\u02e4\u0300-\u036f ]")
# From the ways in which dictionaries and keyboards write IPA to eSpeak's.
_SPELLINGS = {"g": "ɡ", "'": "ˈ", ":": "ː", ".": "", "\u0361": "", "ʤ": "dʒ", "ʧ": "tʃ", "ɝ": "ɜː", "ɫ": "l"}
# Sounds in brackets after a word in brackets. A link, or a note in brackets, is no attempt at markup.
_HALF_MARK = regex.compile(r"[\]］】] ?[(（] ?/?(?:[^/()（）]*[\u0250-\u02cf][^/()（）]*|(?:[a-z]+[1-5] ?)+)/? ?[)）]")
_EXAMPLES = "such as [read](/ɹɛd/) or [长](/chang2/)"


def markup_problem(text: str, language: str) -> str | None:
    """What is wrong with the text's markup and how to fix it, or None."""
    for mark in MARK.finditer(text):
        word, sounds = mark["word"], mark["sounds"].strip()
        if not (sounds and regex.search(r"[\p{L}\d]", word)):
            return f"{mark[0]} needs both a word and its sounds, {_EXAMPLES}."
        if regex.search(r"\p{Han}", word):
            if problem := _pinyin_problem(word, sounds):
                return f"in {mark[0]}, {problem}"
            continue
        if odd := _NOT_IPA.findall(marked_ipa(sounds, language)):
            return f"in {mark[0]}, {odd[0]!r} is not an IPA symbol. Write the sounds in IPA, as in [read](/ɹɛd/)."
        head, tail = without_markup(text[: mark.start()]), without_markup(text[mark.end() :])
        letter = r"[\p{L}--\p{Han}]"
        if regex.search(rf"(?V1){letter}$", head) or regex.match(rf"(?V1)['’]?{letter}", tail):
            return f"{mark[0]} is part of a longer word. Put the whole word in the square brackets."
    if half := _HALF_MARK.search(MARK.sub(" ", text)):
        return f"the markup near {half[0]!r} is not whole. Write it with no space and both slashes, {_EXAMPLES}."
    return None


def marked_ipa(sounds: str, language: str) -> str:
    """As eSpeak writes it: the stress mark stands right before its vowel, and every word with a full vowel has one."""
    ipa = "".join(_SPELLINGS.get(symbol, symbol) for symbol in unicodedata.normalize("NFD", sounds))
    if language in ("en", "zh"):
        ipa = ipa.replace("r", "ɹ")
    ipa = regex.sub(rf"([ˈˌ])((?:(?!{_VOWEL})[^ ˈˌ])+)(?={_VOWEL})", r"\2\1", ipa)
    return " ".join(w if "ˈ" in w else regex.sub(rf"(?![əɚ])(?={_VOWEL})", "ˈ", w, count=1) for w in ipa.split())


def marked_pinyin(sounds: str) -> list[str]:
    return [syllable.replace("ü", "v") for syllable in regex.findall(r"[^\s1-5]+[1-5]?|\S", sounds.lower())]


def _pinyin_problem(word: str, sounds: str) -> str | None:
    from misaki.transcription import pinyin_to_ipa

    syllables = marked_pinyin(sounds)
    if not regex.fullmatch(r"\p{Han}+", word):
        return "the word mixes Chinese characters with others. Mark the characters alone."
    for syllable in syllables:
        try:
            is_known = regex.fullmatch("[a-z]+[1-5]", syllable) and pinyin_to_ipa(syllable)
        except ValueError:
            is_known = False
        if not is_known:
            return f"{syllable!r} is not a pinyin syllable with its tone. Write the tone as a digit, 1 to 5: chang2."
    if len(syllables) != len(word):
        return f"there are {len(word)} characters and {len(syllables)} syllables. Give each character one."
    return None
