"""Each stand-in, and the option that replaces it."""

import pickle
import re
from random import Random

import pytest

import ghoulash_lab as gl
from ghoulash_lab import odds
from tests.games.city.positions import VILLAGE, Walk, hidden_at_random


def test_a_missed_shot_costs_a_bullet_and_a_wound_and_a_missed_stab_two():
    walk = Walk("ghoul 24-23", bullets=1).play("go n", "spot 6", "fire 1")
    assert (walk.me.bullets, walk.me.wounds) == (0, 1)
    assert "try 'stab 2'" in walk.refuses("fire 2")
    assert "already been missed" in walk.refuses("stab 1")
    assert walk.play("stab 2").me.wounds == 3
    harsh = Walk("ghoul 24-23", options={"wounds_per_stab": 5})
    assert harsh.play("go n", "spot 6", "stab 1").me.wounds == 5


def test_the_fifteenth_unbandaged_wound_kills():
    walk = Walk("ghoul 24-23", wounds=13).play("go n", "spot 6", "fire 1")
    assert walk.state.result is None
    assert walk.play("stab 2").state.result == gl.Result((1,), "death", 1)


@pytest.mark.parametrize(("stay", "phase"), [(False, "move"), (True, "spot")])
def test_a_killed_ghouls_spot_is_clear(stay, phase):
    walk = Walk("ghoul 24-23", options={"ghouls_stay": stay})
    assert walk.play("go n", "spot 1", "fire 1", "go n s").state.phase == phase


@pytest.mark.parametrize(
    ("options", "at", "turns"),
    [({}, "24-23", 3), ({"hole_turns": 0}, "24-23", 2), ({"holes_stop": False}, "26-23", 3)],
)
def test_a_hole_ends_the_move_and_costs_the_next_turn(options, at, turns):
    walk = Walk("hole 24-23", options=options).play("go n n n")
    assert (walk.at, walk.me.turns) == (at, turns)


@pytest.mark.parametrize(("stay", "falls"), [(True, 2), (False, 1)])
def test_a_hole_stays(stay, falls):
    walk = Walk("hole 24-23", options={"holes_stay": stay}).play("go n", "go n s")
    assert walk.heard.count("Ann falls into the hole.") == falls


def test_a_destination_is_reached_round_a_known_hole():
    walk = Walk("hole 24-22", at="23-22").play("go n", "go s", "stop", "go 25-22")
    assert (walk.at, walk.heard.count("Ann falls into the hole.")) == ("25-22", 1)


def test_on_a_shared_square_the_ghoul_comes_first():
    walk = Walk("hole 24-23", "ghoul 24-23").play("go n", "spot 1", "fire 1")
    assert (walk.heard[-1], walk.me.turns) == ("Ann falls into the hole.", 3)


@pytest.mark.parametrize(
    ("hidden", "actions"),
    [
        (["food 9 23-24"], ["go e", "leave food", "stop"]),
        (["food 9 23-26"], ["leave food", "go e e e"]),
        (["food 9 23-24", "ghoul 23-24"], ["go e", "spot 1", "leave food", "fire 1"]),
    ],
)
def test_a_cache_may_be_left_where_it_is_and_picked_up_later(hidden, actions):
    walk = Walk(*hidden, options={"fight_ends_turn": False}).play(*actions)
    assert (walk.me.carried, walk.me.turns) == ((), 2)
    assert walk.play("stop").me.carried == (9,)
    assert "already" in walk.play("leave food").refuses("leave food")


def test_what_is_typed_but_not_listed_is_drawn_saved_and_sampled(tmp_path):
    match = hidden_at_random(VILLAGE, 1)
    for action in ("reload", "discard kit", "light flare", "leave food"):
        assert action not in match.actions()
        match.play(action)
    while not (match.view().phase == "fight" and match.view().player.lit):
        match.play(match.ask("greedy"))
    match.play("light flare")
    view = match.view(0)
    assert match.game.view(match.game.sample(view, Random(0)), 0) == view
    match.replay.save(tmp_path / "typed.ghoul.json")
    assert gl.Replay.load(tmp_path / "typed.ghoul.json").log("all") == match.log("all")
    gl.export(match.replay, tmp_path / "typed.svg")
    assert "Bullets" in (tmp_path / "typed.svg").read_text(encoding="utf-8")


def test_a_find_pauses_the_way_to_a_destination():
    walk = Walk("food 5 23-24").play("go 23-26")
    assert (walk.at, walk.state.steps, walk.me.turns) == ("23-24", 2, 1)


