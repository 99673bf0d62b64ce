"""The hosts other than JupyterLab, each a real server on a free loopback port."""

import contextlib
import signal
import socket
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

import nbformat

from tests.browser.lab import PATIENCE, new_page, private_jupyter


@dataclass(frozen=True)
class Host:
    url: str
    process: subprocess.Popen
    log: Path

    def interrupt(self):
        self.process.send_signal(signal.SIGTERM if sys.platform == "win32" else signal.SIGINT)
        return self.process.wait(PATIENCE)


@contextlib.contextmanager
def open_host(home, *arguments, python=sys.executable, **variables):
    """Run `python ARGUMENTS --port N` in `home`, until it listens. It is stopped afterwards."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    log = home / "server.log"
    with log.open("wb") as output:
        process = subprocess.Popen(
            [python, *map(str, arguments), "--port", str(port)],
            cwd=home,
            env=private_jupyter(home) | variables,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
        )
    try:
        deadline = time.monotonic() + PATIENCE
        while not _listens(port):
            if process.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"It did not start:\n{log.read_text('utf-8', 'replace')}")
            time.sleep(0.1)
        yield Host(f"http://127.0.0.1:{port}/", process, log)
    finally:
        process.terminate()
        with contextlib.suppress(subprocess.TimeoutExpired):
            process.wait(15)
        process.kill()
        process.wait()


def _listens(port):
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", port)) == 0


def write_notebook(path, *cells):
    """Text is a code cell."""
    kernelspec = {"name": "python3", "display_name": "Python 3", "language": "python"}
    document = nbformat.v4.new_notebook(metadata={"kernelspec": kernelspec})
    document.cells = [nbformat.v4.new_code_cell(c) if isinstance(c, str) else c for c in cells]
    path.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(document, path)
    return path


class Tab(contextlib.AbstractContextManager):
    """A page, with what its JavaScript threw and what it asked of other machines."""

    def __init__(self, browser, url, **looks):
        self.page = new_page(browser, **looks)
        self.page.set_default_timeout(PATIENCE * 1000)
        self.errors, self._asked = [], []
        self.page.on("pageerror", lambda error: self.errors.append(error.stack or error.message))
        self.page.on("request", lambda request: self._asked.append(request.url))
        self.page.goto(url, wait_until="domcontentloaded")

    @property
    def remote(self):
        web = [url for url in self._asked if url.startswith("http")]
        return [url for url in web if not url.startswith("http://127.0.0.1:")]

    def __exit__(self, *_):
        self.page.close()
