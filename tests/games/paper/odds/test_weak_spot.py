from collections import Counter
from fractions import Fraction
from itertools import permutations, product

import icepool
import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ghoulash_lab.errors import OptionError
from ghoulash_lab.games.paper.odds.weak_spot import death_chance, hit_chance, weak_spot

HABIT = [30, 25, 15, 10, 10, 10]


def test_reference_values():
    assert dict(weak_spot().items()) == dict.fromkeys(range(6), Fraction(1, 6))
    assert weak_spot().mean() == Fraction(5, 2)
    assert weak_spot(hider=HABIT).mean() == Fraction(7, 4)
    for misses, one_in in enumerate([6, 5, 4, 3, 2, 1]):
        assert weak_spot(missed=misses)[0] == hit_chance(6 - misses) == Fraction(1, one_in)


def test_death_chance_by_trying_every_weak_spot():
    for left, wounds, cost in product(range(1, 7), range(17), range(4)):
        deaths = sum(wounds + misses * cost >= 15 for misses in range(left))
        assert death_chance(left, wounds, 15, cost) == Fraction(deaths, left)


@given(st.lists(st.integers(1, 5), min_size=1, max_size=6), st.integers(1, 3), st.data())
def test_against_firing_at_every_weak_spot(weights, cost, data):
    zones = range(1, len(weights) + 1)
    order = data.draw(st.permutations(zones))
    missed = data.draw(st.sets(st.sampled_from(zones), max_size=len(zones) - 1))
    spots = [zone for zone in zones if zone not in missed for _ in range(weights[zone - 1])]
    shots = [zone for zone in order if zone not in missed]
    tally = Counter(cost * shots.index(spot) for spot in spots)
    d = weak_spot(hider=weights, order=order, missed=missed, wounds_per_miss=cost)
    assert dict(d.items()) == {k: Fraction(n, len(spots)) for k, n in tally.items()}


def test_no_order_beats_the_default():
    hider = [2, 9, 0, 4, 5]
    means = [weak_spot(hider=hider, order=order).mean() for order in permutations(range(1, 6))]
    assert weak_spot(hider=hider).mean() == min(means)


def test_against_icepool():
    order = [4, 2, 6, 1, 3, 5]
    die = icepool.Die(range(1, 7), times=HABIT).reroll([2], depth="inf")
    wounds = die.map(lambda spot: [zone for zone in order if zone != 2].index(spot))
    ours = weak_spot(hider=HABIT, order=order, missed=[2])
    assert dict(ours.items()) == {k: wounds.probability(k) for k in wounds}


def test_the_forgetful_shooter_against_icepool():
    misses = icepool.Die([0, 1 + icepool.Again], times=[1, 5], again_depth=20, again_end=0)
    ours = weak_spot(forgetful=True, hider=HABIT, missed=[1])
    assert [ours[k] for k in range(20)] == [misses.probability(k) for k in range(20)]
    assert ours.mean() == 5


def test_one_zone_cannot_be_missed_even_forgetfully():
    assert weak_spot(1, forgetful=True).items() == [(0, 1)]


@pytest.mark.parametrize(
    "hider",
    [
        [0.3, 0.25, 0.15, 0.1, 0.1, 0.1],
        np.array(HABIT) / 100,
        pl.Series(HABIT),
        "30, 25, 15, 10, 10, 10",
        "30/25/15/10/10/10",
        "30:25:15:10:10:10",
        "3/10 1/4 15% .1 .1 .1",
        dict(enumerate(HABIT, 1)),
    ],
    ids=lambda hider: type(hider).__name__,
)
def test_ways_to_give_a_hider(hider):
    assert weak_spot(hider=hider).items() == weak_spot(hider=HABIT).items()


def test_a_bare_number_counts_shots_and_a_list_names_zones():
    assert "Already missed: 1, 2." in weak_spot(hider=HABIT, missed=2).summary()
    assert "Already missed: 2." in weak_spot(hider=HABIT, missed=[2]).summary()


def test_a_partial_order_goes_on_with_the_likeliest():
    assert "order 3, 2, 1." in weak_spot(hider=[1, 5, 2], order=[3]).summary()


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"hider": HABIT, "order": [6, 1], "missed": [2, 3], "wounds_per_miss": 2},
        {"forgetful": True, "hider": HABIT, "missed": 2, "wounds_per_miss": 3},
    ],
)
def test_firing_real_shots_agrees(options):
    assert weak_spot(**options).simulate(50_000, seed=1).agrees


def test_the_working_gives_each_shot_its_chance_so_far():
    rows = [line.split() for line in weak_spot().explain().splitlines() if "16.67%" in line]
    assert [row[-1] for row in rows] == ["1/6", "1/5", "1/4", "1/3", "1/2", "1"]
    assert "(5/6)^3 × 1/6 = 125/1296" in weak_spot(forgetful=True)[3].explain()


def test_only_what_is_not_printed_is_assumed():
    assert weak_spot(6).assumptions == weak_spot().assumptions
    assert str(weak_spot(8).assumptions[0]) == "8 zones on a Ghoul (yours)"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"zones": 0}, "zones must be a whole number from 1 to 1,000"),
        ({"zones": 10**9}, "from 1 to 1,000, not 1000000000"),
        ({"hider": range(10**12)}, "limit of 1,000 zones"),
        ({"hider": [1, 2], "zones": 6}, "2 weights, but zones is 6"),
        ({"hider": []}, "at least one weight"),
        ({"hider": [0, 0]}, "at least one weight"),
        ({"hider": "0,3 0,2 0,5"}, "'0,3' could be one weight or two"),
        ({"hider": 5}, "must be a list"),
        ({"hider": {1, 2}}, "must be a list"),
        ({"hider": {7: 1}}, "A zone in hider"),
        ({"hider": [1, 0], "missed": [1]}, "no zone is left"),
        ({"missed": 6}, "from 0 to 5"),
        ({"missed": [0]}, "A zone in missed must be a whole number from 1 to 6"),
        ({"order": [1, 1]}, "Zone 1 stands twice"),
        ({"order": [1], "forgetful": True}, "Leave out order or forgetful"),
        ({"forgetful": "no"}, "True or False"),
        ({"hiders": HABIT}, "Did you mean 'hider'"),
    ],
)
def test_bad_input(options, message):
    with pytest.raises(OptionError, match=message):
        weak_spot(**options)
