"""The Chat Completions format: a query as a request's messages, and the pieces of a reply as a response."""

from __future__ import annotations

import base64
import io
import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from PIL import Image

from speechgrid.core.audio import Audio
from speechgrid.core.errors import InputError
from speechgrid.evaluate.systems.system import Attachment, Message, Query, QueryError, Response
from speechgrid.inputs.audio_files import decode_audio

# What `pcm16` means in OpenAI's API. The samples carry no header to say so.
_PCM_RATE_HZ = 24_000
_IMAGE_FORMATS = ("PNG", "JPEG", "WEBP", "GIF")


def chat_message(message: Message) -> dict[str, Any]:
    """Text alone goes as a plain string, which every server takes."""
    texts = [part for part in message.parts if isinstance(part, str)]
    is_text = len(texts) == len(message.parts)
    return {"role": message.role, "content": "\n\n".join(texts) if is_text else list(map(_part, message.parts))}


def _part(part: str | Attachment) -> dict[str, Any]:
    if isinstance(part, str):
        return {"type": "text", "text": part}
    if part.kind == "audio":
        return {
            "type": "input_audio",
            "input_audio": {"data": base64.b64encode(part.content).decode(), "format": "wav"},
        }
    with Image.open(io.BytesIO(part.content)) as image:
        content, media_type = part.content, image.get_format_mimetype()
        if image.format not in _IMAGE_FORMATS:
            image.convert("RGBA").save(file := io.BytesIO(), "PNG")
            content, media_type = file.getvalue(), "image/png"
    return {"type": "image_url", "image_url": {"url": f"data:{media_type};base64,{base64.b64encode(content).decode()}"}}


@dataclass
class ChatReply:
    """Gathers the chunks of a stream, or a whole completion as one chunk."""

    content: str = ""
    transcript: str = ""
    sounds: list[bytes] = field(default_factory=list)
    calls: dict[int, list[str]] = field(default_factory=dict)
    finish_reason: str | None = None
    first_text_s: float | None = None
    first_audio_s: float | None = None

    def add(self, chunk: Mapping[str, Any], elapsed_s: float | None) -> None:
        for choice in chunk.get("choices") or ():
            delta = choice.get("delta") or choice.get("message") or {}
            audio = delta.get("audio") or {}
            if chunk.get("modality") == "audio" and not audio:  # As vLLM-Omni streams speech.
                delta, audio = {}, {"data": delta.get("content")}
            self.content += delta.get("content") or delta.get("refusal") or ""
            self.transcript += audio.get("transcript") or ""
            if audio.get("data"):
                self.sounds.append(base64.b64decode(audio["data"]))
            for call in delta.get("tool_calls") or ():
                self._add_call(call)
            # A spoken stream may end with the audio's expiry, and give no reason.
            self.finish_reason = choice.get("finish_reason") or self.finish_reason
            if audio.get("expires_at") and not self.finish_reason:
                self.finish_reason = "stop"
        if self.first_text_s is None and (self.content or self.transcript or self.calls):
            self.first_text_s = elapsed_s
        if self.first_audio_s is None and self.sounds:
            self.first_audio_s = elapsed_s

    def _add_call(self, call: Mapping[str, Any]) -> None:
        function = call.get("function") or {}
        # Where there is no index, a name begins the next call.
        index = call["index"] if call.get("index") is not None else len(self.calls) - (not function.get("name"))
        name, arguments = self.calls.get(index, ("", ""))
        more = function.get("arguments") or ""
        self.calls[index] = [
            name or function.get("name") or "",
            arguments + (more if isinstance(more, str) else json.dumps(more)),
        ]

    def response(self, query: Query, retries: int) -> Response:
        calls = [(name, _arguments(arguments)) for name, arguments in self.calls.values()]
        return Response(
            query.calls_text(calls) if calls else self.transcript or self.content,
            self._audio(),
            self.first_audio_s if self.sounds else self.first_text_s,
            retries=retries,
            cut_short=self.finish_reason == "length",
            calls_functions=bool(calls),
        )

    def _audio(self) -> Audio | None:
        if not self.sounds:
            return None
        content = b"".join(self.sounds)
        if not content.startswith(b"RIFF"):
            return Audio.from_pcm16(content[: len(content) // 2 * 2], _PCM_RATE_HZ)
        # Either each chunk is a WAV file, or they are the pieces of one.
        files = self.sounds if all(sound.startswith(b"RIFF") for sound in self.sounds) else [content]
        try:
            pieces = [decode_audio(file).audio for file in files]
        except InputError as error:
            raise QueryError(f"the server's audio {error}") from None
        rate_hz = pieces[0].rate_hz
        return Audio(np.concatenate([piece.resampled(rate_hz).samples for piece in pieces]), rate_hz)


def _arguments(text: str) -> Any:
    """Arguments that are not JSON stay text: the model wrote them, and is marked on them."""
    try:
        return json.loads(text or "{}")
    except (ValueError, RecursionError):
        return text
