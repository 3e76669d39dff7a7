"""What a row asks, laid out for a person who will hear the replies to it."""

from __future__ import annotations

import itertools
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from string import ascii_uppercase

from speechgrid.core.columns import media_columns
from speechgrid.core.manifest import find_config
from speechgrid.core.parquet import parquet_rows
from speechgrid.core.records import Request
from speechgrid.corpora.built import BuiltDataset, split_shards
from speechgrid.evaluate.replies import Reply


@dataclass(frozen=True)
class PromptPart:
    """`audio` and `picture` are files as the dataset stores them. With audio, `text` is its words."""

    caption: str
    text: str = ""
    audio: bytes | None = None
    picture: bytes | None = None


class Prompts:
    """Reads the media of one row at a time."""

    def __init__(self, built: BuiltDataset) -> None:
        self._built = built
        self._catalogue = built.catalogue
        self._places: dict[tuple[str, str], dict[str, tuple[Path, int]]] = {}

    def parts(self, reply: Reply) -> list[PromptPart]:
        """In the order in which they are read and heard."""
        row, media = reply.row, self._media(reply)
        parts = [PromptPart("System prompt", row["system_prompt"])] if row.get("system_prompt") else []
        if "context_audio" in media:
            parts.append(PromptPart("Context", audio=media["context_audio"]))
        parts += [PromptPart("Picture", picture=file) for name, file in media.items() if name.startswith("image_")]
        parts += _turns(reply, media)
        if row.get("requested"):
            parts.append(PromptPart("Asked for", "; ".join(self._worded(Request(**r)) for r in row["requested"])))
        return parts

    def _worded(self, request: Request) -> str:
        def name(attribute_id: str) -> str:
            return self._catalogue[attribute_id].names["en"] if attribute_id in self._catalogue else attribute_id

        change = f", then {name(request.to)} ({request.transition})" if request.to else ""
        return name(request.id) + change + (f" at “{request.word}”" if request.word else "")

    def _media(self, reply: Reply) -> dict[str, bytes]:
        entry, key = find_config(self._built.manifest, reply.config), (reply.config, reply.row["split"])
        if key not in self._places:
            paths = self._built.paths(entry, split_shards(entry, None)[key[1]])
            self._places[key] = {
                row["id"]: (path, at) for path in paths for at, row in enumerate(parquet_rows(path, ["id"]))
            }
        path, position = self._places[key][reply.row["id"]]
        [cells] = parquet_rows(path, media_columns(entry["columns"]), [position])
        return {name: cell["bytes"] for name, cell in cells.items() if cell}


def _turns(reply: Reply, media: dict[str, bytes]) -> Iterator[PromptPart]:
    row = reply.row
    if reply.kind == "conversation":
        *earlier, last = row["turns"]
        numbers = itertools.count(1)
        for turn in earlier:
            if turn["role"] == "user":
                yield PromptPart("Earlier turn", turn["text"], media.get(f"audio_{next(numbers)}"))
            else:
                yield PromptPart("Earlier reply", turn["text"])
        yield PromptPart("Prompt" if "audio" in media else "Typed prompt", last["text"], media.get("audio"))
    elif "audio_1" in media:
        yield PromptPart("First clip", audio=media["audio"])
        yield PromptPart("Second clip", audio=media["audio_1"])
    else:
        yield PromptPart("Prompt" if reply.kind == "pairwise" else "Clip", reply.clip.text, media["audio"])
    if reply.kind == "multiple_choice":
        choices = [f"{letter}. {choice}" for letter, choice in zip(ascii_uppercase, row["choices"], strict=False)]
        yield PromptPart("Question", "\n".join([row["question"], *choices]))
