"""Serves one page on 127.0.0.1, and answers that page and nobody else's."""

from __future__ import annotations

import contextlib
import json
import socketserver
import sys
import threading
import webbrowser
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

from speechgrid.core.errors import InputError, SpeechgridError
from speechgrid.pages.templates import render_page

NOT_UNDERSTOOD = "The request was not understood."
_MAX_JSON_BYTES = 4096
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class PageServer(ThreadingHTTPServer):
    """Port 0 takes any free port. A subclass says what each request does, and never takes a file's name from one."""

    max_upload_bytes = 0

    def __init__(self, name: str, port: int, /, **values: Any) -> None:
        self.page = render_page(name, sources="connect-src 'self'; media-src blob:", served=True, **values)
        try:
            super().__init__(("127.0.0.1", port), _Handler)
        except OSError as error:
            raise InputError(
                f"port {port} cannot be used: {error.strerror}. Choose another, or omit --port."
            ) from error
        suffix = "" if self.server_port == 80 else f":{self.server_port}"
        self.hosts = [f"127.0.0.1{suffix}", f"localhost{suffix}"]
        self.url = f"http://{self.hosts[0]}/"

    def server_bind(self) -> None:
        # HTTPServer would also look up the machine's name, which can stall for seconds.
        socketserver.TCPServer.server_bind(self)
        self.server_port = self.server_address[1]

    def run(self, open_page: bool | None) -> None:
        """Serves until interrupted. By default, a browser is opened only from a terminal."""
        if sys.stdout.isatty() if open_page is None else open_page:
            threading.Thread(target=webbrowser.open, args=[self.url], daemon=True).start()
        self.serve_forever()

    def resource(self, path: list[str]) -> tuple[str, bytes] | None:
        """The content type and the content at this address, if there is any."""
        raise NotImplementedError

    def act(self, path: list[str], body: Any) -> dict[str, Any]:
        """`body` is JSON, the bytes of an upload, or None if it is neither. Raises InputError to refuse."""
        raise NotImplementedError


class _Handler(BaseHTTPRequestHandler):
    server: PageServer
    timeout = 30

    def do_GET(self) -> None:
        if not self._admitted():
            return
        if self.path == "/":
            self._send(HTTPStatus.OK, "text/html; charset=utf-8", self.server.page)
        elif resource := self.server.resource(self.path.split("/")[1:]):
            self._send(HTTPStatus.OK, *resource)
        else:
            self._refuse(HTTPStatus.NOT_FOUND, "There is nothing at this address.")

    def do_POST(self) -> None:
        if not self._admitted():
            return
        try:
            reply = self.server.act(self.path.split("/")[1:], self._body())
        except SpeechgridError as error:
            self._refuse(HTTPStatus.BAD_REQUEST, str(error))
        except OSError as error:
            self._refuse(HTTPStatus.INTERNAL_SERVER_ERROR, f"A file could not be read or written: {error}")
        else:
            self._send(HTTPStatus.OK, "application/json", json.dumps(reply).encode())

    def _body(self) -> Any:
        # A form on another site can post text, but neither of these types.
        is_upload = self.headers.get_content_type() == "application/octet-stream"
        is_json = self.headers.get_content_type() == "application/json"
        with contextlib.suppress(ValueError, RecursionError):
            length = int(self.headers.get("Content-Length", ""))
            if 0 <= length <= max(_MAX_JSON_BYTES, self.server.max_upload_bytes * is_upload):
                content = self.rfile.read(length)
                return json.loads(content) if is_json else content if is_upload and len(content) == length else None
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
