"""The interface of a scorer."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar

from speechgrid.core.catalogue import Catalogue
from speechgrid.evaluate.judging.judge import Judge
from speechgrid.evaluate.replies import Reply
from speechgrid.evaluate.reply_audio import ReplyAudio


@dataclass(frozen=True)
class Mark:
    """`counts` has the numbers of each metric in `metrics.py`, which are summed over rows: mostly a count and what it
    is out of. An `unreadable` reply counts as wrong, unless a judge can read it. `reason` says why, for a person.

    `parts` splits a metric by the attribute that was requested, as `{attribute: counts}`.
    """

    counts: Mapping[str, tuple[float, ...]]
    unreadable: bool = False
    reason: str = ""
    parts: Mapping[str, Mapping[str, tuple[float, ...]]] = field(default_factory=dict)


@dataclass(frozen=True)
class ScoringContext:
    """`replies` are all of one system's, in every config that is scored."""

    replies: Sequence[Reply]
    reply_audio: ReplyAudio
    catalogue: Catalogue
    classifiers: Sequence[str] = ()
    run_code: bool = False
    judge: Judge | None = None
    progress: bool = False
    recipe: Mapping[str, Any] = field(default_factory=dict)  # As the dataset's manifest has it.


class Scorer(ABC):
    """Marks replies. It is made once for each system, and loads no model until a reply needs one."""

    name: ClassVar[str]

    def __init__(self, context: ScoringContext) -> None:
        self.context = context
        self.notes: list[str] = []  # What the user should know of these figures, in whole sentences.

    @classmethod
    def applies_to(cls, reply: Reply) -> bool:
        """Whether it fits the row. It looks at the row alone, so that all systems are marked on the same rows."""
        return True

    @abstractmethod
    def mark(self, reply: Reply) -> Mark | None:
        """None if there is nothing to measure. A missing reply is wrong wherever a reply could be."""

    def mark_all(self, replies: Sequence[Reply]) -> Iterable[Mark | None]:
        return map(self.mark, replies)
