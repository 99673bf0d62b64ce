"""The explorers and the editor in a real JupyterLab: narrow, dark, and with a touch screen."""

import pytest
from playwright.sync_api import expect

CELLS = [
    "import ghoulash_lab as gl",
    "spot = gl.explore('weak-spot'); spot",
    "wounds = gl.explore('wounds'); display(wounds, wounds)",
    "race = gl.explore('race'); race",
    "battle = gl.explore('battle'); battle",
    "editor = gl.edit_layout(seed=1); editor",
]
DRAG = """async (input, values) => {
    for (const value of values) {
        input.value = value;
        input.dispatchEvent(new Event("input"));
    }
}"""


@pytest.fixture(scope="module")
def notebook(lab):
    with lab.open(CELLS, dark=True, width=700, touch=True) as notebook:
        expect(notebook.page.locator(".gl-explorer")).to_have_count(6, timeout=60_000)
        yield notebook
        assert notebook.errors == []


def widget(notebook, title):
    return notebook.page.get_by_role("group", name=title, exact=True).first


def read(notebook, root, expression):
    expect(root).not_to_have_attribute("data-busy", "true")
    return notebook.evaluate(f"print({expression})")


def test_keys_move_a_slider_and_both_views_follow(notebook):
    root = widget(notebook, "Wounds to death")
    root.get_by_role("slider", name="Ghouls").focus()
    for _ in range(3):
        notebook.page.keyboard.press("ArrowLeft")
    assert read(notebook, root, "wounds.answer[3].exact, wounds.values['ghouls']") == "1/216 3"
    expect(notebook.page.locator(".gl-prompt", has_text="3 Ghouls in a row")).to_have_count(2)
    root.get_by_role("button", name="Tables").click()
    expect(root.get_by_role("cell", name="1/216 = 0.46%").first).to_be_visible()
    notebook.evaluate("wounds.set(wound_limit=20)")
    expect(root.get_by_role("slider", name="Dead at")).to_have_value("20")


def test_a_quick_drag_is_two_requests_and_redraws_no_axis(notebook):
    root = widget(notebook, "The weak spot")
    notebook.evaluate("heard = []; spot.on_msg(lambda _, message, buffers: heard.append(message))")
    axes = root.locator("[data-key^=card] rect").first.element_handle()
    root.get_by_role("slider", name="Zone 6").evaluate(DRAG, list(range(11, 91)))
    assert read(notebook, root, "[m['values']['hider'][5] for m in heard]") == "[11, 90]"
    expect(root.locator(".gl-prompt")).to_contain_text("Firing at 6, 1, 2")
    assert axes.evaluate("element => element.isConnected")


def test_touch_misses_a_zone_and_reads_a_bar_and_errors_show(notebook):
    root = widget(notebook, "The weak spot")
    notebook.evaluate("spot.set(hider=[1, 0, 0, 1, 0, 0])")
    root.get_by_role("button", name="Miss zone 1").tap()
    assert read(notebook, root, "spot.values['missed']") == "(1,)"
    root.locator("[data-key^=probe]").first.tap()
    expect(root.locator(".gl-tip")).to_contain_text("This battle: 100%")
    root.get_by_role("slider", name="Zone 4").press("Home")
    expect(root.get_by_role("alert")).to_contain_text("must be somewhere")
    expect(root.get_by_role("slider", name="Zone 4")).to_have_value("1")


def test_a_choice_wakes_its_sliders(notebook):
    root = widget(notebook, "The race")
    first = root.get_by_role("group", name="Player 1 uses kits")
    expect(first.get_by_role("slider", name="Go back at")).to_be_disabled()
    first.get_by_role("radio", name="Best").click()
    notebook.page.keyboard.press("ArrowRight")
    expect(first.get_by_role("slider", name="Go back at")).to_be_enabled()
    assert read(notebook, root, "race") == "Explorer('race', policy='threshold')"


def test_a_hand_by_touch_and_keyboard(notebook):
    root = widget(notebook, "A Ghoul battle")
    root.get_by_role("button", name="Take out Value 2").tap()
    expect(root.locator(".gl-prompt")).to_contain_text("Holding 3 3, Lake wins 3.0%")
    root.press("p")
    expect(root.locator("[data-key^=cells]").first).to_contain_text("36%")
    root.get_by_role("radio", name="6").click()
    expect(root.get_by_role("radio", name="6")).to_be_checked()
    said = "Explorer('battle', strength='6', hand=('3', '3', 'parry'))"
    assert read(notebook, root, "battle") == said


def test_a_layout_by_mouse_and_keyboard(notebook):
    root = widget(notebook, "House Hunter: hide a layout")
    root.get_by_role("button", name="Room 23:").click()
    for key in ("2", "ArrowRight", "Enter", "Enter", "ArrowDown", "Enter", "r"):
        expect(root).to_have_attribute("data-busy", "false")
        notebook.page.keyboard.press(key)
    assert (
        read(notebook, root, "23 in editor.layout.ghouls, 34 in editor.layout.kits") == "True True"
    )
    root.get_by_role("button", name="Room 23:").dblclick()
    assert read(notebook, root, "editor") == "Editor('house-hunter', 28 of 29 hidden)"


def test_they_fit_and_follow_a_change_of_theme(notebook):
    roots = notebook.page.locator(".gl-explorer")
    assert roots.evaluate_all("all => all.every(root => root.scrollWidth <= root.clientWidth)")
    expect(roots.first).to_have_attribute("data-theme", "dark")
    notebook.page.emulate_media(color_scheme="light")
    expect(roots.first).to_have_attribute("data-theme", "light", timeout=30_000)


def test_on_a_phone_the_title_and_every_button_can_be_seen(notebook):
    size = notebook.page.viewport_size
    notebook.page.set_viewport_size({"width": 420, "height": size["height"]})
    try:
        notebook.page.wait_for_function("""() => [...document.querySelectorAll(".gl-explorer")]
            .every(root => root.offsetWidth < 420)""")
        for name in ("Wounds to death", "A Ghoul battle"):
            for part in (".gl-title", ".gl-toolbar"):
                box = widget(notebook, name).locator(part)
                assert box.evaluate("box => box.scrollWidth <= box.clientWidth"), (name, part)
    finally:
        notebook.page.set_viewport_size(size)
