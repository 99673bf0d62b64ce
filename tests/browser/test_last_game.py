"""The Last Game in real JupyterLab."""

from playwright.sync_api import expect

from tests.browser.board import BoardOnPage

# A stacked box: every token is a Ghoul of strength 4, and every card a 2 or a Parry. Both walk
# far enough to reach a token at once, and a hand this large always holds enough of each.
BOX = """
import ghoulash_lab as gl
usual = gl.game("last-game").options
empty = {name: 0 for name in usual if name.startswith(("deck.", "characters.lake.cards."))}
game = gl.game("last-game", seats=["lake", "lake"], hand_size=12, holes=0, kits=0, **empty | {
    "deck.2": 16, "deck.parry": 6, "ghouls.5.tokens": 0, "ghouls.6.tokens": 0,
    "characters.lake.movement": 30})

def rival(view, actions):
    return next((a for a in ("challenge 2 2", "keep", "end") if a in actions), actions[0])
"""


def part(board, name):
    return board.root.locator(f"[data-key='stage {name}']")


def expect_total(board, words):
    expect(part(board, "gauge")).to_contain_text(words)


def test_a_challenged_battle_by_mouse_and_keyboard_on_a_laptop(lab):
    cell = "board = gl.play(game, bots=[rival], seed=1, names=['Ann', 'Bo'])\nboard"
    with lab.open([BOX, cell], width=1366, height=768) as notebook:
        board = BoardOnPage(notebook)
        window = notebook.page.locator(".jp-Notebook").bounding_box()
        assert board.root.bounding_box()["height"] < window["height"]
        how = board.root.locator(".gl-how")
        how.get_by_text("be the first with").click()
        expect(how.locator(".gl-guide")).to_contain_text("they still take turns")
        how.get_by_text("How to play").click()
        board.button("Start Bo on").click()
        board.button("Keep all").click()

        token = board.button("A face-down token. On average")
        token.hover()
        expect(board.root.locator(".gl-preview")).to_contain_text("death 0%")
        token.click()
        expect_total(board, "1 against 4")
        board.button("Lay 2").click()
        expect_total(board, "3 against 4")
        board.press("Escape")
        expect_total(board, "1 against 4")
        board.press("1")
        expect_total(board, "3 against 4")
        board.press("PageDown", "ArrowRight", "Enter")
        board.button("Attack with 5").click()

        expect(board.prompt).to_contain_text("You need 4 more")
        expect(part(board, "challenge")).to_have_attribute("aria-label", "Challenge: 2 and 2")
        board.button("Lay Parry").click()
        expect_total(board, "3 against 4")
        board.button("Lay 2").click()
        board.button("Answer with 5").click()
        expect(part(board, "title")).to_have_text("Ann wins 1 point!")
        expect(board.root.get_by_label("Ann has 1 of 10 points")).to_be_visible()
        battle = notebook.evaluate("print(board.replay.actions[-3:])")
        assert battle == "['lay 2 2', 'challenge 2 2', 'lay 2 parry']"
        assert notebook.errors == []


def test_two_people_by_touch_pass_a_challenge_without_passing_the_screen(lab):
    cell = "board = gl.play(game, bots=[], seed=1, names=['Ann', 'Bo'])\nboard"
    with lab.open([BOX, cell], width=880, touch=True, dark=True) as notebook:
        board = BoardOnPage(notebook)
        assert board.root.evaluate("root => root.scrollWidth <= root.clientWidth")
        for name in ("Start Bo on", "✓", "Start Ann on", "✓", "Show Ann", "Keep all"):
            board.button(name).tap()
        board.button("A face-down token. On average").tap()
        board.button("✓").tap()
        for total in (3, 5):
            board.button("Lay 2").tap()
            expect_total(board, f"{total} against 4")
        board.button("Attack with 5").tap()

        expect(board.prompt).to_have_text("Bo may challenge.")
        expect(board.root.locator("[data-key^=card]")).to_have_count(0)
        board.root.locator(".gl-curtain").get_by_text("Auto-pass challenges").tap()
        expect(part(board, "title")).to_have_text("Ann wins 1 point!")
        board.button("Show Ann").tap()
        board.button("More").tap()
        board.button("Stop auto-pass").tap()
        expect(board.button("Stop auto-pass")).to_be_hidden()
        assert notebook.errors == []


