"""The Basic rules of House Hunter, one test to a rule."""

from collections import Counter

import pytest

import ghoulash_lab as gl
from tests.games.paper.positions import hunt, hunter, play


def test_the_briefing_is_twelve_ghouls_five_kits_six_holes_and_six_debris():
    match = gl.Match("house-hunter", seed=3)
    while match.view().phase == "hide":
        match.play(match.ask("random"))
    assert match.step == 2 * 29
    for layout in match.view("all").layouts:
        assert Counter(layout.values()) == {"ghoul": 12, "kit": 5, "hole": 6, "debris": 6}


def test_a_room_takes_one_thing_and_the_briefing_limits_each_kind():
    match = play(gl.Match(gl.game("house-hunter", kits=1)), "hide kit 5")
    with pytest.raises(gl.IllegalActionError, match="room 5 already holds a First-Aid Kit"):
        match.play("hide ghoul 5")
    with pytest.raises(gl.IllegalActionError, match="none is left"):
        match.play("hide kit 6")


def test_a_player_starts_in_any_corner():
    match = hunt({})
    assert match.actions() == ["start 1", "start 10", "start 71", "start 80"]
    with pytest.raises(gl.IllegalActionError, match="1, 10, 71, 80"):
        match.play("start 2")


def test_what_is_in_the_corner_is_the_first_encounter():
    match = play(hunt({10: "debris"}), "start 10")
    assert (hunter(match).wounds, match.actor) == (1, 1)


def test_a_move_goes_on_until_an_encounter_and_stops_there():
    match = play(hunt({4: "debris"}), "start 1", "go 2")
    assert match.actor == 0
    match.play("go 3 4 5 6")
    assert (hunter(match).room, match.actor) == (4, 1)
    assert 5 not in hunter(match).chart


def test_a_player_cannot_pass():
    match = play(hunt({}), "start 1")
    assert "go 1" not in match.actions()
    with pytest.raises(gl.IllegalActionError, match="cannot pass"):
        match.play("go 1")


@pytest.mark.parametrize("path", ["go 2 3 4", "go 12 13", "go 2 13"])
def test_a_path_follows_passages(path):
    match = play(hunt({}, map="house"), "start 1")
    with pytest.raises(gl.IllegalActionError, match="no passage joins"):
        match.play(path)


def test_a_hole_costs_the_next_turn():
    match = play(hunt({1: "hole", 10: "kit", 9: "kit"}), "start 1", "start 10")
    assert match.actor == 1
    match.play("go 9")
    assert (match.actor, hunter(match).turns) == (0, 3)


def test_two_players_in_holes_each_lose_one_turn():
    match = play(hunt({1: "hole"}), "start 1", "start 1")
    assert (match.actor, hunter(match, 0).turns, hunter(match, 1).turns) == (0, 3, 2)


def test_debris_and_holes_stay_and_act_again():
    match = play(hunt({1: "debris"}), "start 1", "start 1", "go 2 1")
    assert hunter(match).wounds == 2
    match = play(hunt({1: "hole"}), "start 1", "start 1", "go 2 1")
    assert hunter(match).turns_to_lose == 1


def test_the_opponent_picks_the_weak_spot_and_each_miss_is_a_wound():
    match = play(hunt({1: "ghoul"}), "start 1")
    assert (match.actor, match.actions()) == (1, [f"spot {zone}" for zone in range(1, 7)])
    play(match, "spot 3", "fire 1", "fire 6")
    assert (match.actor, hunter(match).wounds) == (0, 2)
    assert match.actions() == ["fire 2", "fire 3", "fire 4", "fire 5"]
    with pytest.raises(gl.IllegalActionError, match="already been missed"):
        match.play("fire 6")
    match.play("fire 3")
    assert (match.actor, hunter(match).wounds, hunter(match).kills) == (1, 2, 1)


def test_a_room_is_free_once_its_ghoul_is_destroyed():
    match = play(hunt({1: "ghoul", 10: "kit"}), "start 1", "spot 1", "fire 1", "start 10")
    match.play("go 2 1 11")
    assert (hunter(match).room, match.actor) == (11, 0)


def test_the_first_to_destroy_every_ghoul_wins():
    match = play(hunt({75: "ghoul"}), "start 71", "go 75", "spot 2", "fire 2")
    assert match.result == gl.Result((0,), "goal", 1)
    assert (match.actor, match.actions()) == (None, [])


def test_the_goal_may_be_fewer_ghouls():
    assert play(hunt({1: "ghoul"}, goal=1), "start 1", "spot 2", "fire 2").result.winner == 0


