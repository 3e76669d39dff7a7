"""Edits that are placed by words, and the takes that cannot have them."""

from __future__ import annotations

import functools

from speechgrid.core.edits import acting_edits
from speechgrid.core.records import Voice
from speechgrid.planning.cast import is_recorded
from speechgrid.planning.records import Part
from speechgrid.text.mandarin import split_words
from speechgrid.text.tokens import split_tokens
from speechgrid.voices.registry import engine_class
from speechgrid.voices.remote import RemoteEngine


def word_lack(part: Part) -> tuple[str, str] | None:
    """An attribute that cannot be edited into the part, with the reason."""
    utterance = part.utterance
    for attribute in part.edits:
        edits = acting_edits(attribute)
        if any(edit.needs_word_times for edit in edits) and not _is_timed(utterance.voice):
            return attribute.id, "the edit needs the times of the words, which recordings and speech services lack"
        fewest = max((edit.fewest_words for edit in edits), default=1)
        if fewest > 1 and _count_words(utterance.text, utterance.language) < fewest:
            return attribute.id, f"the edit needs a text of at least {fewest} words"
    return None


def _is_timed(voice: Voice) -> bool:
    return not (is_recorded(voice) or issubclass(engine_class(voice.engine), RemoteEngine))


@functools.lru_cache(maxsize=256)
def _count_words(text: str, language: str) -> int:
    tokens = split_tokens(text, language)
    return len(split_words(tokens) if language == "zh" else tokens)