@pytest.mark.parametrize(
    ("options", "left"),
    [
        ({}, (2,)),
        ({"scavengers_take": "lightest"}, (9,)),
        ({"scavengers_take": "all"}, ()),
        ({"scavengers_stay": False}, (2, 5)),
    ],
)
def test_scavengers_take_the_heaviest_cache_on_each_entry(options, left):
    walk = Walk("scavengers 23-25", carried=(2, 9, 5), options=options).play("go e w e")
    assert walk.me.carried == left


@pytest.mark.parametrize("loses", [True, False])
def test_a_player_who_can_no_longer_reach_the_goal_loses(loses):
    walk = Walk("scavengers 23-25", carried=(7,), stolen=(10, 9), options={"starving_loses": loses})
    assert walk.play("go e").state.result == (gl.Result((1,), "starvation", 1) if loses else None)


def test_a_diagonal_cannot_cut_a_walls_corner():
    assert Walk(at="22-23").refuses("go ne")
    assert Walk(at="22-23", options={"cut_corners": True}).play("go ne").at == "23-24"


def test_a_box_may_be_given_a_size_and_freebies_come_out_of_it():
    walk = Walk("flares 23-24", flares=0, options={"box_size": 3})
    assert "only 2 more" in walk.play("go e", "stop", "light flare").refuses("take 3")
    assert walk.play("take 2", "stop").state.phase == "move"


@pytest.mark.parametrize(("options", "left"), [({}, 2), ({"bandages_a_turn": 3}, 9)])
def test_one_turn_bandages_as_many_wounds_as_there_are_bandages(options, left):
    assert Walk(wounds=12, kits=2, options=options).play("bandage").me.wounds == left


def test_carried_food_may_be_made_not_to_count():
    walk = Walk(at="23-21", carried=(10, 9, 8, 3), options={"carried_counts": False}).play("go w")
    assert walk.state.result is None
    assert walk.play("secure food").state.result.winner == 0


def test_food_that_must_be_secured_wins_on_the_last_step_too():
    walk = Walk(carried=(10, 9, 8, 3), options={"carried_counts": False}).play("go w w w")
    assert walk.state.result == gl.Result((0,), "goal", 1)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"goal": 56}, "from 1 to 55"),
        ({"flares": 7}, "13 items and has 12 pockets"),
        ({"map": "village", "holes": 99}, "Lower caches, boxes or holes"),
        ({"boxes": 10**15}, "Lower caches, boxes or holes"),
        ({"building_ghouls": 26}, "from 0 to 25"),
        ({"box_size": "endles"}, "Did you mean 'endless'"),
        ({"map": "house"}, "'downtown', 'village'"),
        ({"drawing": "+-+-+\n|a a|\n+-+-+"}, "0 squares marked @"),
        ({"drawing": "+-+-+\n|@|a|\n+-+-+"}, "1-2 cannot be reached"),
        ({"drawing": "+-+-+\n|@ X|\n+-+-+"}, "1-2 is marked 'X'"),
        ({"drawing": "+-+-+\n|@  |\n+-+-+"}, "no building"),
        ({"drawing": "+-+-+-+\n|@ a S|\n+-+-+-+"}, "1-3 is cut off"),
        ({"drawing": "# mine\n+-+-+\n|@ a\n+-+-+"}, "line 3"),
    ],
)
def test_bad_options_are_explained(options, words):
    with pytest.raises(gl.GhoulashError, match=words):
        gl.game("city", **options)


def test_a_player_may_be_made_to_start_late():
    match = hidden_at_random(gl.game(VILLAGE, player1={"lost_turns": 2}), 0)
    actors = []
    for _ in range(4):
        actors.append(match.actor)
        match.play("stop")
    assert actors == [1, 1, 0, 1]
    assert match.log().count("Player 1 loses a turn.") == 2


def test_large_outfits_and_hoards_are_played_and_drawn():
    match = gl.Match(gl.game("city", pockets=200, clip_size=100, caches=60, goal=300), seed=0)
    assert match.play_out(["greedy"] * 2).winners
    assert '="-' not in "".join(re.findall(r'width="[^"]*"', match.view(0)._repr_svg_()))
    with pytest.raises(gl.OptionError, match="too many sets"):
        odds.city.caches(game=gl.game("city", caches=400, goal=40_000))


def test_the_smallest_chart_can_be_played_and_pickled():
    counts = {"caches": 1, "goal": 1, "holes": 0, "boxes": 0, "street_ghouls": 0}
    game = gl.game("city", drawing="+-+-+\n|@ a|\n+-+-+", building_ghouls=1, **counts)
    match = gl.Match(game, seed=1)
    assert match.play_out(["greedy"] * 2).reason == "goal"
    assert pickle.loads(pickle.dumps(match.view("all"))) == match.view("all")
