"""The marks in a model's text that nobody would say aloud."""

from __future__ import annotations

import re

_LIST_NUMBER = re.compile(r"^[ \t]*\d{1,2}[.)][ \t]", re.MULTILINE)
_MARKS = (
    (re.compile(r"```[\w+#-]*$", re.MULTILINE), ""),
    (re.compile(r"!?\[([^][\n]*)]\([^()\s]*\)"), r"\1"),
    (re.compile(r"</?[a-z_]+\s?/?>"), " "),
    (re.compile(r"^[ \t]*(?:#+|[-+*>])[ \t]", re.MULTILINE), ""),
    (re.compile(r"[*`]|~~"), ""),
)
_CODE_BLOCK = re.compile(r"```.*?(?:```|\Z)", re.DOTALL)


def without_code(text: str) -> str:
    return _CODE_BLOCK.sub(" ", text)


def without_markdown(text: str) -> str:
    """A number that opens a single line, as in "23. That is all", is an answer and no list."""
    if len(_LIST_NUMBER.findall(text)) > 1:
        text = _LIST_NUMBER.sub("", text)
    for pattern, replacement in _MARKS:
        text = pattern.sub(replacement, text)
    return text
