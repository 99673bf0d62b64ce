from collections import Counter
from random import Random

import pytest

import ghoulash_lab as gl
from ghoulash_lab.bots import as_bot, play_game
from ghoulash_lab.games.city.options import Kind, Thing
from ghoulash_lab.games.city.state import Layout
from ghoulash_lab.rl.codec import Choice, Codec
from tests.games.city.positions import VILLAGE, Walk


def results(game, bots, games):
    return [play_game(game, [as_bot(game, bot) for bot in bots], seed)[0] for seed in range(games)]


def test_greedy_finishes_its_games_and_beats_random_from_the_second_seat():
    game = gl.game("city")
    assert sum(not result.truncated for result in results(game, ["greedy"] * 2, 20)) >= 19
    assert sum(result.winner == 1 for result in results(game, ["random", "greedy"], 20)) >= 18


@pytest.mark.parametrize(
    "options",
    [
        {"flares": 0, "boxes": 0},
        {"pockets": 1, "flares": 0, "clips": 0, "kits": 1},
        {"box_size": 1, "speed": 1},
        {"scavengers": 3, "scavengers_take": "lightest"},
        {"holes": 40, "ghouls_stay": True},
    ],
    ids=str,
)
def test_greedy_does_not_get_stuck_under_other_options(options):
    assert not any(r.truncated for r in results(gl.game(VILLAGE, **options), ["greedy"] * 2, 10))


@pytest.mark.parametrize(
    ("walk", "action", "reason"),
    [
        (Walk().play("go e"), "light flare", "shows the food"),
        (Walk("food 3 23-24", flares=0).play("go e"), "stop", "stopping on it"),
        (Walk(wounds=4), "bandage", "slow you down"),
        (Walk(bullets=1), "reload", "no reloading in a fight"),
        (Walk(carried=(10, 9, 8, 7)), "go 23-20", "enough food"),
        (Walk("kits 23-24", flares=9, kits=0, lit=False).play("go e", "stop", "light flare"),
         "discard flare", "more of these"),
    ],
)  # fmt: skip
def test_a_hint_gives_its_reason(walk, action, reason):
    hint = walk.game.bots.hint(walk.game.view(walk.state, 0), Random(0))
    assert hint.action == action
    assert reason in hint.reason


def test_the_encoding_spells_each_action_apart_and_keeps_its_shape():
    codec, match = Codec(VILLAGE), gl.Match(VILLAGE, seed=3)
    while match.result is None:
        legal = match.legal()
        assert len({codec.encoder.spell(action) for action in legal}) == len(legal)
        seen = codec.observe(match.view(match.actor), Choice(codec, legal))
        assert seen["observation"].shape == (codec.size,)
        assert seen["action_mask"].sum() == len(legal)
        match.play(match.ask("greedy"))


def test_greedy_leaves_by_each_door_as_often():
    walk = Walk(at="23-18")
    view = walk.game.view(walk.state, 0)
    openings = Counter(walk.game.bots.hint(view, Random(seed)).action for seed in range(400))
    assert set(openings) == {"go 26-18", "go 20-18", "go 23-15", "go 23-21"}
    assert min(openings.values()) > 75


def test_greedy_goes_on_to_different_buildings_in_different_games():
    walk, moves = Walk(at="18-18"), set()
    for square in walk.chart.indoors.listed[:40]:
        walk.state.layouts[1] = Layout({square: Thing(Kind.HOLE)})
        moves.add(walk.game.bots.hint(walk.game.view(walk.state, 0), Random(0)).action)
    assert len(moves) > 1


def test_the_analysis_marks_a_player_who_stops_short_of_home():
    for seed in range(60):
        match = gl.Match(VILLAGE, seed=seed)
        winner = match.play_out(["greedy"] * 2).winner
        match.undo()
        if "stop" in match.actions():
            match.play("stop")
            step = match.step
            if match.play_out(["greedy"] * 2).winner != winner:
                break
    verdicts = gl.annotate(match.replay, playouts=30).analysis(winner).verdicts
    assert verdicts.filter(step=step).select("played", "verdict").rows() == [("stop", "??")]
