"""The lessons' explorers in a real JupyterLab, with a keyboard and a touch screen."""

import pytest
from playwright.sync_api import expect

from ghoulash_lab.games.paper import codes
from tests.browser.test_explorers import read, widget

CELLS = [
    "import ghoulash_lab as gl",
    "trials = gl.explore('trials', exact=False); trials",
    "tree = gl.explore('tree'); tree",
    "total = gl.explore('sum'); total",
    "chain = gl.explore('chain'); chain",
    "bayes = gl.explore('bayes', lang='es'); bayes",
    "duel = gl.explore('duel', battles=12); duel",
]
TOO_SMALL = """all => all.filter(target => {
    const {width, height} = target.getBoundingClientRect();
    return width && Math.min(width, height) < 43.9;
}).map(target => target.outerHTML)"""


@pytest.fixture(scope="module")
def notebook(lab):
    with lab.open(CELLS, width=820, touch=True) as notebook:
        expect(notebook.page.locator(".gl-lesson")).to_have_count(6, timeout=60_000)
        yield notebook
        assert notebook.errors == []


def press(notebook, root, *keys):
    for key in keys:
        expect(root).not_to_have_attribute("data-busy", "true")
        notebook.page.keyboard.press(key)


def test_trials_by_touch_and_keyboard(notebook):
    root = widget(notebook, "Trials")
    root.get_by_role("button", name="Run 100", exact=True).tap()
    expect(root.locator(".gl-prompt")).to_contain_text("Trials run: 100.")
    root.get_by_role("button", name="Open a trial. Wounds: 3").tap()
    expect(root.locator("[data-key=portrait]")).to_contain_text("Wounds taken: 3")
    expect(root.locator(".gl-tip")).to_contain_text("Wounds: 3")
    press(notebook, root, "ArrowRight", "Enter")
    assert read(notebook, root, "trials.answer.opened.outcome") == "4"
    press(notebook, root, "2")
    root.get_by_role("button", name="Run 1", exact=True).dblclick()
    expect(root.locator(".gl-prompt")).to_contain_text("Trials run: 112.")
    root.get_by_role("button", name="Tables").tap()
    expect(root).not_to_contain_text("1/6")
    root.get_by_role("checkbox", name="Show the exact answer").tap()
    expect(root.get_by_role("cell", name="1/6 = 16.67%")).to_have_count(6)
    expect(root.get_by_role("checkbox", name="Put each card back")).to_be_hidden()
    root.get_by_role("radio", name="Studies of races").tap()
    root.get_by_role("radio", name="400").tap()
    expect(root.get_by_role("radio", name="400")).to_be_checked()
    assert read(notebook, root, "trials.answer") == "Studies(0 studies of 400 games, seed 0)"


def test_the_tree_is_conditioned_by_a_tap_and_by_keys(notebook):
    root = widget(notebook, "The tree of shots")
    root.get_by_role("button", name="Suppose 1 miss").tap()
    expect(root.locator(".gl-prompt")).to_contain_text("4/5 × 1/4 = 1/5")
    press(notebook, root, "ArrowRight", "Enter")
    assert read(notebook, root, "tree") == "Explorer('tree', missed=2)"


def test_keys_add_battles_and_a_tap_takes_a_step(notebook):
    root = widget(notebook, "A sum of battles")
    root.focus()
    press(notebook, root, *"+++++")
    expect(root.locator(".gl-prompt")).to_contain_text("After 6 battles, 54.6%")
    root = widget(notebook, "Un desafío que no llega")
    root.get_by_role("button", name="Paso siguiente").tap()
    press(notebook, root, "n")
    expect(root.locator(".gl-prompt")).to_contain_text("podían frenarte")


def test_a_whole_duel_ends_with_a_code(notebook):
    root = widget(notebook, "Duel the learning bot")
    root.get_by_role("button", name="Hide in zone 4").tap()
    root.get_by_role("button", name="2", exact=True).tap()
    press(notebook, root, *"3141526535")
    expect(root.locator(".gl-prompt")).to_contain_text("A die would do as well")
    assert codes.decode(root.locator("code").inner_text()) == list(map(int, "423141526535"))
    root.get_by_role("button", name="Copy").tap()
    expect(root.get_by_role("alert")).to_contain_text("The code is")
    code = root.locator("code").inner_text()
    root.get_by_role("radio", name="Shoot").tap()
    expect(root.get_by_role("status")).to_have_text(f"Put aside: 12 battles, with the code {code}")
    root.get_by_role("button", name="Bring it back").tap()
    expect(root.locator("code")).to_have_text(code)
    expect(root.get_by_role("radio", name="Hide the weak spot")).to_be_checked()


@pytest.mark.parametrize("lost", ["send", "_answer"], ids=["answer", "request"])
def test_it_catches_up_after_a_lost_message(notebook, lost):
    root = widget(notebook, "Trials")
    notebook.evaluate("trials.set(experiment='battle', trials=0)")
    notebook.evaluate(f"trials.{lost} = lambda _: delattr(trials, '{lost}')")
    for batch in ("10", "1"):
        root.get_by_role("button", name=f"Run {batch}", exact=True).tap()
    expect(root.locator(".gl-prompt")).to_contain_text("Trials run: 11.", timeout=30_000)
    expect(root.get_by_role("alert")).to_be_hidden()


def test_they_fit_and_every_control_takes_a_finger(notebook):
    roots = notebook.page.locator(".gl-lesson")
    assert roots.evaluate_all("all => all.every(root => root.scrollWidth <= root.clientWidth)")
    assert roots.locator("button, label").evaluate_all(TOO_SMALL) == []
