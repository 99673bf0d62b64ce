"""JupyterLab as our command starts it, with nothing set by the user."""

import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.browser.board import BoardOnPage
from tests.browser.lab import Notebook, new_page, private_jupyter, wait_for_server
from tests.cli.test_trust import shipped

RUN_TO_THE_BOARD = """async () => {
    const cells = panel.content.widgets;
    const board = cells.findIndex((cell) =>
        cell.model.type === "code" && cell.model.sharedModel.source.includes("gl.play("));
    for (const index of [cells.findIndex((cell) => cell.model.type === "code"), board]) {
        panel.content.activeCellIndex = index;
        await jupyterapp.commands.execute("notebook:run-cell");
    }
    await panel.content.scrollToItem(board);
    return board;
}"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    options = ["--no-browser", "--ip=127.0.0.1", "--port=0", "--expose-app-in-browser"]
    options += ["--LabApp.extension_manager=readonly", "--LabApp.news_url=None"]
    options += ["--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"]
    log = home / "server.log"
    with log.open("wb") as output:
        process = subprocess.Popen(
            [sys.executable, "-m", "ghoulash_lab", "work", "--", *options],
            cwd=home,
            env=private_jupyter(home),
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
        )
    try:
        server = wait_for_server(process, home, log)
        yield server
        server.call("POST", "api/shutdown")
        process.wait(30)
    finally:
        process.kill()
        process.wait()


def is_trusted(server, name):
    cells = server.call("GET", f"api/contents/{name}")["content"]["cells"]
    return all(cell["metadata"]["trusted"] for cell in cells if cell["cell_type"] == "code")


def test_our_notebooks_are_trusted_and_a_changed_one_is_not(server):
    assert [name for name in shipped() if not is_trusted(server, name)] == []
    tour = (server.folder / "00-tour.ipynb").read_bytes()
    (server.folder / "changed.ipynb").write_bytes(tour.replace(b"Ghoul", b"Ghost"))
    assert not is_trusted(server, "changed.ipynb")


def test_a_reload_keeps_the_game_when_the_tour_was_run_only_to_the_board(server, browser):
    with Notebook(server, new_page(browser), server.folder / "00-tour.ipynb") as notebook:
        page = notebook.page
        notebook.load()
        cell = page.evaluate(RUN_TO_THE_BOARD)
        board = BoardOnPage(notebook)
        board.button("Hide at random").click()
        board.wait_for_turn(after=0)
        step = board.step
        # Nobody presses Save.
        page.wait_for_function("!panel.model.dirty", timeout=60_000)

        notebook.load()
        page.evaluate("cell => panel.content.scrollToItem(cell)", cell)
        board.expect_step(step)
        board.button("Start in room").click()
        expect(board.root).not_to_have_attribute("data-step", str(step))
