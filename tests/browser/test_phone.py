"""Each game's board on a touch screen."""

import re

import pytest
from playwright.sync_api import expect

import ghoulash_lab as gl
from tests.browser.phone import MEASURE, on_screen

FOR_A_DESK = re.compile(r"(?i:click|\bclic\b|keys:|teclas:)|\([A-Z?←→]\)")
GAMES = [game for game in gl.list_games() if game != "last-game-balanced"]


def play_a_hint(board):
    board.root.locator(".gl-hint").click()
    play_it = board.root.locator(".gl-deed button")
    play_it.wait_for()
    tick = board.root.get_attribute("data-tick")
    play_it.click()
    expect(board.root).not_to_have_attribute("data-tick", tick)
    board.wait_for_turn()


def swipe(board, *fingers):
    """Each finger goes from one point of the screen to another."""
    screen = board.page.context.new_cdp_session(board.page)
    for part in range(7):
        points = [
            {"id": n, "x": x + (to_x - x) * part / 6, "y": y + (to_y - y) * part / 6}
            for n, (x, y, to_x, to_y) in enumerate(fingers)
        ]
        kind = "touchMove" if part else "touchStart"
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


@pytest.mark.parametrize("game", GAMES)
def test_a_replay_is_readable_and_stays_put(browser, game):
    width, lang = (320, "es") if GAMES.index(game) % 2 else (390, "en")
    replay = gl.watch(game).replay
    widget = gl.watch(replay, view=0, step=len(replay) // 2, lang=lang)
    with on_screen(browser, widget, width) as board:
        seen = []
        for _ in "both", "tabs":
            expect(board.root.locator(".gl-pane").first).to_be_visible()
            seen.append(board.root.evaluate(MEASURE))
            board.root.locator(".gl-tabs button").first.dispatch_event("click")
    assert min((each["type"], each["words"]) for each in seen) >= (12, "")
    assert {each["overflow"] for each in seen} == {0}
    assert len({tuple(each["stage"]) for each in seen}) == 1
    assert not [each for each in seen if FOR_A_DESK.search(each["text"])]


@pytest.mark.parametrize(("width", "touch"), [(390, True), (800, False)])
def test_the_picture_stays_put_as_prompts_and_buttons_come_and_go(browser, width, touch):
    with on_screen(browser, gl.play("vast-ghoul", seed=3), width, touch=touch) as board:
        board.wait_for_turn()
        seen = []
        for _ in range(6):
            seen.append(board.root.evaluate(MEASURE))
            play_a_hint(board)
    assert len({tuple(each["stage"]) for each in seen}) == 1
    if touch:
        assert max(each["foot"] for each in seen) <= 750
        assert min(each["button"] for each in seen) >= 42
        assert not [each for each in seen if FOR_A_DESK.search(each["text"])]


def test_a_small_square_asks_first_and_the_page_still_scrolls(browser):
    widget = gl.play("house-hunter", bots=[], seed=1)
    with on_screen(browser, widget) as board:
        board.button("Show Player 1").tap()
        for room in 23, 24:
            board.button(f"Hide a Ghoul in room {room}").tap()
        board.button("Cancel").tap()
        board.button("Hide a Ghoul in room 25").tap()
        board.button("✓ Hide a Ghoul in room 25").tap()
        board.expect_step(1)
        for _ in "first", "second":
            board.root.locator("[aria-label='Hide a Ghoul in room 26']").tap()
        board.expect_step(2)

        view = board.root.locator(".gl-viewport:visible")
        whole = view.get_attribute("data-scale")
        swipe(board, (170, 330, 110, 330), (220, 330, 280, 330))
        expect(view).not_to_have_attribute("data-scale", whole)
        centre = view.get_attribute("data-centre")
        swipe(board, (200, 380, 200, 280))
        expect(view).not_to_have_attribute("data-centre", centre)
        assert board.page.evaluate("[scrollY, visualViewport.scale]") == [0, 1]
        board.button("Zoom in or out").tap()
        expect(view).to_have_attribute("data-scale", whole)
        swipe(board, (200, 420, 200, 220))
        board.page.wait_for_function("scrollY > 100")
    assert widget.replay.actions == ["hide ghoul 25", "hide ghoul 26"]