def test_a_hint_hides_nothing_and_can_be_played(lab):
    cell = "import ghoulash_lab as gl\ngl.play('last-game', players=4, seed=1)"
    with lab.open([cell], width=1600, height=900) as notebook:
        board = BoardOnPage(notebook)
        picture, notice = board.root.locator(".gl-picture"), board.root.locator(".gl-notice")
        footer = board.root.locator(".gl-footer")
        board.button("Start").click()
        board.wait_for_turn(after=0)
        expect(footer).to_contain_text("B pick the best discard")
        expect(footer).not_to_contain_text("at random")
        for width in (1600, 1100, 700):
            notebook.page.set_viewport_size({"width": width, "height": 900})
            board.button("Hint").hover()
            before, step = picture.bounding_box(), board.step
            board.button("Hint").click()
            expect(notice).to_contain_text("Hint: ")
            box = notice.bounding_box()
            assert picture.bounding_box() == before
            beside = box["x"] >= before["x"] + before["width"]
            assert beside or box["y"] >= before["y"] + before["height"]
            assert board.root.locator(".gl-log-panel").bounding_box()["width"] >= 200
            board.button("Play it").click()
            board.wait_for_turn(after=step)
        rests_on = footer.locator(".gl-assumptions summary")
        rests_on.click()
        assert rests_on.evaluate("line => line.scrollWidth <= line.clientWidth")


def test_the_arrows_step_over_passes_and_always_ask_stays_pressed(lab):
    cell = """import ghoulash_lab as gl
match = gl.Match("last-game", 3, at_table=True)
tokens = " ".join(gl.Match("last-game", seed=1).view().stacks)
match.play(f"tokens {tokens}")
for action in ("start p16", "start p1", "start a1", "keep", "play hole f6", "end"):
    match.play(action)
gl.watch(match, step=6)"""
    with lab.open([cell, "gl.play('last-game', seed=1)"]) as notebook:
        replay, game = BoardOnPage(notebook), BoardOnPage(notebook, 1)
        for button, step in ("Next step", 9), ("Previous step", 6):
            replay.button(button).click()
            replay.expect_step(step)
        expect(replay.button("Always ask")).to_be_hidden()
        game.button("Always ask").click()
        expect(game.button("Always ask")).to_have_attribute("aria-pressed", "true")
        assert notebook.errors == []


def test_the_live_graph_stops_at_the_step_on_show(lab):
    cell = "import ghoulash_lab as gl\nboard = gl.play('last-game', players=2, seed=1)\nboard"
    with lab.open([cell], height=1100) as notebook:
        board = BoardOnPage(notebook)
        graph = board.root.locator(".gl-live-graph")
        expect(graph).to_be_hidden()
        board.button("Graph").click()
        expect(graph).to_be_visible()
        # Each time that a step is shown, note how far the graph reaches.
        board.root.evaluate("""root => {
            window.reaches = [];
            const bands = root.querySelector(".gl-live-graph svg");
            const note = () => reaches.push([+root.dataset.step, bands.viewBox.baseVal.width]);
            new MutationObserver(note).observe(root, { attributeFilter: ["data-step"] });
        }""")
        board.button("Start Expert on").click()
        board.button("Keep all").click()
        step = board.step
        board.button("End").click()
        expect(board.root.locator(".gl-choices button").first).to_be_visible()
        board.wait_for_turn(after=step + 1)
        reaches = notebook.page.evaluate("reaches")
        assert len({step for step, _ in reaches}) > 3
        assert all(step == reach for step, reach in reaches)
        chance = notebook.evaluate(
            "print(f'{board.replay.game.bots.estimate(board.replay.view(board.step))[0]:.0%}')"
        )
        expect(graph.locator("b").first).to_have_text(chance)
        assert notebook.errors == []
