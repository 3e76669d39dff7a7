"""The cascade: Whisper writes down the words, a chat server's text model answers, and a local voice reads that out.

Nothing is cached, so that every row's time includes all three.
"""

from __future__ import annotations

import threading
import time
from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from speechgrid.core.audio import Audio
from speechgrid.core.digests import digest
from speechgrid.core.errors import BuildError, InputError, SetupError
from speechgrid.core.models import ModelStore
from speechgrid.core.records import Voice
from speechgrid.evaluate.systems.chat import ChatSystem
from speechgrid.evaluate.systems.reading_aloud import chosen_voice, default_voice, read_aloud
from speechgrid.evaluate.systems.system import Attachment, Message, Query, QueryError, Response, System
from speechgrid.whisper import transcriber

VERSION = 1
_SENTENCE_GAP_S = 0.2
_WORDING = {
    "en": {
        "speech": "Recording {}: {}",
        "audio": "[A sound with no words.]",
        "image": "[A picture that you cannot see.]",
    },
    "zh": {"speech": "录音{}：{}", "audio": "[一段没有话语的声音。]", "image": "[一张你看不到的图片。]"},
}
# Neither Whisper nor the engines may be used from two threads, and a process shares its engines.
_LOCAL_MODELS = threading.Lock()


class Cascade(System):
    def __init__(self, model: str, models: ModelStore, *, voice: str | None = None, fields: Mapping[str, Any]) -> None:
        self._voice = chosen_voice(voice) if voice else None
        self._chat = ChatSystem(model, fields=fields)
        self._models, self._transcriber = models, transcriber.Transcriber(models)
        self.name, self.settings = f"cascade/{model}", {**self._chat.settings, "voice": voice}
        self.fingerprint = digest(self.name, self.settings, VERSION, transcriber.VERSION)

    def prepare(self, languages: Collection[str], spoken: Collection[str] = ()) -> None:
        with _LOCAL_MODELS:
            for language in languages:
                self._transcriber.transcribe(Audio(np.zeros(1600, np.float32), 16_000), language)
            for language in spoken:
                if voice := self._voice_for(language):
                    list(read_aloud("1", language, voice, self._models))

    def respond(self, query: Query) -> Response:
        started_s, language = time.perf_counter(), query.row.get("language", "en")
        if query.kind in ("transcription", "clip"):
            recording = next(part for part in query.messages[-1].parts if isinstance(part, Attachment))
            return Response(self._transcript(recording, language))
        messages = [self._written(message, language) for message in query.messages]
        heard_s = time.perf_counter() - started_s
        response = self._chat.respond(replace(query, messages=messages))
        if response.first_response_s is not None:
            response = replace(response, first_response_s=heard_s + response.first_response_s)
        if query.invites_speech and not response.calls_functions:
            return self._spoken(response, language, started_s)
        return response

    def _written(self, message: Message, language: str) -> Message:
        """Speech that is the whole message becomes the user's words. Beside anything else, it is numbered."""
        wording, parts, number = _WORDING.get(language, _WORDING["en"]), [], 0
        for part in message.parts:
            if isinstance(part, str):
                parts.append(part)
            elif part.is_speech:
                words, number = self._transcript(part, language), number + 1
                parts.append(words if len(message.parts) == 1 else wording["speech"].format(number, words))
            else:
                parts.append(wording[part.kind])
        return Message(message.role, parts)

    def _transcript(self, recording: Attachment, language: str) -> str:
        try:
            with _LOCAL_MODELS:
                return self._transcriber.transcribe(Audio.decode(recording.content), language)
        except SetupError:
            raise
        except InputError as error:  # Whisper does not know this row's language.
            raise QueryError(str(error)) from None

    def _voice_for(self, language: str) -> Voice | None:
        return self._voice if self._voice and language in self._voice.languages else default_voice(language)

    def _spoken(self, response: Response, language: str, started_s: float) -> Response:
        """The first response is then the first sentence, which could be played while the rest is made."""
        voice, sentences, first_s = self._voice_for(language), [], None
        try:
            with _LOCAL_MODELS:
                for audio in read_aloud(response.text or "", language, voice, self._models) if voice else ():
                    first_s = first_s or time.perf_counter() - started_s
                    sentences.append(audio)
        except BuildError as error:
            raise QueryError(str(error)) from None
        if not sentences:
            return response
        rate_hz = sentences[0].rate_hz
        gap = np.zeros(round(_SENTENCE_GAP_S * rate_hz), np.float32)
        samples = np.concatenate([part for audio in sentences for part in (gap, audio.samples)][1:])
        return replace(response, audio=Audio(samples, rate_hz), first_response_s=first_s)
