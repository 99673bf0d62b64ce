import pytest

import ghoulash_lab as gl
from ghoulash_lab.engine.protocol import Stage
from ghoulash_lab.language import speaking
from tests.games.city.positions import VILLAGE, Walk
from tests.widgets.screen import Screen


def drawn(walk, viewer=0):
    stage = Stage(["Ann", "Bo"], walk.game.actions(walk.state))
    return walk.game.drawing.draw(walk.game.view(walk.state, viewer), stage)


def labels(scene):
    return {sprite.key: sprite.label for sprite in scene.sprites}


def test_a_room_is_dark_then_lit_then_remembered():
    walk = Walk("food 7 25-26", "hole 22-26").play("go e")
    assert "light 0" not in labels(drawn(walk))
    lit = labels(drawn(walk.play("light flare")))
    assert "light 0" in lit
    assert [words for key, words in lit.items() if key.startswith("thing")] == [
        "Found at 25-26: a cache of food"
    ]
    after = labels(drawn(walk.play("go w")))
    assert "light 0" not in after
    assert any(key.startswith("searched 0") for key in after)


def test_the_tally_chart_is_read_aloud_in_either_language():
    walk = Walk(wounds=2, bullets=4, kit_used=1, carried=(7,), secured=(3,))
    assert [labels(drawn(walk))[f"{row} 0"] for row in ("pockets", "arms", "wounds", "food")] == [
        "Ann: 6 flares, 3 clips, 3 kits",
        "Ann: 4 bullets, 14 bandages",
        "Ann: 2 wounds",
        "Ann: 7 pounds carried, 3 secured, 0 stolen",
    ]
    with speaking("es"):
        assert labels(drawn(walk))["arms 0"] == "Ann: 4 balas, 14 vendas"


@pytest.mark.parametrize("seed", [1, 2])
def test_a_whole_game_is_played_by_the_offers_that_hints_point_at(seed):
    screen = Screen(gl.play(gl.game(VILLAGE, clips=0, clip_size=2), seed=seed))
    while screen.labels:
        offer = screen.send("hint")["offer"]
        assert offer is not None
        assert not screen.send("take", offer=offer).get("error")
    assert not screen.board.replay.result.truncated


def test_the_chart_is_sent_once_and_a_move_sends_little():
    screen = Screen(gl.play("city", seed=1))
    opening = sum(map(len, screen.film["art"]))
    screen.click("Hide at random")
    sent = len(screen.messages)
    screen.click("Go to 23-21")
    assert (
        sum(len(art) for message in screen.messages[sent:] for art in message["art"]) < opening / 4
    )


def test_hiding_never_zooms_in_where_nothing_can_be_hidden():
    screen = Screen(gl.play("city", seed=1))
    middle = "Look at the squares from 27-12 to 19-23"
    assert middle not in screen.labels
    screen.click("Holes: 15 left")
    screen.click(middle)
    assert "Whole chart" in screen.labels
    screen.click("Food: 10 left")
    assert "Whole chart" not in screen.labels
    assert "Look at the squares from 27-24 to 19-35" in screen.labels
