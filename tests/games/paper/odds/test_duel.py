import doctest
from fractions import Fraction
from itertools import permutations
from random import Random

import pytest

import ghoulash_lab as gl
from ghoulash_lab import odds
from ghoulash_lab.games.paper.odds import duel


def mean_misses(hider, shooter):
    return sum(p * q * order.index(z) for z, p in hider.items() for order, q in shooter.items())


def test_no_zone_and_none_of_the_720_orders_beats_the_equilibrium():
    game = odds.duel()
    assert game.value == Fraction(5, 2)
    assert min(mean_misses(game.hider, {o: 1}) for o in permutations(range(1, 7))) == game.value
    assert max(mean_misses({z: 1}, game.shooter) for z in range(1, 7)) == game.value
    assert len(game.shooter) == 2


@pytest.mark.parametrize("zones", range(1, 13))
def test_every_size_and_stake_is_solved_exactly(zones):
    assert odds.duel(zones, wounds_per_miss=1000).value == Fraction(1000 * (zones - 1), 2)
    for spare in range(1, zones + 1):
        game = odds.duel(zones, wounds=15 - spare)
        assert game.value == Fraction(zones - spare, zones)
        assert set(game.hider.values()) == {Fraction(1, zones)}


def test_replies_are_the_best_by_brute_force():
    rng, game, orders = Random(1), odds.duel(4), list(permutations(range(1, 5)))
    for _ in range(20):
        reply = game.reply(hider=[rng.randint(0, 9) for _ in range(3)] + [1])
        assert reply.value == min(mean_misses(reply.hider, {order: 1}) for order in orders)
        reply = game.reply(shooter={order: rng.randint(1, 9) for order in rng.sample(orders, 3)})
        assert reply.value == max(mean_misses({z: 1}, reply.shooter) for z in range(1, 5))
        assert reply.gain == reply.value - Fraction(3, 2)


def test_a_mix_that_is_safe_for_wounds_is_not_safe_for_death():
    coin = odds.duel().shooter
    assert odds.duel().reply(shooter=coin).gain == 0
    reply = odds.duel(wounds=13).reply(shooter=coin)
    assert (reply.choice, reply.value, reply.gain) == (3, 1, Fraction(1, 3))


def test_the_answers_explain_plot_and_simulate():
    game = odds.duel(wounds=12)
    for answer in (game, game.reply(hider=[5, 1, 1, 1, 1, 0]), game.reply(shooter="6 5 4 3 2 1")):
        assert "\n1. " in answer.explain()
        assert answer.plot().axes[0].has_data()
        assert answer.simulate(2000, seed=1).agrees
    assert doctest.testmod(duel).failed == 0


@pytest.mark.parametrize(
    ("question", "words"),
    [
        (lambda: odds.duel(13), "from 1 to 12"),
        (lambda: odds.duel(wound_limit=10), "Give wounds too"),
        (lambda: odds.duel(wound=3), "Did you mean 'wounds'"),
        (lambda: odds.duel().reply(), "Give one side"),
        (lambda: odds.duel().reply(hider=[1, 2]), "one weight for each zone"),
        (lambda: odds.duel().reply(shooter=[1, 2]), "must name all 6 zones"),
        (lambda: odds.duel().reply(shooter=[]), "must name all 6 zones"),
        (lambda: odds.duel().reply(shooter=3), "must be a list"),
    ],
)
def test_bad_input_is_named(question, words):
    with pytest.raises(gl.OptionError, match=words):
        question()
