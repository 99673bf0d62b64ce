"""The grid edition in real JupyterLab."""

from playwright.sync_api import expect

from tests.browser.board import BoardOnPage

# The rival hides the food and a Ghoul on 5-J, just inside the door that faces the shelter, and
# blocks that door. It spends its turns falling into a Hole.
SETUP = """
import ghoulash_lab as gl
game = gl.game("food-run", ghouls=1, kits=0, holes=1, debris=0, blocked_exits=1)
PLAN = ["hide food 5-J", "hide ghoul 5-J", "hide hole 15-A", "hide exit 5-J 4-J", "spot 2",
        "go 3-J"]

def rival(view, actions):
    return next((a for a in PLAN if a in actions), actions[0])
"""


def test_hide_find_a_blocked_exit_and_bring_the_food_home(lab):
    cell = "board = gl.play(game, bots=[rival], seed=1, names=['Ann', 'Bo'])\nboard"
    with lab.open([SETUP, cell], width=1366, height=900) as notebook:
        board = BoardOnPage(notebook)

        def take(label):
            step = board.step
            board.button(label).click()
            board.wait_for_turn(step)

        expect(board.prompt).to_contain_text("to hide a Ghoul")
        expect(board.button("Hide a Ghoul on 9-J")).to_have_count(0)
        take("Hide a Ghoul on 14-B")
        take("Hide a Hole on 3-J")
        board.button("Take a blocked exit").click()
        take("Block the exit between 12-A and 12-B")
        take("Hide the rest at random")
        take("Start on 1-J")

        board.button("Walk to 5-J").hover()
        expect(board.root.locator(".gl-preview path").first).to_be_attached()
        take("Walk to 5-J")
        expect(board.root).to_contain_text("Ann finds the exit to 5-J blocked.")
        board.button("Walk to 5-J").hover()
        take("Walk to 5-J")
        take("Fire at zone 1")
        take("Fire at zone 2")
        expect(board.prompt).to_contain_text("reach 1-J to win")
        take("Walk to 1-J")
        expect(board.prompt).to_contain_text("Ann wins, on 1-J with the food.")
