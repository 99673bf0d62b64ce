"""The board in each host that people use: twice on a page, in both themes, and after a reload."""

import secrets
import subprocess
import sys

import nbformat
from nbconvert import HTMLExporter
from playwright.sync_api import expect

from tests.browser.board import BoardOnPage
from tests.browser.hosts import Tab, open_host, write_notebook
from tests.browser.lab import private_jupyter

ROUNDS = 2
CELLS = ["import ghoulash_lab as gl", "board = gl.play('house-hunter', seed=1)\nboard", "board"]
MARIMO = """
import marimo
app = marimo.App(width="full")

@app.cell
def _():
    import ghoulash_lab as gl
    board = gl.play("house-hunter", seed=1)
    board
    return (board,)

@app.cell
def _(board):
    board
"""
# Keeps count of the timers and observers that scripts from a blob, as ours are, leave running,
# and of their listeners on anything that outlives a board.
LEDGER = """() => {
    const live = (window.ledger = new Map());
    const ours = () => new Error().stack.includes("blob:");
    for (const kind of ["Timeout", "Interval"]) {
        const [set, clear] = [window[`set${kind}`], window[`clear${kind}`]];
        window[`set${kind}`] = (work, ...rest) => {
            const once = (...given) => (live.delete(id), work(...given));
            const id = set(kind === "Timeout" ? once : work, ...rest);
            const caller = new Error().stack.split("\\n")[2];
            if (caller.includes("blob:")) live.set(id, `${kind} ${caller}`);
            return id;
        };
        window[`clear${kind}`] = (id) => (live.delete(id), clear(id));
    }
    const around = (kind, name, note) => {
        const original = kind.prototype[name];
        kind.prototype[name] = function (...given) {
            note(this ?? window, ...given);
            return original.apply(this, given);
        };
    };
    for (const kind of [ResizeObserver, MutationObserver, IntersectionObserver]) {
        around(kind, "observe", (self) => ours() && live.set(self, kind.name));
        around(kind, "disconnect", (self) => live.delete(self));
    }
    const lasting = (target) =>
        [window, document, document.body].includes(target) || target instanceof MediaQueryList;
    around(EventTarget, "addEventListener", (target, type, listener, options) => {
        if (!lasting(target) || !ours()) return;
        live.set(listener, type);
        options?.signal?.addEventListener("abort", () => live.delete(listener));
    });
    around(EventTarget, "removeEventListener", (target, type, listener) => live.delete(listener));
}"""


def play_on_both(tab):
    """Two moves by mouse and keyboard, of which the second is taken back and made again."""
    board, twin = BoardOnPage(tab), BoardOnPage(tab, 1)
    expect(board.root.locator(".gl-title")).to_have_text("House Hunter")
    board.button("Take a Hole").click()
    board.button("Hide a Hole in room 23").click()
    twin.expect_step(1)
    twin.button("Hide a Hole in room 33").click()
    board.expect_step(2)
    twin.expect_step(2)
    twin.press("u")
    board.expect_step(1)
    twin.expect_step(1)
    twin.press("ArrowRight", "ArrowDown", "ArrowDown", "Enter")
    board.expect_step(2)


def follows_the_theme(tab):
    for theme in ("dark", "light"):
        tab.page.emulate_media(color_scheme=theme)
        expect(BoardOnPage(tab).root).to_have_attribute("data-theme", theme)


def stands_as_it_did(tab):
    board, twin = BoardOnPage(tab), BoardOnPage(tab, 1)
    expect(twin.root).to_contain_text("hides a Hole in room 23")
    board.expect_step(2)
    assert "[object" not in board.root.evaluate("root => root.outerHTML")
    board.button("Undo").click()
    twin.expect_step(1)


def test_jupyterlab(lab):
    with lab.open(CELLS) as notebook:
        play_on_both(notebook)
        follows_the_theme(notebook)
        notebook.save()
        notebook.load()
        stands_as_it_did(notebook)
        assert notebook.errors == []


def test_notebook_7(lab):
    server = lab.server
    write_notebook(server.folder / "seven.ipynb", *CELLS)
    with Tab(lab.browser, f"{server.url}notebooks/seven.ipynb?token={server.token}") as tab:
        tab.page.wait_for_function("""() => {
            const session = window.jupyterapp?.shell.currentWidget?.sessionContext;
            return session?.isReady && session.kernelDisplayStatus === "idle";
        }""")
        tab.page.evaluate("() => jupyterapp.commands.execute('notebook:run-all-cells')")
        play_on_both(tab)
        follows_the_theme(tab)
        tab.page.evaluate("() => jupyterapp.shell.currentWidget.context.save()")
        tab.page.reload()
        stands_as_it_did(tab)
        # Notebook 7 throws an error of its own as it starts. Our script comes from a blob.
        assert [error for error in tab.errors if "blob:" in error] == []


