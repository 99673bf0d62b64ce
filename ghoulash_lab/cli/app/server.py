"""Voilà, cut down to what a visitor needs: it lists no folder and serves no file of the user's."""

import asyncio
import contextlib
import json
import logging
import os
import signal
import socket
import tempfile
import threading
import webbrowser
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import tornado.web
from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
from tornado.httpserver import HTTPServer
from traitlets.config import Config
from voila.app import Voila

from ghoulash_lab.cli.app import handlers, menu, site
from ghoulash_lab.cli.app.visits import Visits
from ghoulash_lab.widgets.visitors import SWITCH

SWEEP_SECONDS = 5
# Of Voilà's own addresses, only its scripts and the widgets' line to their kernel.
_KEPT = (
    "/api/kernels/",
    "/voila/api/themes/",
    "/voila/labextensions/",
    "/voila/static/",
    "/voila/templates/",
)


@dataclass(frozen=True, slots=True)
class Settings:
    lessons: Path
    lang: str
    # Whether only this computer can connect.
    private: bool
    most_pages: int
    idle_seconds: float


class ThisPython(KernelSpecManager):
    """Knows no installed kernel, so that "python3" is the Python that runs the app."""

    def _kernel_dirs_default(self) -> list[str]:
        return []

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        spec = super().get_kernel_spec(kernel_name)
        # Or each would warn the teacher that its line, which is on loopback, is not encrypted.
        spec.argv = [*spec.argv, "--IPKernelApp.log_level=ERROR"]
        return spec


class App(Voila):  # type: ignore[misc]
    def __init__(self, chosen: Settings, home: Path) -> None:
        self.chosen = chosen
        work, private = home / "work", home / "kernels"
        work.mkdir()
        private.mkdir()
        self.lessons = menu.take_lessons(chosen.lessons, work)
        blank = {"cells": [], "metadata": {}, "nbformat": 4, "nbformat_minor": 5}
        (work / handlers.BLANK).write_text(json.dumps(blank), encoding="utf-8")
        voila = {
            "allow_template_override": "NO",
            "allow_theme_override": "NO",
            # It is fetched only to fail.
            "extension_denylist": ["@jupyter-notebook/lab-extension"],
            "kernel_spec_manager_class": ThisPython,
            "prelaunch_hook": lambda handler, **_: handler.notebook,
        }
        super().__init__(
            config=Config(
                VoilaConfiguration=voila,
                # A whole class may click at once, on an old laptop. An output that is late is lost.
                VoilaExecutor={"startup_timeout": 300, "iopub_timeout": 300},
                NotebookNotary={"data_dir": str(private)},
            ),
            # Or it would run a voila.py that lay in the working folder.
            config_file_paths=[],
            root_dir=str(work),
            connection_dir=str(private),
            log_level=logging.ERROR,
        )
        self.initialize([])
        self.template_paths: list[str] = [str(site.PAGES / "voila"), *self.template_paths]

    def web_application(self) -> tornado.web.Application:
        settings = self.init_settings() | {
            # On loopback, this refuses a web page that gives its own name our address.
            "allow_remote_access": not self.chosen.private,
            "local_hostnames": ["localhost"],
            "default_handler_class": handlers.Handler,
            "log_function": lambda handler: None,
            "compress_response": not self.chosen.private,
        }
        self.visits = Visits(self.kernel_manager, self.chosen.most_pages, self.chosen.idle_seconds)
        self.app = tornado.web.Application(**settings)
        page = {
            "template_paths": self.template_paths,
            "config": self.config,
            "voila_configuration": self.voila_configuration,
        }
        routes: list[Any] = [
            (r"/", handlers.HomeHandler),
            (r"/app\.css", handlers.StyleHandler),
            (r"/voila/labextensions/ghoulash-lab/patience\.js", handlers.ScriptHandler),
            (r"/logo\.svg", handlers.PictureHandler),
            (r"/(play|watch|explore)/([\w-]+)/(light|dark)\.svg", handlers.PictureHandler),
            (r"/(play|watch|explore|lesson)/([\w.%-]+)", handlers.PageHandler, page),
            (r"/(?:here|voila/api/shutdown)/([\w-]+)", handlers.PresenceHandler),
            *(route for route in self.init_handlers() if route[0].startswith(_KEPT)),
        ]
        self.app.add_handlers(".*", routes)
        return self.app


def serve(listener: socket.socket, chosen: Settings, urls: list[str], browse: bool) -> None:
    """Until Ctrl-C. Everything that it and its kernels write is in one temporary folder."""
    with tempfile.TemporaryDirectory(prefix="ghoulash-app-", ignore_cleanup_errors=True) as home:
        os.environ.update(_for_kernels(home))
        logging.getLogger("tornado.general").setLevel(logging.ERROR)
        asyncio.run(_run(App(chosen, Path(home)), listener, urls, browse))
    print("The app has stopped.")


def _for_kernels(home: str) -> dict[str, str]:
    # Thirty kernels share the cores already, and each idle thread costs memory.
    threads = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "POLARS_MAX_THREADS")
    folders = ("IPYTHONDIR", "TMPDIR")
    return {SWITCH: "1", **dict.fromkeys(threads, "1"), **dict.fromkeys(folders, home)}


async def _run(app: App, listener: socket.socket, urls: list[str], browse: bool) -> None:
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), lambda *_: loop.call_soon_threadsafe(stop.set))
    server = HTTPServer(app.web_application(), max_body_size=100_000)
    listener.setblocking(False)
    server.add_socket(listener)
    print(f"Ghoulash Lab is at {urls[0]}")
    for url in urls[1:]:
        print(f"From other computers: {url}")
    print("Press Ctrl-C to stop it.", flush=True)
    if browse:
        threading.Thread(target=webbrowser.open, args=[urls[0]], daemon=True).start()
    try:
        while not stop.is_set():
            await app.visits.sweep()
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(stop.wait(), SWEEP_SECONDS)
    finally:
        server.stop()
        # Pages that are cut off half made would each report it.
        logging.disable()
        await app.kernel_manager.shutdown_all(now=True)
