"""Does a dry take say its text?"""

from __future__ import annotations

from collections.abc import Sequence

from speechgrid.checks.check import Check, CheckResult
from speechgrid.core.catalogue import SCENE_DIMENSIONS, Attribute
from speechgrid.core.models import ModelStore
from speechgrid.core.takes import Take
from speechgrid.text.wording import error_counts
from speechgrid.whisper.transcriber import Transcriber, checkable

# Whisper mishears acted speech and lone words, and a person cannot be asked again. So a recording fails only when
# most of a sentence differs. In UTF-8, twelve letters weigh as much as four Chinese characters.
_MOST_CHARACTER_ERROR = 0.5
_SHORTEST_SENTENCE_BYTES = 12


class WordsCheck(Check):
    name = "words"

    def __init__(self, models: ModelStore) -> None:
        super().__init__(models)
        self._transcriber = Transcriber(models)

    @classmethod
    def applies_to(cls, attributes: Sequence[Attribute], language: str) -> bool:
        return checkable(language) and not any(attribute.dimension in SCENE_DIMENSIONS for attribute in attributes)

    def prepare(self, language: str) -> str:
        return self._transcriber.prepare(language)

    def judge(self, take: Take, reference: Take | None) -> CheckResult:
        confirmation = self._transcriber.confirm(take.audio, take.marked_text or take.text, take.language)
        if confirmation.confirmed:
            return CheckResult()
        errors, length = error_counts(take.text, confirmation.heard or "", take.language, unit="character")
        mostly_wrong = len(take.text.encode()) >= _SHORTEST_SENTENCE_BYTES and errors > _MOST_CHARACTER_ERROR * length
        reason = f"Whisper heard {confirmation.heard!r}"
        return CheckResult(doubt=reason) if take.recorded and not mostly_wrong else CheckResult(reason)
