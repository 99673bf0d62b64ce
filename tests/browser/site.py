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
