"""Turns a dataset's row into what a model is given. No answer, and no transcript of the audio, goes into it."""

from __future__ import annotations

import io
import json
from collections.abc import Iterator, Mapping
from typing import Any

from PIL import Image, ImageOps

from speechgrid.core.audio import Audio
from speechgrid.core.values import Row
from speechgrid.evaluate.choices import choice_prompt, media_in_order
from speechgrid.evaluate.systems.system import Attachment, Message, Query
from speechgrid.evaluate.tools import TOOL_KEYS, offered_tools
from speechgrid.evaluate.transcripts import transcription_prompt

# Whatever is not listed is withheld, so a column that is added later cannot leak.
_SHOWN = ("id", "task", "clip_id", "group_id", "script_id", "language", "question", "choices", "system_prompt")
# The keys of a row's metadata which say that its context has no speech.
_WORDLESS_CONTEXTS = ("context_sound", "tune")


def query_of(row: Row, kind: str, *, with_messages: bool = True) -> Query:
    """`row` is as stored, with media as `{"bytes", "path"}`. Raises InputError if its tools cannot be read."""
    if kind == "clip":
        # A clip also has its table's own columns, which may have any name.
        own = {name: row[name] for name in ("id", "script_id", "language", "audio")}
        row = own | {"task": "clips", "clip_id": row["id"], "group_id": row["script_id"]}
    metadata = json.loads(row.get("metadata") or "{}")
    tools, names = offered_tools(metadata)
    messages = list(_messages(row, kind, metadata)) if with_messages else []
    return Query(_without_answers(row, metadata), messages, tools, names, kind)


def _without_answers(row: Row, metadata: Mapping[str, Any]) -> dict[str, Any]:
    shown = {name: row[name] for name in _SHOWN if name in row}
    shown |= {name: row[name] and _decoded(name, row[name]["bytes"]) for name in media_in_order(row)}
    if "turns" in row:
        shown["turns"] = [{**turn, "text": None if turn["clip_id"] else turn["text"]} for turn in row["turns"]]
    if "metadata" in row:
        shown["metadata"] = json.dumps({key: metadata[key] for key in TOOL_KEYS if key in metadata}, ensure_ascii=False)
    return shown


def _decoded(column: str, content: bytes) -> Any:
    if column.startswith("image"):
        image = Image.open(io.BytesIO(content))
        ImageOps.exif_transpose(image, in_place=True)
        return image
    audio = Audio.decode(content)
    return {"array": audio.samples, "sampling_rate": audio.rate_hz}


def _messages(row: Row, kind: str, metadata: Mapping[str, Any]) -> Iterator[Message]:
    media = {name: _attachment(name, row[name]["bytes"], metadata) for name in media_in_order(row) if row[name]}
    if kind != "conversation":
        yield Message("user", [*media.values(), *_instructions(row, kind)])
        return
    if row["system_prompt"]:
        yield Message("system", [row["system_prompt"]])
    *earlier, last = row["turns"]
    recordings = (part for name, part in media.items() if name.startswith("audio_"))
    for turn in earlier:
        yield Message(turn["role"], [next(recordings) if turn["clip_id"] else turn["text"]])
    context = [media["context_audio"]] if "context_audio" in media else []
    pictures = [part for part in media.values() if part.kind == "image"]
    yield Message("user", [*context, media["audio"] if last["clip_id"] else last["text"], *pictures])


def _instructions(row: Row, kind: str) -> list[str]:
    if kind == "multiple_choice":
        return [choice_prompt(row)]
    return [] if kind == "pairwise" else [transcription_prompt(row["language"])]


def _attachment(column: str, content: bytes, metadata: Mapping[str, Any]) -> Attachment:
    if column.startswith("image"):
        return Attachment("image", content)
    is_speech = column != "context_audio" or not any(key in metadata for key in _WORDLESS_CONTEXTS)
    return Attachment(
        "audio", content if content.startswith(b"RIFF") else Audio.decode(content).encode("wav"), is_speech
    )
