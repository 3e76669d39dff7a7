"""The scorers, and which of them mark a row."""

from __future__ import annotations

from speechgrid.evaluate.replies import Reply
from speechgrid.evaluate.scorers.choice import Choice
from speechgrid.evaluate.scorers.closed_answer import ClosedAnswer
from speechgrid.evaluate.scorers.code import Code
from speechgrid.evaluate.scorers.compliance import Compliance
from speechgrid.evaluate.scorers.consistency import Consistency
from speechgrid.evaluate.scorers.empathy import Empathy
from speechgrid.evaluate.scorers.function_calls import FunctionCalls
from speechgrid.evaluate.scorers.instructions import Instructions
from speechgrid.evaluate.scorers.latency import Latency
from speechgrid.evaluate.scorers.overlap import Overlap
from speechgrid.evaluate.scorers.rubric import Rubric
from speechgrid.evaluate.scorers.scorer import Scorer
from speechgrid.evaluate.scorers.speech_quality import SpeechQuality
from speechgrid.evaluate.scorers.transcript import Transcript

# Each settles whether a reply is right, so a row gets the first that applies and no looser measure of its words.
_EXACT = (Code, FunctionCalls, ClosedAnswer)
_OPEN = (Instructions, Overlap, Rubric, Empathy)
_OF_ANY_REPLY = (SpeechQuality, Consistency, Latency)
NAMED_IN_RECIPES: tuple[type[Scorer], ...] = (*_EXACT, *_OPEN, Compliance)


def scorers_of(reply: Reply) -> list[type[Scorer]]:
    if reply.kind == "multiple_choice":
        return [Choice, *_OF_ANY_REPLY]
    if reply.kind in ("transcription", "clip"):
        return [Transcript, *_OF_ANY_REPLY]

    def fitting(*scorers: type[Scorer]) -> list[type[Scorer]]:
        allowed = (scorer for scorer in scorers if reply.scorers is None or scorer.name in reply.scorers)
        return [scorer for scorer in allowed if scorer.applies_to(reply)]

    return [*(fitting(*_EXACT)[:1] or fitting(*_OPEN)), *fitting(Compliance), *_OF_ANY_REPLY]
