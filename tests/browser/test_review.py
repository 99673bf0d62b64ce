"""The win-chance graph, in an exported page, where no kernel can help it."""

import contextlib
from itertools import pairwise

import pytest
from playwright.sync_api import expect

import ghoulash_lab as gl
from tests.browser.board import PATIENCE
from tests.browser.lab import new_page

expect.set_options(timeout=PATIENCE)
AWKWARD = "<img src=x onerror=alert(1)>"


@pytest.fixture
def page(browser):
    with contextlib.closing(new_page(browser)) as page:
        faults = []
        page.on("pageerror", lambda error: faults.append(error))
        yield page
        assert faults == []


def expect_step(page, step):
    expect(page.locator("main")).to_have_attribute("data-step", str(step))


def test_the_graph_by_mouse_and_keyboard_and_without_spoilers(page, tmp_path):
    replay = gl.Replay.load("last-game-duel")
    replay.names = [AWKWARD, "Bo"]
    analysis = replay.analysis("all")
    page.goto(gl.export(replay, tmp_path / "game.html", view="all").as_uri())
    veil = page.get_by_role("button", name="No spoilers")
    if veil.get_attribute("aria-pressed") == "true":
        veil.click()
    lines = page.locator(".gl-moments button")
    expect(lines).to_have_text([moment.line for moment in analysis.moments])
    luck = page.locator(".gl-ledger tr:last-child td").nth(3).text_content()
    assert luck.replace("−", "-").startswith(f"{analysis.ledger['luck'][1]:+.0%}")
    assert page.locator(".gl-review img").count() == 0

    verdict = analysis.verdicts.drop_nulls().row(-1, named=True)
    better = f"Better was {replay.game.in_words(verdict['better'])}"
    page.get_by_role("button", name=better).last.click()
    expect_step(page, verdict["step"])
    expect(page.locator(".gl-caption")).to_contain_text(better)

    plot = page.get_by_role("slider", name="Win chances")
    plot.click(position={"x": plot.bounding_box()["width"] / 3, "y": 38})
    expect_step(page, len(replay) // 3)
    page.keyboard.press("Home")
    stops = sorted({*analysis.verdicts["step"], *(moment.step for moment in analysis.moments)})
    for step in stops[:2]:
        page.keyboard.press("PageDown")
        expect_step(page, step)

    veil.click()
    expect(plot).to_have_attribute("aria-valuemax", str(stops[1]))
    page.keyboard.press("PageDown")
    expect_step(page, stops[1])
    expect(page.locator(".gl-ledger")).to_contain_text("So far")
    assert analysis.moments[-1].line not in lines.all_text_contents()


def test_a_sentence_that_opens_with_a_hebrew_name_still_reads_from_the_left(page, tmp_path):
    replay = gl.Replay.load("last-game-duel")
    replay.names = ["שלום", "עולם"]
    step = replay.analysis().moments[0].step
    page.goto(gl.export(replay, tmp_path / "game.html", steps=(step - 1, step), step=step).as_uri())
    for part in (".gl-prompt", ".gl-caption", ".gl-moments button"):
        expect(page.locator(part).first).to_have_css("direction", "ltr")


def test_neighbouring_marks_do_not_cover_each_other(page, tmp_path):
    replay = gl.Replay.load("vast-ghoul")
    steps = replay.analysis().verdicts["step"]
    assert steps.diff().min() == 1
    page.goto(gl.export(replay, tmp_path / "game.html", step=len(replay)).as_uri())
    for width in (1280, 500):
        page.set_viewport_size({"width": width, "height": 900})
        page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")
        plot = page.locator(".gl-plot").bounding_box()
        for row in (".gl-verdict-pin", ".gl-moment-pin"):
            boxes = [pin.bounding_box() for pin in page.locator(row).all()]
            assert len(boxes) > 3
            assert all(one["x"] + one["width"] <= other["x"] for one, other in pairwise(boxes))
            assert boxes[-1]["x"] < plot["x"] + plot["width"]
    page.locator(".gl-verdict-pin").first.click()
    expect_step(page, steps[0])
