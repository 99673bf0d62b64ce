"""The exact odds, against the rules themselves."""

import doctest
from collections import Counter
from fractions import Fraction
from itertools import combinations, permutations

import pytest

import ghoulash_lab as gl
from ghoulash_lab import odds
from ghoulash_lab.provenance import quiet_line
from tests.games.city.positions import Walk


def shares(outcomes):
    tally = Counter(outcomes)
    return {outcome: Fraction(count, tally.total()) for outcome, count in tally.items()}


def exactly(distribution):
    return {outcome: chance.exact for outcome, chance in distribution.items()}


@pytest.mark.parametrize(("bullets", "wounds"), [(7, 0), (2, 0), (0, 0), (3, 9), (0, 14)])
def test_a_fight_agrees_with_the_rules(bullets, wounds):
    def cost(spot):
        walk = Walk("ghoul 24-23", bullets=bullets, wounds=wounds).play("go n", f"spot {spot}")
        while walk.state.phase == "fight":
            walk.play(walk.actions[0])
        return walk.me.wounds - wounds

    assert exactly(odds.city.fight(bullets, wounds=wounds)) == shares(map(cost, range(1, 7)))


def test_the_caches_agree_with_the_rules():
    options = {"caches": 4, "goal": 6}

    def needed(order):
        hidden = (f"food {weight} 23-{column}" for column, weight in enumerate(order, 24))
        walk = Walk(*hidden, options=options)
        while walk.play("go e", "stop").me.food < 6:
            pass
        return len(walk.me.carried)

    answer = odds.city.caches(game=gl.game("city", **options))
    assert exactly(answer) == shares(map(needed, permutations(range(1, 5))))


def test_held_and_stolen_caches_leave_the_draw():
    orders = permutations([1, 2, 3, 4, 5, 6])
    counts = (next(n for n in range(7) if sum(order[:n]) >= 15) for order in orders)
    assert exactly(odds.city.caches([8, 7], stolen=[10, 9])) == shares(counts)
    assert exactly(odds.city.caches([10, 9, 8, 7])) == {0: 1}


def test_a_crossing_agrees_with_the_rules():
    rows = ["+-+-+-+-+-+", "|@   a a a|", "+-+ +-+ + +", "|    a a a|", "+-+-+-+-+-+"]
    counts = {"caches": 1, "goal": 1, "holes": 0, "boxes": 0, "street_ghouls": 0}
    options = {"drawing": rows, "building_ghouls": 2, "speed": 5, **counts}

    def unattacked(spots):
        walk = Walk(*(f"ghoul {spot}" for spot in spots), at="2-2", options=options)
        return walk.play("go e e s w w").state.phase == "move"

    squares = [f"{row}-{column}" for row in (1, 2) for column in (3, 4, 5)]
    chance = odds.city.crossing(game=gl.game("city", **options))
    assert chance.exact == shares(map(unattacked, combinations(squares, 2)))[True]
    assert odds.city.crossing(4, squares=9, entered=20, met=3).exact == 1


@pytest.mark.parametrize(
    "answer", [odds.city.fight(2, wounds=9), odds.city.caches([4]), odds.city.crossing(7)], ids=repr
)
def test_each_explains_plots_and_simulates_itself(answer):
    assert quiet_line(answer.assumptions) in " ".join(answer.explain().split())
    assert answer.plot().axes[0].has_data()
    assert answer.simulate(4000, seed=1).agrees


@pytest.mark.parametrize(
    ("question", "options", "words"),
    [
        ("fight", {"bullets": 8}, "from 0 to 7"),
        ("fight", {"bulets": 2}, "Did you mean 'bullets'"),
        ("fight", {"game": "last-game"}, "for the City"),
        ("caches", {"held": 7}, "a list of weights"),
        ("caches", {"held": [7], "stolen": [7]}, "named 2 times"),
        ("caches", {"stolen": [10, 9, 8]}, "no number of caches"),
        ("crossing", {"building": 16}, "from 1 to 15"),
        ("crossing", {"met": 1}, "met must be 0"),
    ],
)
def test_bad_questions_are_explained(question, options, words):
    with pytest.raises(gl.OptionError, match=words):
        getattr(odds.city, question)(**options)


def test_the_docstrings_are_true():
    assert doctest.testmod(odds.city) == (0, 3)
