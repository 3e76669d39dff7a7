"""The words check as the build applies it: cached, and milder on human takes."""

from __future__ import annotations

import functools
from dataclasses import asdict, dataclass

from speechgrid.core.audio import Audio
from speechgrid.core.digests import digest
from speechgrid.core.models import ModelStore
from speechgrid.pipeline.cache import Entry
from speechgrid.pipeline.jobs import BuildContext
from speechgrid.planning.records import Utterance
from speechgrid.text.wording import error_counts
from speechgrid.whisper.transcriber import Confirmation, Transcriber

# Whisper mishears acted speech and lone words, and a person cannot be asked again. So a human take is rejected
# only when most of a sentence differs; short of that it is kept as `doubted`.
_HUMAN_MAX_CHARACTER_ERROR = 0.5
_HUMAN_MIN_CHARACTERS = 12


@dataclass(frozen=True)
class WordsCheck:
    status: str
    failure: str | None = None


@functools.cache
def _transcriber(models: ModelStore) -> Transcriber:
    return Transcriber(models)


def check_words(context: BuildContext, utterance: Utterance, take: Audio) -> WordsCheck:
    if context.judges is None or utterance.language not in context.judges:
        return WordsCheck("skipped" if context.judges is None else "unchecked")
    key = digest(context.judges[utterance.language], utterance.text, utterance.language, take.pcm_sha256())
    if entry := context.cache.get("words", key):
        return _outcome(Confirmation(**entry.facts), utterance)
    [verdict] = _transcriber(context.models).confirm([take], [utterance.text], utterance.language)
    context.cache.put("words", key, Entry(asdict(verdict)))
    return _outcome(verdict, utterance)


def _outcome(verdict: Confirmation, utterance: Utterance) -> WordsCheck:
    if verdict.confirmed:
        return WordsCheck("confirmed")
    if utterance.file:
        errors, length = error_counts(utterance.text, verdict.heard or "", utterance.language, unit="character")
        if len(utterance.text.encode()) < _HUMAN_MIN_CHARACTERS or errors <= _HUMAN_MAX_CHARACTER_ERROR * length:
            return WordsCheck("doubted")
    return WordsCheck("doubted", f"words: Whisper heard {verdict.heard!r}")
