from __future__ import annotations

from speechgrid.evaluate.replies import Reply
from speechgrid.evaluate.scorers.scorer import Mark, Scorer


class Code(Scorer):
    name = "code"

    @classmethod
    def applies_to(cls, reply: Reply) -> bool:
        return False

    def mark(self, reply: Reply) -> Mark | None:
        return None
