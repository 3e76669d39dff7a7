"""A dataset's row with what one system said to it."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from speechgrid.core.clips import ClipRecord
from speechgrid.core.values import Row
from speechgrid.evaluate.predictions import Prediction
from speechgrid.evaluate.reply_audio import ReplyAudio

# Parsed metadata takes several times the memory of its row, so only the latest are kept.
_parsed = lru_cache(maxsize=16)(json.loads)


@dataclass(frozen=True, eq=False, slots=True)
class Reply:
    """`row` has no media, and `kind` is its config's. `prediction` is None where the system gave nothing.

    `clip` has only the fields that `ScoredRows.clips` reads.
    `scorers` are those that the recipe's task names, or None if it names none.
    """

    config: str
    kind: str
    row: Row
    clip: ClipRecord
    prediction: Prediction | None
    reply_audio: ReplyAudio
    scorers: frozenset[str] | None = None
    _heard: str | None = field(default=None, init=False, repr=False)

    @property
    def language(self) -> str:
        return self.row["language"]

    @property
    def turns(self) -> Sequence[Mapping[str, Any]]:
        """A row of a pairwise config has one turn, as `prompt`."""
        return self.row.get("turns") or [{"role": "user", "text": self.row["prompt"]}]

    @property
    def references(self) -> list[str]:
        return self.row.get("references") or []

    @property
    def metadata(self) -> Mapping[str, Any]:
        """The clip's labels and the other cells of its table's row."""
        return _parsed(self.row["metadata"]) if "metadata" in self.row else self.clip.columns

    @property
    def is_spoken(self) -> bool:
        return self.prediction is not None and self.prediction.audio is not None

    @property
    def heard(self) -> str | None:
        """The transcript of a spoken reply."""
        if self.prediction is None or self.prediction.audio is None:
            return None
        if self._heard is None:
            object.__setattr__(self, "_heard", self.reply_audio.transcript(self.prediction.audio, self.language))
        return self._heard

    @property
    def is_transcribed(self) -> bool:
        """Whether `text` comes from Whisper, whose spelling, case and punctuation are not the system's."""
        return self.prediction is not None and self.is_spoken and not self.prediction.text

    @property
    def text(self) -> str | None:
        """The words that are scored: the system's own text, or else the transcript. None if it gave nothing."""
        if self.prediction is None:
            return None
        return self.heard if self.is_transcribed else self.prediction.text
