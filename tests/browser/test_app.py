"""`ghoulash-lab app`, as a visitor and a teacher meet it."""

import http.client
from urllib.parse import urlsplit

import nbformat
import psutil
import pytest
from playwright.sync_api import expect

import ghoulash_lab as gl
from ghoulash_lab.widgets.explorers import MODULES
from tests.browser.board import BoardOnPage
from tests.browser.hosts import Tab, open_host, write_notebook

# The answer to the second request shows that the first has been dealt with.
ASK_TO_RUN = """code => new Promise(done => {
    const { kernelId } = JSON.parse(document.getElementById("jupyter-config-data").textContent);
    const line = new WebSocket(`ws://${location.host}/api/kernels/${kernelId}/channels`);
    const send = (msg_type, content) => line.send(JSON.stringify({
        header: { msg_type, msg_id: msg_type, session: "test", username: "", version: "5.3" },
        parent_header: {}, metadata: {}, channel: "shell", content,
    }));
    line.onopen = () => {
        send("execute_request", { code, silent: false });
        send("comm_info_request", {});
    };
    line.onmessage = ({ data }) => JSON.parse(data).msg_type === "comm_info_reply" && done();
})"""


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    home = tmp_path_factory.mktemp("app")
    (home / "temporary").mkdir()
    (home / "voila.py").write_text("raise SystemExit('This must not run.')")
    words = nbformat.v4.new_markdown_cell("# Luck <b>\n\nAges 12+\n\nIt is $\\frac{1}{6}$.")
    code = "import ghoulash_lab as gl\ngl.explore('weak-spot')"
    write_notebook(home / "lessons" / "01-luck.ipynb", words, code)
    write_notebook(home / "lessons" / "teacher" / "01-key.ipynb", "'the key'")
    (home / "lessons" / "class.csv").write_text("zone\n1\n")
    command = ["-Pm", "ghoulash_lab", "app", "--no-browser", "--lessons", "lessons", "--lang", "es"]
    with open_host(home, *command, "--pages", 2, TMPDIR=str(home / "temporary")) as host:
        yield host


def status_of(app, path, **headers):
    line = http.client.HTTPConnection(urlsplit(app.url).netloc, timeout=90)
    try:
        line.request("GET", path, headers=headers)
        return line.getresponse().status
    finally:
        line.close()


def test_a_visitor_plays_reloads_downloads_and_takes_a_lesson(browser, app, tmp_path):
    with Tab(browser, app.url, dark=True) as tab:
        page = tab.page
        expect(page.locator("html")).to_have_attribute("lang", "es")
        page.get_by_role("link", name="English").click()
        expect(page.locator("form")).to_have_count(len(gl.list_games()))
        expect(page.locator("a[href^='/explore/']")).to_have_count(len(MODULES))
        page.wait_for_function("document.querySelector('.app-card img').naturalWidth")
        card = page.locator("form[action='/play/house-hunter']")
        card.get_by_label("Opponent").select_option("random")
        card.get_by_role("button").click()

        board = BoardOnPage(tab)
        expect(board.root).to_have_attribute("data-theme", "dark")
        board.button("Take a Hole").click()
        board.button("Hide a Hole in room 23").click()
        board.expect_step(1)
        page.reload()
        expect(board.root.get_by_role("log")).to_contain_text("hides a Hole in room 23")
        assert "ghoulash_lab" not in page.inner_text("body")
        board.button("Export").click()
        expect(board.button("Transcript")).to_be_visible()
        expect(board.button("Board only")).to_be_hidden()
        board.button("Save").click()
        with page.expect_download() as saving:
            board.button("Save file").click()
        saving.value.save_as(tmp_path / saving.value.suggested_filename)
        replay = gl.Replay.load(tmp_path / "house-hunter-1.ghoul.json")
        assert (replay.actions, replay.names[1]) == (["hide hole 23"], "Random")

        page.evaluate(ASK_TO_RUN, f"open({str(tmp_path / 'ran')!r}, 'w')")
        assert not (tmp_path / "ran").exists()

        page.get_by_role("link", name="Home").click()
        page.get_by_role("link", name="Luck <b>").click()
        expect(page.locator("mjx-container mjx-mfrac")).to_be_visible()
        expect(page.locator(".gl-root")).to_be_visible()
        expect(page.locator("#app-closed")).to_be_hidden()
        assert "gl.explore" not in page.content()

        # The game was left, so it gives way to another visitor. A third finds the app full.
        with Tab(browser, f"{app.url}watch/house-hunter") as other:
            expect(BoardOnPage(other).button("Guardar")).to_be_visible()
            assert status_of(app, "/play/house-hunter") == 503
        assert (tab.errors, tab.remote) == ([], [])


def test_no_file_is_served(browser, app):
    for path in (
        "/lesson/01-key",
        "/lesson/teacher/01-key.ipynb",
        "/lesson/teacher%2F01-key",
        "/voila/render/lessons/teacher/01-key.ipynb",
        "/voila/files/class.csv",
        "/voila/api/contents",
        "/voila/tree",
        "/api/kernels",
        "/play/house-hunter?against=search:999999",
    ):
        assert status_of(app, path) == 404, path
    assert status_of(app, "/", Host="another-name.invalid") == 403


def test_ctrl_c_leaves_nothing_behind(browser, app):
    with Tab(browser, f"{app.url}explore/wounds") as tab:
        expect(tab.page.locator(".gl-root")).to_be_visible()
        kernels = psutil.Process(app.process.pid).children(recursive=True)
        assert kernels
        assert app.interrupt() == 0
        assert not [kernel for kernel in kernels if kernel.is_running()]
        assert list((app.log.parent / "temporary").iterdir()) == []
        assert app.log.read_text().endswith("The app has stopped.\n")
        assert "Traceback" not in app.log.read_text()
        tab.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        expect(tab.page.locator("#app-closed")).to_be_visible()
