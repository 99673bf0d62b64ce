"""An item may be left where it lies."""

from random import Random

import pytest

import ghoulash_lab as gl
from ghoulash_lab.engine.protocol import Stage
from tests.games.paper.grid.towns import alone, search, where
from tests.games.paper.positions import hunter, play

GUARDED = "ghoul 2-B", "isotope 2-B", "kit 3-E"
AT_A_TABLE = "game: {}\nhide unknown\nhide unknown\n"


def test_the_isotope_may_be_left_until_its_ghoul_is_destroyed():
    match = play(search(*GUARDED), "go 2-B")
    assert match.actions() == ["take item", "leave item"]
    alone(match, "leave isotope", "spot 2", "fire 1", "fire 2")
    assert (hunter(match).wounds, hunter(match).items) == (1, ())
    # No Ghoul is left, so there is nothing to ask.
    assert hunter(alone(match, "go 2-B")).items == ("isotope",)
    match.game.audit(match.state)


@pytest.mark.parametrize(
    "options",
    [
        {"items": {"isotope": {"wounds_per_miss": 1}}},
        {"finish": "anywhere"},
        {"may_leave_items": False},
    ],
)
def test_nobody_is_asked_without_a_reason_to_leave_it(options):
    assert hunter(play(search(*GUARDED, **options), "go 2-B")).items == ("isotope",)


def test_any_item_can_be_left_with_the_walk_and_then_stops_each_walk_over_it():
    match = alone(search("isotope 1-B", "kit 3-E"), "go 1-B and leave", "go 1-A")
    assert hunter(match).items == ()
    alone(match, "go 1-B 1-C and leave")
    assert (where(match), match.actor, hunter(match).items) == ("1-B", 1, ())
    alone(match, "go 1-A", "go 1-C")
    assert 14 not in hunter(match).walk  # the safest known way goes round 1-B


def test_a_house_rule_may_forbid_it():
    with pytest.raises(gl.IllegalActionError, match="must pick it up"):
        search(*GUARDED, may_leave_items=False).play("go 2-B and leave")


def test_a_table_need_not_say_that_it_was_taken():
    typed = AT_A_TABLE.format("ghoul-and-plenty") + "start 1-A\ngo 2-A | 2-A | isotope\n"
    told = gl.Replay.from_transcript("revision: 2\n" + typed + "start 1-A")
    assert list(told.actions[-2:]) == ["take item", "start 1-A"]
    left = gl.Replay.from_transcript(typed + "leave item\nstart 1-A")
    assert left.view(len(left)).hunters[0].items == ()


def test_a_table_is_told_how_to_leave_an_item_that_nobody_asks_about():
    typed = AT_A_TABLE.format("food-run") + "start 1-J\ngo 7-K{} | 7-L | food\n"
    with pytest.raises(gl.TranscriptError, match="and leave"):
        gl.Replay.from_transcript(typed.format("") + "leave food")
    replay = gl.Replay.from_transcript(typed.format(" and leave"))
    assert replay.log()[-1] == "Player 1 leaves the food for later."
    assert gl.Replay.from_transcript(replay.transcript()).log() == replay.log()


@pytest.mark.parametrize(("wounds", "choice"), [(0, "take item"), (7, "leave item")])
def test_greedy_fights_first_if_the_isotope_could_kill_it_and_comes_back(wounds, choice):
    match = play(search(*GUARDED, player1={"wounds": wounds}), "go 2-B")
    assert match.ask("greedy") == match.game.bots.hint(match.view(0), Random(0)).action == choice
    alone(match, choice, "spot 1", "fire 1", "go 2-A")
    while match.actor == 0 and not hunter(match).items:
        match.play(match.ask("greedy"))
    assert hunter(match).items == ("isotope",)


def test_the_board_says_what_the_isotope_would_cost():
    match = play(search(*GUARDED), "go 2-B")
    game = match.game
    scene = game.drawing.draw(match.view(0), Stage(["Ann", "Bo"], game.actions(match.state)))
    assert "before this battle? A miss would cost 2 wounds" in scene.prompt
    assert [offer.action for offer in scene.offers] == match.actions()


def test_a_scenario_may_add_many_kinds_of_thing():
    words = [f"trap{letter}" for letter in "abcdefghijkl"]
    game = gl.game("food-run", obstacles={word: {"count": 1, "lost_turns": 1} for word in words})
    match = gl.Match(game, seed=0)
    scene = game.drawing.draw(match.view(0), Stage(["Ann", "Bo"], game.actions(match.state)))
    assert all(len(offer.shortcut) < 2 for offer in scene.offers)
    assert match.play_out(["greedy"] * 2).winners
