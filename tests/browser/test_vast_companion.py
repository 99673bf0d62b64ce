"""The Vast companion in a real JupyterLab."""

import re

from playwright.sync_api import expect

CELLS = ["import ghoulash_lab as gl", "table = gl.explore('vast'); table"]


def test_the_odds_the_line_up_and_the_rules(lab):
    with lab.open(CELLS, dark=True, width=700) as notebook:
        root = notebook.page.get_by_role("group", name="Vast: the Ghoul at the table")
        prompt = root.locator(".gl-prompt")
        expect(prompt).to_contain_text("3 dice allow this attack 70.8%", timeout=60_000)
        root.get_by_role("radio", name="Stalker").click()
        root.get_by_role("slider", name="Movement").press("ArrowLeft")
        expect(prompt).to_contain_text("2 dice allow this attack 44.4%")

        root.get_by_role("radio", name="Line-up").click()
        expect(root.get_by_role("slider", name="Movement")).to_be_hidden()
        root.get_by_role("button", name="Unseat: Dragon").click()
        expect(root.locator(".gl-picture")).to_contain_text(re.compile("Goblin ?Infestation"))
        assert notebook.evaluate("print(table.answer.fury_goal)") == "9"

        root.get_by_role("radio", name="Rules").click()
        root.get_by_role("button", name="Terrain").press("Enter")
        expect(root.locator(".gl-picture")).to_contain_text("Magma")
        assert root.evaluate("root => root.scrollWidth <= root.clientWidth")
        assert notebook.errors == []
