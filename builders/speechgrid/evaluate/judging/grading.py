"""What the scorers share that have a judge grade each reply."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Mapping, Sequence

from speechgrid.core.messages import counted
from speechgrid.evaluate.judging.judge import Judge
from speechgrid.evaluate.judging.prompts import Question, Verdict, question
from speechgrid.evaluate.judging.shown_replies import ShownReply, shown_reply
from speechgrid.evaluate.judging.situation import situation
from speechgrid.evaluate.replies import Reply
from speechgrid.evaluate.scorers.scorer import Mark, Scorer


class JudgedScorer(Scorer):
    """Its `name` is also its prompt's."""

    @abstractmethod
    def grades(self, reply: Reply, shown: ShownReply) -> Mapping[str, Sequence[str]]:
        """What the judge is asked for, with the values that each may take."""

    @abstractmethod
    def graded(self, reply: Reply, shown: ShownReply, verdict: Verdict) -> Mark: ...

    @abstractmethod
    def unanswered(self, reply: Reply) -> Mark:
        """The mark of a reply that is missing or empty."""

    @property
    def hears(self) -> bool:
        return self.context.judge is not None and self.context.judge.hears

    def mark(self, reply: Reply) -> Mark | None:
        return self.mark_all([reply])[0]

    def mark_all(self, replies: Sequence[Reply]) -> list[Mark | None]:
        if (judge := self.context.judge) is None:
            return [None] * len(replies)
        shown = [shown_reply(reply, hears=judge.hears) for reply in replies]
        questions = [self._question(reply, own) if own else None for reply, own in zip(replies, shown, strict=True)]
        verdicts = judge.ask(questions)
        if failed := sum(own is not None and verdict is None for own, verdict in zip(shown, verdicts, strict=True)):
            self._note_failures(judge, failed)
            if not any(verdicts):  # The zeros of the missing replies would be the whole figure.
                return [None] * len(replies)
        return [
            self.unanswered(reply) if own is None else self.graded(reply, own, verdict) if verdict else None
            for reply, own, verdict in zip(replies, shown, verdicts, strict=True)
        ]

    def _question(self, reply: Reply, shown: ShownReply) -> Question:
        values = situation(reply, self.context.catalogue)
        return question(self.name, reply.row["id"], [shown], self.grades(reply, shown), hears=self.hears, **values)

    def _note_failures(self, judge: Judge, failed: int) -> None:
        self.notes.append(
            f"The {self.name} figures leave out {counted(failed, 'failed verdict')}, which scoring again will retry. "
            f"The latest failure: {judge.failure}."
        )


def count_rows(replies: Sequence[Reply]) -> str:
    return counted(len({reply.row["id"] for reply in replies}), "row")
