from __future__ import annotations

from collections.abc import Sequence

from speechgrid.evaluate.judging.judge import Judge
from speechgrid.evaluate.replies import Reply
from speechgrid.evaluate.scorers.scorer import Mark


def read_unreadable(judge: Judge, replies: Sequence[Reply]) -> list[Mark | None]:
    raise NotImplementedError
