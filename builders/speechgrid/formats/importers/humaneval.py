"""HumanEval: each function's signature and docstring, said aloud."""

from __future__ import annotations

from speechgrid.core.errors import InputError
from speechgrid.formats.draft import Attribution, Draft, as_json
from speechgrid.formats.speakable import python_in_words

ATTRIBUTION = Attribution("HumanEval", "OpenAI", "mit", "https://github.com/openai/human-eval")
KEYS = {"id": "task_id", "text": "prompt", "answer": "canonical_solution"}


def read(draft: Draft) -> None:
    for record in draft.records(draft.source.tables()):
        with draft.leaving_out(record.place):
            if not record.text(draft.keys["text"]):
                raise InputError(f"it has no prompt. {record.keys_hint()}")
            code = str(record.get(draft.keys["text"]))
            draft.add_script(
                record.place,
                record.text(draft.keys["id"]),
                f"Complete this Python function. {python_in_words(code)}",
                "en",
                original=code,
                references=draft.references(record, record.items(draft.keys["answer"])),
                entry_point=record.text("entry_point"),
                # Cells are trimmed, and indentation matters here.
                source_row=as_json(record.values),
            )
    draft.add_task("code", "conversation", rubric="The function passes the `test` of the row's `source_row`.")
