"""The name that a listener gives."""

from __future__ import annotations

import re

from speechgrid.inputs import speaker_folders

# Keyboards and pasted text add marks of direction, which nobody sees and which would make two listeners of one.
# The zero-width joiner and non-joiner stay, since Persian and Indic names are spelled with them.
_UNSEEN_MARKS = re.compile("[\u00ad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")


def checked_name(listener: str) -> str:
    return speaker_folders.checked_name(_UNSEEN_MARKS.sub("", listener), "your name")
