import numpy as np
import polars as pl
import pytest
from scipy import stats

import ghoulash_lab as gl
from ghoulash_lab import odds
from ghoulash_lab.studies.design import looks_up_to
from ghoulash_lab.studies.estimates import RISK, SHARE, Mean, means, means_of, tabulated
from tests.studies.dice import dice


def simulate(*arguments, **options):
    return gl.simulate(*arguments, **{"seed": 0, "workers": 1, **options})


def estimates(rows, value, by=()):
    keys, found = means_of(value, by, rows)
    return tabulated(found, keys, RISK)


def coverage(rows, value, size, exact):
    """Each `size` games are a study of their own."""
    found = estimates(rows.with_columns(study=pl.col("game") // size), value, ["study"])
    return found.select(((pl.col("low") <= exact) & (exact <= pl.col("high"))).mean()).item()


def test_the_intervals_cover_house_hunters_exact_race_95_times_in_100():
    # With Ghouls alone, each turn is one battle, so the race model is exact for any bot's route.
    rooms = "+---+---+\n|       |\n+---+---+"
    game = gl.game(
        "house-hunter", drawing=rooms, ghouls=2, kits=0, holes=0, debris=0, zones=3, wound_limit=3
    )
    exact = float(odds.race(game))
    first = simulate(game, games=12_000).games.filter(seat=0)
    assert 0.92 <= coverage(first, pl.col("share"), 40, exact) <= 0.98


def test_the_intervals_allow_for_games_that_share_a_deal():
    # The characters are equal, so the three games on a deal are one game three times.
    first = simulate(dice(players=3), games=27_000).games.filter(seat=0)
    assert 0.92 <= coverage(first, pl.col("share"), 90, 1 / 3) <= 0.98
    as_if_unrelated = first.with_columns(deal="game")
    assert coverage(as_if_unrelated, pl.col("share"), 90, 1 / 3) < 0.85


def test_with_a_row_to_a_deal_it_is_students_interval():
    values = np.random.default_rng(0).normal(size=30)
    rows = pl.DataFrame({"deal": range(30), "x": values})
    (found,) = estimates(rows, pl.col("x"))["low", "high"].rows()
    assert found == pytest.approx(stats.ttest_1samp(values, 0).confidence_interval())


def test_a_paired_difference_is_the_paired_t_interval():
    rng = np.random.default_rng(0)
    one = rng.normal(size=30)
    other = one + rng.normal(0.1, 0.1, 30)
    a, b = (means(pl.DataFrame({"deal": range(30), "x": x}), pl.col("x"))[()] for x in (one, other))
    assert b.minus(a).interval()[1:] == pytest.approx(
        stats.ttest_rel(other, one).confidence_interval()
    )


def test_what_never_happened_is_not_called_impossible():
    (row,) = simulate(dice(), games=100).estimate("dead").rows(named=True)
    assert (row["estimate"], row["low"], row["count"], row["deals"]) == (0, 0, 200, 50)
    assert row["high"] == pytest.approx(stats.binomtest(0, 50).proportion_ci().high)


def test_one_deal_tells_nothing():
    study = simulate(dice(), games=2)
    assert study.win_rates()["low", "high", "verdict"].row(0) == (0, 1, "cannot tell yet")
    assert "rough" in study.summary()


@pytest.mark.parametrize(
    ("first", "games", "verdicts", "words"),
    [
        (10, 1000, ["favoured", "disfavoured"], "Against a fair share, Player 1 is favoured: +1"),
        (0, 4000, ["fair within ±5"] * 2, "Every seat is fair within ±5 points."),
        (0, 100, ["cannot tell yet"] * 2, "Cannot tell yet: no seat is clearly favoured"),
    ],
)
def test_the_three_verdicts(first, games, verdicts, words):
    study = simulate(dice(first=first), games=games, margin=0.05)
    assert study.win_rates()["verdict"].to_list() == verdicts
    assert study.verdict().startswith(words)


def test_a_verdict_allows_for_every_comparison_in_the_summary():
    study = simulate(dice(players=3), games=600)
    assert "allow for 6 comparisons" in " ".join(study.summary().split())
    row = study.win_rates().row(0, named=True)
    deals = study.games.filter(seat=0).group_by("deal").agg(pl.col("share").mean())["share"]
    expected = stats.ttest_1samp(deals - 1 / 3, 0).confidence_interval(1 - 0.05 / 6)
    assert (row["edge_low"], row["edge_high"]) == pytest.approx(expected)


def test_precision_runs_until_the_interval_is_that_narrow():
    study = simulate(dice(), precision=0.03)
    widths = study.win_rates().select((pl.col("high") - pl.col("low")) / 2).to_series()
    assert study.stopped == "precise"
    assert 0.027 < widths.max() <= 0.03
    assert simulate(dice(), games=len(study)).games.equals(study.games)


def test_a_limit_that_comes_first_is_reported():
    study = simulate(dice(), games=150, precision=0.01)
    assert (len(study), study.stopped) == (150, "limit")
    assert "Raise games" in study.summary()


def test_a_sequential_test_stops_early_and_widens_its_intervals():
    study = simulate(dice(first=10), until="seat")
    assert study.stopped == "settled"
    assert len(study) < 1000
    plain = simulate(dice(first=10), games=len(study))
    assert 0 < study.win_rates()["edge_low"][0] < plain.win_rates()["edge_low"][0]


def test_looking_again_and_again_keeps_false_alarms_under_one_in_twenty():
    rng, looks = np.random.default_rng(0), looks_up_to(3200, 1)

    def alarmed(wins, risk):
        for games in looks:
            share = wins[:games].mean()
            mean = Mean(share, games, np.arange(games), (wins[:games] - share) / games, SHARE)
            _, low, high = mean.interval(risk)
            if not low <= 0.5 <= high:
                return True
        return False

    runs = rng.integers(2, size=(500, 3200))
    assert looks == [100, 200, 400, 800, 1600, 3200]
    assert np.mean([alarmed(wins, 0.05 / len(looks)) for wins in runs]) < 0.05
    assert np.mean([alarmed(wins, 0.05) for wins in runs]) > 0.15


def test_the_planner_agrees_with_the_textbook():
    pilot = simulate(dice(seats=("ann", "ann")), games=1000)
    assert pilot.games_needed(precision=0.01) == pytest.approx(9604, rel=0.01)
    assert pilot.games_needed(edge=0.02) == pytest.approx(4906, rel=0.01)
    assert pilot.games_needed(edge=0.02, power=0.9) == pytest.approx(6568, rel=0.01)


def test_the_planner_knows_what_shared_deals_cost_and_save():
    pilot = simulate(dice(), games=1000)
    assert pilot.games_needed(precision=0.01) == pytest.approx(2 * 9604, rel=0.02)
    assert pilot.games_needed(precision=0.01, by="character") < 1000
