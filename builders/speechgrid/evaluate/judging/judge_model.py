"""Puts a question to the chat server or the function that judges."""

from __future__ import annotations

import os
from typing import Any
from urllib.parse import urlsplit

from speechgrid.core.digests import digest
from speechgrid.core.errors import InputError
from speechgrid.core.models import ModelStore
from speechgrid.evaluate.judging.prompts import Question
from speechgrid.evaluate.systems.opening import is_function, open_system
from speechgrid.evaluate.systems.system import Attachment, Message, Query, QueryError

# Anything shorter is a placeholder, such as EMPTY, and would match ordinary words.
_MIN_KEY_CHARS = 8


class JudgeModel:
    """`sha256` tells judges apart: a function by its file's content, and a chat model by its name and its server."""

    def __init__(self, model: str, models: ModelStore) -> None:
        if not isinstance(model, str) or not (is_function(model) or model.startswith("openai/")):
            raise InputError(f"a judge is written openai/NAME or FILE.py:FUNCTION, not {model!r}.")
        self.name, self._models = model, models
        self._system = open_system(model, models, fields={"temperature": 0})
        self._may_drop_temperature = not is_function(model)
        self.sha256 = digest(self._system.fingerprint) if is_function(model) else digest(model, _server())

    def answer(self, question: Question) -> str:
        """Raises QueryError if this request fails. It may be called from several threads at once."""
        query, may_drop_temperature = _query(question), self._may_drop_temperature
        try:
            response = self._system.respond(query)
        except QueryError as error:
            if not (may_drop_temperature and "temperature" in str(error).lower()):
                raise
            # Some reasoning models take no temperature but their own.
            self._system = open_system(self.name, self._models)
            self._may_drop_temperature = False
            response = self._system.respond(query)
        return _without_key(response.text or "")


def _server() -> str:
    """One name, such as `default`, is another model at another server. A password in the address is left out."""
    url = urlsplit(os.environ.get("OPENAI_BASE_URL", "").strip().rstrip("/"))
    return url.netloc.rpartition("@")[2].lower() + (url.path or "/v1")


def _without_key(answer: str) -> str:
    """A proxy may send its complaint about a key as if the model had said it."""
    key = os.environ.get("OPENAI_API_KEY", "").strip()
    return answer.replace(key, "[key]") if len(key) >= _MIN_KEY_CHARS else answer


def _query(question: Question) -> Query:
    """A function gets the first recording as `audio`, and a second as `audio_1`."""
    first, *passages = question.passages
    parts: list[str | Attachment] = [first]
    turns = [{"role": "user", "text": question.case}]
    row: dict[str, Any] = {"system_prompt": question.instructions, "turns": turns, "audio": None}
    for number, (recording, passage) in enumerate(zip(question.recordings, passages, strict=True)):
        audio = recording.audio()
        parts += [Attachment("audio", audio.encode("wav"), is_speech=True), passage]
        row[f"audio_{number}" if number else "audio"] = {"array": audio.samples, "sampling_rate": audio.rate_hz}
    return Query(row, [Message("system", [question.instructions]), Message("user", parts)])
