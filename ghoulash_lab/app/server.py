"""Serves the site's files from memory, so that no address can name a file on this computer."""

import contextlib
import functools
import gzip
import signal
import socket
import socketserver
import threading
import webbrowser
from collections.abc import Mapping
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from pathlib import PurePosixPath
from typing import Any
from urllib.parse import unquote

# Not from `mimetypes`, which on Windows may call a script plain text. A browser then refuses it.
TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".svg": "image/svg+xml",
    ".txt": "text/plain; charset=utf-8",
    ".woff2": "font/woff2",
}


class Server(socketserver.ThreadingTCPServer):
    daemon_threads = True

    def __init__(self, listener: socket.socket, files: Mapping[str, bytes], private: bool) -> None:
        super().__init__(listener.getsockname()[:2], _Handler, bind_and_activate=False)
        self.socket.close()
        self.socket, self.files, self.private = listener, files, private

    def handle_error(self, *_: Any) -> None:
        """A visitor who leaves in the middle of a file is no news to the teacher."""


class _Handler(BaseHTTPRequestHandler):
    server: Server
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    timeout = 60

    def do_GET(self) -> None:
        name = unquote(self.path.partition("?")[0]).removeprefix("/") or "index.html"
        if self.server.private and not self._is_addressed_to_us():
            return self.send_error(HTTPStatus.FORBIDDEN)
        if (content := self.server.files.get(name)) is None:
            return self.send_error(HTTPStatus.NOT_FOUND)
        kind = TYPES.get(PurePosixPath(name).suffix)
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", kind or "application/octet-stream")
        # What is in a build's folder has its checksum in its address.
        lasting = name.count("/") > 1
        self.send_header("Cache-Control", "max-age=31536000" if lasting else "no-cache")
        self.send_header("Vary", "Accept-Encoding")
        if kind and "gzip" in self.headers.get("Accept-Encoding", ""):
            content = _packed(content)
            self.send_header("Content-Encoding", "gzip")
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(content)
        return None

    do_HEAD = do_GET

    def _is_addressed_to_us(self) -> bool:
        """Or a web page could read the lessons, by giving its own name our address."""
        host, port = self.connection.getsockname()[:2]
        asked = self.headers.get("Host", "").removesuffix(f":{port}").strip("[]")
        return asked in (host, "localhost") or asked.rpartition(":")[0] in (host, "localhost")

    def log_message(self, *_: Any) -> None:
        pass


@functools.cache
def _packed(content: bytes) -> bytes:
    return gzip.compress(content, 6)


def serve(
    listener: socket.socket,
    files: Mapping[str, bytes],
    private: bool,
    urls: list[str],
    browse: bool,
) -> None:
    """Until Ctrl-C."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with Server(listener, files, private) as server, contextlib.suppress(KeyboardInterrupt):
        print(f"Ghoulash Lab is at {urls[0]}")
        for url in urls[1:]:
            print(f"From other computers: {url}")
        print("Press Ctrl-C to stop it.", flush=True)
        if browse:
            threading.Thread(target=webbrowser.open, args=[urls[0]], daemon=True).start()
        server.serve_forever()
    print("The app has stopped.")
