"""A key that a board uses goes no further. Each guard hides the loss of another, so read each."""

from tests.browser.board import BoardOnPage

LISTEN = """() => {
    [window.pressed, window.escaped] = [[], []];
    addEventListener("keydown", (event) => pressed.push(event), true);
    addEventListener("keydown", (event) => escaped.push(event.key));
}"""


def test_a_boards_keys_neither_scroll_the_page_nor_reach_the_notebook(lab):
    cell = "import ghoulash_lab as gl\nboard = gl.watch('house-hunter')\nboard"
    with lab.open([cell]) as notebook:
        board, page = BoardOnPage(notebook), notebook.page
        board.root.focus()
        page.evaluate(LISTEN)
        board.press("Home", "ArrowRight", "ArrowRight", "ArrowRight")
        assert page.evaluate("pressed.map((event) => event.defaultPrevented)") == [True] * 4
        assert page.evaluate("escaped") == []
        assert board.root.get_attribute("data-lm-suppress-shortcuts") == "true"
        assert notebook.errors == []
