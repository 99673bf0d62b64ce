"""The built site, as its visitors meet it. Python boots five times here, so each test does much."""

import json
import shutil
from pathlib import Path
from urllib.parse import urlsplit

import av
import pytest
from PIL import Image, ImageChops, ImageStat
from playwright.sync_api import expect

import ghoulash_lab as gl
from ghoulash_lab.app import builder
from ghoulash_lab.classroom.bank import LESSONS
from ghoulash_lab.files import bundled
from tests.browser.hosts import write_notebook
from tests.browser.site import (
    SCHOOL,
    at_school,
    board_on,
    button,
    device,
    download,
    saved,
    static_host,
)

FROZEN = Path(__file__).parent.parent / "frozen" / "site.work.json"
LESSON = "07-are-we-random"
NO_ROOM = """() => {
    IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError"); };
}"""


@pytest.fixture(scope="module")
def files():
    return builder.site(None, "en", print)


def hide(page, room):
    board = board_on(page)
    board.button("Take a Hole").click()
    board.button(f"Hide a Hole in room {room}").click()
    expect(board.root.get_by_role("log")).to_contain_text(f"room {room}")


def test_work_outlasts_a_new_build_a_second_tab_and_the_network(browser, files, tmp_path):
    folder = tmp_path / "www" / "a class"
    builder.write_site(files, folder)
    with static_host(folder.parent) as host, device(browser, host.url) as context:
        page = context.new_page()
        boots = []
        page.on("worker", lambda worker: boots.append(worker))
        page.goto(f"{host.url}a class/")
        expect(page.locator("form")).to_have_count(len(gl.list_games()))
        expect(page.locator("a[href^='#/lesson/']")).to_have_count(len(LESSONS))
        card = page.get_by_role("form", name="House Hunter")
        card.get_by_role("link", name="How to play").click()
        expect(page.locator("main")).to_contain_text("weak spot")
        page.go_back()
        card.get_by_label("Opponent").select_option("random")
        card.get_by_role("button").click()
        hide(page, 23)
        page.wait_for_url("**/#/game/*")
        game = page.url

        page.get_by_role("link", name="Home").click()
        page.get_by_role("link", name="Are we random?").click()
        expect(page.locator(".katex .mfrac").first).to_be_visible()
        duel, derive = page.locator(".gl-explorer"), page.locator(".gl-derive")
        for zone in "314":
            button(duel, zone).click()
        expect(duel).to_contain_text("3 / 30")
        code = duel.locator("code").inner_text()
        page.get_by_label("About 5").check()
        page.locator("textarea").fill(code)
        button(page, "Test for bias").click()
        expect(page.locator(".gl-collect")).to_contain_text("Could be luck")
        derive.locator("input").nth(0).fill("1/6")
        page.keyboard.press("Enter")
        expect(derive).to_contain_text("1 of 5 right")
        derive.locator("input").nth(1).fill("half typed")
        assert "import" not in page.inner_text("body")
        page.wait_for_timeout(500)  # the place is noted once scrolling rests
        saved(page)
        assert len(boots) == 1

        # The teacher publishes again, with other lessons.
        lessons = tmp_path / "lessons"
        lessons.mkdir()
        shutil.copy(bundled("notebooks") / "lessons" / f"{LESSON}.ipynb", lessons)
        write_notebook(lessons / "09-new.ipynb", "print(6 * 7)")
        page.evaluate("navigator.serviceWorker.ready.then(() => {})")
        builder.write_site(builder.site(lessons, "en", print), folder)
        page.reload()
        derive.wait_for()
        expect(derive).to_contain_text("1 of 5 right")
        expect(derive.locator("input").nth(1)).to_be_in_viewport()
        page.get_by_role("link", name="Español").click()
        expect(derive).to_contain_text("1 de 5")
        expect(derive.locator("input").nth(1)).to_have_value("half typed")
        expect(duel.locator("code")).to_have_text(code)
        expect(page.locator("textarea")).to_have_value(code)
        expect(page.locator(".gl-collect img")).to_be_visible()
        expect(page.locator(".gl-predict input").nth(2)).to_be_checked()
        page.get_by_role("link", name="English").click()
        page.evaluate("location.hash = '/lesson/09-new'")
        expect(page.locator("pre")).to_have_text("42")

        # A second tab, opened with no network, plays on from the same position as the first.
        page.evaluate("hash => { location.hash = hash; }", urlsplit(game).fragment)
        board_on(page).expect_step(1)
        host.shutdown()
        host.server_close()
        other = context.new_page()
        other.goto(game)
        hide(other, 24)
        saved(other)
        hide(page, 25)
        expect(page.locator("#alerts")).to_contain_text("goes on as a copy")
        assert page.url.partition("#")[2] != other.url.partition("#")[2]

        # And neither tab writes over the other's answers.
        for tab in (page, other):
            tab.evaluate(f"location.hash = '/lesson/{LESSON}'")
            tab.locator(".gl-derive").wait_for()
            expect(tab.locator(".gl-derive")).to_contain_text("1 of 5 right")
        other.locator(".gl-derive input").nth(1).fill("newer")
        saved(other)
        derive.locator("input").nth(2).fill("stale")
        expect(derive.locator("input").nth(1)).to_have_value("newer")
        other.close()

        page.evaluate("location.hash = '/work'")
        button(page, "Rename").first.click()
        row = page.get_by_role("listitem", name="Friday <b>")
        replay = gl.Replay.load(download(page, button(row, "Download"), tmp_path))
        assert (replay.actions, replay.names[1]) == (["hide hole 23", "hide hole 25"], "Random")
        work = json.loads(
            download(page, button(page, "Download all my work"), tmp_path).read_text()
        )
        assert sum("replay" in record for record in work["records"]) == 2
        button(row, "Delete").click()
        expect(button(page, "Rename")).to_have_count(1)
        button(page, "Clear all").click()
        expect(page.get_by_role("listitem")).to_have_count(0)


