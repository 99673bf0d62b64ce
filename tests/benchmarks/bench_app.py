"""The site in Chromium, beside a page that only boots the same Pyodide in a worker."""

import contextlib
import statistics
import tempfile
import time
from pathlib import Path
from random import Random
from types import SimpleNamespace

from ghoulash_lab.app import archives, builder, runtime
from tests.benchmarks.bench_board import CLICKS, next_target, time_board, time_click
from tests.benchmarks.report import report, size
from tests.browser.board import BoardOnPage
from tests.browser.lab import open_browser, open_lab
from tests.browser.site import static_host

BARE = {
    "index.html": b"""<script>new Worker("worker.js", { type: "module" }).onmessage =
        () => document.documentElement.append(document.createElement("output"))</script>""",
    "worker.js": b"""import { loadPyodide } from "./pyodide.mjs";
        postMessage((await loadPyodide()).runPython("1"))""",
}
VIEW = {"width": 1280, "height": 1100}
OFFER = ".gl-offer, .gl-choices button"


def until(page, go, selector):
    began = time.perf_counter()
    go()
    there = "selector => Boolean(document.querySelector(selector))"
    page.wait_for_function(there, arg=selector, polling=20, timeout=60_000)
    return time.perf_counter() - began


def time_clicks(page):
    board, rng, times = BoardOnPage(SimpleNamespace(page=page)), Random(0), []
    while len(times) < CLICKS and not board.button("Review").is_visible():
        times.append(time_click(page, board.root, next_target(board, rng)))
        board.wait_for_turn()
    return statistics.median(times)


def visit(browser, host):
    """One round of every figure, each first visit in a browser with nothing cached."""

    @contextlib.contextmanager
    def fresh():
        with contextlib.closing(
            browser.new_context(service_workers="block", viewport=VIEW)
        ) as context:
            yield context.new_page()

    def load(page, place, selector):
        return until(page, lambda: page.goto(host.url + place, wait_until="commit"), selector)

    found = {}
    with fresh() as page:
        found["bare"] = load(page, "bare/", "output")
        found["bare again"] = load(page, "bare/?again", "output")
    with fresh() as page:
        found["text"] = load(page, "site/#/lesson/01-third-shot", ".app-prose")
    with fresh() as page:
        host.sent.clear()
        found["board"] = load(page, "site/#/play/house-hunter", OFFER)
        found["sent"] = sum(length for _, length in host.sent) / 1e6
        page.wait_for_timeout(3000)
        found["click"] = time_clicks(page)
        found["next"] = load(
            page, "site/#/play/last-game", f"[aria-label^='The Last'] :is({OFFER})"
        )
        page.wait_for_timeout(3000)
        found["board again"] = load(page, "site/?again#/play/house-hunter", OFFER)
    return found


def main():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        builder.write_site(builder.site(None, "en", print), folder / "site")
        (folder / "bare").mkdir()
        pyodide = archives._unpacked(runtime.fetch()["pyodide"])
        for file, content in (pyodide | BARE).items():
            (folder / "bare" / file).write_bytes(content)
        with static_host(folder) as host, open_browser() as browser:
            rounds = [visit(browser, host) for _ in range(size(5, 1))]
    with open_lab() as lab:
        in_lab = statistics.median(time_board(lab, "house-hunter")[0])
    usual = {key: statistics.median(each[key] for each in rounds) for key in rounds[0]}
    report("App: a lesson's text, first visit", usual["text"], "s")
    for visit_name, again in (("first", ""), ("later", " again")):
        board, bare = usual[f"board{again}"], usual[f"bare{again}"]
        what = f"App: House Hunter can be played, {visit_name} visit"
        report(what, board, "s", peer=("bare Pyodide", bare), times=1 / 1.6)
    report("App: sent until then, by a host that packs nothing", usual["sent"], "MB", at_most=10)
    report("App: from there to The Last Game", usual["next"], "s")
    report(
        "App: a click, to the next picture",
        usual["click"],
        "ms",
        peer=("JupyterLab", in_lab),
        times=1,
    )
