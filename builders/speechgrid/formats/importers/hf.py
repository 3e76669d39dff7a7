"""Any dataset on the Hub or on disk that has a column of text or of audio."""

from __future__ import annotations

import re
from pathlib import Path
from typing import Any

from speechgrid.core.errors import InputError, suggest
from speechgrid.core.records import NEUTRAL
from speechgrid.core.values import as_list
from speechgrid.formats.draft import Attribution, Cells, Draft, ImportOptions
from speechgrid.formats.importers.hf_files import chosen_tables, read_card
from speechgrid.formats.source import Place, Record
from speechgrid.inputs.grids import column_name
from speechgrid.inputs.scripts import clean_text
from speechgrid.inputs.spellings import language_code
from speechgrid.release import locate as hub

ATTRIBUTION = Attribution("dataset", "unknown", "unknown")
# The columns tried when --key names none. A label or an answer is never guessed.
_USUAL = {
    "text": ("text", "sentence", "transcription", "transcript"),
    "audio": ("audio", "file_name", "file"),
    "id": ("id",),
    "language": ("language",),
    "speaker": ("speaker", "speaker_id"),
    "license": ("license",),
    "author": ("author",),
}
KEYS = dict.fromkeys((*_USUAL, "style", "answer", "image"), "")
# Columns that mean something to a recipe. Some name files, so a source must not be able to fill them.
_RESERVED = re.compile(
    r"id|text(_.*)?|language|translation_id|styles?|scenes|voice|requested|word|follows|context(_.*)?|tune|picture|fact"
    r"|reply|references|rubric|system_prompt|(cue|image)_\d+|file|speaker|gender|licen[cs]e|author|origin|script_id"
    r"|original_text|source_id|source_split|"
)


def locate(source: str, options: ImportOptions, attribution: Attribution) -> Path:
    """The folder or file, downloaded if need be. Fills in `attribution`."""
    if reference := hub.parse_reference(source):
        folder = hub.locate(source, configs=[options.config] if options.config else None)
        attribution.name, attribution.author = reference[0], reference[0].partition("/")[0]
        attribution.url = f"https://huggingface.co/datasets/{reference[0]}/tree/{folder.name}"
        return folder
    path = Path(source).expanduser()
    attribution.name = path.resolve().stem or attribution.name
    return path


def read(draft: Draft) -> None:
    licenses = as_list(read_card(draft.source).get("license") or "unknown")
    draft.attribution.license = str(licenses[0]) if len(licenses) == 1 else "other"
    shared_scripts: dict[tuple[str, str], str] = {}
    unkept: dict[str, Place] = {}
    for name, split in chosen_tables(draft.source, draft.options.config, draft.options.split).items():
        for number, record in enumerate(draft.records([name])):
            keys = _keys(draft, record, strict=number == 0)
            cells = {"source_split": split, **_other_cells(record, keys, unkept)}
            with draft.leaving_out(record.place):
                _read_row(draft, record, keys, cells, shared_scripts)
    for name, place in unkept.items():
        draft.report("column_not_kept", place, f"The column {name!r} holds bytes. Name it with --key to keep it.")
    if draft.keys["answer"] or draft.keys["image"]:
        draft.add_task("conversation", "conversation")
    elif draft.recordings:
        draft.add_task("transcription", "transcription")


def _keys(draft: Draft, record: Record, *, strict: bool) -> dict[str, str]:
    """With `strict`, a column that the user named must be there."""
    keys = {name: next((key for key in _USUAL.get(name, ()) if key in record.values), "") for name in KEYS}
    keys |= draft.options.keys
    absent = [key for key in keys.values() if key and not {key, key.partition(".")[0]} & record.values.keys()]
    if strict and absent:
        raise InputError(
            f"{record.place}: no column {absent[0]!r}.{suggest(absent[0], record.values)} {record.keys_hint()}"
        )
    if strict and not (keys["text"] or keys["audio"]):
        raise InputError(
            f"{record.place}: name a column with --key text=NAME or --key audio=NAME. {record.keys_hint()}"
        )
    return keys


def _other_cells(record: Record, keys: dict[str, str], unkept: dict[str, Place]) -> Cells:
    cells: Cells = {}
    for key, value in record.values.items():
        if key in keys.values():
            continue
        if _has_bytes(value):
            unkept.setdefault(key, record.place)
            continue
        name = column_name(key)
        while _RESERVED.fullmatch(name) or name in cells:
            name = f"source_{name}"
        cells[name] = value
    return cells


def _has_bytes(value: Any) -> bool:
    inner = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return isinstance(value, bytes) or any(map(_has_bytes, inner))


def _read_row(
    draft: Draft, record: Record, keys: dict[str, str], cells: Cells, shared: dict[tuple[str, str], str]
) -> None:
    given = {name: record.text(key) if key else "" for name, key in keys.items()}
    if keys["answer"]:
        cells["references"] = draft.references(record, record.items(keys["answer"]))
    if keys["image"] and record.get(keys["image"]):
        cells["image_0"] = draft.store_image(draft.source.content(record.get(keys["image"]), record.folder))
    text, audio = given["text"], None
    if keys["audio"]:
        audio = draft.store_audio(draft.source.content(record.get(keys["audio"]), record.folder))
        text, heard = draft.words_of(record, text, audio)
        cells |= heard
    language = language_code(given["language"]) if given["language"] else draft.language_of(text)
    if audio is None:
        # With no audio there is nothing for a style to describe.
        cells |= {f"source_{name}": given[name] for name in ("speaker", "style", "license", "author") if given[name]}
        draft.add_script(record.place, given["id"], text, language, **cells)
        return
    # Takes of one sentence are siblings only if it is known who spoke each.
    said = (clean_text(text), language)
    if not given["speaker"]:
        script_id = draft.add_transcript(record.place, given["id"], *said)
    elif (script_id := shared.get(said, "")) == "":
        script_id = shared[said] = draft.add_transcript(record.place, "", *said)
    cells |= {"source_id": given["id"], **{name: given[name] for name in ("license", "author") if given[name]}}
    style = draft.recorded_style(given["style"]) if given["style"] else NEUTRAL
    draft.add_recording(script_id, audio, given["speaker"] or "unknown", style, **cells)
