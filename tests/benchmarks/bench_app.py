"""A class of thirty opens a page of the app at the same moment: the wait, and the memory."""

import re
import tempfile
import time
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil

from tests.benchmarks.report import report
from tests.browser.hosts import open_host

STUDENTS = 30
PAGES = ["play/house-hunter", "play/last-game", "explore/weak-spot"]


def main():
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    command = ["-Pm", "ghoulash_lab", "app", "--no-browser"]
    with tempfile.TemporaryDirectory() as home, open_host(Path(home), *command) as app:

        def visit(student):
            html = opener.open(app.url + PAGES[student % len(PAGES)]).read().decode()
            kernel = re.search(r'"kernelId": "([\w-]+)"', html)[1]
            opener.open(f"{app.url}here/{kernel}").read()
            return "jupyter.widget-view" in html

        began = time.perf_counter()
        with ThreadPoolExecutor(STUDENTS) as pool:
            served = sum(pool.map(visit, range(STUDENTS)))
        seconds = time.perf_counter() - began
        assert served == STUDENTS, served
        server = psutil.Process(app.process.pid)
        kernels = server.children()
        own = [kernel.memory_full_info().uss / 1e6 for kernel in kernels]
        report(f"App: {STUDENTS} pages opened at once", seconds, "s")
        report(
            "App: the dearest page's start", max(sum(k.cpu_times()[:2]) for k in kernels), "CPU-s"
        )
        report("App: the largest page's own memory (USS)", max(own), "MB")
        report(
            "App: memory in all, with the server", sum(own) + server.memory_info().rss / 1e6, "MB"
        )
