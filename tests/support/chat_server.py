"""A stand-in for an OpenAI-compatible chat server, on loopback. A function turns each request's body into the reply.

    with chat_server(lambda body: "B") as server:  # Sets OPENAI_BASE_URL, and unsets the key.
        ...
    assert "question" in text_of(server.requests[0])

The function returns text, a `Reply` or a `Failure`. Assign to `server.respond` to change it.
"""

import base64
import json
import threading
import time
from collections.abc import Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from speechgrid.core.audio import Audio

PCM_RATE_HZ = 24_000
_PCM_CHUNK_BYTES = 9_601  # Odd, so that a chunk ends in the middle of a sample.


@dataclass
class Reply:
    """`calls` are (name, arguments). With `audio`, the text is its transcript, and is streamed first.

    `wait_s` passes before anything is sent, and `audio_wait_s` before the audio. `broken` ends a stream halfway.
    """

    text: str = ""
    calls: Sequence = ()
    audio: Audio | None = None
    finish_reason: str = "stop"
    wait_s: float = 0.0
    audio_wait_s: float = 0.0
    broken: bool = False


@dataclass
class Failure:
    """The client is told not to try again, unless `retry` says that it may do so at once."""

    status: int = 500
    message: str = "The stand-in was told to fail."
    code: str | None = None
    retry: bool = False


def parts_of(body, kind):
    """The parts of one type, such as `input_audio`, in all the messages."""
    listed = (m["content"] for m in body["messages"] if isinstance(m["content"], list))
    return [part[kind] for parts in listed for part in parts if part["type"] == kind]


def text_of(body):
    """All the text of a request's messages, in order."""
    contents = (message["content"] for message in body["messages"])
    return "\n".join(c if isinstance(c, str) else "\n".join(p["text"] for p in c if "text" in p) for c in contents)


def audio_of(body):
    return [Audio.decode(base64.b64decode(part["data"])) for part in parts_of(body, "input_audio")]


@contextmanager
def chat_server(respond, *, key=None):
    """With a `key`, it is set in the environment, and any other is refused."""
    server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
    server.respond, server.key, server.requests = respond, key, []
    server.url = f"http://127.0.0.1:{server.server_port}/v1"
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("OPENAI_BASE_URL", server.url)
        patch.setenv("no_proxy", "127.0.0.1")
        patch.delenv("OPENAI_API_KEY", raising=False)
        if key:
            patch.setenv("OPENAI_API_KEY", key)
        try:
            yield server
        finally:
            server.shutdown()
            server.server_close()


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *args):
        pass

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append(body)
        given = self.headers.get("Authorization", "").removeprefix("Bearer ")
        if self.path != "/v1/chat/completions":
            reply = Failure(404, "Not found.")
        elif self.server.key and given != self.server.key:
            reply = Failure(401, f"Incorrect API key provided: {given}.", "invalid_api_key")
        else:
            reply = self.server.respond(body)
        if isinstance(reply, Failure):
            headers = {"retry-after-ms": "1"} if reply.retry else {"x-should-retry": "false"}
            self._send(reply.status, {"error": {"message": reply.message, "code": reply.code}}, headers)
            return
        reply = Reply(reply) if isinstance(reply, str) else reply
        time.sleep(reply.wait_s)
        if body.get("stream"):
            self._stream(body, reply)
        else:
            choice = {"index": 0, "message": _message(reply), "finish_reason": _finish_reason(reply)}
            self._send(200, _completion(body, "chat.completion", choice))

    def _send(self, status, value, headers=None):
        content = json.dumps(value).encode()
        self.send_response(status)
        for name, text in {
            "Content-Type": "application/json",
            "Content-Length": len(content),
            **(headers or {}),
        }.items():
            self.send_header(name, str(text))
        self.end_headers()
        self.wfile.write(content)

    def _stream(self, body, reply):
        def event(delta, finish_reason=None):
            choice = {"index": 0, "delta": delta, "finish_reason": finish_reason}
            self.wfile.write(f"data: {json.dumps(_completion(body, 'chat.completion.chunk', choice))}\n\n".encode())

        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        event({"role": "assistant", "content": ""})
        for delta in _deltas(reply):
            event(delta)
            if reply.broken:
                return
        if reply.audio is None:
            event({}, _finish_reason(reply))
        else:
            event({"audio": {"expires_at": 2_000_000_000}})
        self.wfile.write(b"data: [DONE]\n\n")


def _completion(body, kind, choice):
    return {"id": "chatcmpl-0", "object": kind, "created": 0, "model": body["model"], "choices": [choice]}


def _finish_reason(reply):
    return "tool_calls" if reply.calls else reply.finish_reason


def _calls(reply):
    for index, (name, arguments) in enumerate(reply.calls):
        text = arguments if isinstance(arguments, str) else json.dumps(arguments)
        yield {"id": f"call_{index}", "type": "function", "function": {"name": name, "arguments": text}}


def _message(reply):
    message = {"role": "assistant", "content": reply.text if reply.audio is None else None}
    if reply.audio is not None:
        data = base64.b64encode(reply.audio.encode("wav")).decode()
        message["audio"] = {"id": "audio_0", "data": data, "transcript": reply.text, "expires_at": 2_000_000_000}
    return message | ({"tool_calls": list(_calls(reply))} if reply.calls else {})


def _halves(text):
    return filter(None, [text[: len(text) // 2], text[len(text) // 2 :]])


def _deltas(reply):
    for piece in _halves(reply.text):
        yield {"content": piece} if reply.audio is None else {"audio": {"transcript": piece}}
    for index, call in enumerate(_calls(reply)):
        yield {"tool_calls": [{**call, "index": index, "function": {**call["function"], "arguments": ""}}]}
        for piece in _halves(call["function"]["arguments"]):
            yield {"tool_calls": [{"index": index, "function": {"arguments": piece}}]}
    if reply.audio is not None:
        time.sleep(reply.audio_wait_s)
        pcm = reply.audio.resampled(PCM_RATE_HZ).pcm16().tobytes()
        for start in range(0, len(pcm), _PCM_CHUNK_BYTES):
            yield {"audio": {"data": base64.b64encode(pcm[start : start + _PCM_CHUNK_BYTES]).decode()}}