@pytest.fixture
def phone(browser, files):
    with at_school(browser, files, viewport={"width": 390, "height": 844}, has_touch=True) as page:
        yield page


def export(board):
    """On a phone, it is folded away."""
    if not board.button("Export").is_visible():
        board.button("More").click()
    board.button("Export").click()


def test_the_first_releases_work_opens_on_another_device_which_then_fills_up(phone, tmp_path):
    page = phone
    page.goto(f"{SCHOOL}#/work")
    assert not page.evaluate("isSecureContext")
    for text, told in [
        (FROZEN.read_text()[:-9], "damaged"),
        (FROZEN.read_text().replace('"version": 1', '"version": 2', 1), "later version"),
        (FROZEN.read_text(), "now in this browser"),
        (FROZEN.read_text(), "now in this browser"),
    ]:
        file = {"name": "my.json", "mimeType": "application/json", "buffer": text.encode()}
        page.locator("[type=file]").set_input_files(file)
        expect(page.locator("#alerts")).to_contain_text(told)
        button(page, "Dismiss").click()
    expect(button(page, "Rename")).to_have_count(2)

    page.get_by_role("listitem", name="Are we random?").get_by_role("link").click()
    page.locator(".gl-derive").wait_for()
    expect(page.locator(".gl-derive")).to_contain_text("1 of 5 right")
    expect(page.locator(".gl-derive input").nth(1)).to_have_value("newer")
    expect(page.locator(".gl-explorer")).to_contain_text("3 / 30")
    expect(page.locator(".gl-collect")).to_contain_text("Could be luck")
    assert page.evaluate("document.documentElement.scrollWidth") == 390

    # The browser paints a picture and a film much as this computer does.
    page.evaluate("location.hash = '/watch/house-hunter'")
    board = board_on(page)
    for label, name, options in (("Picture", "a.png", {}), ("GIF", "a.gif", {"steps": (80, 83)})):
        export(board)
        for box, step in zip(("From step", "To step"), options.get("steps", ()), strict=False):
            board.root.get_by_label(box).fill(str(step))
        painted = Image.open(download(page, board.button(label), tmp_path))
        options = options or {"step": board.step}
        ours = Image.open(gl.export("house-hunter", tmp_path / name, theme="light", **options))
        assert (painted.size, painted.n_frames) == (ours.size, ours.n_frames)
        for image in (painted, ours):
            image.seek(image.n_frames - 1)
        blurred = (image.convert("L").reduce(16) for image in (painted, ours))  # as fonts differ
        assert ImageStat.Stat(ImageChops.difference(*blurred)).mean[0] < 3
    export(board)
    board.root.get_by_label("To step").fill("81")
    with av.open(download(page, board.button("Video"), tmp_path)) as video:
        assert {(frame.width, frame.height) for frame in video.decode()} == {(1920, 1080)}

    page.get_by_role("link", name="My games").click()
    page.get_by_role("listitem", name="Friday <b>").get_by_role("link").click()
    board.expect_step(2)
    page.evaluate(NO_ROOM)
    hide(page, 26)
    expect(page.locator("#alerts")).to_contain_text("no room to save")
    assert (
        "hide hole 26" in download(page, button(page, "Download all my work"), tmp_path).read_text()
    )


def test_barred_storage_and_a_missing_file_are_told_before_any_work(phone):
    phone.add_init_script("indexedDB.open = () => { throw new DOMException('', 'SecurityError'); }")
    phone.context.route("**/*.bin", lambda route: route.fulfill(status=404))
    phone.goto(f"{SCHOOL}?lang=es#/lesson/{LESSON}")
    expect(phone.locator("h1")).to_contain_text("¿")
    expect(phone.locator("#alerts")).to_contain_text("no permite guardar")
    expect(phone.locator("#alerts")).to_contain_text("No se pudo cargar una parte")
