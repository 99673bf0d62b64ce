"""A page for OBS that follows a board. It is served to this computer alone, and only read."""

import contextlib
import json
import queue
import secrets
import socketserver
import threading
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from typing import Any, Self

from ghoulash_lab.publish.feed import Feed, live_page
from ghoulash_lab.replay import Replay
from ghoulash_lab.scene.reel import Json

LOOPBACK = "127.0.0.1"
# Seconds: a quiet stream is written to this often, which is how a reader is found to have gone.
HEARTBEAT = 10

_CLOSED = b"data: null\n\n"


class Overlay(Feed):
    """Paste `url` into a Browser source in OBS. `close()` clears the page and stops serving it."""

    def __init__(self, replay: Replay, view: Any, layout: str, upright: bool, theme: str) -> None:
        super().__init__(replay, view, layout, upright, theme, self._announce)
        self._server = _Server(live_page())
        self.url = f"http://{LOOPBACK}:{self._server.server_address[1]}{self._server.secret_path}"
        threading.Thread(target=self._server.serve_forever, args=(0.05,), daemon=True).start()

    def close(self) -> None:
        if not self.closed:
            super().close()
            self._server.shutdown()
            self._server.server_close()

    def _announce(self, message: Json | None) -> None:
        self._server.announce(f"data: {json.dumps(message)}\n\n".encode())

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        # Without the address, which would be saved with the notebook and seen on stream.
        state = "closed" if self.closed else "live; paste its .url into OBS"
        return f"Overlay({self._plan.view_label}, {state})"


class _Server(socketserver.ThreadingTCPServer):
    """It holds the page and one finished picture. No request can reach the replay."""

    daemon_threads = True

    def __init__(self, page: bytes) -> None:
        super().__init__((LOOPBACK, 0), _Handler)
        self.page = page
        self.secret_path = f"/{secrets.token_urlsafe(24)}/"
        self._latest = _CLOSED
        self._readers: set[queue.SimpleQueue[bytes]] = set()
        self._lock = threading.Lock()

    def announce(self, event: bytes) -> None:
        with self._lock:
            if event != self._latest:
                self._latest = event
                for reader in self._readers:
                    reader.put(event)

    def join(self, reader: queue.SimpleQueue[bytes]) -> None:
        with self._lock:
            reader.put(self._latest)
            self._readers.add(reader)

    def leave(self, reader: queue.SimpleQueue[bytes]) -> None:
        with self._lock:
            self._readers.discard(reader)


class _Handler(BaseHTTPRequestHandler):
    server: _Server
    timeout = 3 * HEARTBEAT

    def handle(self) -> None:
        with contextlib.suppress(OSError):  # the reader has gone
            super().handle()

    def do_GET(self) -> None:
        server, path = self.server, self.path.partition("?")[0]
        # A web page can point its own name at this computer, but cannot change the name it sends.
        ours = [[f"{name}:{server.server_address[1]}"] for name in (LOOPBACK, "localhost")]
        folder, slash, name = path.rpartition("/")
        if self.headers.get_all("Host") not in ours:
            self.send_error(HTTPStatus.FORBIDDEN)
        elif not secrets.compare_digest((folder + slash).encode(), server.secret_path.encode()):
            self.send_error(HTTPStatus.NOT_FOUND)
        elif name == "events":
            self._stream()
        elif name:
            self.send_error(HTTPStatus.NOT_FOUND)
        else:
            self._begin("text/html; charset=utf-8")
            self.wfile.write(server.page)

    def _begin(self, kind: str) -> None:
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", kind)
        self.send_header("Cache-Control", "no-store")
        self.send_header("Referrer-Policy", "no-referrer")
        self.send_header("X-Content-Type-Options", "nosniff")
        self.end_headers()

    def _stream(self) -> None:
        reader: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self.server.join(reader)
        try:
            self._begin("text/event-stream")
            event = b""
            while event != _CLOSED:
                try:
                    event = reader.get(timeout=HEARTBEAT)
                except queue.Empty:
                    event = b":\n\n"
                self.wfile.write(event)
        finally:
            self.server.leave(reader)

    def log_message(self, format: str, *args: Any) -> None:
        """Silent: a line would land in the notebook, with the secret address in it."""
