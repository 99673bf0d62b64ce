import pytest

import ghoulash_lab as gl
from ghoulash_lab.engine.protocol import Stage
from ghoulash_lab.scene.theme import PALETTES
from tests.games.paper.grid.towns import village
from tests.widgets.screen import Screen


@pytest.mark.parametrize("palette", PALETTES.values(), ids=PALETTES)
@pytest.mark.parametrize("state", ["", "-lit"])
def test_buildings_are_the_shaded_squares_in_either_theme(palette, state):
    street, building = (bytes.fromhex(palette[it + state][1:]) for it in ("street", "building"))
    assert sum(building) < sum(street) - 60


def test_a_hider_is_shown_where_the_thing_in_hand_may_go():
    match = gl.Match(village(ghouls=1, blocked_exits=1), seed=0)

    def marks(*picked):
        scene = match.game.drawing.draw(match.view(0), Stage(["Ann", "Bo"], match.legal(), picked))
        (places,) = (sprite for sprite in scene.sprites if sprite.key == "places")
        return places.shapes[0].data.count("M")

    assert marks() == 2  # a run of squares in each building
    assert marks("exit") == 3  # the eastern building's only doorway must stay open


def test_the_bot_walks_until_something_is_found():
    screen = Screen(gl.play("ghoul-and-plenty", seed=3))
    screen.click("Hide at random")
    screen.click("Start on 1-A")
    screen.click("Let the bot walk")
    lines = screen.board.replay.log()
    assert any(line.startswith(("Player 1 finds", "Player 1 falls")) for line in lines)


def test_no_result_rests_on_a_title():
    assert not any("title" in each.text for each in gl.game("rescue").assumptions)
