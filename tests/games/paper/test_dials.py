"""The house rules for kits, and the handicaps."""

import pytest

import ghoulash_lab as gl
from ghoulash_lab import classroom
from tests.games.paper.grid.towns import search
from tests.games.paper.positions import hunt, hunter, play

HURT = {"player1": {"wounds": 7}}


@pytest.mark.parametrize(("heals", "left"), [("all", 0), (3, 4), (9, 0)])
def test_a_kit_heals_so_many_wounds(heals, left):
    match = play(hunt({1: "kit"}, kit_heals=heals, **HURT), "start 1", "use kit")
    assert hunter(match).wounds == left
    assert f"heals {7 - left} wounds" in match.log()[-1]


@pytest.mark.parametrize("choice", ["use kit", "leave kit"])
def test_a_kit_need_not_end_the_turn(choice):
    house = play(hunt({1: "kit"}, kit_ends_turn=False, **HURT), "start 1", choice)
    town = play(search("kit 1-B", kit_ends_turn=False, **HURT), "go 1-B", choice)
    assert [(match.actor, hunter(match).turns) for match in (house, town)] == [(0, 1)] * 2


def test_a_ghoul_on_the_kit_still_ends_the_turn():
    match = search("kit 2-B", "ghoul 2-B", kit_ends_turn=False, **HURT)
    assert play(match, "go 2-B", "use kit", "spot 1", "fire 1").actor == 1


def test_the_cap_stops_a_player_who_treads_on_a_free_kit_for_ever():
    match = play(hunt({2: "kit"}, kit_ends_turn=False, turn_cap=9), "start 1")
    assert play(match, *["go 2"] * 8).result.truncated


def test_a_handicap_is_for_one_seat():
    match = hunt({1: "debris"}, player1={"lost_turns": 2}, player2={"wounds": 4})
    assert (match.actor, hunter(match).wounds, hunter(match, 1).wounds) == (1, 0, 4)
    assert [play(match, move).actor for move in ("start 1", "go 2 1")] == [1, 0]
    assert match.log().count("Player 1 loses a turn.") == 2


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"kit_heals": 0}, "kit_heals must be"),
        ({"kit_heals": "al"}, "Did you mean 'all'"),
        ({"player2": {"wounds": 15}}, "from 0 to 14"),
        ({"player2": {"wound": 1}}, "Did you mean 'player2.wounds'"),
    ],
)
def test_bad_dials_are_explained(options, words):
    with pytest.raises(gl.OptionError, match=words):
        gl.game("house-hunter", **options)


def test_the_printed_charts_state_them(tmp_path):
    game = gl.game("house-hunter", kit_heals=4, kit_ends_turn=False, player2={"wounds": 3})
    page = classroom.charts(game).save(tmp_path / "charts.html").read_text("utf-8")
    for rule in ("heal 4 wounds", "does not end your turn", "Player 2 starts with 3 wounds"):
        assert rule in page
