"""Finds which candidate answer a reply settles on.

The caller puts a mark, which is one private-use character, wherever the reply mentions a candidate. A mention is a
statement only if every other word of its clause is known to be harmless, so unforeseen wording is never guessed at.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from speechgrid.text import cue_words as cues
from speechgrid.text.reply_text import CUT

MARK = re.compile("[\ue000-\uf8ff]")
SENTENCE = re.compile(r"(?:[^.!?。\n]|(?<=:)\n|\.(?=[a-z0-9]))+[.!?。]*")
CLAUSE_BREAK = re.compile(rf"[,;、()—–]|(?<!\d) - | (?=rather than )|[.!?。]+$|{cues.REASON.pattern}")
_OPENING_CHARS = 150
_TOKEN = re.compile(r"[a-z]+(?:'[a-z]+)?|[^\W\u4e00-\u9fff]+|[^\s:\[\].,;!。、()]")
_ALTERNATIVE = re.compile(
    rf"[\s.,;!。、(]*(?:(?:or|maybe|perhaps|possibly)\b|或|还是)|[ ,;、]+(?:and |then |an? |the )*{MARK.pattern}"
)
_REJECTION = re.compile(
    r"(?:(?:but|well|hmm|that|this|it|which|one|is|was|definitely|certainly|probably|really|i|do|think|so|right|"
    r"correct|true|the|answer|case|at|all|way|isn't|don't|not|no|nope|wrong|incorrect|false|unlikely|ruled|out)\b"
    r"(?:'s)?|[\s这那是不对错误的了排除])+|\s*(?:this|that|it) \w+(?:n't| not) (?:match|fit|what)\b.*"
)


def mark_of(index: int) -> str:
    return chr(0xE000 + index)


def index_of(mark: str) -> int:
    return ord(mark) - 0xE000


@lru_cache(maxsize=4096)
def stem(word: str) -> str:
    """Enough to make "rises", "rising" and "rise" one word."""
    word = word.partition("'")[0]
    return re.sub(r"(?<=\w{3})(?:ing|ed|es|e|(?<!s)s)$", "", word)


def stems(text: str) -> frozenset[str]:
    return frozenset(map(stem, _TOKEN.findall(text.lower())))


_PLAIN_STEMS = frozenset(map(stem, cues.PLAIN_WORDS))


def is_plain(text: str, known: frozenset[str] = frozenset()) -> bool:
    """Whether the text has only harmless words, and the `known` stems."""
    if cues.DENIAL.search(text) or cues.DOUBT.search(text) or cues.CONTRAST.search(text):
        return False
    return stems(cues.PLAIN_MANDARIN.sub(" ", text)) - _PLAIN_STEMS <= known


@dataclass(frozen=True)
class Statement:
    """`at` is the mark's place in the text. `is_heading` says that a remark follows it, as in "A: too gusty"."""

    mark: str
    at: int
    is_announced: bool = False
    is_inferred: bool = False
    is_bare: bool = False
    is_heading: bool = False


def tidied(marked: str) -> str:
    """In lower case, with one mark where a candidate is named twice running, as in "B (rain)"."""
    twice = rf"({MARK.pattern})(?:[ .:,、=≈()\[\]—–-]*(?:(?:or|about|which is|that is) )*\1[)\]]?)+"
    return re.sub(twice, r"\1", re.sub(rf"[(\[]({MARK.pattern})[)\]]", r"\1", marked.lower()))


def statements(text: str, known: frozenset[str]) -> Iterator[Statement]:
    for sentence in SENTENCE.finditer(text):
        if sentence[0].endswith("?") or CUT in sentence[0]:
            continue
        for mention in MARK.finditer(sentence[0]):
            head, tail = sentence[0][: mention.start()], sentence[0][mention.end() :]
            before = re.split(r"^\s*and | and (?=(?:he|she|it|they|so)\b)", CLAUSE_BREAK.split(head)[-1])[-1]
            after = CLAUSE_BREAK.split(tail, maxsplit=1)[0].partition(":")[0]
            label, _, own = before.rpartition(":")
            if stems(own) and not cues.DENIAL.search(label):
                before = own
            # A bare mention may be an item of any list, so all that leads up to it must be harmless.
            is_bare = not stems(before + after)
            if cues.DOUBT.search(head) or not is_plain(f"{head if is_bare else before} {after}", known):
                continue
            lead = f"{head} {after}" if is_plain(head, known) else f"{before} {after}"
            yield Statement(
                mention[0],
                sentence.start() + mention.start(),
                is_announced=bool(cues.ANNOUNCEMENT.search(lead)),
                is_inferred=bool(cues.INFERENCE.search(lead) or cues.INFERENCE.match(head.strip())),
                is_bare=is_bare,
                is_heading=is_bare and bool(re.match(r" ?[:(—–-] ?\w", tail)),
            )


