"""A judge's grade of an open reply, against the row's rubric, references and request."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from speechgrid.evaluate.judging.grading import JudgedScorer, count_rows
from speechgrid.evaluate.judging.prompts import ONE_TO_FIVE, Verdict, share
from speechgrid.evaluate.judging.shown_replies import ShownReply
from speechgrid.evaluate.replies import Reply
from speechgrid.evaluate.scorers.scorer import Mark


class Rubric(JudgedScorer):
    name = "rubric"

    @classmethod
    def applies_to(cls, reply: Reply) -> bool:
        return bool(reply.row.get("rubric") or reply.references or reply.row.get("requested"))

    def mark_all(self, replies: Sequence[Reply]) -> list[Mark | None]:
        requests = [reply for reply in replies if reply.row.get("requested")]
        if replies and self.context.judge is None:
            self.notes.append(f"Only a judge can grade what was said in {count_rows(replies)}. Pass --judge MODEL.")
        elif requests and not self.hears:
            self.notes.append(
                f"In {count_rows(requests)} a way of speaking was requested, but the judge had the words alone. "
                "Pass --judge-hears to give it the audio."
            )
        return super().mark_all(replies)

    def grades(self, reply: Reply, shown: ShownReply) -> Mapping[str, Sequence[str]]:
        """Without a request, only the judge can tell whether the rubric asks anything of the voice."""
        if not self.hears:
            return {"words": ONE_TO_FIVE}
        return {"words": ONE_TO_FIVE, "voice": ONE_TO_FIVE if reply.row.get("requested") else (*ONE_TO_FIVE, "none")}

    def graded(self, reply: Reply, shown: ShownReply, verdict: Verdict) -> Mark:
        """The voice decides half of what the words earned, so a fine voice cannot make up for a wrong reply."""
        score, reason = share(verdict["words"]), f"words {verdict['words']} of 5"
        if verdict.get("voice", "none") != "none":
            score *= (1 + (share(verdict["voice"]) if shown.recording else 0)) / 2
            reason += f", voice {verdict['voice']} of 5" if shown.recording else ", and no voice"
        return Mark({"judge": (score, 1)}, reason=reason)

    def unanswered(self, reply: Reply) -> Mark:
        return Mark({"judge": (0, 1)}, reason="no reply")
