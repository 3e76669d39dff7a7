"""Compliance: the share of measurable requests that a spoken reply fulfils. docs/compliance.md has the rules."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from speechgrid.core.messages import counted, listed
from speechgrid.core.records import Request
from speechgrid.evaluate.replies import Reply
from speechgrid.evaluate.scorers.scorer import Mark, Scorer, ScoringContext

if TYPE_CHECKING:
    from speechgrid.evaluate.requests import RequestChecker

_NOT_COUNTED = {
    "no measure": "that nothing here can measure",
    "nothing to do": "that a plain reading would fulfil",
    "no plain reading": "for want of a plain reading (score the plain requests too, or give `plain_audio`)",
    "no classifier": "for want of a classifier whose word counts for the emotion (give --classifier examples:DATASET)",
}


class Compliance(Scorer):
    name = "compliance"

    def __init__(self, context: ScoringContext) -> None:
        super().__init__(context)
        self._not_counted: dict[str, Counter[str]] = {why: Counter() for why in _NOT_COUNTED}
        self._for_plain_reading = 0

    @classmethod
    def applies_to(cls, reply: Reply) -> bool:
        return reply.kind in ("conversation", "pairwise") and bool(reply.clip.requested)

    def mark_all(self, replies: Sequence[Reply]) -> Iterable[Mark | None]:
        yield from map(self.mark, replies)
        self.notes = self._notes()

    def mark(self, reply: Reply) -> Mark | None:
        if not self._speaks:
            return None
        parts: dict[str, tuple[float, float]] = {}
        reasons = []
        for request, outcome in self._checker.outcomes(reply).items():
            if outcome.not_counted:
                self._not_counted[outcome.not_counted][request.wordless] += 1
                continue
            fulfilled, asked = parts.get(request.wordless, (0, 0))
            parts[request.wordless] = fulfilled + (outcome.fault is None), asked + 1
            reasons.append(_reason(request, outcome.fault))
            self._for_plain_reading += outcome.is_fault_of_plain_reading
        if not parts:
            return None
        fulfilled, asked = map(sum, zip(*parts.values(), strict=True))
        by_request = {name: {self.name: counts} for name, counts in parts.items()}
        return Mark({self.name: (fulfilled, asked)}, reason=" ".join(reasons), parts=by_request)

    @cached_property
    def _speaks(self) -> bool:
        return any(reply.is_spoken for reply in self.context.replies)

    @cached_property
    def _checker(self) -> RequestChecker:
        from speechgrid.evaluate.requests import RequestChecker

        return RequestChecker(self.context)

    def _notes(self) -> list[str]:
        if not self._speaks:
            return ["Compliance was not measured, because no reply is spoken."]
        notes = [
            f"Compliance leaves out {counted(own.total(), 'request')} {_NOT_COUNTED[why]}: {listed(own, shown=3)}."
            for why, own in self._not_counted.items()
            if own
        ]
        if self._for_plain_reading:
            failed = counted(self._for_plain_reading, "request")
            notes.append(f"Compliance counts {failed} as unfulfilled because the plain reading is missing or unusable.")
        return notes


def _reason(request: Request, fault: str | None) -> str:
    return f"{request} is not fulfilled: {fault}." if fault else f"{request} is fulfilled."