def stands(text: str, at: int, *, is_denial: bool = False) -> bool:
    """Whether nothing after the mark at this place takes it back. A "no" is not taken back by "it is not"."""
    mark, later = text[at], text[at + 1 :]
    own = cues.REASON.split(re.split(r"[.!。\n]", later, maxsplit=1)[0])[0]
    if cues.RETRACTION.search(later) or cues.CONTRAST.search(own) or re.search(r"\?|\b(?:if|unless)\b", own):
        return False
    if _ALTERNATIVE.match(later):
        return False
    for sentence in SENTENCE.findall(later):
        for clause in re.split(rf"{CLAUSE_BREAK.pattern}|(?<!answer):", sentence):
            marks, is_denied = set(MARK.findall(clause)), bool(cues.DENIAL.search(clause))
            if is_denied and marks <= {mark} and not is_denial and _REJECTION.fullmatch(clause.replace(mark, " ")):
                return False
            if mark not in marks and re.search(r"answer(?: is|:)|答案[是为:]", clause):
                return False
            is_offered = cues.APPROVAL.search(clause) or cues.DOUBT.search(clause) or cues.CONTRAST.search(clause)
            if marks - {mark} and is_offered and not is_denied and not _is_set_aside(sentence, clause):
                return False
    return True


def _is_set_aside(sentence: str, clause: str) -> bool:
    """Whether a denial leads up to the clause, as in "unlike wind, waves or thunder"."""
    denial = cues.DENIAL.search(sentence[: sentence.find(clause)])
    is_listed = denial is not None and bool(MARK.search(sentence[denial.end() : sentence.find(clause)]))
    return (is_listed and not cues.APPROVAL.search(clause)) or bool(re.search(r"\bwould (?!be|also|fit)", clause))


def announced(text: str, found: list[Statement]) -> Statement | None:
    """The last of the announced answers, if it agrees with the earlier ones or openly replaces them."""
    *earlier, last = [statement for statement in found if statement.is_announced]
    rivals = [statement.at for statement in earlier if statement.mark != last.mark]
    between = text[rivals[-1] : last.at] if rivals else ""
    return last if not rivals or cues.RETRACTION.search(between) or re.search("final|最终", between) else None


def conclusion(marked: str, known: frozenset[str], denials: str = "", question: str = "") -> str | None:
    """The mark that the reply settles on. `known` are the stems that are harmless here, and `denials` the marks that
    stand for "no"."""
    text = tidied(marked)
    found = list(statements(text, known))
    # Asked which sound is not there, "I hear rain" does not choose rain.
    if cues.NEGATIVE_QUESTION.search(question.lower()):
        found = [statement for statement in found if statement.is_announced or statement.is_bare]
    if any(statement.is_announced for statement in found):
        chosen = announced(text, found)
    elif found and found[-1].is_inferred:
        inferred = {statement.mark for statement in found if statement.is_inferred}
        chosen = found[-1] if len(inferred) == 1 else None
    else:
        chosen = _unopposed(text, found)
    if chosen is None or any(s.at > chosen.at and s.mark != chosen.mark and not s.is_heading for s in found):
        return None
    return chosen.mark if stands(text, chosen.at, is_denial=chosen.mark in denials) else None


def _unopposed(text: str, found: list[Statement]) -> Statement | None:
    """The only candidate that is stated, if the others are mentioned only to be set aside."""
    if len({statement.mark for statement in found}) != 1:
        return None
    first, (earlier, _, last_line) = found[0], text.rpartition("\n")
    # A last line that holds only the answer closes a discussion, unless it may be the next item of a list.
    is_listed = first.mark not in earlier and re.search(rf"(?m)^{MARK.pattern}", earlier)
    if last_line.strip(" .!。)") == first.mark and found[-1].at > len(earlier) and not is_listed:
        return found[-1]
    for sentence in SENTENCE.findall(text):
        is_dismissed = cues.DENIAL.search(sentence) or cues.SETTING_ASIDE.search(sentence) or sentence.endswith("?")
        if set(MARK.findall(sentence)) - {first.mark} and not is_dismissed:
            return None
    is_in_passing = first.at > _OPENING_CHARS and not re.match(r"[.!:。\n]|$", text[first.at + 1 :])
    return None if text.startswith(CUT) or is_in_passing else first
