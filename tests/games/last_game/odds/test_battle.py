import math
import re
from collections import Counter
from fractions import Fraction
from itertools import combinations, product

import icepool
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from ghoulash_lab.errors import OptionError
from ghoulash_lab.games.last_game.odds.battle import beat_ghoul, counting
from ghoulash_lab.games.last_game.odds.cards import Deck, Draw
from ghoulash_lab.games.last_game.odds.fight import Opponent
from ghoulash_lab.games.last_game.odds.trials import deal
from ghoulash_lab.probability.estimates import binomial_interval

DECK = {"1": 10, "2": 8, "3": 6, "other": 26}


@pytest.mark.parametrize(
    ("hand", "opponents", "first", "strongest"),
    [
        ("3 2", 1, 0.006586, 0.006586),
        ("3 3 2", 1, 0.253407, 0.253407),
        ("3 3 2", 3, 0.248458, 0.016273),
        ("3 3 2 1", 3, 0.497342, 0.125490),
        ("3 3 parry", 3, 0.352315, 0.045339),
        ("3 3 2 parry", 3, 1, 1),
    ],
)
def test_reference_values(hand, opponents, first, strongest):
    for challenge, expected in {"none": 1, "first": first, "strongest": strongest}.items():
        p = beat_ghoul(hand, 5, combat=1, opponents=opponents, challenge=challenge, deck=DECK)
        assert round(p, 6) == expected
        # Of 18 intervals at 95%, one is expected to miss; together these hold at 99.8%.
        low, high = binomial_interval(p.simulate(50_000, seed=2).successes, 50_000, 0.9999)
        assert low <= p <= high


def test_the_defaults():
    p = beat_ghoul("3 3 2", strength=5)
    assert (p.exact, p.unchallenged) == (Fraction(191753, 756700), 1)
    assert "Unchallenged: 100%" in p._repr_html_()


def test_a_tie_loses():
    assert beat_ghoul("3 1", 5, opponents=0) == 0
    assert beat_ghoul("3 2", 5, opponents=0) == 1
    assert beat_ghoul("3 1", 5).unchallenged == 0


def test_combat_replaces_the_characters():
    assert beat_ghoul("3 1", 5, character="Cornealius", opponents=0) == 1
    assert beat_ghoul("3 1", 5, character="cornealius", combat=1, opponents=0) == 0


@given(
    counts=st.lists(st.integers(0, 2), min_size=3, max_size=3),
    others=st.integers(0, 3),
    hand_size=st.integers(1, 4),
    size=st.integers(1, 3),
    parries=st.integers(0, 2),
    opponents=st.integers(0, 3),
    model=st.sampled_from(["first", "strongest"]),
)
def test_against_every_deal(counts, others, hand_size, size, parries, opponents, model):
    deck = {**dict(zip((3, 2, 1), counts, strict=True)), "other": max(others, 4 - sum(counts))}
    cards = [0 if card == "other" else card for card, n in deck.items() for _ in range(n)]
    plays = Counter(hand[:size] for hand in combinations(cards, hand_size))
    taken = Counter()
    for table in product(plays, repeat=opponents):
        points = [sum(play[parries:]) for play in table if play[0]]
        challenge = max(points if model == "strongest" else points[:1], default=0)
        taken[challenge] += math.prod(plays[play] for play in table)
    rules = {"deck": deck, "hand_size": hand_size, "challenge_size": size, "challenge": model}
    for strength in range(9):
        p = beat_ghoul(["parry"] * parries, strength, combat=8, opponents=opponents, **rules)
        wins = sum(ways for points, ways in taken.items() if 8 - points > strength)
        assert p == Fraction(wins, taken.total())
        assert f"exactly {p.exact}" in p.explain()


@pytest.mark.parametrize("parries", [0, 1])
def test_against_icepool(parries):
    dealt = icepool.Deck({0: 31, 1: 9, 2: 7, 3: 5, 4: 2}).deal(7)
    strongest = dealt.highest(2).lowest(2 - parries).sum().highest(3, 1)
    deck = {1: 9, 2: 7, 3: 5, 4: 2, "other": 31}
    for strength in range(11):
        p = beat_ghoul([3, 3, 3] + ["parry"] * parries, strength, opponents=3, deck=deck)
        assert p == (10 - strongest).probability(">", strength)


@pytest.mark.parametrize("size", [1, 2, 3, 9])
def test_each_formula_in_the_working_gives_its_count(size):
    draw = Draw(Deck.of({4: 1, 3: 6, 2: 8, 1: 10, 0: 26}.items()), 7)
    plays = Opponent((draw,)).plays(size)
    for play, ways in plays.items():
        formula = counting(draw, size, play).translate(str.maketrans("×−[]", "*-()"))
        assert eval(formula, {"C": math.comb}) == ways
    assert sum(plays.values()) == math.comb(51, 7)


def test_the_working_adds_up():
    working = re.sub(r"\s+", " ", beat_ghoul("3 3 2", 5, opponents=3).explain())
    assert "1 (Initial Combat) + 3 + 3 + 2 = 9" in working
    assert "C(50,7) = 99,884,400" in working
    assert "25,311,396/99,884,400 = 191753/756700" in working
    assert "(25,311,396/99,884,400)^3 = 1.63%" in working


def test_no_card_is_dealt_twice():
    hands = deal(np.random.default_rng(0), [Draw.known([3, 2, 1, 1, 0])], 100)
    assert hands.tolist() == [[3, 2, 1, 1, 0]] * 100


def test_every_hand_is_as_likely_as_any_other():
    draw = Draw(Deck.of((value, 1) for value in range(7)), 3)
    hands = Counter(map(tuple, deal(np.random.default_rng(0), [draw], 100_000).tolist()))
    assert len(hands) == math.comb(7, 3)
    assert stats.chisquare(list(hands.values())).pvalue > 0.001


def test_stand_ins_are_named_only_where_they_matter():
    def assumed(**options):
        return "; ".join(map(str, beat_ghoul("3 3", 4, **options).assumptions))

    assert assumed(opponents=0, character="lake", combat=1) == ""
    assert assumed(opponents=0, character="zone") == "Initial Combat 1 for Zone (stand-in)"
    assert assumed(opponents=0, combat=3) == "Initial Combat 3 (yours)"
    assert assumed(challenge="none") == "nobody challenges (stand-in)"
    assert assumed().endswith("26 other (stand-in)")
    assert assumed(deck=DECK, hand_size=5).endswith("26 other (yours); hands of 5 cards (yours)")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"strength": None}, "Give the Ghoul's strength.*4, 5, 6"),
        ({"strength": "5"}, "strength must be a whole number"),
        ({"challenge": None}, "Say 'none', or leave it out"),
        ({"character": "grey"}, "Did you mean 'gray'"),
        ({"opponents": 4}, "from 0 to 3, not 4"),
        ({"challenge": "strong"}, "Did you mean 'strongest'"),
        ({"combat": -1}, "combat must be"),
        ({"deck": {"3": 6}}, "hand of 7 cannot be dealt from a deck of 6"),
        ({"deck": dict.fromkeys(range(1, 99), 9), "challenge_size": 7}, "limit is 20,000"),
        ({"oponents": 2}, "Did you mean 'opponents'"),
    ],
)
def test_bad_input(options, message):
    with pytest.raises(OptionError, match=message):
        beat_ghoul("3 3 2", **{"strength": 5} | options)
