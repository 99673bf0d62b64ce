"""The rules of 2001, in the rulebook's order, and then the rulings."""

import pytest

import ghoulash_lab as gl
from tests.games.paper.grid.towns import alone, search, village, where
from tests.games.paper.positions import hunter, play

FIRE = {"fire": {"count": 1, "wounds": 3, "lost_turns": 2}}


def refused(match, action, message):
    with pytest.raises(gl.GhoulashError, match=message):
        match.play(action)


# Victory


def test_the_first_to_reach_the_goal_wins():
    match = play(search("isotope 1-B", finish="anywhere"), "go 1-B")
    assert (match.result.winner, match.result.reason) == (0, "goal")


def test_you_win_when_your_opponent_takes_15_wounds():
    assert play(search("debris 1-B", debris_wounds=14), "go 1-B").result is None
    match = play(search("debris 1-B", debris_wounds=15), "go 1-B")
    assert (match.result.winner, match.result.reason) == (1, "death")


# Preparation


def test_ghouls_hide_only_in_shaded_squares():
    match = gl.Match(village(ghouls=1))
    refused(match, "hide ghoul 1-B", "1-B is in the street")
    assert {a.split()[-1] for a in match.actions() if "ghoul" in a} == {"2-B", "2-C", "2-E", "2-F"}


def test_a_building_takes_only_so_many_ghouls():
    match = play(gl.Match(village(ghouls=2, per_building={"ghouls": 1})), "hide ghoul 2-B")
    refused(match, "hide ghoul 2-C", "already has 1 of those")
    assert [a for a in match.actions() if "ghoul" in a] == ["hide ghoul 2-E", "hide ghoul 2-F"]


def test_a_scenario_may_have_exits_blocked():
    match = gl.Match(village(blocked_exits=1))
    refused(match, "hide exit 1-B 1-C", "no building has a doorway")
    play(match, "block 2-b 2-a")
    assert match.replay.actions == ["hide exit 2-A 2-B"]
    refused(match, "hide exit 2-C 2-D", "none is left to block")


def test_the_obstacle_grid_is_kept_from_the_opponent():
    view = search("hole 1-C", "exit 2-A 2-B").view(0)
    assert (view.layouts[0], view.extras[0].blocked) == (None, frozenset())
    assert len(view.layouts[1]) == 2


# Movement


def test_movement_is_never_diagonal():
    refused(search(), "go 2-A 3-B", "no step leads from 2-A to 3-B")


def test_a_building_is_entered_by_a_doorway():
    refused(search(), "go 1-B 2-B", "no step leads from 1-B to 2-B")
    assert where(play(search(), "go 2-A 2-B")) == "2-B"


@pytest.mark.parametrize("typed", ["go 1-D", "move 1d", "GO D1", "go 1–D", "go 1-B, 1-C, 1-D"])
def test_squares_are_named_by_row_and_column(typed):
    assert where(play(search(), typed)) == "1-D"


def test_a_move_goes_on_until_an_encounter_and_that_ends_the_turn():
    match = play(search("debris 1-D"), "go 1-B")
    assert match.actor == 0
    assert (where(play(match, "go 1-F")), match.actor) == ("1-D", 1)


def test_example_along_the_street_and_through_the_first_building():
    match = play(search(), "go 2-A 2-B 2-C 2-D")
    assert (where(match), match.actor, hunter(match).turns) == ("2-D", 0, 1)


def test_example_a_hole_round_the_last_corner():
    match = play(search("hole 3-B"), "go 2-A 3-A 3-B 3-C")
    assert (where(match), hunter(match).turns_to_lose) == ("3-B", 1)


