"""The lessons' small widgets in a real JupyterLab, and the printed pages in a real browser."""

import re

import pytest
from playwright.sync_api import expect

from ghoulash_lab import classroom
from tests.browser.lab import new_page

CELLS = [
    "from ghoulash_lab import classroom",
    "guess = classroom.predict(1); guess",
    "practice = classroom.practice(1); practice",
    "classroom.collect()",
]


@pytest.fixture(scope="module")
def notebook(lab):
    with lab.open(CELLS, dark=True, width=700, touch=True) as notebook:
        expect(notebook.page.locator(".gl-exercise")).to_have_count(3, timeout=60_000)
        yield notebook
        assert notebook.errors == []


def test_a_prediction_by_keyboard(notebook):
    root, keyboard = notebook.page.locator(".gl-predict"), notebook.page.keyboard
    expect(root.get_by_role("button", name="Show the answer")).to_be_hidden()
    root.get_by_role("radio").first.focus()
    for key in ("ArrowDown", "ArrowDown", "ArrowUp", "Tab", "Enter"):
        keyboard.press(key)
    expect(root.get_by_role("status")).to_contain_text("Locked in")
    assert notebook.evaluate("print(guess.prediction)") == "The third"
    root.get_by_role("button", name="Show the answer").tap()
    expect(root.locator(".gl-true")).to_contain_text("All are equally likely")


def test_practice_with_a_code_a_hint_and_a_tick(notebook):
    root, keyboard = notebook.page.locator(".gl-practise"), notebook.page.keyboard
    first, second, *_ = classroom.worksheet(1, "B7").questions
    root.get_by_label("Your code").fill("b 7")
    expect(root).to_contain_text(first.text)
    for number, answer in ((1, first.answer), (2, 1 - second.answer)):
        root.get_by_label(f"Answer to question {number}").focus()
        keyboard.type(f"{answer}\n")
    expect(root.get_by_role("status").nth(1)).to_contain_text("Read the question again")
    expect(root).to_contain_text("1 of 5 right")
    assert notebook.evaluate("print(practice.solved)") == "(1,)"
    expect(root.get_by_label("Your code")).to_have_value("B7")

    root.get_by_label("Answer to question 3").fill("not checked yet")
    root.get_by_label("Your code").press_sequentially("1")
    expect(root).to_contain_text("0 of 5 right")
    expect(root.get_by_label("Answer to question 1")).to_have_value("")
    root.get_by_label("Your code").fill("b7")
    expect(root).to_contain_text("1 of 5 right")
    expect(root.get_by_label("Answer to question 2")).to_have_value(str(1 - second.answer))
    expect(root.get_by_label("Answer to question 3")).to_have_value("not checked yet")


def test_pasted_codes(notebook):
    root = notebook.page.locator(".gl-collect")
    root.get_by_role("textbox").fill("123\n<i>789</i>")
    root.get_by_role("button", name="Test for bias").tap()
    expect(root.get_by_role("alert")).to_contain_text("Line 2: '<i>789</i>'", timeout=30_000)
    root.get_by_role("button", name="Try a made-up class").tap()
    expect(root).to_contain_text("Not random", timeout=60_000)
    root.get_by_role("button", name="Test for bias").tap()
    expect(root.get_by_role("alert")).to_contain_text("Line 2")
    expect(root).not_to_contain_text("Not random")


def test_the_pooled_table_fits_a_phone(notebook):
    root = notebook.page.locator(".gl-collect")
    root.evaluate("root => root.style.width = '320px'")
    root.get_by_role("button", name="Try a made-up class").tap()
    table = root.get_by_role("table")
    expect(table).to_be_visible(timeout=60_000)
    assert table.evaluate("table => table.offsetWidth <= table.parentElement.clientWidth")


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_each_sheet_is_one_printed_page(browser, tmp_path, paper):
    page = new_page(browser)
    # Spanish is the longer, and these lessons have the most words.
    for pages, printable in (
        (2, classroom.worksheet(6, students=2, lang="es")),
        (3, classroom.worksheet(5, students=2, lang="es").key),
        (2, classroom.charts(lang="es")),
    ):
        page.set_content(printable.save(tmp_path / "page.html").read_text(encoding="utf-8"))
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == pages
    page.close()
