"""Verdicts say no more than the games show, and a slip of the hand loses nothing."""

import re

import polars as pl
import pytest
from matplotlib.text import Text

import ghoulash_lab as gl
from ghoulash_lab.studies import verdicts
from ghoulash_lab.studies.estimates import Interval, means
from tests.studies.dice import dice

HERE = {"seed": 0, "workers": 1}


def test_games_that_nobody_wins_are_not_called_fair():
    study = gl.simulate(dice(ann=0, bob=0, stalls=1), games=600, **HERE)
    assert study.verdict() == "Cannot tell yet: no game had a winner. (Bots: expert.)"
    assert set(study.win_rates()["verdict"]) == {"cannot tell yet"}


@pytest.mark.parametrize("games", [4, 400])
def test_deals_that_all_agree_prove_no_constant(games):
    change = gl.compare(dice(), {"length": 12}, games=games, **HERE)
    unseen = 1 - 0.025 ** (2 / games)
    (alone,) = change.first.estimate("turns").select("estimate", "low", "high").rows()
    assert alone == pytest.approx((10, 10 - 10 * unseen, 10 + 10 * unseen))
    (gap,) = change.estimate("turns").select("difference", "low", "high").rows()
    assert gap == pytest.approx((2, 2 - 12 * unseen, 2 + 12 * unseen))
    for value in (pl.col("turns") * 0, pl.col("turns") / 30):
        assert change.first.estimate(value)["high"][0] > unseen - 1e-9
    assert (change.to_polars()["low"] < change.to_polars()["high"]).all()


def test_a_difference_is_no_surer_than_its_thinner_side():
    rows = pl.DataFrame({"deal": range(50), "x": [1, 2] * 25})
    many, one = (means(part, pl.col("x"))[()] for part in (rows, rows.head(1)))
    assert many.minus(one).interval() == (0.5, -float("inf"), float("inf"))


def test_rounding_does_not_close_an_interval():
    assert verdicts.share_text(Interval(0, 0, 0.0004)) == "0.00% (0.00% to 0.04%)"
    assert verdicts.amount_text(Interval(10, 9.98, 10.02)) == "10.00 (9.98 to 10.02)"
    assert verdicts.points_text(Interval(0, -0.0003, 0.0003)) == "+0.00 points (−0.03 to +0.03)"


def test_people_read_of_players_where_tables_count_seats():
    game, few = dice(first=60), {"games": 60, **HERE}
    study, finding = gl.simulate(game, **few), {"seat 0": "favoured"}
    sweep = gl.sweep(game, {"first": [0, 60]}, **few)
    answers = [
        *(study, study.seat_advantage(), sweep, gl.compare(game, {"first": 0}, **few)),
        gl.tune(game, {"first": [0, 60]}, finding, **few),
        gl.sensitivity(game, finding, options=[], other_bots=["random"], **few),
    ]
    for answer in answers:
        said = " ".join(answer.summary().split())
        assert re.findall(r"(?i).{12}seat \d", said) == ["Player 1 is seat 0"]
    charts = [answer.plot() for answer in answers if answer is not sweep]
    for chart in (*charts, sweep.plot("seat"), sweep.plot("seat 0")):
        words = " ".join(text.get_text() for text in chart.findobj(Text))
        assert "Player 1" in words and not re.search(r"(?i)seat \d", words)


def test_stalled_games_do_not_hide_that_one_seat_takes_every_win():
    lopsided = dice(ann=0, bob=0, first=1, stalls=60)
    assert (
        gl.simulate(lopsided, games=3000, **HERE)
        .verdict()
        .startswith("Against a fair share, Player 1 is favoured")
    )


def test_the_tuner_cannot_reach_fairness_by_stalling():
    game = dice(ann=0, bob=0, first=1, stalls=60)
    tuned = gl.tune(game, {"stalls": [60, 600]}, {"seat": 0.02}, games=200, confirm=800, **HERE)
    assert tuned.confirmed is None


def test_without_rotation_a_verdict_names_the_other_suspect():
    study = gl.simulate(dice(ann=40), games=100, rotate=False, **HERE)
    assert study.verdict("seat").endswith("may be the character's. (Bots: expert.)")
    assert study.verdict("character").endswith("so any edge may be the seat's. (Bots: expert.)")
    assert "Nobody" not in gl.simulate(dice(ann=40), games=100, **HERE).verdict("seat")


@pytest.mark.parametrize("options", [[], {"ann": [-1]}])
def test_a_finding_does_not_hold_throughout_when_nothing_was_varied(options):
    report = gl.sensitivity(
        dice(), {"turns": (5, 15)}, games=20, options=options, other_bots=[], **HERE
    )
    assert report.holds is None
    assert "nothing was varied" in report.verdict()


def test_a_finding_tried_only_on_other_bots_says_so():
    report = gl.sensitivity(dice(), {"turns": (5, 15)}, games=20, options=[], **HERE)
    assert report.holds
    assert "Only the bots were varied, and no stand-in." in report.verdict()


def test_a_larger_table_is_not_passed_off_as_a_weaker_player():
    change = gl.compare(dice(), dice(players=3), games=600, **HERE)
    assert "A fair share itself goes from 1 in 2 to 1 in 3." in change.verdict()
    assert "expert × 3; 200 deals" in change._repr_html_()


def test_a_table_cannot_replace_a_saved_study(tmp_path):
    study = gl.simulate("house-hunter", games=1, **HERE)
    for name in ("study.parquet", "study"):
        saved = study.save(tmp_path / name)
        with pytest.raises(gl.FileError, match=r"\.csv"):
            study.to_csv(saved)
        assert gl.Study.load(saved).games.equals(study.games)


def test_the_wrong_sweep_points_to_the_right_one():
    with pytest.raises(gl.OptionError, match=r"call odds\.sweep"):
        gl.sweep("house-hunter", policy="best")


def test_a_picture_of_a_stand_in_board_says_so():
    chart = gl.simulate("house-hunter", games=2, **HERE).heat_map().plot()
    texts = chart.findobj(lambda artist: hasattr(artist, "get_text"))
    assert any("stand-ins" in "".join(text.get_text().split()) for text in texts)


def test_a_chart_says_for_itself_that_it_rests_on_stand_ins():
    study = gl.simulate("last-game", ["greedy"] * 2, games=8, seed=0, workers=1)
    for answer in (study, study.game_length(), study.heat_map()):
        assert "stand-ins" in answer.plot().get_supxlabel()