def test_example_south_to_10_j_and_a_kit_on_12_o():
    counts = {"ghouls": 0, "kits": 1, "holes": 0, "debris": 0}
    match = gl.Match(gl.game("ghoul-and-plenty", **counts))
    play(match, *["hide kit 12-O", "hide isotope 1-U"] * 2, "start 1-A", "go 11-J", "go 10-J")
    grid, (north, south) = match.game.scenario.grid, hunter(match).walk
    assert [grid.column_row(north), grid.column_row(south)] == [(9, 17 - 11), (9, 17 - 10)]
    assert (where(play(match, "go 12-O")), match.actor) == ("12-O", 1)
    assert "finds a First-Aid Kit" in match.log()[-1]


# Encounters


def test_an_item_is_taken_by_stopping_on_its_square():
    match = alone(search("isotope 1-C", "kit 3-E"), "go 1-E")
    assert (where(match), hunter(match).items, match.actor) == ("1-C", ("isotope",), 1)
    assert where(alone(match, "go 1-B", "go 1-E")) == "1-E"


def test_a_kit_heals_every_wound_and_works_once():
    match = search("debris 1-B", "kit 1-C", "kit 3-E", debris_wounds=9)
    alone(match, "go 1-B", "go 1-C", "use kit")
    assert (hunter(match).wounds, hunter(match).old_meters) == (0, (9,))
    assert where(alone(match, "go 1-B", "go 1-E")) == "1-E"


def test_a_kit_may_be_left_for_later_but_ends_the_turn_and_cannot_be_carried():
    match = alone(search("debris 1-B", "kit 1-C", "kit 3-E"), "go 1-B", "go 1-C", "leave kit")
    assert (match.actor, hunter(match).wounds, hunter(match).items) == (1, 1, ())
    refused(alone(match, "go 1-D"), "use kit", "must walk")
    assert hunter(alone(match, "go 1-C", "use kit")).wounds == 0


def test_a_hole_costs_the_next_turn():
    match = play(search("hole 1-B", "kit 3-E"), "go 1-B", "start 3-F", "go 3-E")
    assert match.actor == 1
    assert play(match, "go 3-E").actor == 0


def test_debris_costs_a_wound_each_time_since_obstacles_stay():
    match = alone(search("debris 1-B", "kit 3-E"), "go 1-B", "go 1-C", "go 1-B 1-A")
    assert (where(match), hunter(match).wounds) == ("1-B", 2)


def test_the_opponent_picks_the_weak_spot_and_each_miss_is_a_wound():
    match = play(search("ghoul 2-B"), "go 2-B")
    assert match.actor == 1
    play(match, "spot 3", "fire 1", "fire 6", "fire 3")
    assert (hunter(match).wounds, hunter(match).kills, match.actor) == (2, 1, 1)


def test_a_destroyed_ghouls_square_is_safe():
    match = alone(search("ghoul 2-B", "kit 3-E"), "go 2-B", "spot 1", "fire 1", "go 2-A")
    assert where(alone(match, "go 2-B 2-C")) == "2-C"


def test_a_ghoul_may_share_a_square_with_one_item_or_obstacle():
    match = play(gl.Match(village(ghouls=2, holes=1)), "hide hole 2-B")
    refused(match, "hide isotope 2-B", "already holds a Hole")
    refused(play(match, "hide ghoul 2-B"), "hide ghoul 2-B", "already holds")


def test_the_item_comes_before_the_ghoul():
    match = search("debris 2-A", "ghoul 2-B", "kit 2-B", "kit 3-E")
    alone(match, "go 2-A", "go 2-B", "use kit", "spot 2", "fire 1", "fire 2")
    assert (hunter(match).old_meters, hunter(match).wounds, match.actor) == ((1,), 1, 1)


def test_a_goal_of_finding_ends_the_game_before_the_ghoul():
    match = play(search("ghoul 2-B", "isotope 2-B", finish="anywhere"), "go 2-B")
    assert (match.result.winner, hunter(match).battles) == (0, ())


def test_with_a_return_the_ghoul_must_be_faced_first():
    match = play(search("ghoul 2-B", "isotope 2-B", finish="start", wound_limit=2), "go 2-B")
    assert play(match, "take item", "spot 1", "fire 2").result.winner == 1


