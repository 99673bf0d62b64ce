import pytest

import ghoulash_lab as gl
from tests.games.paper.positions import hunt, play


def test_greedy_takes_the_nearest_unexplored_room():
    assert play(hunt({}), "start 1", "go 2").ask("greedy") in ("go 3", "go 12")


def test_greedy_uses_a_kit_on_sight():
    match = play(hunt({1: "debris", 2: "kit"}), "start 1", "start 1", "go 2")
    assert match.ask("greedy") == "use kit"


def test_greedy_goes_back_for_a_kit_once_a_battle_could_kill():
    def after_debris(wounds):
        match = hunt({1: "kit", 3: "debris"}, debris_wounds=wounds)
        return play(match, "start 1", "start 1", "go 3", "go 3").ask("greedy")

    assert after_debris(9) != "go 1"
    assert after_debris(10) == "go 1"


def test_greedy_finishes_its_games():
    reasons = {gl.Match("house-hunter", seed=s).play_out(["greedy"] * 2).reason for s in range(15)}
    assert reasons == {"goal", "death"}


def test_the_expert_saves_a_kit_until_a_third_of_the_meter_is_full():
    def on_a_kit(wounds):
        match = hunt({1: "debris", 2: "kit"}, debris_wounds=wounds)
        return play(match, "start 1", "start 1", "go 2").ask("expert")

    assert (on_a_kit(4), on_a_kit(5)) == ("leave kit", "use kit")


def test_the_expert_goes_back_for_a_kit_once_a_battle_could_kill():
    def after_debris(wounds):
        match = hunt({1: "kit", 3: "debris"}, debris_wounds=wounds)
        return play(match, "start 1", "start 1", "go 3", "go 3").ask("expert")

    assert after_debris(9) != "go 1"
    assert after_debris(10) == "go 1"


@pytest.mark.parametrize(
    "options",
    [{"kit_heals": 1}, {"kit_ends_turn": False}, {"wound_limit": 2}, {"debris_wounds": 7}],
    ids=str,
)
def test_the_expert_finishes_its_games_under_other_rules(options):
    game = gl.game("house-hunter", **options)
    assert not any(gl.Match(game, seed=s).play_out(["expert"] * 2).truncated for s in range(3))
