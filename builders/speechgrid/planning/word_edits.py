"""Edits that are placed by words, and the takes that cannot have them."""

from __future__ import annotations

import functools

from speechgrid.core.edits import acting_edits
from speechgrid.planning.cast import is_recorded
from speechgrid.planning.records import Part, Utterance
from speechgrid.text.timed_words import words_to_time
from speechgrid.voices.registry import engine_class
from speechgrid.voices.remote import RemoteEngine
from speechgrid.whisper.transcriber import checkable


def word_lack(part: Part) -> tuple[str, str] | None:
    """An attribute that cannot be edited into the part, with the reason."""
    utterance = part.utterance
    for attribute in part.edits:
        edits = acting_edits(attribute)
        if any(edit.needs_word_times for edit in edits) and not _can_be_timed(utterance):
            return attribute.id, f"words cannot be aligned in {utterance.language!r}. Give each recording a TextGrid"
        fewest = max((edit.fewest_words for edit in edits), default=1)
        if fewest > 1 and _count_words(utterance.marked_text, utterance.language) < fewest:
            return attribute.id, f"the edit needs a text of at least {fewest} words"
    return None


def _can_be_timed(utterance: Utterance) -> bool:
    if utterance.textgrid or checkable(utterance.language):
        return True
    return not (is_recorded(utterance.voice) or issubclass(engine_class(utterance.voice.engine), RemoteEngine))


@functools.lru_cache(maxsize=256)
def _count_words(text: str, language: str) -> int:
    return len(words_to_time(text, language))
