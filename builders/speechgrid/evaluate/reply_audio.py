"""Reads and transcribes spoken replies. What is slow to work out is cached by the samples."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from speechgrid.core.audio import Audio
from speechgrid.core.cache import Cache, Entry
from speechgrid.core.digests import digest
from speechgrid.core.models import ModelStore
from speechgrid.inputs import files, limits
from speechgrid.inputs.audio_files import decode_audio

if TYPE_CHECKING:
    from speechgrid.whisper.transcriber import Transcriber


class ReplyAudio:
    def __init__(self, models: ModelStore) -> None:
        self.models = models
        self.read = lru_cache(maxsize=4)(read_reply)

    @cached_property
    def transcriber(self) -> Transcriber:
        from speechgrid.whisper.transcriber import Transcriber

        return Transcriber(self.models)

    def transcript(self, path: Path, language: str) -> str:
        from speechgrid.whisper.transcriber import VERSION

        key = ("transcript", VERSION, language)
        return self.measured(path, key, lambda audio: self.transcriber.transcribe(audio, language))

    def measured(self, path: Path, key: object, measure: Callable[[Audio], Any]) -> Any:
        """What `measure` gives, which must be JSON. `key` covers its version and all that it uses but these samples."""
        audio, cache = self.read(path), Cache(self.models.cache)
        name = digest(key, audio.rate_hz, audio.pcm_sha256())
        if (entry := cache.get("replies", name)) is None:
            entry = Entry({"value": measure(audio)})
            cache.put("replies", name, entry)
        return entry.facts["value"]


def read_reply(path: Path) -> Audio:
    """A reply may be silent: that is the system's fault, and not the file's."""
    with files.reading(path):
        return decode_audio(files.read_bytes(path, limits.MAX_AUDIO_BYTES), max_s=limits.MAX_TAKE_S).audio
