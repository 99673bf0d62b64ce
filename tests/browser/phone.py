"""A board on a touch screen, joined straight to its Python object, with no server between."""

import contextlib
import json
from types import SimpleNamespace

from tests.browser.board import BoardOnPage

# With a bar as high as the app's, and room to scroll.
_PAGE = """<!doctype html><meta name="viewport" content="width=device-width, initial-scale=1">
<body style="margin: 50px 0 400px; --gl-taken: 52px; color: light-dark(black, white);
color-scheme: light dark"><main></main>"""
_HOST = """async (state) => {
    document.head.append(Object.assign(document.createElement("style"), {textContent: state._css}));
    const code = URL.createObjectURL(new Blob([state._esm], {type: "text/javascript"}));
    let hear, queue = Promise.resolve();
    const send = (request) => {
        const text = JSON.stringify(request);
        queue = queue.then(async () => JSON.parse(await python(text)).forEach((m) => hear(m)));
    };
    const model = {get: (name) => state[name], send, on: (_, listener) => (hear = listener)};
    (await import(code)).default.render({model, el: document.querySelector("main")});
}"""

# Of all that is in sight: the smallest type and its words, and the smallest target, in pixels.
MEASURE = """(root) => {
    const seen = (each) => each.checkVisibility({visibilityProperty: true})
        && each.getBoundingClientRect().width > 1;
    const hasText = (each) => [...each.childNodes].some((n) => n.nodeType === 3 && n.data.trim());
    const type = [...root.querySelectorAll("*")].filter((each) => hasText(each) && seen(each))
        .map((each) => [
            parseFloat(getComputedStyle(each).fontSize) * (each.getScreenCTM?.().a ?? 1),
            each.textContent,
        ]).filter(([size]) => size).sort((one, other) => one[0] - other[0]);
    const least = (selector) => Math.min(999, ...[...root.querySelectorAll(selector)].filter(seen)
        .map((each) => each.getBoundingClientRect()).map((box) => Math.min(box.width, box.height)));
    const {x, y, width, height} = root.querySelector(".gl-stage").getBoundingClientRect();
    return {
        type: type[0][0], words: type[0][1], area: least(".gl-offer"), button: least(".gl-button"),
        overflow: document.documentElement.scrollWidth - document.documentElement.clientWidth,
        stage: [x + scrollX, y + scrollY, width, height],
        foot: root.querySelector(".gl-cue").getBoundingClientRect().bottom + scrollY,
        text: root.innerText + [...root.querySelectorAll("[title]")].map((e) => e.title).join(" "),
    };
}"""


@contextlib.contextmanager
def on_screen(browser, widget, width=390, height=750, *, touch=True, dark=False, **options):
    sent, errors = [], []
    widget.send = sent.append

    def answer(request):
        sent.clear()
        widget._hear(json.loads(request), [])
        return json.dumps(sent)

    page = browser.new_page(
        viewport={"width": width, "height": height},
        color_scheme="dark" if dark else "light",
        reduced_motion="reduce",
        has_touch=touch,
        is_mobile=touch,
        **options,
    )
    with contextlib.closing(page):
        page.on("pageerror", lambda error: errors.append(error.stack))
        page.expose_function("python", answer)
        page.set_content(_PAGE)
        names = "_esm", "_css", "_theme", "_opening", "_coached"
        page.evaluate(_HOST, json.loads(json.dumps({n: getattr(widget, n) for n in names})))
        yield BoardOnPage(SimpleNamespace(page=page))
    assert errors == []
