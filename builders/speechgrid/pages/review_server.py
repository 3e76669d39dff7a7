"""Serves a review on 127.0.0.1, to its own page and nobody else's."""

from __future__ import annotations

import contextlib
import json
import socketserver
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

from speechgrid.core.errors import InputError
from speechgrid.pages.review import Review
from speechgrid.pages.templates import render_page

_MAX_BODY_BYTES = 4096
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class ReviewServer(ThreadingHTTPServer):
    """Port 0 takes any free port. `listener` fills in the name that the page asks for."""

    def __init__(self, review: Review, port: int = 0, listener: str = "") -> None:
        try:
            super().__init__(("127.0.0.1", port), _Handler)
        except OSError as error:
            raise InputError(
                f"port {port} cannot be used: {error.strerror}. Choose another, or omit --port."
            ) from error
        self.review = review
        self.page = render_page("review", sources="connect-src 'self'; media-src blob:", listener=listener)
        suffix = "" if self.server_port == 80 else f":{self.server_port}"
        self.hosts = [f"127.0.0.1{suffix}", f"localhost{suffix}"]
        self.url = f"http://{self.hosts[0]}/"

    def server_bind(self) -> None:
        # HTTPServer would also look up the machine's name, which can stall for seconds.
        socketserver.TCPServer.server_bind(self)
        self.server_port = self.server_address[1]


class _Handler(BaseHTTPRequestHandler):
    """No part of a request ever names a file: audio is reached only by the token of an open trial."""

    server: ReviewServer
    timeout = 30

    def do_GET(self) -> None:
        if not self._admitted():
            return
        match self.path.split("/")[1:]:
            case [""]:
                self._send(HTTPStatus.OK, "text/html; charset=utf-8", self.server.page)
            case ["audio", token, role] if sound := self.server.review.sound(token, role):
                self._send(HTTPStatus.OK, "audio/wav", sound)
            case _:
                self._refuse(HTTPStatus.NOT_FOUND, "There is nothing at this address.")

    def do_POST(self) -> None:
        if not self._admitted():
            return
        try:
            self._send(HTTPStatus.OK, "application/json", json.dumps(self._act(self._body())).encode())
        except InputError as error:
            self._refuse(HTTPStatus.BAD_REQUEST, str(error))
        except OSError as error:
            self._refuse(HTTPStatus.INTERNAL_SERVER_ERROR, f"Nothing was saved: {error}")

    def _act(self, body: Any) -> dict[str, Any]:
        review = self.server.review
        match self.path, body:
            case "/next", {"listener": str(listener)}:
                return review.next_trial(listener)
            case "/answer", {"token": str(token), "choice": choice}:
                review.answer(token, choice)
            case "/skip", {"token": str(token)}:
                review.skip(token)
            case _:
                raise InputError("The request was not understood.")
        return {}

    def _body(self) -> Any:
        with contextlib.suppress(ValueError, RecursionError):
            length = int(self.headers.get("Content-Length", ""))
            # A form on another site can post text, but not JSON.
            if 0 <= length <= _MAX_BODY_BYTES:
                content = self.rfile.read(length)
                return json.loads(content) if self.headers.get_content_type() == "application/json" else None
        return None

    def _admitted(self) -> bool:
        """The Host check stops DNS rebinding. The others stop a page that is open in the same browser."""
        host = self.headers.get("Host", "").lower()
        admitted = (
            host in self.server.hosts
            and self.headers.get("Origin") in (None, f"http://{host}")
            and self.headers.get("Sec-Fetch-Site") in (None, "none", "same-origin")
        )
        if not admitted:
            self._refuse(HTTPStatus.FORBIDDEN, f"Only the page at {self.server.url} may use this server.")
        return admitted

    def _refuse(self, status: HTTPStatus, message: str) -> None:
        self._send(status, "application/json", json.dumps({"error": message}).encode())

    def _send(self, status: HTTPStatus, content_type: str, content: bytes) -> None:
        with contextlib.suppress(ConnectionError):
            self.send_response(status)
            for name, value in {"Content-Type": content_type, "Content-Length": str(len(content)), **_HEADERS}.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(content)

    def log_message(self, format: str, *args: Any) -> None:
        """A line for each request would bury the address."""
