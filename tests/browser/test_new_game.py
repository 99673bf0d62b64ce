"""A player's and a streamer's whole jobs in the built site, over plain http."""

import pytest
from playwright.sync_api import expect

import ghoulash_lab as gl
from ghoulash_lab.app import builder
from tests.browser.site import DROP, SCHOOL, at_school, board_on, button, download, saved


@pytest.fixture
def page(browser):
    files = builder.site(None, "en", print)
    with at_school(browser, files, viewport={"width": 1280, "height": 900}) as page:
        yield page


def reopen(page):
    """What a reload does, but for booting Python again."""
    page.get_by_role("link", name="English").click()


def pop_out(board, view):
    board.root.get_by_title("A window for OBS").click()
    board.root.get_by_role("combobox", name="View").select_option(view)
    with board.page.expect_popup() as opened:
        board.button("Open the window").click()
    return opened.value


def test_a_table_is_set_up_and_goes_on_air(page, tmp_path):
    page.goto(f"{SCHOOL}#/new/last-game")
    page.get_by_role("radio", name="2", exact=True).check()
    expect(page.locator(".app-seat")).to_have_count(2)
    page.get_by_label("Character").first.select_option("gray")
    expect(page.get_by_label("Character").last).to_have_value("lake")
    page.get_by_label("Name").first.fill("Ana <b>")
    page.evaluate(DROP, {"mine.toml": 'game = "last-game"\ngoal = 0'})
    button(page, "Start the game").click()
    expect(page.locator(".app-fault:visible")).to_contain_text("mine.toml, line 2")
    button(page, "Remove mine.toml").click()
    reopen(page)
    expect(page.get_by_label("Name").first).to_have_value("Ana <b>")
    button(page, "Start the game").click()

    board = board_on(page)
    window = pop_out(board, "all")
    air, tokens = window.locator("main"), board.root.locator("[data-key^=token]")
    expect(air).to_contain_text("Ana <b> is Gray")
    expect(air).to_contain_text("Everything revealed")
    places = "(all) => all.map((each) => each.getAttribute('transform')).sort()"
    dealt = tokens.evaluate_all(places)
    page.reload()
    board = board_on(page)
    assert tokens.evaluate_all(places) == dealt != []
    # The menu names the view that is on air, and the public view needs no second click.
    board.button("On air, with secrets").click()
    view = board.root.get_by_role("combobox", name="View")
    expect(view).to_have_value("all")
    view.select_option("public")
    expect(air).to_contain_text("Public view")
    view.select_option("all")
    board.button("Update the window").click()
    expect(air).to_contain_text("Everything revealed")
    board.offers.first.click()
    board.wait_for_turn(0)
    expect(air).to_have_attribute("data-step", str(played := board.step))

    # Another game's secrets were not chosen, and an untouched game is in no list.
    board.button("New game").click()
    board.button("Leave this game?").click()
    expect(air).to_contain_text("Public view")
    page.get_by_role("link", name="My games").click()
    expect(page.get_by_role("listitem")).to_contain_text([f"Ana <b>, Expert · step {played}"])
    assert window.url.startswith(f"{SCHOOL}{builder.WINDOW}#")  # which every build has
    window.reload()
    expect(air).to_contain_text("Public view")

    # A box that is dropped anywhere finds its game, which is then entered from a real table.
    page.evaluate(DROP, {"short.toml": 'game = "house-hunter"\ngoal = 2'})
    page.wait_for_url("**/new/house-hunter")
    page.get_by_label("At a real table").check()
    button(page, "Start entering").click()
    board = board_on(page)
    line = board.root.get_by_label("Type an action")
    for step, action in enumerate(["hide unknown", "hide unknown", "start 1 | hole"], 1):
        line.fill(action)
        line.press("Enter")
        board.expect_step(step)
    line.fill("start 80 | ")
    saved(page)
    reopen(page)
    expect(line).to_have_value("start 80 | ")
    line.fill("start 80 | debris")
    line.press("Enter")
    expect(air).to_have_attribute("data-step", "4")
    board.button("Review").click()
    expect(board.button("Correct this step")).to_be_visible()
    board.root.press("ArrowLeft")
    expect(air).to_have_attribute("data-step", "3")
    board.button("Correct this step").click()
    line.fill("start 10 | hole")
    line.press("Enter")
    expect(board.root).to_contain_text("Step 3 is corrected")
    board.button("Analyse").click()
    expect(board.root.get_by_label("Analysis")).to_be_visible()
    page.get_by_role("link", name="My games").click()
    replay = gl.Replay.load(download(page, button(page, "Download").first, tmp_path))
    assert (replay.game.options["goal"], len(replay), replay.is_real) == (2, 4, True)
    assert replay.actions[2] == "start 10"
