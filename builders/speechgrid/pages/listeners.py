"""The name that a listener gives."""

from __future__ import annotations

from speechgrid.core.errors import InputError
from speechgrid.inputs.verdicts import MAX_LISTENER_CHARS

# Persian and Indic names are spelled with the zero-width non-joiner and joiner.
_WITHOUT_JOINERS = dict.fromkeys(map(ord, "\u200c\u200d"))


def checked_name(listener: str) -> str:
    name = " ".join(listener.split())
    visible = name.translate(_WITHOUT_JOINERS).strip()
    if not visible or len(name) > MAX_LISTENER_CHARS or not visible.isprintable():
        raise InputError(f"Give your name, in up to {MAX_LISTENER_CHARS} characters.")
    return name
