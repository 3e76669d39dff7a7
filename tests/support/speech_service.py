"""A loopback stand-in for the OpenAI and Vispark speech services.

with SpeechService() as service:
    service.configure(monkeypatch)
    service.queue(Answer(429, headers={"Retry-After": "1"}))  # Once the queue is empty, requests succeed.
"""

import base64
import json
import threading
from collections import deque
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np

from speechgrid.core.audio import Audio
from speechgrid.core.digests import derive_seed

KEY = "sk-loopback-4f9Qz7Lm2Xw8Rt5Vb1Nc"
OPENAI_PATH = "/v1/audio/speech"
VISPARK_PATH = "/model/audio/text_to_speech"


@dataclass
class Answer:
    """`body` is bytes or JSON. `hang` never answers, and `cut` closes the connection halfway through."""

    status: int = 200
    body: object = b""
    headers: dict = field(default_factory=dict)
    hang: bool = False
    cut: bool = False


@dataclass
class Received:
    path: str
    headers: dict
    body: dict


def tone(body):
    """A second of sound whose pitch depends on what is asked for."""
    pitch_hz = 100 + derive_seed([body.get(name) for name in ("input", "text", "voice", "instructions", "seed")]) % 900
    return Audio(0.3 * np.sin(2 * np.pi * pitch_hz * np.arange(24_000) / 24_000), 24_000)


def streamed(wav):
    """The file as a streaming server sends it, with its lengths unknown."""
    at = wav.index(b"data") + 4
    return wav[:4] + b"\xff" * 4 + wav[8:at] + b"\xff" * 4 + wav[at + 4 :]


def vispark_success(wav):
    data = {"status": True, "content": base64.b64encode(wav).decode(), "type": "audio"}
    return {"status": "success", "data": data, "units_consumed": 1.5, "units_remaining": 98.5}


class SpeechService(ThreadingHTTPServer):
    """`speak` turns a request's body into Audio. `received` lists every request."""

    def __init__(self, speak=tone):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.speak, self.received, self.answers = speak, [], deque()
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.closing = threading.Event()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()

    @property
    def environment(self):
        """The variables that point both engines at this service."""
        return {
            "OPENAI_BASE_URL": f"{self.url}/v1",
            "OPENAI_API_KEY": KEY,
            "OPENAI_TTS_MODEL": "",
            "VISPARK_BASE_URL": self.url,
            "VISPARK_API_KEY": KEY,
            "VISPARK_TTS_MODEL": "",
            "no_proxy": "127.0.0.1",
        }

    def configure(self, monkeypatch):
        for name, value in self.environment.items():
            monkeypatch.setenv(name, value)

    def queue(self, *answers):
        self.answers.extend(answers)

    def answer(self, request):
        if self.answers:
            return self.answers.popleft()
        if request.path == OPENAI_PATH and request.headers.get("Authorization") == f"Bearer {KEY}":
            return Answer(body=streamed(self.speak(request.body).encode("wav")), headers={"Content-Type": "audio/wav"})
        if request.path == VISPARK_PATH and request.headers.get("X-API-Key") == KEY:
            return Answer(body=vispark_success(self.speak(request.body).encode("wav")))
        return Answer(401 if request.path in (OPENAI_PATH, VISPARK_PATH) else 404, {"error": {"message": "No."}})


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))) or "{}")
        request = Received(self.path, dict(self.headers), body)
        self.server.received.append(request)
        answer = self.server.answer(request)
        if answer.hang:
            self.server.closing.wait()
            return
        content = answer.body if isinstance(answer.body, bytes) else json.dumps(answer.body).encode()
        self.send_response(answer.status)
        for name, value in {"Content-Length": str(len(content)), **answer.headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(content[: len(content) // 2] if answer.cut else content)

    do_GET = do_POST

    def log_message(self, *_):
        pass