def test_the_obstacle_comes_after_the_ghoul_and_stays():
    match = alone(search("ghoul 2-B", "debris 2-B", "kit 3-E"), "go 2-B", "spot 1")
    assert hunter(match).wounds == 0
    assert hunter(alone(match, "fire 1")).wounds == 1
    alone(match, "go 2-A", "go 2-B")
    assert (hunter(match).wounds, len(hunter(match).battles)) == (2, 1)


# Scenarios


def test_a_scenario_may_add_obstacles_of_its_own():
    match = play(search("fire 1-B", "kit 3-E", obstacles=FIRE), "go 1-C", "start 3-F")
    assert (where(match), hunter(match).wounds) == ("1-B", 3)
    assert [play(match, "go 3-E").actor for _ in range(3)] == [1, 1, 0]


def test_with_the_isotope_each_miss_costs_two_wounds():
    match = play(search("ghoul 2-B", "isotope 2-B"), "go 2-B", "take item")
    assert hunter(play(match, "spot 3", "fire 1", "fire 2")).wounds == 4


def test_the_isotope_leaves_by_the_opposite_door():
    match = play(search("isotope 1-B", "kit 3-E"), "go 1-B")
    assert alone(match, "go 1-A").result is None
    assert alone(match, "go 3-E", "go 3-F").result.winner == 0


def test_a_return_is_to_the_start_and_counts_only_with_the_goal():
    match = search("isotope 1-C", "kit 3-E", finish="start")
    assert alone(match, "go 1-B", "go 1-A").result is None
    alone(match, "go 1-C", "go 1-B 1-A 2-A")
    assert (match.result.winner, where(match)) == (0, "1-A")


def test_a_goal_may_be_several_items_or_some_ghouls():
    some = {"items": {"isotope": {"count": 3}}, "goal": "2 isotope", "finish": "anywhere"}
    match = search("isotope 1-B", "isotope 1-C", "isotope 1-D", "kit 3-E", **some)
    assert alone(match, "go 1-B").result is None
    assert alone(match, "go 1-C").result.winner == 0
    match = search("ghoul 2-B", "debris 2-B", goal="all", finish="anywhere", debris_wounds=15)
    assert play(match, "go 2-B", "spot 1", "fire 1").result.winner == 0


def test_ghoul_and_plenty_has_the_printed_briefing():
    scenario = gl.game("ghoul-and-plenty").scenario
    assert scenario.briefing == {"ghoul": 12, "kit": 5, "hole": 10, "debris": 4, "isotope": 1}
    assert scenario.kinds["ghoul"].limits == (0, *[3] * 9)
    assert list(map(scenario.name, scenario.starts)) == ["17-U", "1-A"]


# Rulings


def test_blocked_exits_must_leave_every_square_reachable():
    match = gl.Match(village(blocked_exits=2))
    refused(match, "hide exit 2-F 3-F", "cut some squares off")
    assert len([action for action in match.actions() if "exit" in action]) == 3


def test_a_blocked_exit_is_found_when_tried_and_does_not_end_the_turn():
    match = play(search("exit 2-A 2-B"), "go 2-B")
    assert (where(match), match.actor) == ("2-A", 0)
    assert match.log()[-1] == "Player 1 finds the exit to 2-B blocked."
    refused(match, "go 2-B 2-C", "is blocked")
    assert where(play(match, "go 2-B")) == "2-B"


def test_nothing_is_hidden_where_a_player_starts():
    refused(gl.Match(village()), "hide isotope 1-A", "a square to start on")


def test_a_hider_cannot_use_up_the_places_that_the_rest_need():
    match = gl.Match(village(holes=4, where={"isotope": "buildings"}))
    play(match, "hide hole 2-B", "hide hole 2-C", "hide hole 2-E")
    refused(match, "hide hole 2-F", "no place for the rest")


def test_the_listed_way_keeps_to_the_street():
    match = play(search(), "go 2-A", "go 3-C")
    assert match.game.scenario.town.shaded.isdisjoint(hunter(match).walk)
