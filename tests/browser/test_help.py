"""Asking the board, and following its coach, by mouse, keyboard and finger."""

from playwright.sync_api import expect

from tests.browser.board import BoardOnPage

GUIDED = "import ghoulash_lab as gl\nboard = gl.first_game('last-game')\nboard"
SHARED = """import ghoulash_lab as gl
board = gl.play("last-game", [], players=2, seed=1)
for _ in range(2):
    board.play(board.actions()[0])
board"""


def middle(locator):
    locator.scroll_into_view_if_needed()
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_asking_by_mouse_or_keyboard_plays_nothing_and_the_coach_leads_on(lab):
    with lab.open([GUIDED]) as notebook:
        board = BoardOnPage(notebook)
        root, mouse = board.root, board.page.mouse
        answer, coach = root.locator(".gl-answer"), root.locator(".gl-coach")
        expect(coach).to_contain_text("The goal")
        root.locator(".gl-coached").click()
        board.wait_for_turn(after=0)
        expect(coach).to_contain_text("Drawing cards")
        tick = root.get_attribute("data-tick")

        mouse.click(*middle(root.locator("[data-key='points 1']")))
        expect(answer).to_contain_text("of the 10 that win")
        mouse.click(*middle(root.locator("[data-key='card 0']")), button="right")
        expect(answer).to_contain_text("Its number adds to your total")
        expect(answer).to_contain_text("The small 1 is the key")
        board.button("What’s this?").click()
        board.button("Keep all").click()
        expect(answer).to_contain_text("Discard any cards")
        board.press("1", "ArrowRight")
        expect(root.locator(".gl-asked")).to_have_count(1)
        board.press("Escape")
        expect(answer).to_be_hidden()
        assert root.get_attribute("data-tick") == tick

        board.button("Do it for me").click()
        expect(coach).to_contain_text("Moving")
        board.button("Play on without the coach").click()
        expect(coach).to_be_hidden()
        expect(root.locator(".gl-coached")).to_have_count(0)
        assert notebook.errors == []


def test_a_held_finger_asks_and_the_answer_does_not_cross_the_curtain(lab):
    with lab.open([SHARED], width=600, touch=True) as notebook:
        board = BoardOnPage(notebook)
        root, answer = board.root, board.root.locator(".gl-answer")
        board.button("Show Player 1’s view").tap()
        expect(board.button("Keep all")).to_be_visible()
        tick = root.get_attribute("data-tick")
        x, y = middle(root.locator("[data-key='card 0']"))
        screen = board.page.context.new_cdp_session(board.page)
        touch = "Input.dispatchTouchEvent"
        screen.send(touch, {"type": "touchStart", "touchPoints": [{"x": x, "y": y}]})
        expect(answer).to_contain_text("Value")
        screen.send(touch, {"type": "touchEnd", "touchPoints": []})
        assert notebook.evaluate("print(board.step)") == "2"
        assert root.get_attribute("data-tick") == tick
        expect(answer).to_be_visible()

        notebook.evaluate("board.play('keep'); board.play('end')")
        expect(board.button("Show Player 2’s view")).to_be_visible()
        expect(answer).not_to_contain_text("Value")
        expect(root.locator(".gl-asked")).to_have_count(0)
        assert notebook.errors == []
