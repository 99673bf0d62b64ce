from fractions import Fraction

import pytest

from ghoulash_lab import odds
from ghoulash_lab.errors import OptionError
from ghoulash_lab.probability import Curve, Deferred, Distribution, Geometric, Weights
from ghoulash_lab.probability.model import Stated


def of(law):
    return Distribution(law, Stated(), "pip")


FINITE = of(Weights({4: 1, 0: 2, 2: 3, 9: 0}))


def test_chances_and_moments():
    assert dict(FINITE.items()) == {0: Fraction(1, 3), 2: Fraction(1, 2), 4: Fraction(1, 6)}
    assert (FINITE[1], FINITE[99], FINITE.at_least(0), FINITE.at_least(5)) == (0, 0, 1, 0)
    assert (FINITE.at_least(1), FINITE.at_most(3)) == (Fraction(2, 3), Fraction(5, 6))
    assert (FINITE.mean(), FINITE.variance()) == (Fraction(5, 3), Fraction(17, 9))
    assert (2 in FINITE, 9 in FINITE) == (True, False)
    assert repr(FINITE) == "Distribution(0–4 pips, mean 5/3)"


def test_the_working_of_an_event_shows_its_sum():
    assert "(3 + 1)/6 = 4/6 = 2/3" in FINITE.at_least(1).explain()
    assert "(0×2 + 2×3 + 4×1)/6 = 5/3 (1.667)" in FINITE.explain()


def test_to_polars():
    frame = FINITE.to_polars()
    assert frame.columns == ["pips", "chance", "fraction"]
    assert frame.rows() == [(0, 1 / 3, "1/3"), (2, 1 / 2, "1/2"), (4, 1 / 6, "1/6")]


@pytest.mark.parametrize("outcome", [-1, 1.5, "2", True, slice(0, 2), None])
def test_an_outcome_is_a_count(outcome):
    with pytest.raises(OptionError, match="number of pips must be a whole number"):
        FINITE[outcome]


@pytest.mark.parametrize("step", [1, 3])
def test_an_unbounded_distribution_loses_nothing(step):
    d = of(Geometric(Fraction(1, 6), step))
    assert d[500 * step] == Fraction(5, 6) ** 500 / 6
    for k in range(12):
        assert sum(d[j] for j in range(k + 1)) == d.at_most(k) == 1 - d.at_least(k + 1)
    assert (d.mean(), d.variance()) == (5 * step, 30 * step**2)
    frame = d.to_polars()
    assert sum(map(Fraction, frame["fraction"])) == 1
    assert frame["or_more"].to_list() == [False] * (len(frame) - 1) + [True]
    assert f"{17 * step}+" in d.summary()


def test_an_unbounded_distribution_refuses_what_would_not_end():
    d = of(Geometric(Fraction(1, 6)))
    with pytest.raises(OptionError, match="no last outcome"):
        list(d)
    with pytest.raises(OptionError, match=r"1,000,000,000 failures.*100,000"):
        d[10**9]


@pytest.mark.parametrize(
    "d", [FINITE, of(Geometric(Fraction(1, 6))), of(Geometric(Fraction(1, 4), 2))]
)
def test_scipy_has_the_same_distribution(d):
    frozen = d.to_scipy()
    assert (frozen.mean(), frozen.var()) == pytest.approx((d.mean(), d.variance()))
    for k in range(9):
        assert frozen.pmf(k) == pytest.approx(d[k])
        assert frozen.cdf(k) == pytest.approx(d.at_most(k))
        assert frozen.sf(k) == pytest.approx(d.at_least(k + 1))
    assert all(d[k] > 0 for k in frozen.rvs(50, random_state=1))


def test_many_outcomes_are_shown_in_bands():
    text = of(Weights(dict.fromkeys(range(1000), 1))).summary()
    assert "950–999" in text
    assert text.count("1/20") == 20


CURVE = odds.wounds_to_death(4)


def test_steps_count_from_the_start():
    assert dict(CURVE.items()) == {0: 0, 1: 0, 2: 0, 3: Fraction(1, 216), 4: Fraction(7, 72)}
    assert repr(CURVE) == "Curve(9.72% by Ghoul 4)"
    assert CURVE.to_polars().row(4, named=True) == {
        "ghouls": 4,
        "chance": 7 / 72,
        "fraction": "7/72",
    }


@pytest.mark.parametrize("step", [-1, 5, 2.0])
def test_a_step_off_the_curve_is_refused(step):
    with pytest.raises(OptionError, match="from 0 to 4"):
        CURVE[step]


def test_the_curve_is_scipys_cdf():
    assert CURVE.to_scipy().cdf(range(6)).tolist() == pytest.approx([0, 0, 0, 1 / 216, 7 / 72, 1])


def test_a_curve_of_floats_is_shown_without_its_fractions():
    curve = Curve([Fraction(0), Deferred(1 / 3, lambda: pytest.fail("computed"))], Stated(), "turn")
    assert "33.33%" in curve.summary()
    assert curve.plot().axes[0].lines[0].get_ydata().tolist() == [0, 1 / 3]


def test_a_table_has_fractions_only_if_all_can_be_read():
    assert "Fraction" in CURVE.summary()
    put_off = Curve([Fraction(0), Fraction(0), Deferred(1 / 3, pytest.fail)], Stated(), "turn")
    for curve, last in ((put_off, "33.33%"), (odds.wounds_to_death(40), ">99.9999%")):
        assert "Fraction" not in curve.summary()
        assert last in curve.summary()
