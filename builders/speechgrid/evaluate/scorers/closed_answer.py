"""Closed answers: whether the reply gives the one number, letter or short phrase that is right."""

from __future__ import annotations

import itertools
from contextlib import suppress

from speechgrid.core.errors import InputError
from speechgrid.evaluate.replies import Reply
from speechgrid.evaluate.scorers.instructions import constraints_of, declared_constraints, unmet
from speechgrid.evaluate.scorers.scorer import Mark, Scorer
from speechgrid.text.answer_cells import parse_answer, rough_word_count
from speechgrid.text.closed_answers import gives_answer, is_number
from speechgrid.text.reply_text import folded

_MAX_SHORT_WORDS = 4
_MAX_LISTED = 24
_OPEN_SCORERS = frozenset({"instructions", "overlap", "rubric", "empathy"})


def accepted_answers(reply: Reply) -> list[str]:
    """Each whole answer that the row accepts, its references first. Empty if the row is open."""
    if not (parts := _parts(reply)):
        return []
    wholes = map(" and ".join, itertools.islice(itertools.product(*parts), _MAX_LISTED))
    return list(dict.fromkeys([*reply.references, *wholes]))


def _parts(reply: Reply) -> list[list[str]]:
    """The forms of each part of the answer. Most answers have one part."""
    with suppress(InputError):  # Planning warns of a malformed cell.
        if parts := parse_answer(str(reply.metadata.get("answer") or "")):
            return parts
    return [reply.references] if reply.references and _is_closed(reply) else []


def _is_closed(reply: Reply) -> bool:
    if reply.scorers and ClosedAnswer.name in reply.scorers and not reply.scorers & _OPEN_SCORERS:
        return True
    if declared_constraints(reply):
        return False
    reference = reply.references[0]
    # Under an instruction such as "in three words" or "say it sadly", a short reference is only an example.
    is_example = reply.row.get("rubric") or reply.row.get("requested") or constraints_of(reply)
    return is_number(reference) or (rough_word_count(reference) <= _MAX_SHORT_WORDS and not is_example)


class ClosedAnswer(Scorer):
    name = "closed_answer"

    @classmethod
    def applies_to(cls, reply: Reply) -> bool:
        return bool(_parts(reply))

    def mark(self, reply: Reply) -> Mark:
        if reply.text is None:
            return Mark({"accuracy": (0, 1)})
        if broken := unmet(declared_constraints(reply), reply):
            return Mark({"accuracy": (0, 1)}, reason=f"breaks {broken}")
        outcomes = self._outcomes(reply, reply.text)
        if False in outcomes:
            return Mark({"accuracy": (0, 1)}, reason="does not give the answer")
        return Mark({"accuracy": (all(outcomes), 1)}, unreadable=not all(outcomes))

    @staticmethod
    def _outcomes(reply: Reply, text: str) -> list[bool | None]:
        if folded(text) and folded(text) in map(folded, reply.references):
            return [True]
        parts, question = _parts(reply), reply.turns[-1]["text"]
        # A number or a yes stays one, though its reference has more words.
        if len(parts) == 1 and not any(map(is_number, parts[0])):
            parts = [list(dict.fromkeys([*parts[0], *reply.references]))]
        return [
            gives_answer(
                text,
                forms,
                question,
                reply.language,
                beside=[form for other in parts if other is not forms for form in other],
                is_transcribed=reply.is_transcribed,
            )
            for forms in parts
        ]
