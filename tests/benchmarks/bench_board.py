"""Click to redraw in real JupyterLab, beside a bare widget that only echoes the click."""

import statistics
from random import Random

import ghoulash_lab as gl
from tests.benchmarks.report import report, size
from tests.browser.board import BoardOnPage
from tests.browser.lab import open_lab

CLICKS = size(60, 21)
TARGET = 50  # milliseconds

BARE = """
import anywidget
class Bare(anywidget.AnyWidget):
    _esm = '''export default { render({ model, el }) {
        el.innerHTML = '<button class="bare" data-tick="0">0</button>';
        el.firstChild.onclick = () => model.send({});
        model.on("msg:custom", () => el.firstChild.textContent = ++el.firstChild.dataset.tick);
    } }'''
bare = Bare()
bare.on_msg(lambda *_: bare.send({}))
bare
"""

# From the click until the frame that shows its answer has been painted.
TIME_A_CLICK = """async ([root, target]) => {
    await new Promise((done) => setTimeout(done, 150 + 17 * Math.random()));
    return new Promise((done) => {
        const start = performance.now();
        const watcher = new MutationObserver(() => {
            watcher.disconnect();
            requestAnimationFrame(() => setTimeout(() => done(performance.now() - start)));
        });
        watcher.observe(root, { attributeFilter: ["data-tick"] });
        target.dispatchEvent(new MouseEvent("click", { bubbles: true }));
    });
}"""


def time_click(page, root, target):
    return page.evaluate(TIME_A_CLICK, [root.element_handle(), target.element_handle()])


def next_target(board, rng):
    """Mostly what leads on, and otherwise anything, so that selections are timed too."""
    primary = board.root.locator(".gl-choices .gl-primary")
    if primary.count() and rng.random() < 0.7:
        return primary.first
    buttons = board.root.locator(".gl-choices button")
    offers = buttons if buttons.count() and rng.random() < 0.15 else board.offers
    return offers.nth(rng.randrange(offers.count()))


def time_board(lab, game):
    cell = f"import ghoulash_lab as gl\nboard = gl.play({game!r}, seed=1)\nboard"
    with lab.open([cell, BARE], height=1100) as notebook:
        page, board, ours, theirs = notebook.page, BoardOnPage(notebook), [], []
        bare, rng = page.locator(".bare"), Random(0)
        while len(ours) < CLICKS:
            board.wait_for_turn()
            if board.button("Review").is_visible():
                board.button("New game").click()
                board.button("Leave this game?").click()
                page.wait_for_timeout(500)
                continue
            ours.append(time_click(page, board.root, next_target(board, rng)))
            board.wait_for_turn()
            theirs.append(time_click(page, bare, bare))
    return ours, theirs


def main():
    with open_lab() as lab:
        for game in gl.list_games():
            clicks, echoes = time_board(lab, game)
            report(
                f"Board: {game}, median of {CLICKS} clicks",
                statistics.median(clicks),
                "ms",
                span=(min(clicks), max(clicks)),
                peer=("a bare widget", statistics.median(echoes)),
                at_most=TARGET,
            )
