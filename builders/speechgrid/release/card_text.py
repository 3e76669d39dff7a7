"""How values are worded in a card. Users' text stays text."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from typing import Any

from speechgrid.core.messages import counted

# The table of names is slow to load, and it says "Chinese" and "Bangla" where the manual has these.
_LANGUAGE_NAMES = {"en": "English", "zh": "Mandarin", "bn": "Bengali"}
# White space, control characters, and the marks that would turn the direction of the text after them.
_BLANK = re.compile(r"[\s\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]+")
_INLINE_MARK = re.compile(r"[\\`*\[\]|$~]|(?<![^\W_])_|_(?![^\W_])")
# What would open a heading or a list inside a list item, or close a heading.
_BLOCK_MARK = re.compile(r"^(\d*)((?<=\d)[.)]|(?<!\d)[-+#]+)(?= |$)|( )(#+)$")


class Markdown(str):
    """Text that is Markdown already. Any other text is escaped on its way into the card."""


def escaped(value: Any) -> str:
    if isinstance(value, Markdown):
        return value
    if isinstance(value, int) and not isinstance(value, bool):
        return f"{value:,}"
    text = _INLINE_MARK.sub(r"\\\g<0>", _BLANK.sub(" ", str(value)))
    text = _BLOCK_MARK.sub(r"\1\3\\\2\4", text)
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def language_name(code: str) -> str:
    if code in _LANGUAGE_NAMES:
        return _LANGUAGE_NAMES[code]

    from language_data.names import code_to_names

    return code_to_names(code).get("en", code)


def _code(text: str) -> Markdown:
    plain = re.fullmatch(r"[\w./@+ -]+", text)
    return Markdown(f"`{text}`" if plain else escaped(text))


def _series(items: Iterable[Any], last: str = "and") -> Markdown:
    *others, final = map(escaped, items)
    return Markdown(f"{', '.join(others)} {last} {final}" if others else final)


def _duration(seconds: float) -> str:
    if seconds >= 3600:
        return f"{seconds / 3600:,.2f} hours"
    return f"{seconds / 60:.1f} minutes" if seconds >= 60 else f"{seconds:.1f} seconds"


FILTERS: dict[str, Callable[..., str]] = {
    "code": _code,
    "counted": counted,
    "duration": _duration,
    "figure": lambda number: f"{number:g}",
    "language": language_name,
    "markdown": Markdown,
    "percent": lambda share: f"{share:.1%}",
    "series": _series,
}
