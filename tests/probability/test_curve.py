from fractions import Fraction

import pytest

from ghoulash_lab import odds
from ghoulash_lab.errors import OptionError
from ghoulash_lab.probability import Curve, Deferred
from ghoulash_lab.probability.model import Stated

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
