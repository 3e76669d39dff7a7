from __future__ import annotations

from speechgrid.evaluate.replies import Reply
from speechgrid.evaluate.scorers.scorer import Mark, Scorer


class Empathy(Scorer):
    name = "empathy"

    @classmethod
    def applies_to(cls, reply: Reply) -> bool:
        return False

    def mark(self, reply: Reply) -> Mark | None:
        return None
