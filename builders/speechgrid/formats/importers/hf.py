"""Any dataset on the Hub or on disk that has a column of text or of audio."""

from __future__ import annotations

import re
from pathlib import Path
from typing import Any

from speechgrid.core.errors import InputError, suggest
from speechgrid.core.records import NEUTRAL
from speechgrid.core.values import as_list
from speechgrid.corpora import locate as hub
from speechgrid.corpora.cards import card_metadata
from speechgrid.corpora.columns import column_roles, find_column
from speechgrid.corpora.data_files import DataFile
from speechgrid.corpora.layouts import chosen_files
from speechgrid.corpora.records import Place, Record
from speechgrid.formats.draft import Attribution, Cells, Draft, ImportOptions
from speechgrid.inputs.audio_files import decode_audio
from speechgrid.inputs.grids import column_name
from speechgrid.inputs.scripts import clean_text
from speechgrid.inputs.spellings import language_code

ATTRIBUTION = Attribution("dataset", "unknown", "unknown")
# A style, an answer or an image is never guessed.
KEYS = dict.fromkeys(
    ("text", "audio", "id", "language", "speaker", "license", "author", "style", "answer", "image"), ""
)
_KEPT_TOO = ("id", "language", "speaker", "license")
_SURELY_AUDIO = ("audio", "file_name", "file")
_SURELY_SPEAKER = ("speaker", "speaker_id")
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
    licenses = as_list(card_metadata(draft.source.card).get("license") or "unknown")
    draft.attribution.license = str(licenses[0]) if len(licenses) == 1 else "other"
    shared_scripts: dict[tuple[str, str], str] = {}
    unkept: dict[str, Place] = {}
    for file in chosen_files(draft.source, draft.options.config, draft.options.split):
        keys: dict[str, str] = {}
        for record in draft.records([file]):
            keys = keys or _keys(draft, file, record)
            cells = {"source_split": file.split, **_other_cells(record, keys, unkept)}
            with draft.leaving_out(record.place):
                _read_row(draft, record, keys, cells, shared_scripts)
    for name, place in unkept.items():
        draft.report("column_not_kept", place, f"The column {name!r} holds bytes. Name it with --key to keep it.")
    if draft.keys["answer"] or draft.keys["image"]:
        draft.add_task("conversation", "conversation")
    elif draft.recordings:
        draft.add_task("transcription", "transcription")


def _keys(draft: Draft, file: DataFile, first: Record) -> dict[str, str]:
    """The column for each key: the one that the user names, or else the one that the audit would take."""
    guesses = column_roles(file.columns) | {"audio": file.audio_column, "author": find_column(file.columns, "author")}
    guesses["speaker"] = find_column(file.columns, *_SURELY_SPEAKER) or guesses.get("voice")
    keys = {name: guesses.get(name) or "" for name in KEYS if name not in draft.options.keys}
    keys = {name: column if _fits(draft, first, name, column) else "" for name, column in keys.items()}
    keys |= draft.options.keys
    if absent := [key for key in keys.values() if key and not {key, key.partition(".")[0]} & set(file.columns)]:
        raise InputError(
            f"{first.place}: no column {absent[0]!r}.{suggest(absent[0], file.columns)} {first.keys_hint()}"
        )
    if not (keys["text"] or keys["audio"]):
        raise InputError(f"{first.place}: name a column with --key text=NAME or --key audio=NAME. {first.keys_hint()}")
    return keys


def _fits(draft: Draft, first: Record, name: str, column: str) -> bool:
    """A usual name may mean something else: `path` and `lang` in a dataset of code, or a `prompt` that nobody says."""
    try:
        if name == "audio" and column not in ("", *_SURELY_AUDIO):
            decode_audio(draft.source.media(first.get(column), first.folder))
        elif name == "language" and column not in ("", "language"):
            language_code(first.text(column))
    except InputError as error:
        draft.report("column_not_used", first.place, f"The column {column!r} was not taken as the {name}: {error}")
        return False
    return not (column == "prompt" and draft.options.transcribe)


def _other_cells(record: Record, keys: dict[str, str], unkept: dict[str, Place]) -> Cells:
    cells: Cells = {}
    for key, value in record.values.items():
        # A column such as `client_id` says more by its own name than `speaker` does, so it is kept too.
        if any(key == column and (key == name or name not in _KEPT_TOO) for name, column in keys.items()):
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
        cells["image_0"] = draft.store_image(draft.source.media(record.get(keys["image"]), record.folder))
    text, audio = given["text"], None
    if keys["audio"]:
        audio = draft.store_audio(draft.source.media(record.get(keys["audio"]), record.folder))
        text, heard = draft.words_of(record, text, audio)
        cells |= heard
    language = language_code(given["language"]) if given["language"] else draft.language_of(text)
    if audio is None:
        # With no audio there is nothing for a style to describe.
        cells |= {f"source_{name}": given[name] for name in ("speaker", "style", "license", "author") if given[name]}
        draft.add_script(record.place, given["id"], text, language, **cells)
        return
    # Takes of one sentence become one script only if it is certain who spoke each. Otherwise they keep their ids.
    said = (clean_text(text), language)
    if not given["speaker"] or keys["speaker"] not in (*_SURELY_SPEAKER, draft.options.keys.get("speaker")):
        script_id = draft.add_transcript(record.place, given["id"], *said)
    elif (script_id := shared.get(said, "")) == "":
        script_id = shared[said] = draft.add_transcript(record.place, "", *said)
    cells |= {"source_id": given["id"], **{name: given[name] for name in ("license", "author") if given[name]}}
    style = draft.recorded_style(given["style"]) if given["style"] else NEUTRAL
    draft.add_recording(script_id, audio, given["speaker"] or "unknown", style, **cells)
