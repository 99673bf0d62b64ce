from random import Random

import pytest

import ghoulash_lab as gl
from tests.games.paper.grid.towns import alone, search
from tests.games.paper.positions import play


@pytest.mark.parametrize("name", ["ghoul-and-plenty", "food-run", "rescue"])
def test_greedy_finishes_and_beats_random(name):
    """A quick look. tests/benchmarks/bench_grid.py measures both with intervals."""
    games = gl.simulate(name, bots=["greedy", "random"], games=12, seed=0, workers=1).games
    assert "truncated" not in games["reason"]
    assert games.filter(bot="greedy")["won"].sum() >= 10


def test_greedy_hides_the_goal_among_the_ghouls():
    squares = {gl.Match("ghoul-and-plenty", seed=s).ask("greedy").split()[-1] for s in range(20)}
    town = gl.game("ghoul-and-plenty").scenario.town
    assert len(squares) > 10
    assert {town.numbers[name] for name in squares} <= town.shaded


def test_greedy_saves_a_kit_and_goes_back_for_it_in_danger():
    indoors = {"where": {"isotope": "buildings"}}
    match = alone(search("debris 1-B", "kit 1-C", "kit 3-E", **indoors), "go 1-B", "go 1-C")
    assert match.ask("greedy") == "leave kit"
    match = search("ghoul 2-F", "kit 1-B", "debris 1-C", "kit 3-E", debris_wounds=10, **indoors)
    alone(match, "go 1-B", "go 1-C", "go 1-D")
    assert "a kit" in match.hint().reason


def test_a_hint_is_one_click_towards_the_finish():
    match = play(search("isotope 1-B", "kit 3-E"), "go 1-B", "start 3-F", "go 3-E")
    hint = match.hint()
    assert hint.action in match.actions()
    assert hint.reason == "It follows the safest known way to the finish."


def test_every_legal_action_has_a_key_and_features_keep_their_shape():
    match, rng = gl.Match("rescue", seed=3), Random(0)
    encoder, shapes = match.game.encoder(), set()
    keys = set(encoder.keys())
    while match.result is None:
        if rng.random() < 0.2:
            assert set(match.actions()) <= keys
            features = encoder.features(match.view(0), 0)
            shapes.add(tuple((name, feature.shape) for name, feature in features.items()))
            assert all(
                0 <= v <= 1 for feature in features.values() for v in feature.values.values()
            )
        match.play(match.ask("greedy"))
    assert len(shapes) == 1
