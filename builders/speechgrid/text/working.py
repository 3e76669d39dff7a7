"""Finds the number that a reply settles on, when it may show its working. Each number in the text is a mark."""

from __future__ import annotations

import re
from collections.abc import Set

from speechgrid.text import cue_words as cues
from speechgrid.text.conclusions import CLAUSE_BREAK, MARK, SENTENCE, conclusion, stands, statements, stems, tidied
from speechgrid.text.reply_text import CUT

_RESULT = re.compile(
    r"(?:[=≈]|\b(?:is|are|be|equals?|makes?|making|gives?|giving|leaves?|leaving|gets?|needs?|takes?|total of)"
    r"(?: you| us)?|'s|等于|得到?|是|为|有|剩下?) ?(?:about |exactly |now )?$"
)
_CALCULATED = (
    rf"[=≈]|\b(?:equals|gives|simplifies to)|等于|(?:plus|minus|times|by|[+×÷-]) {MARK.pattern} (?:is|makes|leaves)"
)
_TOTAL = re.compile(r"\b(?:total|altogether|making|leaving)\b|[一总]共")
_OPERATOR_BEFORE = re.compile(
    r"(?:[-+×÷/^<>≠≤≥√~–]|\b(?:plus|minus|times|x|over|under|above|below|between|least|most|up to|nearly|almost|"
    rf"double|triple|sqrt|root of|square of|(?:divided|multiplied) by|add|subtract)|{MARK.pattern} ?(?:and|to|of|,)?|"
    r"[加减乘除以到至和]|超过|[大小多少]于) ?\(?$"
)
_OPERATOR_AFTER = re.compile(
    rf" ?(?:[-+×÷/^=–]|(?:plus|minus|times \W|x|squared|cubed|factorial|divided|multiplied)\b|(?:and|to) {MARK.pattern}"
    rf"|times {MARK.pattern}|[加减乘除到至]|以[上下]|多)"
)


def final_number(marked: str, right: str, given: Set[str], known: frozenset[str]) -> str | None:
    """The mark of the number that is announced, or is the only new one, or ends a calculation.

    `given` are the marks of the numbers in the question, which a reply may repeat.
    """
    text = tidied(marked)
    found = list(statements(text, known))
    if any(statement.is_announced for statement in found):
        return conclusion(text, known)
    at = _closing(text, given, {statement.at for statement in found})
    if found and CUT not in text and not MARK.search(text, 0, found[0].at):
        at = _opening(text, found[0].at, at, given)
    elif at is not None and set(MARK.findall(text)) - given - {text[at]} and not _is_derived(text, at, given):
        at = None
    # Which of several numbers a reply means is a guess that must not go against a right one.
    if at is None or not stands(text, at) or (text[at] != right and right in text):
        return None
    return text[at]


def _opening(text: str, at: int, closing: int | None, given: Set[str]) -> int | None:
    """Where the answer is, in a reply whose first number is plainly stated. It may be the answer or the first step."""
    is_explained = re.match(rf"[^.\n{MARK.pattern[1:-1]}]*[.\n]?\s*(?:{cues.REASON.pattern})", text[at + 1 :])
    is_last_word = not _has_words(text, at) or (closing is None and text[at] not in given)
    is_alone = is_last_word and set(MARK.findall(text)) <= {text[at], *given}
    if is_explained or is_alone or (closing is not None and text[closing] == text[at]):
        return at
    return closing if closing is not None and _has_words(text, at) and _is_derived(text, closing, given) else None


def _has_words(text: str, at: int) -> bool:
    """Whether the sentence of the mark at this place has more than the mark."""
    sentence = next(found[0] for found in SENTENCE.finditer(text) if found.end() > at)
    return bool(stems(MARK.sub("", sentence)))


def _is_derived(text: str, at: int, given: Set[str]) -> bool:
    """Whether it ends a calculation, as in "so it is 23" or "11 + 12 = 23"."""
    sentence = next(found[0] for found in SENTENCE.finditer(text) if found.end() > at)
    results = re.findall(rf"(?:{_CALCULATED}) ?({MARK.pattern})", text)
    is_total = _TOTAL.search(sentence) and set(MARK.findall(sentence)) <= {text[at], *given}
    return bool(cues.INFERENCE.search(sentence) or is_total) or results[-1:] == [text[at]]


def _closing(text: str, given: Set[str], stated_at: Set[int]) -> int | None:
    """The place of the number that the last sentence with any asserts."""
    sentences = [found for found in SENTENCE.finditer(text) if MARK.search(found[0]) and not found[0].endswith("?")]
    if not sentences or CUT in sentences[-1][0]:
        return None
    start, sentence = sentences[-1].start(), sentences[-1][0]
    # Asides are blanked, and not cut, so that places hold.
    for aside in (r"\([^()]*\)", rf", not {MARK.pattern}", rf"(?:{cues.REASON.pattern})[^,]*", _premise(given)):
        blanked = re.sub(aside, lambda found: " " * len(found[0]), sentence)
        sentence = blanked if MARK.search(blanked) else sentence
    last = max(found.start() for found in MARK.finditer(sentence))
    opening = max((found.end() for found in CLAUSE_BREAK.finditer(sentence, 0, last)), default=0)
    clause = sentence[opening:last] + CLAUSE_BREAK.split(sentence[last:])[0]
    is_listed = not stems(MARK.sub("", clause)) - {"and"} and MARK.search(sentence[:opening])
    if cues.DOUBT.search(sentence) or cues.DENIAL.search(clause) or is_listed:
        return None
    places = [opening + found.start() for found in MARK.finditer(clause)]
    new = [at for at in places if sentence[at] not in given]
    is_result = bool(_RESULT.search(sentence[:last]))
    if is_result and (sentence[last] not in given or not new or "=" in sentence[last - 2 : last]):
        at = last
    elif len({sentence[at] for at in new}) == 1:
        at = new[-1]
    elif start + last in stated_at:
        at = last
    else:
        return None
    return None if _OPERATOR_BEFORE.search(sentence[:at]) or _OPERATOR_AFTER.match(sentence[at + 1 :]) else start + at


def _premise(given: Set[str]) -> str:
    """An "if" that only repeats the question's numbers casts no doubt."""
    words = rf"(?:(?!were|had)[^,{MARK.pattern[1:-1]}])*"
    return rf"^\s*if (?:{words}[{''.join(sorted(given))}])+{words}," if given else "(?!)"
