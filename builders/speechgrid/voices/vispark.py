"""Vispark's text-to-speech service."""

from __future__ import annotations

import base64
from collections.abc import Sequence
from typing import Any

from speechgrid.core.catalogue import Attribute
from speechgrid.core.errors import InputError, ServiceError
from speechgrid.core.records import Voice
from speechgrid.voices.http import Reply
from speechgrid.voices.remote import RemoteEngine, phrase

_SIZES = ("small", "large")
_NO_BRACKETS = str.maketrans("[]", "()")  # The service takes what is in square brackets as a direction.


class Vispark(RemoteEngine):
    name = "vispark"
    key_header = ("X-API-Key", "")

    @classmethod
    def model(cls) -> str:
        if (size := super().model()) not in _SIZES:
            raise InputError(f"VISPARK_TTS_MODEL must be {' or '.join(_SIZES)}, not {size!r}.")
        return size

    def _url(self, base_url: str) -> str:
        return f"{base_url}/model/audio/text_to_speech"

    def _body(self, voice: Voice, text: str, directions: Sequence[Attribute], attempt: int) -> dict[str, Any]:
        cues = (a.names["en"] if a.dimension == "emotion" else phrase(a) for a in directions)
        tags = "".join(f"[{cue.translate(_NO_BRACKETS)}] " for cue in cues)
        return {"size": self.model(), "text": tags + text.translate(_NO_BRACKETS), "voice": voice.name}

    def _audio_file(self, reply: Reply) -> bytes | None:
        match reply.json():
            case {"status": "success", "data": {"status": True, "content": str(content)}}:
                try:
                    return base64.b64decode(content)
                except ValueError:
                    raise ServiceError("Vispark sent damaged audio: it is not base64.") from None
        return None
