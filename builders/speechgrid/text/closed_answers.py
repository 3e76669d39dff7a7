"""Whether a reply gives a closed answer: a number, a time, yes or no, a letter or a short phrase."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from string import ascii_lowercase

from speechgrid.text import cue_words as cues
from speechgrid.text.conclusions import CLAUSE_BREAK, MARK, SENTENCE, conclusion, is_plain, mark_of, stem, stems
from speechgrid.text.mentions import mark_letters, mark_phrases
from speechgrid.text.number_words import in_digits
from speechgrid.text.quantities import Quantity, quantities, unit_asked
from speechgrid.text.reply_text import folded, plain_text
from speechgrid.text.working import final_number

# The first marks are the letters'. `_UNKNOWN` is what may be the right answer in other words or other units.
_RIGHT, _UNKNOWN, _FIRST_RIVAL = mark_of(26), mark_of(27), 28
_YES = ("yes", "yeah", "yep", "true", "是", "是的", "对", "对的", "有")
_NO = ("no", "nope", "false", "不", "不是", "否", "不对", "没有")
_LEAD_IN = re.compile(
    r"^(?:(?:it|she|he|there) is |it's |it (?=\w+s\b))?(?:(?:in|on|at|by|to) )?(?:(?:an?|the|your) )?"
)
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_ASKING = r"(?:is|are|was|were|does|do|did|would|should|can|could|am|will)\b"
# Only in these does the reader know a denial when it sees one, as it must to follow a calculation.
_WORKED_LANGUAGES = ("en", "zh")


def is_number(answer: str) -> bool:
    """Whether it is one number, with or without a unit, or one clock time."""
    return _quantity(answer, "", clock=_is_time(answer)) is not None


def gives_answer(
    reply: str,
    forms: Sequence[str],
    question: str,
    language: str,
    *,
    beside: Sequence[str] = (),
    is_transcribed: bool = False,
) -> bool | None:
    """True if the reply settles on one of the forms, False if it plainly gives another answer, and otherwise None.

    The phrases in `beside` may stand next to the answer: they are its other parts.
    """
    if folded(reply) in map(folded, forms):
        return True
    question = plain_text(question)
    text = _without_echo(plain_text(reply), question)
    if not stems(text):
        return False
    if any(folded(form) in tuple(ascii_lowercase) for form in forms):
        mark = _letter(text, forms, question, is_transcribed)
    else:
        mark = _settled_on(text, forms, question, language, beside)
    return None if mark in (None, _UNKNOWN) else mark == _RIGHT


def _asking_sentence(question: str) -> str:
    sentences = SENTENCE.findall(question.lower()) or [""]
    return str(next((sentence for sentence in reversed(sentences) if sentence.endswith("?")), sentences[-1]))


def _without_echo(text: str, question: str) -> str:
    """A reply that repeats what was asked gets nothing for the question's own sentences."""

    def words(sentence: str) -> str:
        return " ".join(re.findall(r"\w+", in_digits(sentence)))

    if words(text) == words(question):
        return ""
    if words(_asking_sentence(question)) not in words(text):
        return text
    asked = set(map(words, SENTENCE.findall(question.lower())))
    return re.sub(SENTENCE.pattern, lambda sentence: "" if words(sentence[0]) in asked else sentence[0], text)


def _letter(text: str, forms: Sequence[str], question: str, is_transcribed: bool) -> str | None:
    phrases = [folded(form) for form in forms]
    marked = mark_phrases(text, {phrase: _RIGHT for phrase in phrases if len(phrase) > 1 or phrase.isdigit()})
    marked = mark_letters(marked, stems(question) if is_transcribed else None)
    right = {ord(mark_of(at)): _RIGHT for at, letter in enumerate(ascii_lowercase) if letter in phrases}
    return conclusion(marked.translate(right), stems(_asking_sentence(question)) - {"and"})


def _settled_on(text: str, forms: Sequence[str], question: str, language: str, beside: Sequence[str]) -> str | None:
    clock, asking = any(map(_is_time, forms)), _asking_sentence(question)
    numbers = {form: number for form in forms if (number := _quantity(form, asking, clock=clock))}
    marks = _phrase_marks([form for form in forms if form not in numbers], asking, beside, has_rivals=not numbers)
    marked = mark_phrases(in_digits(text, clock=clock), marks, inflected=True)
    # "And" may join a second answer to the first, but not where the reply repeats the question's "Asia and Europe".
    for first, second in re.findall(r"(\w+) and (?=(\w+))", asking):
        marked = marked.replace(f"{first} and {second}", f"{first} {second}")
    known = stems(" ".join([asking, *cues.INTENSIFIERS])) - {"and"} | stems("and" * bool(beside))
    if not numbers:
        return conclusion(_with_fragments(marked, known), known, marks.get("no", ""), asking)
    asked = in_digits(question, clock=clock)
    marked, given = _mark_numbers(marked, asked, list(numbers.values()), clock)
    known |= stems(asked) - {"and"}
    if language not in _WORKED_LANGUAGES or cues.NEGATIVE_QUESTION.search(asking):
        return conclusion(marked, known, question=asking)
    return final_number(marked, _RIGHT, given, known)


def _phrase_marks(forms: Sequence[str], asking: str, beside: Sequence[str], has_rivals: bool) -> dict[str, str]:
    right = {phrase for form in forms for phrase in _wordings(form, asking)}
    others = {phrase for form in beside for phrase in _wordings(form, asking)}
    rivals = [*_alternatives(asking), *_WEEKDAYS * bool(right & {*_WEEKDAYS})] if has_rivals else []
    rivals = [word for word in rivals if stem(word) not in stems(" ".join(right | others))]
    marks = {word: mark_of(_FIRST_RIVAL + at) for at, word in enumerate(rivals)}
    for same, opposite in ((_YES, _NO), (_NO, _YES)):
        if right & {*same} - {"有", "对"}:
            marks = dict.fromkeys(opposite, mark_of(_FIRST_RIVAL)) | dict.fromkeys(same, _RIGHT)
    return marks | dict.fromkeys(others, "") | dict.fromkeys(right, _RIGHT)


