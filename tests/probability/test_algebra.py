import pickle
import sys
from collections import Counter
from fractions import Fraction
from random import Random

import icepool
import numpy as np
import pytest

from ghoulash_lab import odds
from ghoulash_lab.errors import OptionError
from ghoulash_lab.probability import Distribution
from ghoulash_lab.probability.estimates import binomial_interval

D, ENDLESS = odds.weak_spot(), odds.weak_spot(forgetful=True)
MAPS = [
    lambda n: 2 * n,
    lambda n: n - 3,
    lambda n: max(n - 2, 0),
    lambda n: abs(3 - n),
    lambda n: 7 if n in (1, 4) else n + n,
]
CONDITIONS = [lambda n: n > 0, lambda n: n != 2, lambda n: n < 1 or n >= 3.5]


def chances(d):
    return {n: p.exact for n, p in d.items()}


def test_the_total_of_two_is_not_one_doubled():
    assert (D + D).at_least(6) == Fraction(15, 36)
    assert D.map(lambda wounds: 2 * wounds).at_least(6) == Fraction(1, 2)
    assert D.given(lambda wounds: wounds > 0).mean() == 3
    assert chances(sum([D] * 3)) == chances(D + D + D)
    assert sum([D] * 6).at_least(15) == odds.wounds_to_death()[6]
    assert chances(np.int64(2) + D) == chances(D + 2) == chances(7 - D)
    assert repr(D - D) == "Distribution(-5 to 5 wounds, mean 0)"
    assert "-0.5 wounds" in (D - 3).summary()


