"""Serving the one live page, to this computer only."""

import contextlib
import secrets
import threading
from collections.abc import Iterable, Iterator
from typing import Any
from wsgiref.types import StartResponse, WSGIEnvironment

from waitress import create_server

from simcore.result import Page
from simreports.page import as_html

_HOST = "127.0.0.1"
_HEADERS = (
    ("Cache-Control", "no-store"),
    ("X-Content-Type-Options", "nosniff"),
    ("X-Frame-Options", "DENY"),
    ("Cross-Origin-Resource-Policy", "same-origin"),
)


class Server:
    def __init__(self) -> None:
        self._version, self._html = "", b""
        self._server: Any = create_server(self._respond, host=_HOST, port=0, threads=2, max_request_body_size=1024)
        self.host = f"{_HOST}:{self._server.effective_port}"

    @contextlib.contextmanager
    def serving(self) -> Iterator[str]:
        """Gives the address."""
        threading.Thread(target=self._server.run, daemon=True).start()
        try:
            yield f"http://{self.host}/"
        finally:
            self._server.trigger.pull_trigger(self._server.close)  # on its own thread, which is using the socket

    def show(self, page: Page) -> None:
        version = secrets.token_hex(8)
        self._version, self._html = version, as_html(page, live_version=version)

    def _respond(self, request: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        """Another site can give its own name this address, and would then be able to read the cards."""
        version, html = self._version, self._html
        if request.get("HTTP_HOST") != self.host:
            status, kind, body = "403 Forbidden", "text/plain", f"Open http://{self.host}/ instead.".encode()
        elif request["PATH_INFO"] != "/" or request["REQUEST_METHOD"] not in ("GET", "HEAD"):
            status, kind, body = "404 Not Found", "text/plain", b"There is only the one page."
        else:
            status, kind, body = "200 OK", "text/html; charset=utf-8", html
        tag = [("ETag", f'"{version}"')] if body is html else []
        start(status, [("Content-Type", kind), ("Content-Length", str(len(body))), *tag, *_HEADERS])
        return [] if request["REQUEST_METHOD"] == "HEAD" else [body]
