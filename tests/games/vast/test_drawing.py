import pytest

import ghoulash_lab as gl
from tests.games.vast.positions import Position, corridor
from tests.widgets.screen import Screen

GAMES = ["vast-ghoul", "vast-vile-ghoul"]


def test_a_move_is_one_click_and_shows_its_cost():
    offers = {
        offer.label: offer for offer in Position(corridor(1) | {"2E": "plain W"}).scene().offers
    }
    assert offers["Move to 2E for 3"].action == "go 2E"
    assert offers["Move to 2E for 3"].outline


def test_a_card_is_spent_only_after_it_is_picked():
    cave = Position(corridor(1), cards="chase")
    assert not any(offer.action == "spend chase" for offer in cave.scene().offers)
    assert [offer.action for offer in cave.scene("chase").offers] == ["spend chase", ""]


@pytest.mark.parametrize("name", GAMES)
def test_one_click_ends_the_turn_and_places_the_tiles_and_one_undoes_it(name):
    screen = Screen(gl.play(name, seed=1))
    screen.click("Lay out the Cave")
    screen.click("Start on 1N")
    screen.send("take", offer=0)
    screen.click("End turn, place tiles for me")
    table = screen.board.replay.view(screen.board.step).table
    assert (table.turns, table.phase, table.laid > 4) == (2, "choose", True)
    screen.send("undo")
    assert screen.board.step == 3


def test_every_hint_of_a_whole_game_points_at_an_offer():
    screen = Screen(gl.play(gl.game("vast-vile-ghoul", level="medium"), seed=17))
    while screen.labels:
        notice = screen.send("hint")
        assert notice["offer"] is not None, notice
        screen.send("take", offer=notice["offer"])
    assert screen.board.step > 60
