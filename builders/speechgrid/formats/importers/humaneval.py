"""HumanEval: each function's signature and docstring, said aloud."""

from __future__ import annotations

import re

from speechgrid.core.errors import InputError
from speechgrid.formats.draft import Attribution, Draft, as_json
from speechgrid.formats.speakable import python_in_words
from speechgrid.inputs.scripts import PART_SEPARATOR

ATTRIBUTION = Attribution("HumanEval", "OpenAI", "mit", "https://github.com/openai/human-eval")
KEYS = {"id": "task_id", "text": "prompt", "answer": "canonical_solution"}
_LEAST_PART_WORDS = 10


def read(draft: Draft) -> None:
    for record in draft.records(draft.source.tables()):
        with draft.leaving_out(record.place):
            if not record.text(draft.keys["text"]):
                raise InputError(f"it has no prompt. {record.keys_hint()}")
            code = str(record.get(draft.keys["text"]))
            name = record.text("entry_point")
            script_id = draft.add_script(
                record.place,
                record.text(draft.keys["id"]),
                f"Complete this Python function. {python_in_words(code)}",
                "en",
                original=code,
                references=draft.references(record, record.items(draft.keys["answer"])),
                entry_point=name,
                # The tests need the exact name, and its underscores and capitals cannot be heard.
                system_prompt=name and f"Answer in Python. Name the function `{name}`.",
                # Whisper often mishears spoken code, and a score on the problems that were left would mislead.
                accept_unconfirmed="yes",
                # Cells are trimmed, and indentation matters here.
                source_row=as_json(record.values),
            )
            draft.scripts[script_id]["text"] = _in_parts(draft.scripts[script_id]["text"])
    draft.add_task("code", "conversation", rubric="The function passes the `test` of the row's `source_row`.")


def _in_parts(text: str) -> str:
    """A sentence or two each, so that a voice that stumbles need not say the whole prompt again."""
    parts: list[str] = []
    for sentence in re.split(r"(?<=\w\w\.) (?=[A-Za-z]{2})", text):
        if parts and len(parts[-1].split()) < _LEAST_PART_WORDS:
            parts[-1] += f" {sentence}"
        else:
            parts.append(sentence)
    return f" {PART_SEPARATOR} ".join(parts)
