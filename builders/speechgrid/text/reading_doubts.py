"""The spans of a text whose reading is a guess."""

from __future__ import annotations

import functools

from speechgrid.text import mandarin
from speechgrid.text.tokens import split_tokens


@functools.lru_cache(maxsize=4096)
def reading_doubts(text: str, language: str) -> tuple[str, ...]:
    tokens = split_tokens(text, language)
    spans = [token.doubt for token in tokens if token.doubt]
    if language == "zh":
        spans += mandarin.guessed_characters(tokens)
    return tuple(dict.fromkeys(spans))
