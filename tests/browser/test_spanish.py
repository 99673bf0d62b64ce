"""A Spanish board and explorer beside an English board, in a narrow JupyterLab."""

from playwright.sync_api import expect

from tests.browser.board import BoardOnPage

CELLS = [
    "import ghoulash_lab as gl",
    "gl.play('last-game', ['greedy'], seed=1, lang='es')",
    "gl.play('last-game', ['greedy'], seed=1)",
    "gl.explore('race', lang='es')",
]
CUT_OFF = """(root) => [...root.querySelectorAll("button, label, label > span, legend")]
    .filter((each) => each.checkVisibility() && (
        each.scrollWidth > each.clientWidth + 1
        || each.getBoundingClientRect().right > root.getBoundingClientRect().right + 1))
    .map((each) => each.textContent)"""


def test_each_widget_keeps_its_own_language(lab):
    with lab.open(CELLS, width=760) as notebook:
        spanish, english = BoardOnPage(notebook, 0), BoardOnPage(notebook, 1)
        expect(spanish.root).to_have_attribute("lang", "es")
        expect(english.root).to_have_attribute("lang", "en")
        expect(spanish.prompt).to_contain_text("Jugador 1, elige una casilla")
        expect(english.prompt).to_contain_text("Player 1, pick a lit square")
        spanish.button("Pista").click()
        expect(spanish.root.locator(".gl-notice")).to_contain_text("La idea del bot experto")
        spanish.button("Jugarla").click()
        expect(spanish.root.locator(".gl-log")).to_contain_text("Empieza la caza.")
        english.button("Hint").click()
        expect(english.root.locator(".gl-notice")).to_contain_text("The expert bot’s idea")

        spanish.button("Exportar").click()
        assert spanish.root.locator(".gl-popover:visible").evaluate(CUT_OFF) == []

        race = notebook.page.get_by_role("group", name="La carrera", exact=True)
        race.get_by_role("slider", name="Botiquines").press("ArrowLeft")
        expect(race.get_by_role("button", name="Restablecer")).to_be_enabled()
        expect(race.locator(".gl-prompt")).to_contain_text("% de las carreras")
        assert spanish.root.evaluate(CUT_OFF) == race.evaluate(CUT_OFF) == []
        assert notebook.errors == []
