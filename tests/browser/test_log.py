from playwright.sync_api import expect

from tests.browser.board import BoardOnPage

CELL = """
import ghoulash_lab as gl
board = gl.watch("last-game")
board.step = len(board.replay)
board
"""


def test_the_whole_log_is_reached_by_wheel_or_keyboard_and_is_short_again_at_the_top(lab):
    with lab.open([CELL]) as notebook:
        board = BoardOnPage(notebook)
        log, lines = board.root.locator(".gl-log"), board.root.locator(".gl-log li")
        told = notebook.evaluate("print(*board.replay.log(), sep='\\n')").splitlines()
        assert len(told) > 240
        expect(lines).to_have_count(120)

        log.hover()
        notebook.page.mouse.wheel(0, 300)
        expect(lines).to_have_text(told[::-1])

        step = board.step
        log.press("Home")
        expect(lines).to_have_count(120)
        log.press("End")
        expect(lines.last).to_have_text(told[0])
        expect(lines.last).to_be_in_viewport()
        assert (board.step, notebook.errors) == (step, [])
