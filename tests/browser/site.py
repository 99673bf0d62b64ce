"""The built site: hosts for it, and working it as a visitor would."""

import contextlib
import functools
import http.server
import threading
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import urlsplit

from playwright.sync_api import expect

from ghoulash_lab.app.server import TYPES
from tests.browser.board import BoardOnPage
from tests.browser.lab import PATIENCE

SCHOOL = "http://school.invalid/"
DROP = """(files) => {
    const dataTransfer = new DataTransfer();
    for (const name in files) dataTransfer.items.add(new File([files[name]], name));
    dispatchEvent(new DragEvent("drop", { dataTransfer }));
}"""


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


@contextlib.contextmanager
def device(browser, origin, **options):
    """A browser with storage of its own. No script may fail, or ask anything of another host."""
    errors, asked = [], []
    with contextlib.closing(browser.new_context(**options)) as context:
        context.set_default_timeout(PATIENCE * 1000)
        context.on("weberror", lambda failure: errors.append(failure.error.stack))
        context.on("request", lambda request: asked.append(request.url))
        context.on("dialog", lambda dialog: dialog.accept("Friday <b>"))
        yield context
    assert errors == []
    assert [url for url in asked if url.startswith("http") and not url.startswith(origin)] == []


@contextlib.contextmanager
def at_school(browser, files, **options):
    """A page on plain http, where there is no service worker. The host is only a mock."""

    def answer(route):
        name = urlsplit(route.request.url).path[1:] or "index.html"
        route.fulfill(body=files[name], content_type=TYPES.get(Path(name).suffix))

    with device(browser, SCHOOL, **options) as context:
        context.route("**/*", answer)
        yield context.new_page()


def board_on(page):
    return BoardOnPage(SimpleNamespace(page=page))


def saved(page):
    expect(page.locator(".app-status[data-state=kept]")).to_contain_text("Saved")


def download(page, button, folder):
    with page.expect_download() as saving:
        button.click()
    saving.value.save_as(file := folder / saving.value.suggested_filename)
    return file


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


# What is wrong with a page on a phone: words that are small, cut off, or meant for a mouse or keys.
MISFITS = r"""() => {
    const found = [], width = screen.width, main = document.querySelector("main");
    const texts = document.createTreeWalker(main, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
        const { data, parentElement: holder } = texts.currentNode;
        const unseen = holder.closest(".gl-spoken, .katex-mathml, .sheet-pages");
        if (unseen || !/[\p{L}\d]/u.test(data) || !holder.checkVisibility()) continue;
        const scale = holder.getScreenCTM?.().a ?? 1;
        const size = parseFloat(getComputedStyle(holder).fontSize) * scale;
        if (size < 11.99) found.push(`${size} px: ${data}`);
        if (/\b(click|clic|hover|keys:|teclas:)/i.test(data)) found.push(`not for touch: ${data}`);
    }
    const boxes = [document.documentElement, ...main.querySelectorAll(".app-display, .gl-title")];
    for (const box of boxes) {
        if (box.scrollWidth > Math.min(width, box.clientWidth)) found.push(box.innerText);
    }
    return found;
}"""
