"""Humanity's Last Exam: hard questions, some about a picture."""

from __future__ import annotations

import base64
from typing import Any

from speechgrid.core.errors import InputError
from speechgrid.corpora.records import Record
from speechgrid.formats.draft import Attribution, Draft

ATTRIBUTION = Attribution(
    "Humanity's Last Exam", "Center for AI Safety", "mit", "https://huggingface.co/datasets/cais/hle"
)
KEYS = {"id": "id", "text": "question", "answer": "answer", "image": "image"}
# The canary lets model trainers filter the benchmark out, so it stays with every row.
_KEPT = ("answer_type", "category", "raw_subject", "canary")


def read(draft: Draft) -> None:
    for record in draft.records(draft.source.tables()):
        with draft.leaving_out(record.place):
            if not (text := record.text(draft.keys["text"])):
                raise InputError(f"it has no question. {record.keys_hint()}")
            cells = {name: record.text(name) for name in _KEPT}
            if image := record.get(draft.keys["image"]):
                cells["image_0"] = draft.store_image(_image(draft, record, image))
            references = draft.references(record, record.items(draft.keys["answer"]))
            draft.add_script(
                record.place,
                record.text(draft.keys["id"]),
                text,
                draft.language_of(text),
                references=references,
                **cells,
            )
    draft.add_task("questions", "conversation")


def _image(draft: Draft, record: Record, cell: Any) -> bytes:
    if not (isinstance(cell, str) and cell.startswith("data:")):
        return draft.source.media(cell, record.folder)
    try:
        return base64.b64decode(cell.partition(",")[2], validate=True)
    except ValueError:
        raise InputError("its picture is not valid base64.") from None