def test_the_fifteenth_wound_kills_at_once_even_against_the_last_ghoul():
    match = play(hunt({1: "ghoul", 2: "ghoul", 3: "ghoul"}, goal=3), "start 1")
    five_misses = ["spot 6", "fire 1", "fire 2", "fire 3", "fire 4", "fire 5"]
    no_miss = ["spot 1", "fire 1"]
    play(match, *five_misses, "fire 6", "start 1", *no_miss)
    play(match, "go 2", *five_misses, "fire 6", "go 2", *no_miss)
    play(match, "go 3", *five_misses[:-1])
    assert (match.result, hunter(match).wounds) == (None, 14)
    match.play("fire 5")
    assert (match.result.winner, match.result.reason) == (1, "death")


def test_debris_can_kill():
    assert play(hunt({1: "debris"}, wound_limit=1), "start 1").result.winner == 1


def test_a_kit_heals_every_wound_and_only_once():
    match = play(hunt({1: "debris", 2: "kit"}, debris_wounds=8), "start 1", "start 1", "go 2")
    assert match.actions() == ["use kit", "leave kit"]
    match.play("use kit")
    assert (hunter(match).wounds, hunter(match).old_meters, match.actor) == (0, (8,), 1)
    play(match, "go 2", "leave kit", "go 3 2 12")
    assert hunter(match).room == 12


def test_movement_example_the_walk_ends_in_a_hole_in_room_23():
    match = play(hunt({23: "hole"}), "start 1", "go 2 3 13 23 24")
    assert (hunter(match).room, hunter(match).turns_to_lose, match.actor) == (23, 1, 1)


def test_battle_example_the_weak_spot_is_zone_3():
    match = play(hunt({1: "ghoul"}), "start 1", "spot 3", "fire 1", "fire 2", "fire 3")
    assert (hunter(match).kills, hunter(match).wounds) == (1, 2)


def test_wound_example_eight_are_crossed_out_and_five_go_on_the_next_meter():
    match = play(hunt({1: "debris", 2: "kit", 3: "ghoul"}, debris_wounds=8), "start 1", "start 1")
    play(match, "go 2", "use kit", "go 2", "use kit", "go 3", "spot 6")
    play(match, *(f"fire {zone}" for zone in range(1, 7)))
    assert (hunter(match).old_meters, hunter(match).wounds) == ((8,), 5)


def test_a_kit_can_be_left_and_returned_to_but_not_carried():
    match = play(hunt({1: "debris", 2: "kit"}), "start 1", "start 1", "go 2", "leave kit")
    assert (hunter(match).wounds, match.actor) == (1, 1)
    play(match, "go 2", "use kit", "go 3")
    with pytest.raises(gl.IllegalActionError):
        match.play("use kit")
    play(match, "go 2", "use kit")
    assert hunter(match).wounds == 0


def test_a_kit_ends_the_turn_of_a_player_who_has_no_wounds_and_stays():
    match = play(hunt({1: "kit"}), "start 1")
    assert (match.actor, hunter(match).chart[1]) == (1, "kit")


def test_waiting_on_a_kit_is_legal_until_the_turn_cap():
    match = play(hunt({2: "kit"}, turn_cap=20), "start 1", "go 2", "start 1", "go 2")
    while match.result is None:
        match.play("go 2")
    assert match.result == gl.Result((), "truncated", 20)
    assert hunter(match).walk == (2, 1, 2)


def test_wandering_through_known_rooms_also_reaches_the_cap():
    match = play(hunt({}, turn_cap=20), "start 1", "go 2")
    while match.result is None:
        match.play(f"go {3 - hunter(match).room}")
    assert match.result.truncated


def test_the_way_to_a_new_room_goes_round_known_hazards():
    match = play(hunt({2: "debris"}), "start 1", "go 2", "start 1", "go 2", "go 1", "go 3")
    assert hunter(match).walk == (1, 11, 12, 13, 3)


def test_the_way_back_to_a_known_room_risks_no_new_one():
    match = play(hunt({}), "start 1", "go 2 3 13 23 22 21", "go 1")
    assert hunter(match).walk == (21, 22, 23, 13, 3, 2, 1)


@pytest.mark.parametrize("text", ["", "go", "go north", "hide dragon 3", "fire 1 2", "go ٣"])
def test_text_that_is_no_action_is_a_different_error_from_an_illegal_one(text):
    with pytest.raises(gl.NotationError, match="as in 'start 1'"):
        hunt({}).play(text)
