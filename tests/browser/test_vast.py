"""Vast, solo, in real JupyterLab."""

from playwright.sync_api import expect

from tests.browser.board import BoardOnPage

# One Crystal wins, any attack smashes it, and every roll draws a Terror card.
CELL = """
import ghoulash_lab as gl
game = gl.game("vast-ghoul", levels={"easy": {"crystals": 1}}, attack={"crystal": 1},
               terror_roll={"3": 18})
board = gl.play(game, seed=2, names=["Ann"])
board
"""


def test_a_whole_game_by_mouse_keys_and_hints(lab):
    with lab.open([CELL], width=1366, height=900) as notebook:
        board = BoardOnPage(notebook)
        expect(board.root).to_contain_text("Guest: Vast")
        board.button("Lay out the Cave").click()
        board.button("Start on 1N").click()
        expect(board.root.get_by_label("Terror deck: 12 cards")).to_be_visible()
        board.press("1")

        move = board.button("Move to 1S for 2")
        move.hover()
        expect(board.root.locator(".gl-preview path")).to_have_count(1)
        move.click()
        expect(board.root.get_by_label("Ann is on 1S.")).to_be_visible()
        board.button("End turn, place tiles for me").click()
        expect(board.root).to_contain_text("turn 2")

        board.button("Hint").click()
        expect(board.button("Play it")).to_be_visible()
        notebook.evaluate(
            "while board.actions(): board.play(board._session.mode.match.hint().action)"
        )
        board.wait_for_turn(after=int(notebook.evaluate("print(board.step)")) - 1)
        expect(board.prompt).to_contain_text("Ann escapes the Cave")
        expect(board.button("Play it")).to_be_hidden()
        expect(board.root.get_by_label("Crystals smashed: 1 of 1")).to_be_visible()

        board.button("Review").click()
        board.button("First step").click()
        board.button("Next smash").click()
        expect(board.root.locator(".gl-fresh[data-topic=smash]")).to_contain_text("1 of 1")
        expect(board.root).to_contain_text("↑ ↓ smash")
        assert notebook.errors == []
