from fractions import Fraction
from statistics import fmean

import pytest

import ghoulash_lab as gl
from ghoulash_lab.games.vast.bots import advise, flare_finds
from tests.games.vast.fit_prospects import turns_and_outcomes
from tests.games.vast.positions import Position, corridor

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


def test_search_thinks_about_its_dice_and_leaves_the_chores_to_greedy(monkeypatch):
    game, phases = gl.game("vast-vile-ghoul", turn_cap=2), set()
    sample = type(game).sample
    monkeypatch.setattr(
        type(game), "sample", lambda *given: phases.add(given[1].phase) or sample(*given)
    )
    gl.Match(game, seed=1).play_out(["search:16"])
    assert {"choose"} <= phases <= {"choose", "skitter", "keep"}


def test_a_hint_promises_no_crystal_where_none_can_be():
    match = gl.Match("vast-ghoul", seed=1)
    for action in ("begin", "start 1N", "choose 4 3"):
        match.play(action)
    assert match.hint().reason.startswith("No Dark tile hides a Crystal yet")


def test_a_hint_gives_the_exact_worth_of_a_flare():
    cave = Position({"1E": "dark crystal", "1N": "dark crystal", "1W": "dark treasure"}, top=None)
    assert flare_finds(cave.game.view(cave.state, 0)) == Fraction(1)
    hint = cave.game.bots.hint(cave.game.view(cave.state, 0), None)
    assert (hint.action, hint.reason[-36:]) == ("flare", "On average it reveals 1.00 Crystals.")


def test_greedy_walks_to_a_crystal_tile_to_blink_home():
    position = Position(corridor(7) | {"8E": "crystal empty"}, "7E", cards="blink", movement=1)
    position.table.smashed = position.game.rules.crystal_goal
    for expected in ("go 8E", "vanish entrance"):
        action, _ = advise(position.game.view(position.state, 0))
        assert position.game.text(action) == expected
        position.play(expected)
    assert position.table.result.reason == "escape"
