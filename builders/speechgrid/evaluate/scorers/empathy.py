"""A judge's grades on the response dimensions of EchoMind (arXiv 2510.22758), for tasks that name this scorer."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from speechgrid.evaluate.judging.grading import JudgedScorer, count_rows
from speechgrid.evaluate.judging.prompts import ONE_TO_FIVE, Verdict, share
from speechgrid.evaluate.judging.shown_replies import ShownReply
from speechgrid.evaluate.judging.situation import cues_of
from speechgrid.evaluate.replies import Reply
from speechgrid.evaluate.scorers.rubric import Rubric
from speechgrid.evaluate.scorers.scorer import Mark


class Empathy(JudgedScorer):
    name = "empathy"

    @classmethod
    def applies_to(cls, reply: Reply) -> bool:
        return cls.name in (reply.scorers or ())

    def mark_all(self, replies: Sequence[Reply]) -> list[Mark | None]:
        unnoted = [r for r in replies if not (Rubric.name in (r.scorers or ()) and Rubric.applies_to(r))]
        if unnoted and self.context.judge is None:
            self.notes.append(f"Only a judge can grade empathy in {count_rows(unnoted)}. Pass --judge MODEL.")
        return super().mark_all(replies)

    def grades(self, reply: Reply, shown: ShownReply) -> Mapping[str, Sequence[str]]:
        return dict.fromkeys(_metrics(reply, with_voice=shown.recording is not None), ONE_TO_FIVE)

    def graded(self, reply: Reply, shown: ShownReply, verdict: Verdict) -> Mark:
        """A reply without a voice keeps its 0 for vocal empathy."""
        counts = {**self.unanswered(reply).counts, **{metric: (share(grade), 1) for metric, grade in verdict.items()}}
        return Mark(counts, reason=", ".join(f"{metric} {grade} of 5" for metric, grade in verdict.items()))

    def unanswered(self, reply: Reply) -> Mark:
        return Mark(dict.fromkeys(_metrics(reply, with_voice=self.hears), (0, 1)), reason="no reply")


def _metrics(reply: Reply, *, with_voice: bool) -> list[str]:
    has_cue = bool(cues_of(reply))
    return ["context_fit", "naturalness", "colloquialism", *["cue_use"] * has_cue, *["vocal_empathy"] * with_voice]
