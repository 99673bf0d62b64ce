"""The board in real JupyterLab."""

import re

from playwright.sync_api import expect

from tests.browser.board import BoardOnPage

IMPORT = "import ghoulash_lab as gl"
AWKWARD = "<img src=x onerror=alert(1)> $a$"


def test_a_whole_game_by_mouse_then_its_replay_by_keyboard(lab):
    with lab.open([IMPORT, "board = gl.play('house-hunter', seed=1)\nboard"]) as notebook:
        board = BoardOnPage(notebook)
        board.button("Take a Hole").click()
        board.button("Hide a Hole in room 23").click()
        expect(board.root.get_by_role("log")).to_contain_text("hides a Hole in room 23")
        while not board.button("Review").is_visible():
            step = board.step
            board.offers.last.wait_for()
            primary = board.root.locator(".gl-choices .gl-primary")
            (primary if primary.count() else board.root.locator(".gl-offer")).first.click()
            board.wait_for_turn(after=step)
        expect(board.prompt).to_contain_text("wins")
        last = int(notebook.evaluate("print(len(board.replay))"))
        assert board.step == last

        board.button("Save").click()
        board.press("f", "1", "Enter")
        expect(board.root.get_by_role("alert")).to_contain_text("Saved as f1.ghoul.json")
        assert notebook.evaluate("print(len(gl.Replay.load('f1.ghoul.json')))") == str(last)

        board.button("Review").click()
        board.expect_step(58)
        board.press(*["ArrowRight"] * 5, "ArrowLeft")
        board.expect_step(62)
        board.press("ArrowDown")
        expect(board.root.locator(".gl-fresh").first).to_contain_text("A Ghoul attacks")
        board.press("End")
        board.expect_step(last)
        board.press("Home", "3")
        board.expect_step(0)
        assert notebook.page.evaluate("panel.model.cells.get(1).type") == "code"
        assert notebook.errors == []


def test_a_replay_steps_with_a_busy_kernel_and_leaves_a_still_with_none(lab):
    cells = [
        f"{IMPORT}\nreplay = gl.Replay.load('house-hunter')\nreplay.comment(60, {AWKWARD!r})",
        "board = gl.watch(replay)\nboard",
        "board",
    ]
    with lab.open(cells, dark=True) as notebook:
        page = notebook.page
        board, twin = BoardOnPage(notebook), BoardOnPage(notebook, 1)
        expect(board.root).to_have_attribute("data-theme", "dark")
        expect(page.locator(".gl-still").first).to_be_hidden()

        board.choose_view("all")
        expect(twin.root.get_by_label(re.compile("hides a Ghoul")).first).to_be_attached()
        board.choose_view("public")
        board.press("ArrowRight")
        board.expect_step(59)
        expect(board.root.get_by_label(re.compile("hides a Ghoul"))).to_have_count(0)
        notebook.evaluate("board.step = 100")
        twin.expect_step(100)

        board.button("Play on").click()
        board.wait_for_turn()
        board.button("Back to the replay").click()
        expect(board.button("Play on")).to_be_visible()
        expect(board.offers).to_have_count(0)

        # Stopped outright, since a kernel that only sleeps may answer on another thread.
        notebook.save()
        page.evaluate("() => { panel.sessionContext.session.kernel.sendShellMessage = () => {} }")
        board.root.get_by_label("Step", exact=True).fill("59")
        board.press("ArrowRight")
        expect(board.root.locator(".gl-notes")).to_have_text(AWKWARD)
        board.press(" ")
        board.expect_step(62)

        for session in lab.server.call("GET", "api/sessions"):
            if session["path"] == notebook.path.name:
                lab.server.call("DELETE", f"api/sessions/{session['id']}")
        page.on("dialog", lambda dialog: dialog.accept())
        notebook.load()
        expect(page.locator(".gl-still img").first).to_be_visible()


def test_two_people_by_touch_and_keyboard_on_a_narrow_screen(lab):
    game = "gl.game('house-hunter', ghouls=1, kits=0, holes=0, debris=0)"
    cell = f"board = gl.play({game}, bots=[], names=['Ann', {AWKWARD!r}])\nboard"
    with lab.open([IMPORT, cell], width=860, touch=True) as notebook:
        board = BoardOnPage(notebook)
        assert board.root.evaluate("root => root.scrollWidth <= root.clientWidth")
        board.button("Show Ann").tap()
        board.button("Hide a Ghoul in room 33").tap()
        expect(board.root.locator(".gl-curtain")).to_contain_text(f"Pass the screen to {AWKWARD}")
        assert "33" not in "".join(board.root.locator("li, [role=log]").all_text_contents())
        expect(board.root.locator("[data-key^=token]")).to_have_count(0)

        board.button("Show <img").dispatch_event("click", {"detail": 2})
        notebook.evaluate("pass")
        expect(board.root.locator(".gl-curtain")).to_be_visible()
        board.button("Show <img").tap()
        board.wait_for_turn()
        board.press("ArrowRight", "ArrowDown", "ArrowDown", "Enter")
        board.expect_step(2)
        assert notebook.evaluate("print(board.replay.actions[1])") == "hide ghoul 22"
        board.press("u")
        board.expect_step(1)

        board.button("More").tap()
        board.button("Save").tap()
        board.press("/", "Enter")
        expect(board.root.get_by_role("alert")).to_contain_text("Error: '/' cannot be")
        assert board.root.locator("img").count() == 0
        assert notebook.errors == []