@pytest.mark.parametrize("seed", range(25))
def test_against_icepool(seed):
    rng = Random(seed)

    def pair():
        weights = sorted((rng.randint(1, 9) for _ in range(rng.randint(4, 7))), reverse=True)
        return odds.weak_spot(len(weights), hider=weights), icepool.Die(dict(enumerate(weights)))

    ours, theirs = pair()
    for _ in range(5):
        (more, die), function = pair(), rng.choice([*MAPS, lambda n: n * n % 7, lambda n: n // 2])
        condition = rng.choice(CONDITIONS)
        match rng.randrange(4):
            case 0:
                ours, theirs = ours + more, theirs + die
            case 1:
                ours, theirs = ours - more, theirs - die
            case 2:
                ours, theirs = ours.map(function), theirs.map(function)
            case _ if kept := [n for n in theirs if condition(n)]:
                ours, theirs = ours.given(condition), icepool.Die({n: theirs[n] for n in kept})
    assert ours.to_icepool().simplify().equals(theirs.simplify())
    assert (ours.mean(), ours.variance()) == (theirs.mean(), theirs.variance())
    for n in theirs:
        assert ours.at_most(n) == theirs.probability("<=", n)
        assert ours.at_least(n) == theirs.probability(">=", n)
    assert_simulates(ours, theirs.median_low())


def assert_simulates(d, outcome):
    p = d.at_most(outcome)
    low, high = binomial_interval(p.simulate(3000, seed=1).successes, 3000, 0.99999)
    assert low <= p <= high


@pytest.mark.parametrize("seed", range(25))
def test_endless_ones_against_a_long_list_of_floats(seed):
    rng = Random(seed)

    def pair():
        zones, cost = rng.randint(2, 3), rng.randint(1, 2)
        listed = {cost * n: (1 - 1 / zones) ** n / zones for n in range(90)}
        return odds.weak_spot(zones, forgetful=True, wounds_per_miss=cost), listed

    ours, listed = pair()
    for _ in range(4):
        step, after = rng.randrange(3), Counter()
        if step == 0:
            more, others = rng.choice([pair(), (D, dict.fromkeys(range(6), 1 / 6))])
            ours += more
            for n, p in listed.items():
                for k, q in others.items():
                    after[n + k] += p * q
        elif step == 1:
            ours = ours.map(function := rng.choice(MAPS))
            for n, p in listed.items():
                after[function(n)] += p
        else:
            ours = ours.given(condition := rng.choice(CONDITIONS))
            after.update({n: p for n, p in listed.items() if condition(n)})
        total = after.total()
        listed = {n: p / total for n, p in after.items()}
    mean = sum(n * p for n, p in listed.items())
    assert float(ours.mean()) == pytest.approx(mean)
    assert float(ours.variance()) == pytest.approx(
        sum((n - mean) ** 2 * p for n, p in listed.items())
    )
    for n in range(min(listed), 30):
        assert float(ours[n]) == pytest.approx(listed.get(n, 0))
    assert sum(map(Fraction, ours.to_polars()["fraction"])) == 1
    assert_simulates(ours, max(0, round(mean)))


def test_endless_ones_are_exact():
    assert (ENDLESS + ENDLESS)[40] == 41 * Fraction(5, 6) ** 40 / 36
    assert ENDLESS.given(lambda n: n >= 100).mean() == 105
    assert ENDLESS.map(lambda n: min(n, 15))[15] == Fraction(5, 6) ** 15
    assert chances(ENDLESS.given(lambda n: n in range(2))) == {
        0: Fraction(6, 11),
        1: Fraction(5, 11),
    }
    assert ENDLESS.map(lambda n: n > 2)[1] == ENDLESS.at_least(3)
    assert (ENDLESS + ENDLESS).to_scipy().mean() == pytest.approx(10)


@pytest.mark.parametrize(
    "ask",
    [
        lambda: odds.city.fight(),
        lambda: odds.city.caches(),
        lambda: odds.vast.defense(),
        lambda: odds.duel(),
        lambda: odds.sweep().turns,
        lambda: odds.race().turns,
        lambda: odds.route("14-A 14-M").wounds,
        lambda: odds.token_worth("3 3 2").points,
    ],
)
def test_every_game_s_distributions_compose(ask):
    d = ask()
    made = (d + d).given(lambda n: n >= d.mean()).map(lambda n: n + 1)
    die = 2 @ d.to_icepool()
    assert made.mean() == icepool.Die({n + 1: die[n] for n in die if n >= d.mean()}).mean()
    assert type(made) is Distribution
    assert set(made.assumptions) == set(d.assumptions)
    assert "Keep the outcomes" in made.explain()
    assert_simulates(made, round(made.mean()))


def test_the_working_and_the_assumptions_of_both_sides_are_kept():
    points = odds.token_worth("3 3 2").points
    total = D + points + odds.weak_spot()
    assert set(total.assumptions) == {*D.assumptions, *points.assumptions}
    assert repr(total).startswith("Distribution(0–13 units")
    working = total.at_least(4).explain()
    for part in (*D.model.working(), *points.model.working()):
        assert working.count(part.text().strip()) >= 1
    assert working.count(f"Take “{D.model.question()}”") == 1
    assert pickle.loads(pickle.dumps(D.map(lambda n: n + 1) + D)).mean() == 6


def test_a_unit_is_text():
    assert "&lt;b&gt;{x}s" in D.map(abs, unit="<b>{x}")[2]._repr_html_()
    assert D.map(lambda n: n > 2).to_polars().columns[0] == "times"


def test_a_long_chain_still_shows_its_working():
    meter = D
    for _ in range(600):
        meter = (meter + 1).map(lambda n: n % 2)
    assert meter.assumptions == D.assumptions
    assert meter.explain().count("Map each outcome") == 600
    with pytest.raises(OptionError, match="a simulation can follow 200"):
        meter.simulate(1)


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda: 2 * D, r"sum\(\[d\] \* 3\)"),
        (lambda: D + 0.5, "whole number adds"),
        (lambda: D + D[0], "whole number adds"),
        (lambda: D + True, "must be a whole number"),
        (lambda: D + D.simulate(10), "simulate their sum"),
        (lambda: odds.wounds_to_death() + D, "by each step"),
        (lambda: D + 10**12, "past the limit"),
        (lambda: D.given(lambda n: n > 5), "No outcome meets"),
        (lambda: ENDLESS.given(lambda n: n < 0), "No outcome meets"),
        (lambda: D.given(D.at_least(1)), "takes a function"),
        (lambda: D.map(str), "turned 0 into '0'.*to_icepool"),
        (lambda: D.map(lambda n: n / 2), "turned 1 into 0.5"),
        (lambda: D.map(lambda n: float("nan")), "turned 0 into nan"),
        (lambda: D.map(abs, unit=""), "unit must be"),
        (lambda: ENDLESS.to_icepool(), "a die needs one"),
        (lambda: D - ENDLESS, "fall without end"),
        (lambda: ENDLESS.map(lambda n: n % 2), "may only add"),
        (lambda: ENDLESS.map(lambda n: len(str(n))), "may only add"),
        (lambda: ENDLESS.given(lambda n: isinstance(n, int)), "may only add"),
        (lambda: ENDLESS.given(lambda n: n in {1, 2}), "may only add"),
        (lambda: ENDLESS.given(lambda n: n > 10**9), "too long"),
        (lambda: ENDLESS.given(lambda n: n > 200).simulate(1), "less rare"),
        (lambda: (ENDLESS + ENDLESS)[10**9], "too long"),
        (lambda: sum([ENDLESS] * 10**5), "too long"),
        (lambda: sum([odds.weak_spot(1000)] * 10**5), "too long"),
    ],
)
def test_what_cannot_be_exact_is_refused(ask, message):
    with pytest.raises(OptionError, match=message):
        ask()


def test_only_to_icepool_needs_icepool(monkeypatch):
    monkeypatch.setitem(sys.modules, "icepool", None)
    with pytest.raises(OptionError, match="pip install icepool"):
        (D + D).to_icepool()
