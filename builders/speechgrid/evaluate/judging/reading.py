"""Has a judge read the replies that the rules could not."""

from __future__ import annotations

from collections.abc import Sequence
from string import ascii_uppercase

from speechgrid.evaluate.judging.judge import Judge
from speechgrid.evaluate.judging.prompts import Question, Verdict, question
from speechgrid.evaluate.judging.shown_replies import shown_reply
from speechgrid.evaluate.replies import Reply
from speechgrid.evaluate.scorers import closed_answer
from speechgrid.evaluate.scorers.choice import Choice
from speechgrid.evaluate.scorers.registry import scorers_of
from speechgrid.evaluate.scorers.scorer import Mark


def read_unreadable(judge: Judge, replies: Sequence[Reply]) -> list[Mark | None]:
    """None where the verdict failed, and for a row that is neither multiple choice nor a closed answer."""
    readable = [bool({Choice, closed_answer.ClosedAnswer} & {*scorers_of(reply)}) for reply in replies]
    questions = [_question(reply) if fits else None for reply, fits in zip(replies, readable, strict=True)]
    marks: list[Mark | None] = []
    for reply, fits, asked, verdict in zip(replies, readable, questions, judge.ask(questions), strict=True):
        if fits and not asked:
            marks.append(Mark({"accuracy": (0, 1)}, unreadable=reply.text is not None))
        else:
            marks.append(_mark(reply, verdict) if verdict else None)
    return marks


def _question(reply: Reply) -> Question | None:
    """None for an empty reply. Only its words are read, even by a judge that hears."""
    if (shown := shown_reply(reply, hears=False)) is None:
        return None
    row = reply.row
    if reply.kind == "multiple_choice":
        choices = dict(zip(ascii_uppercase, row["choices"], strict=False))
        grades = {"choice": (*map(str.lower, choices), "none")}
        return question("choice", row["id"], [shown], grades, question=row["question"], choices=choices, hears=False)
    values = {"turns": reply.turns, "accepted": list(closed_answer.accepted_answers(reply)), "hears": False}
    return question("closed_answer", row["id"], [shown], {"answer": ("accepted", "other", "none")}, **values)


def _mark(reply: Reply, verdict: Verdict) -> Mark:
    if "none" in verdict.values():
        return Mark({"accuracy": (0, 1)}, unreadable=True, reason="the judge found no answer in it")
    if "choice" in verdict:
        letter = verdict["choice"].upper()
        return Mark({"accuracy": (letter == reply.row["answer"], 1)}, reason=f"the judge read it as {letter}")
    is_right = verdict["answer"] == "accepted"
    reason = f"the judge read it as {'the accepted' if is_right else 'another'} answer"
    return Mark({"accuracy": (is_right, 1)}, reason=reason)
