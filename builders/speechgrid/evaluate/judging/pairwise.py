"""Has a judge say which of two systems' replies is better, once in each order."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from speechgrid.core.catalogue import Catalogue, bundled_catalogue
from speechgrid.evaluate.judging.judge import Judge
from speechgrid.evaluate.judging.prompts import Question, question
from speechgrid.evaluate.judging.shown_replies import shown_reply
from speechgrid.evaluate.judging.situation import situation
from speechgrid.evaluate.replies import Reply

_SCORE_OF_FIRST = {"1": 1.0, "tie": 0.5, "2": 0.0}


@dataclass(frozen=True)
class PairVerdict:
    """`score` is the first system's share of the win, over both orders. `consistent` says that the orders agreed."""

    score: float
    consistent: bool = True


def judge_pairs(
    judge: Judge, pairs: Sequence[tuple[Reply, Reply]], catalogue: Catalogue | None = None
) -> list[PairVerdict | None]:
    """Each pair is two replies to one row. None where either order failed, or neither system replied, and for
    all if the judge settled none of those that it was asked.

    `catalogue` is needed to describe a recipe's own attributes, which are otherwise given by id.
    """
    found: list[PairVerdict | None] = [None] * len(pairs)
    asked: list[int] = []
    questions: list[Question] = []
    for at, (ours, theirs) in enumerate(pairs):
        a, b = (shown_reply(reply, hears=judge.hears) for reply in (ours, theirs))
        if a is None or b is None:
            found[at] = PairVerdict(float(b is None)) if a or b else None
        elif (a.text, a.recording) == (b.text, b.recording):
            found[at] = PairVerdict(_SCORE_OF_FIRST["tie"])
        else:
            values = {**situation(ours, catalogue or bundled_catalogue()), "hears": judge.hears}
            grades = {"better": tuple(_SCORE_OF_FIRST)}
            questions += [question("pairwise", ours.row["id"], order, grades, **values) for order in ((a, b), (b, a))]
            asked.append(at)
    verdicts = judge.ask(questions)
    for at, forward, backward in zip(asked, verdicts[::2], verdicts[1::2], strict=True):
        if forward and backward:
            as_first, as_second = _SCORE_OF_FIRST[forward["better"]], 1 - _SCORE_OF_FIRST[backward["better"]]
            found[at] = PairVerdict((as_first + as_second) / 2, as_first == as_second)
    # If every pair that was asked failed, the forfeits and the identical replies would be the whole figure.
    return found if not asked or any(found[at] for at in asked) else [None] * len(pairs)
