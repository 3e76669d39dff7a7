"""Countable instructions: whether the reply keeps to all of the row's constraints."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cached_property

from speechgrid.core.errors import InputError
from speechgrid.core.values import grouped
from speechgrid.evaluate.replies import Reply
from speechgrid.evaluate.scorers.scorer import Mark, Scorer
from speechgrid.text.constraints import Constraint, parse_constraints
from speechgrid.text.counted_text import CountedText
from speechgrid.text.number_words import in_digits
from speechgrid.text.reply_text import plain_text, without_reasoning

# A whole turn that is one request, with the limit at its start or end. Anything more may change what is counted.
_LIMIT = r"(?:in|using) (exactly|at most|no more than|fewer than|at least) ([1-9]\d{0,3}) (word|sentence)s?"
_REQUEST = r"(?:please )?(?:describe|explain|define|summari[sz]e|sum up|tell me|answer|reply)\b[a-z' -]*?"
_WORDINGS = (re.compile(rf"{_REQUEST},? {_LIMIT}[.!]?"), re.compile(rf"{_LIMIT}, {_REQUEST}[.!]?"))
_PARTS = re.compile(r"\b(?:each|every|and|then|or|not|never|how to|why|whether|words?|sentences?)\b")
_INTRODUCTION = re.compile(r"\A\s*+[^\n]*[:：][* ]*\n")
_MIN_STOCK_QUESTIONS = 3
_UNPUNCTUATED = "Instructions about sentences or lists were not checked in spoken replies that came without text."


def declared_constraints(reply: Reply) -> list[Constraint]:
    try:
        return parse_constraints(str(reply.metadata.get("constraints") or ""), reply.language)
    except InputError:  # Planning warns of these.
        return []


def constraints_of(reply: Reply) -> list[Constraint]:
    """Those that the row declares, or else the limit that its last turn plainly sets."""
    if reply.metadata.get("constraints") or reply.language != "en":
        return declared_constraints(reply)
    question = in_digits(plain_text(_question(reply)))
    found = next(filter(None, (wording.fullmatch(question) for wording in _WORDINGS)), None)
    if not found or _PARTS.search(re.sub(_LIMIT, "", question)):
        return []
    count = int(found[2])
    ranges = {"exactly": f"{count}", "at least": f"{count}+", "fewer than": f"0-{count - 1}"}
    return [Constraint(f"{found[3]}s", ranges.get(found[1], f"0-{count}"))]


def unmet(constraints: Sequence[Constraint], reply: Reply) -> str:
    """The constraints that the reply is known to break, in the words of the cell.

    A first line such as "Here are two tips:" counts or not, whichever suits the reply.
    """
    whole = without_reasoning(reply.text or "")
    texts = [_counted(text, reply) for text in dict.fromkeys((whole, _INTRODUCTION.sub("", whole)))]
    fewest = min(([str(each) for each in constraints if each.is_met(text) is False] for text in texts), key=len)
    return "; ".join(fewest)


def _question(reply: Reply) -> str:
    return str(reply.turns[-1]["text"])


def _counted(text: str, reply: Reply) -> CountedText:
    return CountedText(without_reasoning(text), reply.language, reply.is_transcribed)


class Instructions(Scorer):
    name = "instructions"

    @classmethod
    def applies_to(cls, reply: Reply) -> bool:
        return bool(constraints_of(reply))

    def mark(self, reply: Reply) -> Mark | None:
        constraints, text = constraints_of(reply), _counted(reply.text or "", reply)
        # The row is left out whatever else it breaks, or only failures would be counted.
        if any(constraint.is_met(text) is None for constraint in constraints):
            self.notes.append(_UNPUNCTUATED)
            return None
        is_reference = any(text.words == _counted(reference, reply).words for reference in reply.references)
        if not text.words:
            reason = "has no words"
        elif broken := unmet([each for each in constraints if each.name != "about"], reply):
            reason = f"breaks {broken}"
        elif not is_reference and text.words == _counted(_question(reply), reply).words:
            reason = "repeats the request"
        elif not is_reference and reply.text in self._stock_replies:
            reason = "is the system's reply to most requests"
        elif unmet(constraints, reply):
            # No list has every word for a subject, so this is no proof that the reply is off it.
            return Mark({"accuracy": (0, 1)}, unreadable=True, reason="has none of the words in `about`")
        else:
            reason = ""
        return Mark({"accuracy": (not reason, 1)}, reason=reason)

    @cached_property
    def _stock_replies(self) -> set[str | None]:
        """A reply to most of the requests follows none of them, though it may avoid every forbidden word."""
        own = [r for r in self.context.replies if r.kind == "conversation" and self.applies_to(r) and r.text]
        enough = max(_MIN_STOCK_QUESTIONS, len(set(map(_question, own))) // 2 + 1)
        by_text = grouped(own, lambda reply: reply.text)
        return {text for text, replies in by_text.items() if len(set(map(_question, replies))) >= enough}
