"""The City in a real browser: play, pan and zoom."""

import contextlib

import pytest
from playwright.sync_api import expect

import ghoulash_lab as gl
from tests.browser.board import BoardOnPage
from tests.browser.lab import new_page

# The bot hides a cache and a Ghoul just inside the building east of the Shelter.
CELL = """
import ghoulash_lab as gl
wishes = ["hide food 10 24-25", "hide ghoul 24-25", "spot 2", "stop"]

def rival(view, actions):
    return next((wish for wish in wishes if wish in actions), actions[0])

board = gl.play("city", bots=[rival], seed=1, names=["Ann", "Bo"])
board
"""


class Chart:
    def __init__(self, page, seat=0):
        self.page, self.element = page, page.locator(f".gl-viewport[data-name='chart {seat}']")

    @property
    def scale(self):
        return float(self.element.get_attribute("data-scale"))

    @property
    def centre(self):
        return tuple(map(int, self.element.get_attribute("data-centre").split()))

    @property
    def middle(self):
        box = self.element.locator("> rect").bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def drag(self, across, down):
        x, y = self.middle
        self.page.mouse.move(x + 35, y)
        self.page.mouse.down()
        self.page.mouse.move(x + 35 + across, y + down, steps=4)
        self.page.mouse.up()


def test_hiding_walking_a_flare_a_fight_and_a_cache(lab):
    with lab.open([CELL], width=1366, height=900) as notebook:
        board, chart = BoardOnPage(notebook), Chart(notebook.page)
        board.button("Look at the squares from 27-24").click()
        board.button("Hide a cache of 10 pounds at 22-26").click()
        expect(board.prompt).to_contain_text("9 pounds")
        board.button("Hide the rest at random").click()
        board.wait_for_turn(169)
        expect(chart.element).to_have_attribute("data-scale", "1.000")

        # A drag that starts and ends on a square to go to is no click.
        board.button("Go to 23-21").hover()
        expect(board.root.locator(".gl-viewport .gl-preview")).to_contain_text("23-21")
        x, y = chart.centre
        chart.drag(-40, 0)
        assert chart.centre[0] > x + 20
        assert chart.centre[1] == y
        for square in ("23-21", "23-24"):
            step = board.step
            board.button(f"Go to {square}").click()
            board.wait_for_turn(step + 1)
        assert board.step == 174
        assert chart.centre[0] > x + 100

        board.press("f")
        expect(board.root.locator("[data-key='light 0']")).to_be_visible()
        board.button("Go to 24-25").click()
        board.button("Fire at zone 1").wait_for()
        board.press("1")
        expect(board.root.get_by_label("Ann: 1 wound")).to_be_visible()
        board.press("k")
        board.button("Stab zone 2").click()
        board.button("Stay and pick up 10 pounds").click()
        expect(board.root.get_by_label("Ann: 10 pounds carried")).to_be_visible()


def test_the_exported_page_pans_zooms_and_follows(browser, tmp_path):
    path = gl.export(gl.Replay.load("city"), tmp_path / "city.html", steps=(170, 200))
    with contextlib.closing(new_page(browser, height=800)) as page:
        faults = []
        page.on("pageerror", lambda error: faults.append(error))
        page.goto(path.as_uri())
        chart, other = Chart(page), Chart(page, 1)
        start = chart.centre
        page.get_by_role("button", name="Zoom in").first.click()
        assert (chart.scale, other.scale) == (1.4, 1)
        page.keyboard.press("-")
        page.keyboard.press("Shift+ArrowDown")
        assert (chart.scale, chart.centre) == (1, (start[0], start[1] + 90))
        expect(page.locator("main")).to_have_attribute("data-step", "170")
        page.keyboard.press("z")
        assert chart.scale < 0.25
        page.keyboard.press("z")
        assert (chart.scale, chart.centre) == (1, start)

        page.mouse.move(*other.middle)
        page.mouse.wheel(0, -100)
        page.keyboard.down("Control")
        page.mouse.wheel(0, -100)
        page.keyboard.up("Control")
        expect(other.element).to_have_attribute("data-scale", "1.350")

        touch, (x, y) = page.context.new_cdp_session(page), chart.middle
        for kind, apart in (("touchStart", 30), ("touchMove", 45), ("touchMove", 60)):
            points = [{"x": x - apart, "y": y, "id": 0}, {"x": x + apart, "y": y, "id": 1}]
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        assert chart.scale == pytest.approx(2, abs=0.05)

        page.keyboard.press("End")
        piece, (x, y) = page.locator("[data-key='piece 0']").bounding_box(), chart.middle
        assert abs(piece["x"] - x) < 200
        assert abs(piece["y"] - y) < 160
        assert chart.scale == pytest.approx(2, abs=0.05)
        assert faults == []
