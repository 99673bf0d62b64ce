"""Blunders are caught, and neither good play nor noise is."""

from random import Random

import pytest

import ghoulash_lab as gl
from ghoulash_lab.analysis.playouts import Estimate, Worlds
from ghoulash_lab.analysis.verdicts import Decision
from tests.analysis.games import short_game
from tests.games.last_game.positions import Position
from tests.games.paper.positions import hunt, play


def facing_a_ghoul():
    game = Position({"c2": "ghoul-5"}, {"goal": 2}, lake="b2: 3 3 2", gray="k9")
    return game.play("go c2")


def judged(position, text, playouts=100):
    decision = Decision(position.view(0), 0, playouts)
    return decision.judge(position.game.parse(position.state, text))


def test_conceding_the_winning_battle_is_a_blunder_and_the_better_move_wins_it():
    judgement = judged(facing_a_ghoul(), "concede")
    assert (judgement.verdict, judgement.view) == ("??", 0)
    assert judgement.cost > 1.5 * judgement.margin > 0
    assert facing_a_ghoul().play(judgement.better).table.result.winner == 0


def test_every_way_to_win_it_goes_unmarked():
    position = facing_a_ghoul()
    lays = [action for action in position.actions if action != "concede"]
    assert len(lays) > 1
    assert {judged(position, lay, 40).verdict for lay in lays} == {""}


def test_the_best_of_many_equal_actions_is_no_verdict(monkeypatch):
    noise = Random(0)
    monkeypatch.setattr(
        "ghoulash_lab.analysis.playouts.playout", lambda *world: [noise.random(), 0.0]
    )
    view = gl.Match(short_game("last-game"), seed=0).view(0)
    world = view.game.sample(view, noise)
    monkeypatch.setattr(type(view.game), "sample", lambda *view: world)
    legal = view.game.actions(world)
    assert len(legal) > 20
    marks = [Decision(view, step, 160).judge(legal[step % 20]).verdict for step in range(100)]
    # Each mark would take three standard errors; the best of twenty is two by luck alone.
    assert marks.count("") >= 99


def test_rival_actions_meet_the_same_worlds_and_luck():
    position = Position({"c2": "ghoul-5"}, lake="b2: 3 3 2", gray="k9: 1 1")
    direct, spelt = (position.game.parse(position.state, go) for go in ("go b4", "go b3 b4"))
    worlds = Worlds(position.view(0), "test", 10, short=True)
    assert len(set(worlds.worths(direct))) > 1
    assert worlds.worths(direct) == worlds.worths(spelt)


def test_a_sample_that_never_varied_still_has_an_error_bar():
    assert Estimate.of([1.0] * 10).margin > Estimate.of([1.0] * 100).margin > 0


@pytest.mark.parametrize(("action", "verdicts"), [("leave kit", ["?"]), ("use kit", [])])
def test_the_solver_marks_leaving_a_kit_in_a_close_race(action, verdicts):
    match = hunt({1: "ghoul", 2: "kit"}, wound_limit=6)
    play(match, "start 1", "spot 6", *(f"fire {zone}" for zone in range(1, 7)))
    play(match, "start 1", "spot 1", "fire 1", "go 2", action)
    found = gl.annotate(match).analysis().verdicts.filter(step=match.step)
    assert [verdict[0] for verdict in found["verdict"]] == verdicts
    assert set(found["better"]) <= {"use kit"}


def test_the_solver_finds_no_fault_with_its_own_play():
    match = gl.Match(short_game("house-hunter"), seed=4)
    match.play_out(["solver", "solver"])
    analysis = gl.annotate(match).analysis()
    assert analysis.ledger["judged"].min() > 5
    assert analysis.verdicts.is_empty()
