"""Exported pages, opened from disk with the network off, and the live overlay."""

import contextlib
import io

import pytest
from PIL import Image
from playwright.sync_api import expect

import ghoulash_lab as gl
from tests.browser.board import PATIENCE
from tests.browser.lab import new_page
from tests.publish.games import COMMENTS, NAMES, played, sample, unruly, what_if
from tests.rule_sets import RULE_SETS

expect.set_options(timeout=PATIENCE)


@pytest.fixture
def page(browser):
    with contextlib.closing(new_page(browser, height=720, dark=True)) as page:
        faults = []
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda message: faults.append(message.text))
        yield page
        assert faults == []


@pytest.fixture
def offline(page, tmp_path):
    requests = []
    page.context.set_offline(True)
    page.on("request", lambda request: requests.append(request.url))

    def open_export(replay, **options):
        page.goto(gl.export(replay, tmp_path / "game.html", **options).as_uri())
        page.locator("[data-step]").wait_for()

    yield open_export
    assert set(requests) == {(tmp_path / "game.html").as_uri()}


def expect_step(page, step):
    expect(page.locator("main")).to_have_attribute("data-step", str(step))


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


@pytest.mark.parametrize("game", RULE_SETS)
def test_the_page_steps_scrubs_plays_and_resumes(page, offline, game):
    replay = played(game, 80)
    last = min(len(replay), 80)  # a solo game may be over by then
    offline(replay, steps=(last - 20, last))
    expect(page.locator("main")).to_have_attribute("data-theme", "dark")
    assert page.evaluate("document.documentElement.scrollHeight") == 720
    press(page, "Home", "ArrowRight", "ArrowRight")
    # In The Last Game, the keys go over a round of passes here.
    reached = last - (16 if game == "last-game" else 18)
    expect(page.locator(".gl-counter")).to_have_text(f"{reached} / {last}")
    page.get_by_role("slider", name="Step").fill("18")
    page.reload()
    expect_step(page, last - 2)
    page.get_by_role("button", name="Play", exact=True).click()
    expect_step(page, last)
    expect(page.locator(".gl-log li").first).to_have_text(replay.log()[-1])
    page.evaluate(f"location.hash = '#{last - 15}'")
    expect_step(page, last - 15)


def test_on_a_phone_the_slider_opens_at_its_step_and_the_log_has_room(page, offline):
    page.set_viewport_size({"width": 390, "height": 700})
    offline("house-hunter", step=223)
    expect(page.get_by_role("slider", name="Step")).to_have_value("223")
    page.locator(".gl-log").click()
    assert page.locator(".gl-log").bounding_box()["height"] >= 100
    assert page.evaluate("document.documentElement.scrollWidth") == 390


def test_without_spoilers_nothing_ahead_shows(page, offline):
    replay = sample()
    replay.bookmark(290, "Orange wins soon")
    offline(replay, spoilers=False, step=130)
    press(page, "End", "ArrowRight", "ArrowLeft", "End")
    expect_step(page, 131)
    ticks = page.locator(".gl-ticks i").count()
    showing = page.title() + page.locator("main").aria_snapshot()
    assert "298" not in showing
    assert "wins" not in showing
    assert page.get_by_role("slider", name="Step").get_attribute("max") == "131"
    expect(page.get_by_role("button", name="Next battle")).to_be_disabled()
    page.get_by_role("button", name="No spoilers").click()
    expect(page.locator(".gl-counter")).to_have_text("131 / 298")
    assert page.locator(".gl-ticks i").count() > ticks > 0
    page.get_by_role("button", name="Orange wins soon").click()
    expect_step(page, 290)


def test_the_page_says_when_a_step_is_a_what_if(page, offline):
    offline(what_if(), steps=(100, 102), lang="es")
    expect(page.locator(".gl-what-if")).to_be_hidden()
    press(page, "ArrowRight")
    expect(page.locator(".gl-what-if")).to_be_visible()
    expect(page.locator(".gl-what-if")).to_have_text("¿Y si…?")


def test_text_stays_text(page, offline):
    offline(unruly(), step=70)
    assert page.title() == f"House Hunter: {NAMES[0]} v {NAMES[1]}"
    for comment in COMMENTS:
        assert page.locator(".gl-notes p").text_content() == comment
        press(page, "ArrowRight")
    assert page.locator(".gl-players bdi").all_text_contents() == NAMES
    assert page.evaluate("[window.broken, document.scripts.length]") == [None, 2]
    assert page.locator("img, main b").count() == 0


def test_a_browser_reads_the_webvtt_as_it_was_meant(page, tmp_path):
    subtitles = gl.export(unruly(), tmp_path / "a.vtt").read_text(encoding="utf-8")
    cues = page.evaluate(
        """(text) => new Promise((done) => {
            const track = document.createElement("track");
            document.createElement("video").append(track);
            const words = (cue) => cue.getCueAsHTML().textContent;
            track.src = URL.createObjectURL(new Blob([text], { type: "text/vtt" }));
            track.onload = () => done([...track.track.cues].map(words));
            track.track.mode = "hidden";
        })""",
        subtitles,
    )
    assert len(cues) == subtitles.count(" --> ")
    assert "".join(COMMENTS[0].split()) in "".join("".join(cues).split())


SMALLEST_LETTERS = """Math.min(...[...document.querySelectorAll("text")].map(
    (text) => text.getAttribute("font-size") * text.getScreenCTM().a))"""


@pytest.mark.parametrize("layout", ["full", "board", "meters"])
def test_an_overlay_is_transparent_and_legible_at_720p(page, offline, layout):
    offline(sample(), overlay=True, layout=layout, steps=182)
    shot = Image.open(io.BytesIO(page.screenshot(omit_background=True)))
    assert (shot.getpixel((2, 2))[3], shot.getpixel((320, 680))[3]) == (0, 255)
    assert page.evaluate(SMALLEST_LETTERS) >= 13


def test_an_overlay_plays_pauses_and_resumes_after_a_reload(page, offline):
    offline(sample(), overlay=True, layout="board", steps=(100, 120))
    page.wait_for_selector("main:not([data-step='100'])")
    press(page, "End", "ArrowLeft", "ArrowLeft")
    page.reload()
    expect_step(page, 118)
    page.wait_for_timeout(800)
    expect_step(page, 118)
    press(page, " ")
    page.reload()
    expect_step(page, 120)


def test_the_live_overlay_follows_reloads_and_clears(page):
    board = gl.watch(unruly(), view="all", step=69)
    with board.overlay() as overlay:
        page.goto(overlay.url)
        expect_step(page, 69)
        board.step = 70
        expect(page.locator("[data-key=caption]")).to_contain_text("window.broken")
        page.reload()
        expect_step(page, 70)
        assert page.locator("[aria-label*=hides]").count() == 0
        assert page.evaluate("window.broken") is None
    expect(page.locator("main")).to_have_count(0)
