"""The built site on a plain static host, under a sub-path."""

import contextlib
import functools
import http.server
import threading


class _Files(http.server.SimpleHTTPRequestHandler):
    def copyfile(self, source, output):
        content = source.read()
        self.server.sent.append((self.path, len(content)))
        with contextlib.suppress(OSError):
            output.write(content)

    def log_message(self, *_):
        pass


@contextlib.contextmanager
def static_host(folder):
    """A server with a `url`, and a list of the paths and sizes that it has `sent`."""
    handler = functools.partial(_Files, directory=folder)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        server.url, server.sent = f"http://127.0.0.1:{server.server_port}/", []
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
