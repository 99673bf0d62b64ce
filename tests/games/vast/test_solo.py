"""The general tools, on a game for one."""

import pytest

import ghoulash_lab as gl
from ghoulash_lab.analysis import annotation
from ghoulash_lab.studies.measures import target_for

GAMES = ["vast-ghoul", "vast-vile-ghoul"]


def test_a_study_gives_a_win_rate_with_no_fair_share_and_losses_have_no_winner():
    study = gl.simulate(gl.game("vast-ghoul", level="hard"), ["greedy"], 12, seed=0, workers=1)
    assert "fair" not in study.summary()
    assert "tied" not in study.summary()
    endings = set(study.games.select("reason", "outcome", "dead").iter_rows())
    assert endings == {("escape", "win", False), ("collapse", "loss", True)}
    lost = study.games.filter(reason="collapse")["game"][0]
    assert study.replay(lost).log()[-1].startswith("The Cave collapses")
    assert set(study.cards["event"]) == {"drawn", "played"}


def test_a_lone_player_has_no_seat_number_and_no_ties():
    hard = gl.game("vast-ghoul", level="hard", dice=2)
    change = gl.compare("vast-ghoul", hard, games=16, seed=0, workers=1)
    assert change.to_polars()["measure"].to_list() == ["turns", "deaths", "truncated", "wins"]
    assert change.verdict().startswith("The player wins less: −")
    assert "deaths" not in change.verdict()
    assert change.first.verdict().startswith("The player wins ")
    assert "seat" not in f"{change.summary()}{change.first.summary()}".lower()
    assert repr(change.first.plot()) == "Chart('How often is Vast: the Ghoul won?')"


def test_a_lone_players_win_rate_can_be_a_target_but_ties_cannot():
    design = gl.simulate("vast-ghoul", games=1, seed=0, workers=1).data.design
    assert target_for("target", {"wins": (0.4, 0.6)}, design).bands[0].figure == "wins"
    with pytest.raises(gl.OptionError, match="Unknown measure 'ties'"):
        target_for("target", {"ties": (0, 0.1)}, design)


@pytest.mark.parametrize("name", GAMES)
def test_the_samples_know_their_chances_closely(name):
    nodes = gl.Replay.load(name).line
    assert max(node.analysed.appraisal.outlooks[0].margins[0] for node in nodes) < 0.13


def test_a_sweep_of_a_game_for_one_draws_the_win_rate():
    grid = gl.sweep("vast-ghoul", {"dice": [3, 2]}, games=2, seed=0, workers=1)
    assert repr(grid.plot()) == "Chart('Win rate, as dice changes')"
    assert grid.verdict().startswith("The player wins from ")
    assert grid.verdict().endswith("These intervals overlap. (Bots: expert.)")
    assert "seat" not in str(grid.summary())


def test_onlookers_are_shown_the_verdict_on_a_lone_player():
    match = gl.Match("vast-ghoul", seed=0)
    last_turn = gl.game("vast-ghoul", turn_cap=match.play_out(["greedy"]).turns)
    match.undo()
    verdict = annotation.Position.of(last_turn, match.state, 0, 40).judge("end")
    assert (verdict.view, verdict.verdict, verdict.better) == ("public", "??", "go entrance")


def test_the_learning_environment_rewards_an_escape():
    from ghoulash_lab import rl

    environment = rl.env("vast-vile-ghoul")
    environment.reset(seed=1)
    for agent in environment.agent_iter():
        seen, reward, ended, _, info = environment.last()
        assert environment.observation_space(agent).contains(seen)
        if ended:
            break
        environment.step(int(seen["action_mask"].argmax()))
    assert reward == info["won"] == (info["reason"] == "escape")
