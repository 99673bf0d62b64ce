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
