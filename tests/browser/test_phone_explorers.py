"""The explorers in a lesson of the app, on a phone."""

import pytest
from playwright.sync_api import expect

from ghoulash_lab.widgets.explorers import MODULES
from tests.browser.hosts import Tab, open_host, write_notebook
from tests.browser.site import MISFITS

PHONE = {"width": 390, "height": 760}
CROWDED = [
    ("battle", {"character": "cornealius", "strength": "face-down"}),
    ("vast", {"page": "line-up"}),
    ("sum", {"battles": 12, "normal": "corrected", "wound_limit": 30}),
    ("chain", {"battles": 2, "ghouls": 4}),
    ("bayes", {"step": "posterior", "points": 1}),
    ("trials", {"experiment": "studies", "trials": 100}),
]
CALLS = [(name, {}) for name in MODULES] + CROWDED
CALLS += [(name, values | {"lang": "es"}) for name, values in CALLS]
LETTERING = """picture => [...picture.querySelectorAll("text")].filter(text => text.textContent)
    .map(text => {
        const frame = picture.getBoundingClientRect(), box = text.getBoundingClientRect();
        return {
            words: text.textContent,
            px: parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a,
            inside: frame.left <= box.left && box.right <= frame.right,
        };
    })"""


@pytest.fixture(scope="module")
def page(browser, tmp_path_factory):
    home = tmp_path_factory.mktemp("phone")
    cells = [f"gl.explore({name!r}, **{values})" for name, values in CALLS]
    write_notebook(home / "lessons" / "01-all.ipynb", "import ghoulash_lab as gl", *cells)
    command = ["-Pm", "ghoulash_lab", "app", "--no-browser", "--lessons", "lessons"]
    with (
        open_host(home, *command) as app,
        Tab(browser, app.url, touch=True, **PHONE) as tab,
    ):
        tab.page.locator("a[href^='#/lesson']").first.click()
        expect(tab.page.locator(".gl-narrow")).to_have_count(len(CALLS), timeout=120_000)
        yield tab.page
        assert tab.errors == []


def widget(page, title):
    return page.get_by_role("group", name=title, exact=True).first


@pytest.mark.parametrize("index", range(len(CALLS)), ids=[name for name, _ in CALLS])
def test_every_word_is_large_enough_and_whole(page, index):
    texts = page.locator(".gl-picture").nth(index).evaluate(LETTERING)
    assert len(texts) > 10
    assert [text for text in texts if text["px"] < 11.99 or not text["inside"]] == []
    assert [text for text in texts if text["words"].endswith("…")] == []


def test_nothing_is_small_too_wide_or_meant_for_a_mouse(page):
    assert page.evaluate(MISFITS) == []


@pytest.mark.parametrize(
    "title",
    [
        "The weak spot",
        "Wounds to death",
        "The race",
        "A Ghoul battle",
        "Vast: the Ghoul at the table",
    ],
)
def test_a_slider_is_on_the_screen_with_what_it_changes(page, title):
    root = widget(page, title)
    root.evaluate("root => root.scrollIntoView()")
    slider, figure = root.get_by_role("slider").first, root.locator("[data-key^=reading]").first
    before = figure.get_attribute("aria-label")
    slider.press("Home")
    expect(figure).not_to_have_attribute("aria-label", before)
    expect(slider).to_be_in_viewport()
    expect(figure).to_be_in_viewport(ratio=1)
    assert root.locator(".gl-controls").bounding_box()["y"] > PHONE["height"] / 2


def test_a_zone_is_tapped_where_it_is_drawn_and_tables_open_in_sight(page):
    root = widget(page, "Duel the learning bot")
    mark = root.locator("[data-key='zone 4']")
    mark.scroll_into_view_if_needed()
    box = mark.bounding_box()
    page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    expect(root.locator("[data-key=portrait]")).to_contain_text("Wounds taken", timeout=30_000)
    root.get_by_role("button", name="Tables").tap()
    expect(root.locator(".gl-tables")).to_be_in_viewport()
    shots = root.locator("table", has_text="Zones fired at").get_by_role("cell").first
    assert shots.inner_text().split()[-1] == "4"


def test_a_wider_screen_brings_back_the_wide_form(page):
    page.set_viewport_size({"width": 1280, "height": 900})
    try:
        expect(page.locator(".gl-narrow")).to_have_count(0, timeout=60_000)
        assert page.locator(".gl-picture").first.get_attribute("viewBox").startswith("0 0 720 ")
    finally:
        page.set_viewport_size(PHONE)
        expect(page.locator(".gl-narrow")).to_have_count(len(CALLS), timeout=60_000)
