"""Has the scorers mark each reply."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from tqdm import tqdm

from speechgrid.evaluate.judging.reading import read_unreadable
from speechgrid.evaluate.replies import Reply
from speechgrid.evaluate.scorers.registry import scorers_of
from speechgrid.evaluate.scorers.scorer import Mark, Scorer, ScoringContext

_BEST_SPEECH_QUALITY = 5

_NOTHING: Mapping[str, Any] = {}

Counts = Mapping[str, tuple[float, ...]]


@dataclass(slots=True)
class MarkedReply:
    """The marks of all its scorers. `reasons` is by scorer, and `parts` by requested attribute.

    Replies share their mappings to save memory, so these are replaced and never changed.
    """

    reply: Reply
    counts: Counts = field(default_factory=lambda: _NOTHING)
    parts: Mapping[str, Counts] = field(default_factory=lambda: _NOTHING)
    reasons: Mapping[str, str] = field(default_factory=lambda: _NOTHING)
    unreadable: bool = False

    def add(self, scorer: str, mark: Mark | None) -> None:
        if mark is None:
            return
        self.counts = {**self.counts, **mark.counts}
        for attribute, counts in mark.parts.items():
            self.parts = {**self.parts, attribute: {**self.parts.get(attribute, {}), **counts}}
        if mark.reason:
            self.reasons = _shared_reasons(*self.reasons.items(), (scorer, mark.reason))
        if "accuracy" in mark.counts:
            self.unreadable = mark.unreadable


@lru_cache(maxsize=256)
def _shared_reasons(*reasons: tuple[str, str]) -> Mapping[str, str]:
    return dict(reasons)


def first_samples(marked: Sequence[MarkedReply]) -> dict[str, MarkedReply]:
    """By the id of their row."""
    return {each.reply.row["id"]: each for each in reversed(marked)}


def mark_replies(replies: Sequence[Reply], context: ScoringContext) -> tuple[list[MarkedReply], list[str]]:
    """With the scorers' notes to the user."""
    marked = [MarkedReply(reply) for reply in replies]
    by_scorer: dict[type[Scorer], list[MarkedReply]] = {}
    for each in marked:
        for kind in scorers_of(each.reply):
            by_scorer.setdefault(kind, []).append(each)
    notes = []
    for kind, own in by_scorer.items():
        scorer = kind(context)
        marks = scorer.mark_all([each.reply for each in own])
        hidden = None if context.progress else True
        for mark, each in zip(tqdm(marks, kind.name, len(own), leave=False, delay=2, disable=hidden), own, strict=True):
            each.add(kind.name, mark)
        notes += scorer.notes
    if context.judge:
        unread = [each for each in marked if each.unreadable]
        for each, mark in zip(unread, read_unreadable(context.judge, [e.reply for e in unread]), strict=True):
            each.add("judge", mark)
        _combine(marked, context.replies)
    return marked, list(dict.fromkeys(notes))


def _combine(marked: Sequence[MarkedReply], replies: Sequence[Reply]) -> None:
    """The parts of VoiceAssistant-Eval's combined score, for a system that both writes and speaks."""
    if not any(reply.is_spoken and not reply.is_transcribed for reply in replies):
        return
    for each in marked:
        values = {name: counts[0] / counts[1] for name, counts in each.counts.items() if counts[1]}
        content = [values[name] for name in ("accuracy", "judge") if name in values]
        if not content or each.reply.kind != "conversation":
            continue
        if not each.reply.is_spoken:
            each.add("combined", Mark({"combined": (math.prod(content), 1, 0, 0, 0)}))
        elif {"speech_quality", "consistency"} <= values.keys():
            speech = values["speech_quality"] / _BEST_SPEECH_QUALITY
            each.add("combined", Mark({"combined": (math.prod(content), 1, speech, values["consistency"], 1)}))