def test_voila(lab):
    """Plain Voilà starts afresh at each load. The app does not: see test_app."""
    server = lab.server
    write_notebook(server.folder / "served.ipynb", *CELLS)
    address = f"{server.url}voila/render/served.ipynb?token={server.token}"
    with Tab(lab.browser, address) as tab:
        play_on_both(tab)
        expect(BoardOnPage(tab).root).to_have_attribute("data-theme", "light")
        tab.page.goto(f"{address}&theme=dark")
        expect(BoardOnPage(tab).root).to_have_attribute("data-theme", "dark")
        expect(tab.page.locator(".gl-still").first).to_be_hidden()
        play_on_both(tab)
        assert tab.errors == []


def test_marimo(browser, tmp_path):
    (tmp_path / "game.py").write_text(MARIMO)
    (tmp_path / "marimo").mkdir()
    settings = "[display]\ntheme = 'system'\n[runtime]\nauto_instantiate = true\n"
    (tmp_path / "marimo" / "marimo.toml").write_text(settings)
    token = secrets.token_hex(16)
    command = ["-m", "marimo", "edit", "game.py", "--headless", "--skip-update-check"]
    folders = {f"XDG_{kind}_HOME": str(tmp_path) for kind in ("CONFIG", "STATE", "CACHE")}
    with (
        open_host(tmp_path, *command, "--token-password", token, **folders) as host,
        Tab(browser, f"{host.url}?access_token={token}") as tab,
    ):
        play_on_both(tab)
        follows_the_theme(tab)
        tab.page.reload()
        stands_as_it_did(tab)
        assert tab.errors == []


def test_closed_boards_leave_nothing_in_the_browser(lab):
    cells = [CELLS[0], "import ipywidgets\nplace = ipywidgets.VBox()\nplace"]
    with lab.open(cells) as notebook:
        page, tools = notebook.page, notebook.page.context.new_cdp_session(notebook.page)

        def show_and_close(calls):
            notebook.evaluate(f"place.children = [{', '.join(calls)}]")
            expect(page.locator(".gl-root")).to_have_count(len(calls))
            page.evaluate("""() => {
                const roots = [...document.querySelectorAll(".gl-root")];
                window.shown = [...(window.shown ?? []), ...roots.map((root) => new WeakRef(root))];
                const space = () => new KeyboardEvent("keydown", { key: " " });
                for (const root of roots) root.dispatchEvent(space());
            }""")
            assert page.evaluate("ledger.size") >= len(calls)
            notebook.evaluate("for each in place.children: each.close()\nplace.children = []")
            expect(page.locator(".gl-root")).to_have_count(0)

        page.evaluate(LEDGER)
        for _ in range(ROUNDS):
            show_and_close(["gl.play(seed=1)", "gl.watch('house-hunter')", "gl.explore('wounds')"])
        assert page.evaluate("[...ledger.values()]") == []
        # The browser itself holds a removed element until it next paints. A leak is held for good.
        for _ in range(20):
            tools.send("HeapProfiler.collectGarbage")
            if not (held := page.evaluate("shown.filter((root) => root.deref()).length")):
                break
            page.wait_for_timeout(500)
        assert held == 0
        assert notebook.errors == []


def test_nbconvert_shows_a_picture_offline(browser, tmp_path):
    """With the widget's state, which `--execute` stores, and without it, as JupyterLab saves."""
    file = write_notebook(tmp_path / "with.ipynb", *CELLS[:2])
    run = [sys.executable, "-m", "nbconvert", "--execute", "--inplace", "--to", "notebook", file]
    subprocess.run(run, env=private_jupyter(tmp_path), check=True)
    notebook = nbformat.read(file, 4)
    pages = [HTMLExporter().from_notebook_node(notebook)[0]]
    del notebook.metadata["widgets"]
    pages.append(HTMLExporter().from_notebook_node(notebook)[0])
    for page in pages:
        (tmp_path / "page.html").write_text(page, encoding="utf-8")
        with Tab(browser, (tmp_path / "page.html").as_uri()) as tab:
            picture = tab.page.locator(".jp-OutputArea img:visible")
            expect(picture).to_have_count(1)
            expect(picture).not_to_have_js_property("naturalWidth", 0)
