"""In real JupyterLab, work outlasts a lost message, a dead kernel and a reload."""

import pytest
from playwright.sync_api import expect

import ghoulash_lab as gl
from tests.browser.board import BoardOnPage

IMPORT = "import ghoulash_lab as gl\n"
# The kernel's next message of a type goes astray.
LOSE = """
def lose(kind, send=board.send):
    def once(message):
        board.send = send if message["type"] == kind else once
        if message["type"] != kind:
            send(message)
    board.send = once
"""
# Notes the most that the board ever shows of a game's length and of its graph.
SPY = """window.spoilt = [];
new MutationObserver(() => {
    const counter = document.querySelector(".gl-counter")?.textContent ?? "";
    if (counter.includes("/")) spoilt.push(counter);
}).observe(document, {childList: true, subtree: true, characterData: true});"""


@pytest.fixture
def file(lab, request):
    match = gl.Match("last-game", players=2, seed=3, names=["Ann", "Bob"])
    for _ in range(20):
        match.play(match.ask("greedy"))
    return match.replay.save(lab.server.folder / f"{request.node.name}.ghoul.json")


def watching(file, more=""):
    return [f"{IMPORT}board = gl.watch({file.name!r}, step=5{more})\nboard"]


def comments(file, step):
    return [note.text for note in gl.Replay.load(file).notes(step)]


def test_the_board_catches_up_after_a_lost_answer_and_resumes_a_saved_game(lab):
    cells = [f"{IMPORT}board = gl.play('house-hunter', seed=1)\n{LOSE}board", "gl.play('city')"]
    with lab.open(cells, height=1800) as notebook:
        board = BoardOnPage(notebook)
        for step, lost in enumerate(["film", "receipt", "nothing"], 1):
            notebook.evaluate(f"lose({lost!r})")
            board.root.locator(".gl-offer").nth(30).click()
            board.expect_step(step)
        expect(board.root.locator(".gl-saved")).to_have_text("Saved")

        other = BoardOnPage(notebook, 1)
        other.button("Resume").click()
        other.button("step 3").click()
        other.expect_step(3)
        expect(other.root.get_by_role("heading")).to_have_text("House Hunter")
        assert notebook.errors == []


def test_text_typed_to_a_dead_kernel_is_not_called_saved_and_arrives_later(lab, file):
    with lab.open(watching(file)) as notebook:
        board, page = BoardOnPage(notebook), notebook.page
        saved, box = board.root.locator(".gl-saved"), board.root.get_by_label("Comment")
        board.button("Edit").click()
        box.fill("Confirmed")
        expect(saved).to_have_text(f"Saved in {file.name}")
        assert comments(file, 5) == ["Confirmed"]

        notebook.evaluate("board._msg_callbacks.callbacks.clear()")  # it hears no more
        box.fill("Confirmed, and more")
        expect(saved).not_to_contain_text("Saved")
        board.press("Escape", "ArrowRight")
        box.fill("Another")
        board.press("Escape", "ArrowLeft")
        expect(box).to_have_value("Confirmed, and more")
        expect(saved).to_have_text("Not saved yet")

        page.evaluate("panel.sessionContext.restartKernel()")
        notebook.load()
        notebook.run_all()
        board = BoardOnPage(notebook)
        board.button("Edit").click()
        expect(board.root.locator(".gl-saved")).to_have_text(f"Saved in {file.name}")
        assert (comments(file, 5), comments(file, 6)) == (["Confirmed, and more"], ["Another"])
        assert not any("draft" in key for key in page.evaluate("Object.keys(localStorage)"))


def test_a_comment_typed_during_analyse_is_saved_and_analyse_can_be_cancelled(lab, file):
    with lab.open(watching(file), height=1200) as notebook:
        board = BoardOnPage(notebook)
        board.button("Edit").click()
        board.button("Analyse").click()
        expect(board.root.locator(".gl-progress")).to_contain_text("Analysing")
        board.root.get_by_label("Comment").fill("While it thinks")
        board.press("Escape", "ArrowRight", "ArrowLeft")
        expect(board.root.get_by_label("Comment")).to_have_value("While it thinks")
        expect(board.root.locator(".gl-saved")).to_contain_text("Saved in")
        board.button("Cancel").click()
        expect(board.root.locator(".gl-progress")).to_be_hidden()
        assert comments(file, 5) == ["While it thinks"]
        assert "analysis" not in file.read_text()


def test_no_spoilers_holds_in_a_variation_and_through_a_reload(lab, file):
    replay = gl.Replay.load(file)
    other = gl.Match.from_replay(replay, 3, fresh=0, seed=1)
    for _ in range(10):
        other.play(other.ask("greedy"))
    replay.add_variation(other.replay)
    replay.bookmark(2, "Before the fork")
    replay.bookmark(8, "Ann dies")
    replay.variations[0].bookmark(9, "In the what-if")
    replay.save(file)
    with lab.open(watching(file)) as notebook:
        board = BoardOnPage(notebook)
        outline = board.root.get_by_role("navigation")
        board.root.get_by_title("Whose view").click()
        board.root.get_by_label("No spoilers").click()
        outline.get_by_text("What if 1").click()
        board.expect_step(4)
        board.press(*["ArrowRight"] * 6)
        expect(outline).to_contain_text("In the what-if")
        expect(outline).to_contain_text("Before the fork")
        expect(outline).not_to_contain_text("Ann dies")

        notebook.save()
        notebook.page.add_init_script(SPY)
        notebook.load()
        expect(BoardOnPage(notebook).root.locator(".gl-counter")).to_contain_text("Step")
        assert notebook.page.evaluate("spoilt") == []


def test_a_slip_in_a_real_game_is_corrected_by_clicks(lab):
    entered = ["hide unknown", "hide unknown", "start 1 | hole", "start 10 | debris"]
    cell = f"{IMPORT}board = gl.play(at_table=True)\nfor m in {entered}: board.play(m)\nboard"
    with lab.open([cell], height=1200) as notebook:
        board = BoardOnPage(notebook)
        board.button("Review").click()
        expect(board.button("Correct this step")).to_be_visible()
        board.press("ArrowLeft")
        board.button("Correct this step").click()
        board.expect_step(2)
        board.root.locator(".gl-offer").nth(2).click()
        board.button("Hole").click()
        expect(board.root.get_by_role("alert").last).to_contain_text("every later step is kept")
        board.button("Go on entering").click()
        board.expect_step(4)
        actions = notebook.evaluate("print(gl.Replay.load(gl.recent()[0]).actions[2:])")
        assert actions == "['start 71', 'start 10']"
        assert notebook.errors == []
