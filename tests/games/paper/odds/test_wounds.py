from fractions import Fraction
from itertools import product

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ghoulash_lab.errors import OptionError
from ghoulash_lab.games.paper.odds.weak_spot import death_chance
from ghoulash_lab.games.paper.odds.wounds import wounds_to_death


def test_reference_values():
    curve = wounds_to_death()
    assert [str(curve[n].exact) for n in range(2, 7)] == [
        *("0", "1/216", "7/72", "791/2592", "4249/7776")
    ]
    assert 1 - curve[12] == Fraction(4076033, 1088391168)


@given(
    st.integers(1, 4), st.integers(0, 5), st.integers(1, 9), st.integers(1, 3), st.integers(1, 4)
)
def test_against_every_run_of_battles(ghouls, wounds, room, cost, zones):
    limit = wounds + room
    curve = wounds_to_death(ghouls, wounds=wounds, limit=limit, wounds_per_miss=cost, zones=zones)
    runs = list(product(range(zones), repeat=ghouls))
    for n in curve:
        deaths = sum(wounds + cost * sum(run[:n]) >= limit for run in runs)
        assert curve[n] == Fraction(deaths, len(runs))
        assert str(curve[n].exact) in curve[n].explain()
    assert curve[1] == death_chance(zones, wounds, limit, cost)


def test_against_icepool():
    curve = wounds_to_death(30, wounds=7, limit=120, wounds_per_miss=2)
    for n in (1, 12, 30):
        assert curve[n] == (7 + n @ (2 * (icepool.d6 - 1))).probability(">=", 120)


@pytest.mark.parametrize("options", [{}, {"wounds": 4, "limit": 21, "wounds_per_miss": 2}])
def test_fighting_real_battles_agrees(options):
    assert wounds_to_death(**options).simulate(50_000, seed=1).agrees


def test_the_working_counts_the_ways():
    working = " ".join(wounds_to_death()[4].explain().split())
    assert "6^4 = 1,296" in working
    assert "140 + 125 + 104 + 80 = 1,170" in working
    assert "126/1,296 = 7/72" in working


def test_near_certain_death_is_not_shown_as_certain():
    assert repr(wounds_to_death(1000)) == "Curve(>99.9999% by Ghoul 1000)"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"ghouls": 1001}, "from 1 to 1,000, not 1001"),
        ({"wounds": 15}, "With death at 15, wounds must be a whole number from 0 to 14"),
        ({"limit": 0}, "^limit must be"),
        ({"wound_limit": 0}, "^wound_limit must be"),
        ({"limit": 9, "wound_limit": 9}, "one of the two"),
        ({"wounds_per_miss": 1.5}, "wounds_per_miss must be"),
        ({"goals": 3}, "no option 'goals'"),
    ],
)
def test_bad_input(options, message):
    with pytest.raises(OptionError, match=message):
        wounds_to_death(**options)
