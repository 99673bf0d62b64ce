"""At a shared screen, nothing of one player's private moment reaches the next."""

import re

import pytest
from playwright.sync_api import expect

import ghoulash_lab as gl
from tests.browser.board import BoardOnPage
from tests.rule_sets import RULE_SETS

SHARED = [game for game in RULE_SETS if gl.game(game).players > 1]

# Plays until the next step is a secret choice of one kind, after which the screen changes hands.
SET_UP = """
import ghoulash_lab as gl
from tests.rule_sets import RULE_SETS
from ipywidgets import HTML, VBox
from ghoulash_lab.widgets.board.widget import Board
from ghoulash_lab.widgets.board.play import Playing

place = VBox()
display(place, HTML("<p style='height: 900px'>"))

def before(game, verb):
    match = gl.Match(gl.game(game, players=2), seed=1, names=["Ann", "Bo"])
    while True:
        actor, action = match.actor, match.ask("greedy")
        match.play(action)
        if action.startswith(verb) and match.actor != actor:
            match.undo()
            break
    global board
    board = Board(match.replay, Playing(match, (None, None)), "auto")
    place.children = [board]
    print(match.step)
"""

# All that the next player could notice.
TRACES = """root => ({
    lit: [...root.querySelectorAll(".gl-offer")]
        .filter((area) => getComputedStyle(area).fill !== "none").length,
    preview: root.querySelector(".gl-preview")?.innerHTML ?? "",
    focus: document.activeElement.getAttribute("aria-label"),
    cameras: [...root.querySelectorAll(".gl-viewport")].map(({dataset}) => ({...dataset})),
    scroll: [Math.round(root.getBoundingClientRect().top), root.querySelector(".gl-log").scrollTop],
    animated: window.animated,
})"""
NOTE_ANIMATIONS = """() => {
    const animate = Element.prototype.animate;
    Element.prototype.animate = function (...how) {
        window.animated?.push(this.closest("[data-key]")?.dataset.key);
        return animate.apply(this, how);
    };
}"""


@pytest.fixture(scope="module")
def notebook(lab):
    with lab.open([SET_UP], height=760) as notebook:
        notebook.page.evaluate(NOTE_ANIMATIONS)
        yield notebook
        assert notebook.errors == []


def board_before(notebook, game, verb):
    notebook.page.evaluate("document.querySelector('.gl-board')?.classList.remove('gl-board')")
    step = int(notebook.evaluate(f"before({game!r}, {verb!r})"))
    board = BoardOnPage(notebook)
    board.expect_step(step)
    return board


def lift(board):
    board.root.locator(".gl-curtain .gl-primary").click()
    expect(board.root).not_to_have_attribute("data-viewer", "public")


def choose(board, which):
    """Pick the first or last area, having moved all that can be moved in a way of its own."""
    board.page.evaluate("window.animated = null")
    if (district := board.root.get_by_label("Look at the squares").nth(which)).count():
        district.click()
    area = board.root.get_by_role("button", name=re.compile("weak spot|^Hide (?!.*random)")).nth(
        which
    )
    area.wait_for()
    board.press(*(["+", "Shift+ArrowLeft"] if which else ["-"]))
    board.root.evaluate(
        """(root, far) => {
            root.scrollIntoView({block: far ? "end" : "center"});
            root.querySelector(".gl-log").scrollTop = far ? 60 : 20;
        }""",
        which,
    )
    step = board.step
    area.focus()
    board.page.evaluate("window.animated = []")
    area.click()
    board.expect_step(step + 1)


def traces_after(board, which):
    lift(board)
    choose(board, which)

    # The pointer is still on the secret. No key uncovers the picture, and none plays.
    blind, step = board.root.locator(".gl-blind"), board.step
    expect(blind).to_have_css("cursor", "none")
    assert blind.bounding_box() == board.root.locator(".gl-picture").bounding_box()
    board.press("1", "Enter", "Enter")
    board.button("Done").press("Enter")
    expect(blind).to_be_visible()
    board.button("Done").click()
    expect(blind).to_be_hidden()
    assert board.step == step
    assert not board.root.locator(".gl-stage").evaluate("stage => stage.matches(':hover')")

    seen = [board.root.evaluate(TRACES)]
    assert (seen[0]["lit"], seen[0]["animated"]) == (0, [])
    for key in ("Enter", "ArrowDown"):
        board.press(key)
        seen.append(board.root.evaluate(TRACES))
    return seen


@pytest.mark.parametrize("game", [game for game in SHARED if game != "last-game"])
def test_two_weak_spots_leave_the_same_screen(notebook, game):
    first, last = (traces_after(board_before(notebook, game, "spot"), which) for which in (0, -1))
    assert first == last


@pytest.mark.parametrize("game", ["house-hunter", "city"])
def test_two_hiding_places_leave_the_same_screen(notebook, game):
    first, last = (traces_after(board_before(notebook, game, "hide"), which) for which in (0, -1))
    assert first == last


def test_the_keyboard_alone_needs_no_cover_and_a_held_key_fires_no_shot(notebook):
    board = board_before(notebook, "house-hunter", "spot")
    step = board.step
    lift(board)
    board.page.mouse.move(0, 0)
    board.page.keyboard.down("4")
    board.expect_step(step + 1)
    expect(board.button("Fire at zone 4")).to_be_visible()
    board.page.keyboard.down("4")
    board.page.keyboard.up("4")
    assert notebook.evaluate("print(board.step)") == str(step + 1)


def test_a_held_enter_and_a_double_click_stop_at_the_curtain(notebook):
    board = board_before(notebook, "last-game", "end")
    curtain, keyboard = board.root.locator(".gl-curtain"), board.page.keyboard
    lift(board)
    board.button("End turn").focus()
    keyboard.down("Enter")
    expect(curtain).to_be_visible()
    for _ in range(5):
        keyboard.down("Enter")
    keyboard.up("Enter")
    assert notebook.evaluate("print(board._session.mode.viewer)") == "public"

    step = board.step
    board.press("u")
    board.expect_step(step - 1)
    board.root.locator(".gl-curtain .gl-primary").dblclick()
    board.button("End turn").dblclick()
    expect(curtain).to_be_visible()
    assert notebook.evaluate("print(board._session.mode.viewer)") == "public"
    expect(board.root.locator("[data-key^=card]")).to_have_count(0)


def test_a_discard_covers_the_picture_until_a_click_that_all_will_see(notebook):
    board = board_before(notebook, "last-game", "start")
    board.button("Start Bo on").click()
    board.button("Start Ann on").click()
    for walks in (False, True):
        lift(board)
        board.root.locator(".gl-offer").first.click()
        board.button("Discard 1, draw").press("Enter")
        board.button("End turn").wait_for()
        if walks:
            board.button("Walk to").click()
            expect(board.button("Walk to")).to_have_count(0)
        board.press("e")
        if not walks:
            board.button("Done").click()
        expect(board.root.locator(".gl-curtain")).to_be_visible()
        assert board.root.evaluate(TRACES)["lit"] == 0
