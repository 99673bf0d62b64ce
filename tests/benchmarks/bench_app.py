"""A class of thirty opens a page of the app at the same moment: the wait, and the memory."""

import re
import tempfile
import time
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil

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
        print(f"{served} of {STUDENTS} pages served in {time.perf_counter() - began:.0f} s")
        server = psutil.Process(app.process.pid)
        kernels = server.children()
        own = [kernel.memory_full_info().uss / 1e6 for kernel in kernels]
        seconds = [sum(kernel.cpu_times()[:2]) for kernel in kernels]
        print(f"{len(own)} kernels: {min(own):.0f} to {max(own):.0f} MB of their own (USS) each")
        print(f"{min(seconds):.1f} to {max(seconds):.1f} CPU-seconds each to start")
        print(f"{sum(own) + server.memory_info().rss / 1e6:.0f} MB in all, with the server")
