from fractions import Fraction

import pytest
from scipy import stats

from ghoulash_lab import odds
from ghoulash_lab.errors import OptionError
from ghoulash_lab.probability import Chance, Distribution, Weights
from ghoulash_lab.probability.estimates import BATCH, binomial_interval
from ghoulash_lab.probability.model import Stated


class Coin(Stated):
    def play(self, rng, trials):
        return rng.integers(2, size=trials)


@pytest.mark.parametrize(("successes", "trials"), [(0, 10), (10, 10), (3, 17), (1, 10**6)])
def test_the_interval_is_clopper_and_pearsons(successes, trials):
    expected = stats.binomtest(successes, trials).proportion_ci()
    assert binomial_interval(successes, trials, 0.95) == pytest.approx(tuple(expected), abs=1e-10)


def test_a_wrong_answer_is_caught():
    wrong = Chance(Fraction(45, 100), Coin()).simulate(seed=1)
    assert not wrong.agrees
    assert "lies outside" in wrong.summary()
    skewed = Distribution(Weights({0: 45, 1: 55}), Coin(), "head").simulate(seed=1)
    assert repr(skewed) == "Simulation(10,000 trials, 0 of 2 exact values inside)"
    assert not skewed.agrees


def test_a_right_answer_is_doubted_about_one_time_in_twenty():
    for answer in (Chance(Fraction(1, 2), Coin()), odds.weak_spot()):
        doubts = sum(not answer.simulate(1000, seed).agrees for seed in range(400))
        assert 5 <= doubts <= 32


def test_any_run_can_be_repeated_from_its_seed():
    p = Chance(Fraction(1, 2), Coin())
    first = p.simulate()
    assert p.simulate(seed=first.seed).summary() == first.summary()
    assert p.simulate(seed=1).successes != p.simulate(seed=2).successes


def test_an_estimate_shows_its_interval_everywhere():
    estimate = Chance(Fraction(1, 2), Coin()).simulate(100, seed=1)
    low, high = estimate.interval
    for text in (str(estimate), repr(estimate), estimate._repr_html_()):
        assert f"{low:.2%} to {high:.2%}" in text
    assert estimate.to_polars()["low", "estimate", "high"].row(0) == (low, float(estimate), high)


def test_every_trial_is_counted_once_across_batches_and_in_the_tail():
    run = odds.weak_spot(forgetful=True).simulate(BATCH + 5, seed=1)
    assert run.to_polars()["successes"].sum() == run.trials == BATCH + 5


def test_one_row_of_a_run_is_the_run_of_that_chance():
    for answer in (odds.weak_spot(), odds.wounds_to_death()):
        assert answer.simulate(500, seed=3)[4].summary() == answer[4].simulate(500, 3).summary()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"trials": 0}, "number of trials"),
        ({"seed": -1}, "seed must be"),
        ({"sead": 1}, "Did you mean 'seed'"),
        ({"trials": 10**8}, "from 1 to 5,000,000"),
    ],
)
def test_bad_requests(options, message):
    with pytest.raises(OptionError, match=message):
        odds.weak_spot(1000).simulate(**options)
