"""OpenAI's `/v1/audio/speech`, and any server that follows it."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any
from urllib.parse import urlsplit

from speechgrid.core.catalogue import Attribute
from speechgrid.core.errors import InputError
from speechgrid.core.paths import voice_data
from speechgrid.core.records import Voice
from speechgrid.voices.http import Reply
from speechgrid.voices.remote import RemoteEngine, phrase


class OpenAI(RemoteEngine):
    name = "openai"
    key_header = ("Authorization", "Bearer ")

    @classmethod
    def describe(cls, name: str) -> Voice:
        """Any plain name is taken, since a compatible server has voices of its own."""
        return cls._voice(name) if re.fullmatch(r"\w[\w.+-]{0,99}", name) else super().describe(name)

    @classmethod
    def is_redirected(cls) -> bool:
        service = voice_data("services")["openai"]
        try:
            host = urlsplit(cls._setting("BASE_URL") or service["base_url"]).hostname
        except ValueError:
            return True
        # Its regional hosts, such as eu.api.openai.com, are its own too.
        return not f".{host}".endswith(f".{urlsplit(service['base_url']).hostname}")

    @classmethod
    def check_request(cls, voice: Voice, text: str, language: str, directions: Sequence[Attribute]) -> None:
        super().check_request(voice, text, language, directions)
        service = voice_data("services")["openai"]
        if directions and not voice.server and cls.model() in service["models_without_instructions"]:
            raise InputError(
                f"{cls.model()} ignores instructions, so it cannot perform {directions[0].id}. "
                f"Set OPENAI_TTS_MODEL to {service['model']}."
            )

    def prepare(self, voice: Voice) -> str:
        if voice.server and not self._setting("BASE_URL"):
            raise InputError(
                f"{voice.id} comes from a server other than OpenAI's, as the recipe or its paid takes say. "
                "Set OPENAI_BASE_URL to that server's address."
            )
        return super().prepare(voice)

    def _url(self, base_url: str) -> str:
        return f"{base_url}{'' if urlsplit(base_url).path else '/v1'}/audio/speech"

    def _body(self, voice: Voice, text: str, directions: Sequence[Attribute], attempt: int) -> dict[str, Any]:
        body = dict(voice.server.fields) if voice.server else {}
        if "seed" in body:
            body["seed"] += attempt
        model = (voice.server and voice.server.model) or self.model()
        body |= {"model": model, "input": text, "voice": voice.name, "response_format": "wav"}
        if directions:
            body["instructions"] = f"Read the text {' and '.join(map(phrase, directions))}. Do not change its words."
        return body

    def _audio_file(self, reply: Reply) -> bytes | None:
        return None if reply.content[:100].lstrip().startswith((b"{", b"[", b"<")) else reply.content
