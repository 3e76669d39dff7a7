"""What the paid engines share. Address and key come from the environment alone, never from a recipe."""

from __future__ import annotations

import os
import re
from abc import abstractmethod
from collections.abc import Sequence
from typing import Any, ClassVar
from urllib.parse import urlsplit

from speechgrid.core.audio import Speech
from speechgrid.core.catalogue import Attribute
from speechgrid.core.digests import digest
from speechgrid.core.errors import InputError, ServiceError
from speechgrid.core.paths import voice_data
from speechgrid.core.records import Credit, Voice
from speechgrid.voices.engine import Engine
from speechgrid.voices.http import Endpoint, Refused, Reply

_DEFAULT_TIMEOUT_S = "300"
_SILENT_PEAK = 1e-3


class RemoteEngine(Engine):
    """Reads NAME_API_KEY, NAME_BASE_URL and NAME_TTS_MODEL. Builds call it through `takes.TakeStore`."""

    remote = True
    repeatable = False
    instructable = True
    key_header: ClassVar[tuple[str, str]]  # Its name, and what comes before the key.

    @abstractmethod
    def _url(self, base_url: str) -> str: ...

    @abstractmethod
    def _body(self, voice: Voice, text: str, directions: Sequence[Attribute], attempt: int) -> dict[str, Any]: ...

    @abstractmethod
    def _audio_file(self, reply: Reply) -> bytes | None:
        """The audio file in a reply with status 200, or None if it reports an error instead."""

    @classmethod
    def voices(cls) -> list[Voice]:
        return [cls._voice(name) for name in voice_data("services")[cls.name]["voices"]]

    @classmethod
    def _voice(cls, name: str) -> Voice:
        service = voice_data("services")[cls.name]
        credit = Credit("voice", f"{cls.name}/{name}", service["author"], "other")
        return Voice(
            credit.name,
            tuple(voice_data("services")["languages"]),
            service["voices"].get(name),
            credit,
        )

    @classmethod
    def _setting(cls, suffix: str) -> str:
        return os.environ.get(f"{cls.name.upper()}_{suffix}", "").strip()

    @classmethod
    def model(cls) -> str:
        return cls._setting("TTS_MODEL") or voice_data("services")[cls.name]["model"]

    @classmethod
    def check_request(cls, voice: Voice, text: str, language: str, directions: Sequence[Attribute]) -> None:
        super().check_request(voice, text, language, directions)
        if len(text) > (limit := voice_data("services")[cls.name]["max_characters"]):
            raise InputError(f"{cls.name} takes {limit:,} characters, and {text[:30]!r}... has more. Split it with ||.")

    def prepare(self, voice: Voice) -> str:
        self._endpoint()
        return digest(self.name, self.model(), voice.name)

    def speak(
        self, voice: Voice, text: str, language: str, *, attempt: int = 0, directions: Sequence[Attribute] = ()
    ) -> Speech:
        from speechgrid.inputs.audio_files import decode_audio
        from speechgrid.inputs.containers import container_of, is_truncated

        self.check_request(voice, text, language, directions)
        endpoint = self._endpoint()
        reply = endpoint.post(self._body(voice, text, directions, attempt))
        content = self._audio_file(reply)
        if content is None:
            raise Refused(f"{endpoint.host} sent an error in place of audio: {endpoint.says(reply)}")
        if not content:
            raise Refused(f"{endpoint.host} sent empty audio for {text[:60]!r}. Run again, or reword it.")
        flagged = reply.headers.get("x-audio-truncated", "").strip().lower() not in ("", "false", "0", "no")
        if flagged or is_truncated(content, container_of(content) or ""):
            fix = "Split the text with ||, or raise the server's limit on length."
            raise ServiceError(f"{endpoint.host} sent truncated audio for {text[:60]!r}. {fix}")
        try:
            audio = decode_audio(content).audio
        except InputError:
            raise ServiceError(f"{endpoint.host} sent empty or damaged audio for {text[:60]!r}.") from None
        if not audio.peak > _SILENT_PEAK:
            raise ServiceError(f"{endpoint.host} sent only silence for {text[:60]!r}.")
        return Speech(audio)

    def _endpoint(self) -> Endpoint:
        prefix, key, chosen_url = self.name.upper(), self._setting("API_KEY"), self._setting("BASE_URL")
        if not key and not chosen_url:  # A server of one's own may need no key.
            raise InputError(f"the engine {self.name} needs a key. Set the environment variable {prefix}_API_KEY.")
        if not re.fullmatch(r"[!-~]*", key):
            raise InputError(f"{prefix}_API_KEY holds a space or a character that is not ASCII. Copy the key again.")
        if chosen_url and not is_web_address(chosen_url):
            raise InputError(f"{prefix}_BASE_URL must be an address such as http://localhost:8000, with no ? or #.")
        url = self._url((chosen_url or voice_data("services")[self.name]["base_url"]).rstrip("/"))
        header, scheme = self.key_header
        return Endpoint(url, {header: scheme + key} if key else {}, key, f"{prefix}_API_KEY", timeout_s())


def phrase(attribute: Attribute) -> str:
    """How to ask for the attribute. It completes "Read this ..."."""
    wording = attribute.instruction.get("en") or f"in this way: {attribute.names['en']}"
    return wording.replace("{word}", "that matters most")


def timeout_s() -> float:
    """How long to wait for a service."""
    given = os.environ.get("SPEECHGRID_TIMEOUT_S") or _DEFAULT_TIMEOUT_S
    if not re.fullmatch(r"\d{1,6}(\.\d+)?", given) or not float(given):
        raise InputError(f"SPEECHGRID_TIMEOUT_S must be a number of seconds above 0, not {given!r}.")
    return float(given)


def is_web_address(url: str) -> bool:
    try:
        parts = urlsplit(url)
        has_host = bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False
    return parts.scheme in ("http", "https") and has_host and not (parts.query or parts.fragment)
