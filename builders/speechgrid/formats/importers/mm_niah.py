"""Needle In A Multimodal Haystack: the document stays text and pictures, and the question is spoken."""

from __future__ import annotations

from pathlib import PurePosixPath
from string import ascii_uppercase
from typing import Any

from speechgrid.core.errors import InputError
from speechgrid.corpora.folder import JSON_SUFFIXES
from speechgrid.corpora.records import Record
from speechgrid.formats.draft import Attribution, Cells, Draft, as_json

ATTRIBUTION = Attribution("MM-NIAH", "OpenGVLab", "unknown", "https://huggingface.co/datasets/OpenGVLab/MM-NIAH")
KEYS: dict[str, str] = {}
_PLACEHOLDER = "<image>"
_MAX_IMAGES = 500


def read(draft: Draft) -> None:
    for record in draft.records(draft.source.tables(JSON_SUFFIXES)):
        with draft.leaving_out(record.place):
            _read_row(draft, record)
    draft.add_task("long_context", "conversation")


def _read_row(draft: Draft, record: Record) -> None:
    context, question, images = record.text("context"), record.text("question"), record.items("images_list")
    if not context or not question:
        raise InputError(f"it needs a `context` and a `question`. {record.keys_hint()}")
    shown = context.count(_PLACEHOLDER)
    if shown + question.count(_PLACEHOLDER) != len(images):
        raise InputError(
            f"it has {len(images)} pictures for {shown + question.count(_PLACEHOLDER)} {_PLACEHOLDER} marks."
        )
    pictured = record.items("meta.choices_image_path")
    choices = record.items("meta.choices") or [f"picture {len(images) + n}" for n in range(1, len(pictured) + 1)]
    if len(images) + len(pictured) > _MAX_IMAGES or len(choices) > len(ascii_uppercase):
        raise InputError(f"it has over {_MAX_IMAGES} pictures or {len(ascii_uppercase)} choices.")
    cells: Cells = {f"image_{n}": _image(draft, record, name) for n, name in enumerate([*images, *pictured])}
    cells["references"] = draft.references(record, _answers(record.get("answer"), choices))
    options = "".join(
        f" Option {letter}: {str(choice).rstrip('.')}."
        for letter, choice in zip(ascii_uppercase, choices, strict=False)
    )
    task = PurePosixPath(record.place.file).name.partition(".")[0]
    draft.add_script(
        record.place,
        f"{task}-{record.text('id')}",
        _numbered(question, shown, "picture {}") + options,
        "en",
        original=question,
        task=task,
        source_id=record.text("id"),
        source_answer=as_json(record.get("answer")),
        meta=as_json(record.get("meta")),
        system_prompt=_numbered(context, 0, "[picture {}]"),
        **cells,
    )


def _numbered(text: str, before: int, form: str) -> str:
    """Picture 1 is `image_0`."""
    first, *rest = text.split(_PLACEHOLDER)
    return first + "".join(form.format(number) + piece for number, piece in enumerate(rest, start=before + 1))


def _answers(answer: Any, choices: list[Any]) -> list[Any]:
    """With choices, the answer is an index. A list is one answer: a count for each picture or needle."""
    if answer is None or not choices:
        return [] if answer in (None, "") else [as_json(answer) if isinstance(answer, list) else answer]
    if not isinstance(answer, int) or not 0 <= answer < len(choices):
        raise InputError(f"its answer {answer!r} is not the index of one of its {len(choices)} choices.")
    return [ascii_uppercase[answer], choices[answer]]


def _image(draft: Draft, record: Record, name: Any) -> str:
    """The dataset keeps `images` beside `annotations`."""
    folder = PurePosixPath(record.folder)
    homes = [home for home in (folder.parent / "images", folder / "images") if (draft.source.root / home).is_dir()]
    return draft.store_image(draft.source.media(name, str([*homes, folder][0])))
