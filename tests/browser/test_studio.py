"""Annotating, branching and entering a game in real JupyterLab."""

import ast

from playwright.sync_api import expect

import ghoulash_lab as gl
from ghoulash_lab.replay.nodes import Arrow, Bookmark, Comment, Mark
from tests.browser.board import BoardOnPage

AWKWARD = "</script><img src=x> 🧟 שלום"
SET_UP = """
import ghoulash_lab as gl
match = gl.Match('last-game', players=2, seed=3, names=['Ann', 'Bob'])
for _ in range(20):
    match.play(match.ask('greedy'))
match.replay.bookmark(18, 'Bob runs away with it')
match.replay.save('studio.ghoul.json');
"""


def point_at(board, place):
    """Move the mouse to a point of the picture."""
    x, y = board.root.locator(".gl-picture").evaluate(
        """(picture, [x, y]) => {
            const at = new DOMPoint(x, y).matrixTransform(picture.getScreenCTM());
            return [at.x, at.y];
        }""",
        place,
    )
    board.page.mouse.move(x, y)


def test_the_tools_stay_inside_a_narrow_board(lab):
    with lab.open(["import ghoulash_lab as gl\ngl.watch('rescue')"], width=390) as notebook:
        board = BoardOnPage(notebook)
        for opener, last in [("Edit", "Redo"), ("Tap along", "Done")]:
            board.button(opener).click()
            expect(board.button(last)).to_be_visible()
            assert board.root.evaluate("root => root.scrollWidth <= root.clientWidth")


def test_a_streamer_annotates_branches_taps_and_enters_a_game(lab):
    cells = [
        SET_UP,
        "board = gl.watch('studio.ghoul.json', view='Ann', spoilers=False)\nboard",
        "gl.play('house-hunter', at_table=True)",
    ]
    with lab.open(cells, height=2200) as notebook:
        board, page = BoardOnPage(notebook), notebook.page
        outline = board.root.get_by_role("navigation")
        expect(board.button("Ann’s view")).to_be_visible()
        expect(board.root.get_by_label("Comment")).to_be_hidden()
        expect(board.root.locator(".gl-counter")).to_have_text("Step 2")
        expect(outline).to_be_hidden()

        board.button("Edit").click()
        board.press("ArrowRight", "4", "b")
        page.keyboard.type("The plan")
        board.press("Enter", "c")
        page.keyboard.insert_text(AWKWARD)
        board.press("Escape", "ArrowRight")
        places = ast.literal_eval(
            notebook.evaluate("print(board._session.mode.setting()['places'])")
        )
        point_at(board, places["c3"])
        page.mouse.down()
        point_at(board, places["h8"])
        page.mouse.up()
        expect(board.root.locator("[data-key^=arrow]")).to_have_count(1)
        board.press("u")
        expect(board.root.locator("[data-key^=arrow]")).to_have_count(0)
        board.press("y")
        expect(board.root.locator("[data-key^=arrow]")).to_have_count(1)
        assert "studio" not in board.root.inner_text()

        board.button("Tap along").click()
        board.root.get_by_label("The video is at").fill("12:00")
        board.press("Enter", "t", "t")
        board.expect_step(6)
        board.button("Done").click()
        notebook.evaluate("board.replay.comment(6, 'From a cell', view=0)")
        expect(board.root.get_by_label("Comment")).to_have_value("From a cell")

        outline.get_by_text("The plan").click()
        board.button("What if…").click()
        board.button("Fresh secrets").click()
        board.wait_for_turn()
        notebook.evaluate("board.play(board.actions()[-1])")
        board.press("m")
        outline.get_by_text("fresh deal").click()
        expect(board.root.locator(".gl-chip").first).to_have_text("What if 1 · no spoilers")
        board.press("m")
        board.expect_step(3)
        board.root.get_by_title("Whose view").click()
        board.root.get_by_label("No spoilers").click()
        expect(outline).to_contain_text("Bob runs away")
        board.press("e")
        expect(board.root.locator(".gl-notes p").first).to_have_text(AWKWARD)

        saved = gl.Replay.load(lab.server.folder / "studio.ghoul.json")
        assert set(saved.notes(3, "all")) == {
            Mark("?!", 0),
            Bookmark("The plan", 0),
            Comment(AWKWARD, 0),
        }
        assert saved.notes(4, "all") == [Arrow("c3", "h8", 0)]
        assert 720 <= saved.times[5] <= saved.times[6] < 780
        assert len(saved.variations) == 1

        table = BoardOnPage(notebook, 1)
        for step in (1, 2):
            table.button("It was not shown").click()
            table.expect_step(step)
        table.root.locator(".gl-offer").first.click()
        expect(table.prompt).to_have_text("What came to light? Room 1:")
        table.press("1")
        expect(table.root.get_by_role("log")).to_contain_text("A Ghoul attacks")

        table.root.get_by_title("A window for OBS").click()
        with page.expect_popup() as opened:
            table.button("Open the window").click()
        expect(opened.value.locator("main[data-background=plain]")).to_contain_text(
            "A Ghoul attacks"
        )
        opened.value.close()
        assert notebook.errors == []
