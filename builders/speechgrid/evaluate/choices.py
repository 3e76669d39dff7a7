"""Puts a multiple-choice question to a model, and reads which choice its reply names."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import takewhile
from string import ascii_uppercase
from typing import Any

from speechgrid.text import cue_words as cues
from speechgrid.text.conclusions import conclusion, index_of, mark_of, stems
from speechgrid.text.mentions import mark_letters, mark_phrases, without_phrases
from speechgrid.text.reply_text import folded, plain_text

_INSTRUCTIONS = {"en": "Answer with the letter of the right choice.", "zh": "请只回答正确选项的字母。"}


def choice_prompt(row: Mapping[str, Any]) -> str:
    lines = [f"{letter}. {choice}" for letter, choice in zip(ascii_uppercase, row["choices"], strict=False)]
    return "\n".join([row["question"], *lines, _INSTRUCTIONS.get(row["language"], _INSTRUCTIONS["en"])])


def media_in_order(columns: Iterable[str]) -> list[str]:
    """The media columns as a model is given them: the context, then the first recording and the rest, then images."""
    kinds = ["context_audio", "audio", "image"]
    found = [match for name in columns if (match := re.fullmatch(r"(context_audio|audio|image)(?:_(\d+))?", name))]
    return [match[0] for match in sorted(found, key=lambda match: (kinds.index(match[1]), int(match[2] or 0)))]


def read_choice(reply: str, choices: Sequence[str], question: str = "", *, is_transcribed: bool = False) -> str | None:
    """The letter that a reply settles on, by letter or by the choice's words. None if that is not plain.

    The reply may use the words of the `question`. In a transcript, "bee" is the letter B.
    """
    options = [folded(choice) for choice in choices[: len(ascii_uppercase)]]
    letters = list(ascii_uppercase[: len(options)].lower())
    text = plain_text(reply)
    for named in (letters, options):
        if (whole := folded(text)) and named.count(whole) == 1:
            return ascii_uppercase[named.index(whole)]
    # Where a choice's words are another's letter, "the note is C" could mean either.
    clashes = any(words in letters and words != letter for letter, words in zip(letters, options, strict=True))
    for letter, words in zip(letters, options, strict=True):
        if len(words) == 1 and words.isalpha():
            text = re.sub(rf"\b({letter.upper()})(?:[.):] | \(){words.upper()}\b\)?(?![#♯♭.]\S)", r"Option \1", text)
    if clashes and not (cues.ANNOUNCEMENT.search(text.lower()) or re.match(r"Option |\(?[A-Z][.)]?$", text)):
        return None
    marked = without_phrases(mark_phrases(text, _phrases(options, letters)), cues.HEARSAY)
    marked = mark_letters(marked, spoken_except=stems(" ".join(options)) if is_transcribed else None)
    whole_list = r"[\s.,;:、()]*".join(rf"{mark_of(i)}(?:[ .:)]*{mark_of(i)})?" for i in range(len(options)))
    marked = re.sub(whole_list, "\n", marked) if len(options) > 1 else marked
    denials = "".join(mark_of(index) for index, words in enumerate(options) if cues.DENIAL.search(words))
    mark = conclusion(marked, _known_stems(options, "" if clashes else question), denials, question)
    return ascii_uppercase[index_of(mark)] if mark and index_of(mark) < len(options) else None


def _phrases(options: Sequence[str], letters: Sequence[str]) -> dict[str, str]:
    """The mark of each choice's words, also without an article or the words that all choices share."""
    split = [_words(re.sub(r"^(?:an?|the) (?!m(?:aj|in)or|sharp|flat)", "", words)) for words in options]
    start, end = _shared_length(split), _shared_length([words[::-1] for words in split])
    owners: dict[str, set[int]] = {}
    for index, (whole, words) in enumerate(zip(options, split, strict=True)):
        for phrase in (whole, "".join(words), "".join(words[start : len(words) - end])):
            owners.setdefault(phrase.strip(), set()).add(index)
    return {p: mark_of(min(own)) for p, own in owners.items() if p and len(own) == 1 and p not in letters}


def _shared_length(lists: Sequence[Sequence[str]]) -> int:
    """How many words they all begin with."""
    return len(list(takewhile(lambda words: len(set(words)) == 1, zip(*lists, strict=False))))


def _words(text: str) -> list[str]:
    return re.findall(r"[\u4e00-\u9fff]| ?[^ \u4e00-\u9fff]+", f" {text}")


def _known_stems(options: Sequence[str], question: str) -> frozenset[str]:
    shared = frozenset.intersection(*map(stems, options)) if len(options) > 1 else frozenset()
    # Beside "fast" and "very fast", "really fast" is neither.
    is_graded = any(
        one != other and one in (other.split(" ", 1)[-1], other[1:], other[2:]) for one in options for other in options
    )
    # With the question's symbols too, any step of a calculation would be harmless.
    asked = stems(" ".join(re.findall(r"[\w']+", plain_text(question))))
    known = shared | asked | stems("" if is_graded else " ".join(cues.INTENSIFIERS))
    return known - stems("and words 和")