def _wordings(form: str, asking: str) -> set[str]:
    """The form, and its core: "indian" for "The Indian Ocean", where the question is "Which ocean...?"."""
    whole = in_digits(folded(form))
    core = _LEAD_IN.sub("", whole) or whole
    nouns = re.findall(r"\b(?:which|what|how many) (?:(?:of the|different|complete) )?(\w+)", asking)
    words = core.split()
    kept = [word for at, word in enumerate(words) if 0 < at < len(words) - 1 or stem(word) not in map(stem, nouns)]
    return {core, " ".join(kept) or core} - {""}


def _alternatives(asking: str) -> list[str]:
    """A word for each answer that the question offers, as in "Is it rain, a clock or people talking?"."""
    offered = asking.rpartition(":")[2]
    if not re.search(r"\bor\b|还是", offered):
        return []
    pieces = re.split(r"(,? or |, and |,|、|还是)", offered)
    found: list[str] = []
    for piece, before, after in zip(pieces[::2], ["", *pieces[1::2]], [*pieces[1::2], ""], strict=True):
        plain = cues.PLAIN_MANDARIN.sub(" ", in_digits(piece))
        words = [word for word in re.findall(r"[\w']+", plain) if is_plain(word, stems(word)) and not is_plain(word)]
        is_preamble = not found and "or" not in after and "还是" not in after and not re.match(rf"\s*{_ASKING}", piece)
        if words and not (is_preamble and offered == asking):
            found.append(words[0] if "or" in before or before == "还是" else words[-1])
    return found


def _with_fragments(marked: str, known: frozenset[str]) -> str:
    """Marks each clause of one or two unknown words, as it may be another candidate: "Mars, Venus, Jupiter"."""

    def fragment(clause: re.Match[str]) -> str:
        words = re.sub(r"^\s*(?:(?:and|an?|the) )*|\d", "", clause[0])
        is_short = len(words.split()) <= 2 and len(re.findall("[\u4e00-\u9fff]", words)) <= 3
        is_candidate = is_short and is_plain(words, stems(words)) and not is_plain(words, known)
        is_label = marked[clause.end() :].startswith((":", ")")) or re.match(r"(?:it|he|she|they|i)\b", words)
        return _UNKNOWN if is_candidate and not is_label and not MARK.search(words) else clause[0]

    return re.sub(r"[^,;、.!?。:()\n]+", fragment, marked) if CLAUSE_BREAK.search(marked) or "\n" in marked else marked


def _is_time(form: str) -> bool:
    return bool(re.search(r"(?i)\d:\d\d|\d ?[ap]\.?m\b|o'clock|(?:half|quarter) past|点(?:半|钟|整|.+分)", form))


def _quantity(form: str, asking: str, *, clock: bool) -> Quantity | None:
    for core in sorted(_wordings(form, asking), key=len):
        text = _LEAD_IN.sub("", in_digits(folded(form), clock=True)).strip() if clock else core.removesuffix("个")
        if number := quantities(text, clock=clock).get((0, len(text))):
            return number
    return None


def _mark_numbers(text: str, question: str, accepted: list[Quantity], clock: bool) -> tuple[str, set[str]]:
    """Equal numbers get one mark. Also returns the marks of the question's numbers."""
    unit = "" if clock else unit_asked(question)
    if unit == "percent":
        accepted = [replace(n, value=n.value / 100, unit=unit) if not n.unit and n.value >= 1 else n for n in accepted]
    if any(number.value % 1 for number in accepted):
        text = re.sub(r"\b(\d+) (?:chance )?(?:over|out of|in) (\d+)\b", r"\1/\2", text)
    if len(re.findall(r"(?m)^(?:step )?\d[.):] ", text)) > 1:
        text = re.sub(r"(?m)^(?:step )?\d[.):] ", "", text)
    found = quantities(text, clock=clock)
    # "The third of four notes" has one position and one count.
    fitting = {span: n for span, n in found.items() if n.is_ordinal == accepted[0].is_ordinal}
    found = fitting or found
    is_exact = any(_is_equal(number, right, unit) for number in found.values() for right in accepted)
    asked = list(quantities(question, clock=clock).values())
    rivals: dict[object, str] = {}

    def mark(number: Quantity) -> str:
        if any(_is_equal(number, right, unit) for right in accepted):
            return _RIGHT
        if any(number.is_rounding_of(right) for right in accepted):
            return _RIGHT if is_exact else _UNKNOWN
        if _is_in_another_unit(number, accepted[0], unit) and not clock and number not in asked:
            return _UNKNOWN
        return rivals.setdefault(number.value, mark_of(_FIRST_RIVAL + len(rivals)))

    for (start, end), number in reversed(found.items()):
        text = text[:start] + mark(number) + text[end:]
    return text, set(map(mark, asked))


def _is_equal(number: Quantity, right: Quantity, asked: str) -> bool:
    if right.unit == "percent" and not number.unit and number.value == right.value * 100:
        return True
    return number.value == right.value and not _is_in_another_unit(number, right, asked)


def _is_in_another_unit(number: Quantity, right: Quantity, asked: str) -> bool:
    units = {number.unit, right.unit or asked} - {"", "percent"}
    return len(units) > 1 and units not in ({"degree", "celsius"}, {"degree", "fahrenheit"})
