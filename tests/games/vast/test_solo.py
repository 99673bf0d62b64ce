"""The bots, the board, and the general tools on a game for one."""

from fractions import Fraction
from statistics import fmean

import pytest

import ghoulash_lab as gl
from ghoulash_lab.games.vast.bots import flare_finds
from ghoulash_lab.review import appraising
from ghoulash_lab.studies.measures import target_for
from tests.games.vast.fit_prospects import turns_and_outcomes
from tests.games.vast.positions import Position, corridor
from tests.widgets.screen import Screen

GAMES = ["vast-ghoul", "vast-vile-ghoul"]


@pytest.mark.parametrize("name", GAMES)
def test_greedy_clearly_outdoes_random(name):
    ladder = gl.ladder(name, games=30, seed=0, workers=1)
    greedy, random = ladder.to_polars().to_dicts()
    assert (greedy["bot"], random["bot"]) == ("greedy", "random")
    assert greedy["low"] > 0.6 > 0.2 > random["high"]
    assert ladder.verdict().startswith("Skill matters: greedy wins more often than random")
    assert "How much does skill matter?" in repr(ladder.plot())


def test_prospects_foretell_games_that_they_were_not_fitted_to():
    rows = [
        (game.bots.prospects(state)[0], won) for _, game, state, won in turns_and_outcomes(range(4))
    ]
    hopeful, bleak = ([won for p, won in rows if (p > 0.5) == side] for side in (True, False))
    assert fmean(hopeful) > 0.7 > 0.45 > fmean(bleak)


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


def test_search_thinks_about_its_dice_and_leaves_the_chores_to_greedy(monkeypatch):
    game, phases = gl.game("vast-vile-ghoul", turn_cap=2), set()
    sample = type(game).sample
    monkeypatch.setattr(
        type(game), "sample", lambda *given: phases.add(given[1].phase) or sample(*given)
    )
    gl.Match(game, seed=1).play_out(["search:16"])
    assert {"choose"} <= phases <= {"choose", "skitter", "keep"}


@pytest.mark.parametrize("name", GAMES)
def test_the_samples_know_their_chances_closely(name):
    nodes = gl.Replay.load(name)._line
    assert max(node.analysed.appraisal.outlooks[0].margins[0] for node in nodes) < 0.13


def test_a_hint_promises_no_crystal_where_none_can_be():
    match = gl.Match("vast-ghoul", seed=1)
    for action in ("begin", "start 1N", "choose 4 3"):
        match.play(action)
    assert match.hint().reason.startswith("No Dark tile hides a Crystal yet")


def test_a_sweep_of_a_game_for_one_draws_the_win_rate():
    grid = gl.sweep("vast-ghoul", {"dice": [3, 2]}, games=2, seed=0, workers=1)
    assert repr(grid.plot()) == "Chart('Win rate, as dice changes')"
    assert grid.verdict().startswith("The player wins from ")
    assert grid.verdict().endswith("These intervals overlap.")
    assert "seat" not in str(grid.summary())


def test_onlookers_are_shown_the_verdict_on_a_lone_player():
    match = gl.Match("vast-ghoul", seed=0)
    last_turn = gl.game("vast-ghoul", turn_cap=match.play_out(["greedy"]).turns)
    match.undo()
    verdict = appraising.Position.of(last_turn, match._state, 0, 40).judge("end")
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


def test_a_hint_gives_the_exact_worth_of_a_flare():
    cave = Position({"1E": "dark crystal", "1N": "dark crystal", "1W": "dark treasure"}, top=None)
    assert flare_finds(cave.game.view(cave.state, 0)) == Fraction(1)
    hint = cave.game.bots.hint(cave.game.view(cave.state, 0), None)
    assert (hint.action, hint.reason[-36:]) == ("flare", "On average it reveals 1.00 Crystals.")


def test_a_move_is_one_click_and_shows_its_cost():
    offers = {
        offer.label: offer for offer in Position(corridor(1) | {"2E": "plain W"}).scene().offers
    }
    assert offers["Move to 2E for 3"].action == "go 2E"
    assert offers["Move to 2E for 3"].outline


def test_a_card_is_spent_only_after_it_is_picked():
    cave = Position(corridor(1), cards="chase")
    assert not any(offer.action == "spend chase" for offer in cave.scene().offers)
    assert [offer.action for offer in cave.scene("chase").offers] == ["spend chase", ""]


@pytest.mark.parametrize("name", GAMES)
def test_one_click_ends_the_turn_and_places_the_tiles_and_one_undoes_it(name):
    screen = Screen(gl.play(name, seed=1))
    screen.click("Lay out the Cave")
    screen.click("Start on 1N")
    screen.send("take", offer=0)
    screen.click("End turn, place tiles for me")
    table = screen.board.replay.view(screen.board.step).table
    assert (table.turns, table.phase, table.laid > 4) == (2, "choose", True)
    screen.send("undo")
    assert screen.board.step == 3


def test_every_hint_of_a_whole_game_points_at_an_offer():
    screen = Screen(gl.play(gl.game("vast-vile-ghoul", level="medium"), seed=17))
    while screen.labels:
        notice = screen.send("hint")
        assert notice["offer"] is not None, notice
        screen.send("take", offer=notice["offer"])
    assert screen.board.step > 60
