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
_OPERATOR_BEFORE = re.compile(
    r"(?:[-+×÷/^<>≠≤≥√~–]|\b(?:plus|minus|times|x|over|under|above|below|between|least|most|up to|nearly|almost|"
    rf"double|triple|sqrt|root of|square of|(?:divided|multiplied) by|add|subtract)|{MARK.pattern} ?(?:and|to|of|,)?|"
    r"[加减乘除以到至和]|超过|[大小多少]于) ?\(?$"
)
_OPERATOR_AFTER = re.compile(
    rf" ?(?:[-+×÷/^=–]|(?:plus|minus|times \W|x|squared|cubed|factorial|divided|multiplied)\b|(?:and|to) {MARK.pattern}"
    rf"|times {MARK.pattern}|[加减乘除到至]|以[上下]|多)"
)


def final_number(marked: str, given: Set[str], known: frozenset[str]) -> str | None:
    """The mark of the announced number, or else of the one that opens or closes the reply, if those do not disagree.

    `given` are the marks of the numbers in the question, which a reply may repeat.
    """
    text = tidied(marked)
    found = list(statements(text, known))
    if any(statement.is_announced for statement in found):
        return conclusion(text, known)
    if not (first := MARK.search(text)):
        return None
    closing = _closing(text, given, {statement.at for statement in found})
    stated = {statement.mark for statement in found}
    opens = bool(found) and found[0].at == first.start() and CUT not in text
    if opens and closing is not None and text[closing] == first[0]:
        return first[0] if stands(text, closing) and len(stated - given) <= 1 else None
    if opens and _is_answer_first(text, first.start(), closing, given):
        return first[0] if stated == {first[0]} and stands(text, first.start()) else None
    if closing is None or not stands(text, closing):
        return None
    # "It is 22. It is 23." offers two numbers, where "So it is 23" finishes a calculation.
    last = SENTENCE.findall(text[: closing + 1])[-1]
    is_derived = cues.INFERENCE.search(last) or len(set(MARK.findall(last))) > 1 and _RESULT.search(last[:-1])
    is_opposed = (stated - given - {text[closing]}) or (opens and not stems(text[: first.start()]))
    return None if is_opposed and not (is_derived and _has_words(text, first.start())) else text[closing]


def _has_words(text: str, at: int) -> bool:
    """Whether the sentence of the mark at this place has more than the mark."""
    sentence = next(found[0] for found in SENTENCE.finditer(text) if found.end() > at)
    return bool(stems(MARK.sub("", sentence)))


def _is_answer_first(text: str, at: int, closing: int | None, given: Set[str]) -> bool:
    """Whether what follows the opening number explains it, and does not go on from it."""
    if re.match(
        rf"[^.\n{MARK.pattern[1:-1]}]*[.\n]?\s*(?:(?:this is|that's) )?(?:{cues.REASON.pattern})", text[at + 1 :]
    ):
        return True
    if not _has_words(text, at):
        return closing is None or text[closing] in given
    return text[at] not in given and set(MARK.findall(text)) <= {text[at], *given}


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
