"""The accepted forms of a closed answer, as an `answer` cell lists them: `whispered | a whisper & music`."""

from __future__ import annotations

import re

from speechgrid.core.errors import InputError
from speechgrid.inputs.json_tables import json_list

MAX_FORM_WORDS = 8
# Scripts without spaces are counted by a word's usual length.
_WORD = re.compile(r"[\u3040-\u9fff]{1,2}|[\u0e00-\u0eff]{1,4}|[^\s\u0e00-\u0eff\u3040-\u9fff]+")


def rough_word_count(text: str) -> int:
    return len(_WORD.findall(text))


def parse_answer(cell: str) -> list[list[str]]:
    """The forms of each part. Most answers have one part, and a cell of prose has none: it is the author's own note.

    Raises InputError, without a place, for a list of forms that is malformed.
    """
    listed = json_list(cell)
    parts = [listed] if listed else [part.split("|") for part in f" {cell} ".split(" & ")]
    forms = [form.strip() for part in parts for form in part]
    if not re.search(r"\w", cell) or max(map(rough_word_count, forms)) > MAX_FORM_WORDS:
        return []
    if listed is None and cell.lstrip().startswith('["'):
        raise InputError(f"the `answer` {cell[:40]!r} is not a whole JSON list. Correct it, or write `form | form`.")
    if not all(forms):
        raise InputError(f"the `answer` {cell[:40]!r} has an empty form. Put words on both sides of each `|` and `&`.")
    return [[form.strip() for form in part] for part in parts]
