"""Edits that are placed by words, and the takes that cannot have them."""

from __future__ import annotations

import functools

from speechgrid.planning.cast import is_recorded
from speechgrid.planning.records import Part
from speechgrid.styles.combinations import fewest_words, needs_word_times
from speechgrid.text.mandarin import split_words
from speechgrid.text.tokens import split_tokens
from speechgrid.voices.registry import engine_class
from speechgrid.voices.remote import RemoteEngine


def word_lack(part: Part) -> tuple[str, str] | None:
    """An attribute that cannot be edited into the part, with the reason."""
    utterance = part.utterance
    for attribute in (attribute for attribute in part.edits if fewest_words(attribute) > 1):
        is_timed = not (is_recorded(utterance.voice) or issubclass(engine_class(utterance.voice.engine), RemoteEngine))
        if needs_word_times(attribute) and not is_timed:
            return attribute.id, "the edit needs the times of the words, which recordings and speech services lack"
        if _count_words(utterance.text, utterance.language) < fewest_words(attribute):
            return attribute.id, f"the edit needs a text of at least {fewest_words(attribute)} words"
    return None


@functools.lru_cache(maxsize=256)
def _count_words(text: str, language: str) -> int:
    tokens = split_tokens(text, language)
    return len(split_words(tokens) if language == "zh" else tokens)
