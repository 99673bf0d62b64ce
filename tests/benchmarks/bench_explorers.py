"""Each slider move and card click in a real JupyterLab, from the input to the redrawn picture.

The peer is a bare anywidget that echoes a number through the same kernel.
"""

import statistics

from tests.benchmarks.report import report
from tests.browser.lab import open_lab

TARGET = 100  # milliseconds
LARGEST = "ghouls=14, kits=6, holes=8, debris=8, wound_limit=18"
CASES = {
    "weak-spot": "'weak-spot'",
    "wounds": "'wounds'",
    "race": "'race'",
    "race, best": "'race', policy='best'",
    "race, largest": f"'race', policy='best', opponent='threshold', {LARGEST}",
    "battle": "'battle', character='gray', strength='face-down', opponents=3",
}
BARE = """
import anywidget

class Bare(anywidget.AnyWidget):
    _esm = '''export default { render({ model, el }) {
        el.innerHTML = '<div class="bare"><input type="range"><span></span></div>';
        const root = el.firstChild;
        root.firstChild.oninput = () => model.send(root.firstChild.value);
        model.on("msg:custom", (value) => {
            root.lastChild.textContent = value;
            root.dataset.busy = false;
        });
    } }'''

bare = Bare()
bare.on_msg(lambda widget, value, buffers: widget.send(value))
bare
"""
# Each slider goes to eight values near its own, none of them solved before, and then back.
# Then cards, where there are any, go in and out of the hand.
MOVES = """async root => {
    const times = [];
    const timed = act => new Promise(done => {
        const start = performance.now();
        const watcher = new MutationObserver(() => {
            if (root.dataset.busy !== "false") return;
            watcher.disconnect();
            requestAnimationFrame(() => done(performance.now() - start));
        });
        watcher.observe(root, { attributeFilter: ["data-busy"] });
        act();
    });
    const move = (input, value) => timed(() => {
        input.value = value;
        input.dispatchEvent(new Event("input"));
    });
    root.scrollIntoView();
    for (const input of root.querySelectorAll("input[type=range]:enabled")) {
        const own = input.valueAsNumber;
        const all = Array.from({ length: 101 }, (_, n) => n)
            .filter(n => n !== own && n >= Number(input.min) && n <= Number(input.max || 100))
            .sort((a, b) => Math.abs(a - own) - Math.abs(b - own));
        for (const value of all.slice(0, 8)) times.push(await move(input, value));
        await move(input, own);
    }
    for (let click = 0; click < 40; click++) {
        const cards = root.querySelectorAll("[aria-label^='Add '], [aria-label^='Take out ']");
        if (!cards.length) break;
        const card = cards[(click * 7) % cards.length];
        const tap = new MouseEvent("click", { bubbles: true });
        times.push(await timed(() => card.dispatchEvent(tap)));
    }
    return times;
}"""


def main():
    cells = ["import ghoulash_lab as gl", BARE, *(f"gl.explore({call})" for call in CASES.values())]
    with open_lab() as lab, lab.open(cells) as notebook:
        roots = notebook.page.locator(".gl-explorer")
        roots.nth(len(CASES) - 1).wait_for()
        notebook.wait_until_idle()
        peer = statistics.median(
            time for _ in range(4) for time in notebook.page.locator(".bare").evaluate(MOVES)
        )
        for index, name in enumerate(CASES):
            times = roots.nth(index).evaluate(MOVES)
            report(
                f"Explorer: {name}, median of {len(times)} moves",
                statistics.median(times),
                "ms",
                span=(min(times), max(times)),
                peer=("a bare widget", peer),
                at_most=TARGET,
            )
