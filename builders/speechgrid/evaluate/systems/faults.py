"""Words another program's error so that it is safe to print and to save."""

from __future__ import annotations

import os
import re

from speechgrid.core.messages import printable

_SHOWN_CHARS = 400
# Anything shorter is a placeholder, such as EMPTY, and would match ordinary words.
_KEY_FRAGMENT_CHARS = 8


def safe_message(text: str) -> str:
    """One short line. Keys are echoed whole, cut short or escaped, so any word that holds part of one goes."""
    keys = [value for name, value in os.environ.items() if re.search(r"(?:API_?KEY|_TOKEN)$", name)]
    size = _KEY_FRAGMENT_CHARS
    fragments = {key[at : at + size] for key in keys for at in range(len(key) - size + 1)}
    words = printable(text).split()[:_SHOWN_CHARS]
    return " ".join("[key]" if any(part in word for part in fragments) else word for word in words)[:_SHOWN_CHARS]
