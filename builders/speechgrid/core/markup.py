"""Inline markup that sets one word's sounds: `[read](/ɹɛd/)` or `[长](/chang2/)`."""

from __future__ import annotations

import re

MARK = re.compile(r"\[(?P<word>[^\[\]]*)\]\(/(?P<sounds>[^/()]*)/\)")


def without_markup(text: str) -> str:
    return MARK.sub(r"\g<word>", text)
