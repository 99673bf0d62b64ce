"""The public call, its ledgers, and what it shows in Python."""

from itertools import pairwise

import numpy as np
import pytest

import ghoulash_lab as gl
from tests.analysis.games import TINY, analysed, appraisals, greedy_match, short_game, views
from tests.rule_sets import RULE_SETS

DUEL = short_game("last-game")


@pytest.mark.parametrize("game_id", RULE_SETS)
def test_every_ledger_sums_to_the_outcome(game_id):
    replay = analysed(game_id)
    winners = replay.result.winners
    for view in views(replay):
        analysis = replay.analysis(view)
        for row in analysis.ledger.iter_rows(named=True):
            share = (row["seat"] in winners) / max(1, len(winners))
            parts = row["start"] + row["choices"] + row["others_choices"] + row["luck"]
            assert parts == pytest.approx(share) == row["outcome"]
        steps = analysis.steps
        assert steps.height == (len(replay) + 1) * replay.game.players
        assert (steps["swing"] - steps["choice"] - steps["luck"]).abs().max() < 1e-12
        if replay.game.players > 1:  # alone, what a choice gives up goes to nobody
            assert steps.group_by("step").sum()["choice"].abs().max() < 1e-12


def test_workers_change_nothing_but_the_wait():
    heard = []
    replay = greedy_match(DUEL).replay
    gl.annotate(replay, playouts=TINY, workers=2, progress=lambda done, _: heard.append(done))
    assert appraisals(replay) == appraisals(analysed("last-game"))
    assert heard == list(range(len(replay) + 1))
    with pytest.raises(gl.OptionError, match="workers must be a whole number"):
        gl.annotate(replay, workers=0)


def test_playouts_carry_error_bars_and_the_solver_and_the_estimate_have_none():
    played_out = gl.annotate(greedy_match(short_game("vast-ghoul"), steps=2), playouts=TINY)
    assert played_out.analysis().steps["margin"].min() > 0
    assert analysed("last-game").analysis().steps["margin"].max() == 0
    assert analysed("house-hunter").analysis().steps["margin"].max() == 0
    assert {appraisal.playouts for appraisal in appraisals(analysed("house-hunter"))} == {0}


def test_a_game_too_large_for_its_solver_is_played_out(monkeypatch):
    monkeypatch.setattr("ghoulash_lab.games.paper.solver._plan", lambda *hunts: None)
    replay = gl.annotate(greedy_match(short_game("house-hunter"), steps=1), playouts=TINY)
    assert replay.analysis(0).steps["margin"].min() > 0


def test_a_step_rests_on_no_later_one():
    cut = gl.annotate(greedy_match(DUEL, steps=9), playouts=TINY)
    assert appraisals(cut) == appraisals(analysed("last-game"))[:10]


def test_it_returns_the_replay_and_reports_progress(capsys):
    replay, heard = greedy_match(DUEL, steps=2).replay, []
    assert gl.annotate(replay, playouts=TINY, progress=lambda *done: heard.append(done)) is replay
    assert heard == [(0, 2), (1, 2), (2, 2)]
    assert capsys.readouterr().err == ""
    gl.annotate(replay, playouts=TINY, progress=np.True_)
    assert "Analysing" in capsys.readouterr().err


def test_an_interrupted_run_keeps_the_old_analysis():
    replay = gl.annotate(greedy_match(DUEL, steps=2), playouts=TINY)
    old = appraisals(replay)

    def interrupt(done, total):
        if done == 1:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        gl.annotate(replay, playouts=2 * TINY, progress=interrupt)
    assert appraisals(replay) == old


def test_a_path_is_analysed_in_place(tmp_path):
    path = greedy_match(DUEL, steps=3).replay.save(tmp_path / "game.ghoul.json")
    replay = gl.annotate(path, playouts=TINY)
    assert appraisals(gl.Replay.load(path)) == appraisals(replay) != [None] * 4


def test_a_game_that_went_on_keeps_the_part_that_was_analysed():
    replay = gl.annotate(greedy_match(DUEL, steps=3), playouts=TINY)
    match = gl.Match.from_replay(replay, 3)
    match.play(match.ask("greedy"))
    assert repr(match.replay.analysis()) == "Analysis('last-game', view='public', steps=3)"


def test_the_five_moments_are_the_largest_swings_apart_and_use_the_names_of_today():
    replay = gl.Replay.load("house-hunter")
    replay.names = ["<b>$a$", "_Bo"]
    analysis = replay.analysis()
    steps = [moment.step for moment in analysis.moments]
    assert len(steps) == 5
    assert min(later - step for step, later in pairwise(steps)) >= 4
    assert analysis.steps.sort("swing")["step"][-1] in steps
    assert all("<b>$a$" in moment.line or "_Bo" in moment.line for moment in analysis.moments)
    assert "<b>$" not in analysis._repr_html_()
    (axes,) = analysis.plot().axes
    assert [text.get_text() for text in axes.get_legend().get_texts()] == ["<b>$a$", "_Bo"]
    assert list(axes.lines[0].get_ydata()) == analysis.steps.filter(seat=0)["chance"].to_list()


@pytest.mark.parametrize(
    ("call", "mend"),
    [
        (lambda r: gl.annotate(r, playout=50), "Did you mean 'playouts'"),
        (lambda r: gl.annotate(r, playouts=3), "playouts must be"),
        (lambda r: gl.annotate(r, progress="yes"), "progress must be"),
        (lambda r: gl.annotate(r.game), "takes a replay"),
        (lambda r: gl.annotate("house-huntr"), "Did you mean 'house-hunter'"),
        (lambda r: gl.Match("city", seed=0).replay.analysis(), r"gl\.annotate\(replay\) first"),
        (lambda r: r.analysis(7), "view must be"),
    ],
)
def test_bad_input_names_the_mend(call, mend):
    with pytest.raises(gl.GhoulashError, match=mend):
        call(greedy_match(DUEL, steps=1).replay)


@pytest.mark.parametrize(
    ("game_id", "budget"),
    [
        ("ghoul-and-plenty", 120),
        ("food-run", 120),
        ("rescue", 120),
        ("vast-ghoul", 120),
        ("last-game", 100),
    ],
)
def test_a_long_game_has_a_smaller_budget_by_default(game_id, budget):
    replay = gl.annotate(gl.Match(game_id, seed=0))
    assert [each.playouts for each in appraisals(replay)] == [budget]
