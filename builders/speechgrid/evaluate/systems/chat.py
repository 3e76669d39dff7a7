"""An OpenAI-compatible chat server as the model, through the official client."""

from __future__ import annotations

import json
import os
import re
import time
from collections.abc import Iterable, Mapping
from typing import Any
from urllib.parse import urlsplit

import openai

from speechgrid.core.digests import digest
from speechgrid.core.errors import InputError, ServiceError, SpeechgridError
from speechgrid.core.paths import voice_data
from speechgrid.evaluate.systems.chat_format import ChatReply, chat_message
from speechgrid.evaluate.systems.faults import safe_message
from speechgrid.evaluate.systems.system import Query, QueryError, Response, System
from speechgrid.voices.remote import is_web_address, timeout_s

_DEFAULT_VOICE = "alloy"
_CONNECT_TIMEOUT_S = 15.0
_RESERVED_FIELDS = {
    "model": "Name the model with --model.",
    "messages": "They come from the dataset.",
    "tools": "They come from the dataset.",
    "n": "Use --samples.",
    "modalities": "Use --speak.",
    "audio": "Use --speak and --voice.",
}


class ChatSystem(System):
    """The server's address is no part of the fingerprint, since a server that is started again may move."""

    jobs = 4

    def __init__(self, model: str, *, speak: bool = False, voice: str | None = None, fields: Mapping[str, Any]) -> None:
        if voice and not speak:
            raise InputError("--voice chooses the voice of spoken replies. Add --speak to ask for them.")
        self._model, self._fields = model, _checked(fields)
        self._voice = (voice or _DEFAULT_VOICE) if speak else None
        self.name, self.settings = f"openai/{model}", {"voice": self._voice, "fields": self._fields}
        self.fingerprint = digest(self.name, self.settings)
        client = _client()
        self._host = client.base_url.netloc.decode()
        self._completions = client.chat.completions.with_streaming_response

    def respond(self, query: Query) -> Response:
        started_s, reply = time.perf_counter(), ChatReply()
        try:
            with self._completions.create(**self._request(query)) as answer:
                if "event-stream" in answer.headers.get("content-type", ""):
                    chunks: Iterable[Any] = answer.parse(to=openai.Stream[object])
                    for chunk in chunks:
                        reply.add(chunk, time.perf_counter() - started_s)
                    if reply.finish_reason is None:
                        raise QueryError(f"{self._host} broke off before its reply was complete.")
                else:
                    reply.add(self._completion(answer.read()), None)
        except SpeechgridError:
            raise
        except Exception as error:  # The client raises its own and its HTTP library's, and a reply may have any shape.
            raise self._failure(error) from None
        return reply.response(query, answer.retries_taken)

    def _request(self, query: Query) -> dict[str, Any]:
        fields = dict(self._fields)
        request = {"model": self._model, "messages": list(map(chat_message, query.messages))}
        stream = fields.pop("stream", True)
        if query.tools:
            fields["tools"] = [{"type": "function", "function": tool} for tool in query.tools]
        else:  # Servers refuse these in a request that has no tools.
            fields = {
                name: value for name, value in fields.items() if name not in ("tool_choice", "parallel_tool_calls")
            }
        if self._voice and query.invites_speech:
            audio = {"voice": self._voice, "format": "pcm16" if stream else "wav"}
            fields |= {"modalities": ["text", "audio"], "audio": audio}
        return {**request, "stream": stream, "extra_body": fields}

    def _completion(self, content: bytes) -> Mapping[str, Any]:
        try:
            found = json.loads(content)
        except ValueError:
            found = None
        if not isinstance(found, dict) or not found.get("choices"):
            raise QueryError(f"{self._host} sent no chat completion: {safe_message(content.decode(errors='replace'))}")
        return found

    def _failure(self, error: Exception) -> SpeechgridError:
        """A ServiceError if the next query would fail in the same way."""
        if isinstance(error, openai.APIStatusError):
            status, body = error.status_code, error.body
            if status in (401, 403):
                return ServiceError(f"{self._host} refused access (status {status}). Check OPENAI_API_KEY.")
            said = safe_message(
                str(body.get("message") or body.get("detail") or body if isinstance(body, dict) else body)
            )
            fault = f"{self._host} answered {status}: {said}"
            if status in (404, 405) or error.code == "model_not_found":
                return ServiceError(
                    f"{fault}\nCheck OPENAI_BASE_URL, and that the server has the model {self._model!r}."
                )
            return ServiceError(fault) if error.code == "insufficient_quota" else QueryError(fault)
        cause = error.__cause__ if isinstance(error, openai.APIConnectionError) and error.__cause__ else error
        # By name, since releases of the client differ in their HTTP library.
        if type(cause).__name__ in ("ConnectError", "ConnectTimeout", "ProxyError"):
            reason = safe_message(str(cause))
            return ServiceError(f"{self._host} could not be reached ({reason}). Check the server and OPENAI_BASE_URL.")
        if type(cause).__name__.endswith("Timeout"):
            return QueryError(f"{self._host} was silent for {timeout_s():g} s; SPEECHGRID_TIMEOUT_S sets that limit.")
        return QueryError(f"{self._host} gave no complete reply: {safe_message(f'{type(cause).__name__}: {cause}')}")


def _checked(fields: Mapping[str, Any]) -> dict[str, Any]:
    if name := next((name for name in fields if name in _RESERVED_FIELDS), None):
        raise InputError(f"the request's `{name}` cannot be set. {_RESERVED_FIELDS[name]}")
    if not isinstance(fields.get("stream", True), bool):
        raise InputError(f"`stream` is true or false, not {fields['stream']!r}.")
    try:
        return json.loads(json.dumps(dict(fields), allow_nan=False))
    except (TypeError, ValueError) as error:
        raise InputError(f"the fields of a request must be JSON values ({error}).") from None


def _client() -> openai.OpenAI:
    key, url = (os.environ.get(f"OPENAI_{name}", "").strip() for name in ("API_KEY", "BASE_URL"))
    if not key and not url:
        raise InputError("no chat server is set. Set OPENAI_BASE_URL to your own, or OPENAI_API_KEY for OpenAI's.")
    if not re.fullmatch(r"[!-~]*", key):
        raise InputError("OPENAI_API_KEY holds a space or a character that is not ASCII. Copy the key again.")
    if url and not is_web_address(url):
        raise InputError("OPENAI_BASE_URL must be an address such as http://localhost:8000/v1, with no ? or #.")
    url = (url or voice_data("services")["openai"]["base_url"]).rstrip("/")
    return openai.OpenAI(
        api_key=key or "none",  # The client insists on one.
        base_url=url if urlsplit(url).path else f"{url}/v1",
        timeout=openai.Timeout(timeout_s(), connect=_CONNECT_TIMEOUT_S),
    )
