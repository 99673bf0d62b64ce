"""A saved report, opened from disk with the network off."""

import contextlib

from playwright.sync_api import expect

import ghoulash_lab as gl
from tests.browser.board import PATIENCE
from tests.browser.lab import new_page


def test_it_fits_a_phone_and_an_example_game_opens_from_a_finding(browser, tmp_path):
    game = gl.game("house-hunter", ghouls=2, goal=2, kits=0, holes=0, debris=0)
    file = gl.report(game, "greedy", 100, seed=0, workers=1).save(tmp_path / "report.html")
    with contextlib.closing(new_page(browser, width=390, dark=True)) as page:
        faults, requests = [], set()
        page.context.set_offline(True)
        page.on("pageerror", faults.append)
        page.on("console", lambda message: faults.append(message.text))
        page.on("request", lambda request: requests.add(request.url))
        page.goto(file.as_uri())
        assert page.evaluate("document.documentElement.scrollWidth") == 390
        page.locator(".glr-finding summary").first.click()
        player = page.frame_locator("iframe").first.locator("main")
        expect(player).to_be_visible(timeout=PATIENCE)
        step = player.get_attribute("data-step")
        player.get_by_role("button", name="Next step").click()
        expect(player).not_to_have_attribute("data-step", step, timeout=PATIENCE)
    assert (faults, requests) == ([], {file.as_uri()})
