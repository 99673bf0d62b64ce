from collections import Counter
from fractions import Fraction

import icepool
import pytest

import ghoulash_lab as gl
from ghoulash_lab import odds
from ghoulash_lab.games.last_game.odds import live
from tests.games.last_game.odds.small import every_way, fight_it_out, small


def test_against_icepool():
    challenge = icepool.Deck({0: 26, 1: 10, 2: 8, 3: 6}).deal(7).highest(2).sum()
    token = icepool.Die({0: 3, 4: 7, 5: 6, 6: 6})
    points = icepool.map(lambda t, c: (t - 3) * (10 - c > t) if t else 0, token, challenge)
    wounds = icepool.map(lambda t, c: (t - 3) * (10 - c <= t) if t else 0, token, challenge)
    worth = odds.token_worth("3 3 2 1", wounds=8, seen="4 hole")
    for count in range(4):
        assert worth.points[count] == points.probability(count)
        assert worth.wounds[count] == wounds.probability(count)
    assert worth.death == wounds.probability(">=", 2)
    assert worth.win == points.probability(">", 0)
    assert worth.to_scipy().mean() == pytest.approx(float(points.mean()))
    assert worth.to_polars()["chance"].sum() == pytest.approx(1)


@pytest.mark.parametrize(
    ("stack", "wounds", "items"),
    [
        ("ghoul-4", 1, ()),
        ("!ghoul-5", 0, ()),
        ("!debris ghoul-4", 1, ()),
        ("ghoul-4 !debris !debris", 1, ()),
        ("ghoul-4", 2, ("charm",)),
        ("ghoul-4", 0, ("ghoo-cannon",)),
    ],
)
def test_the_engine_agrees(stack, wounds, items):
    position = small({"c2": stack}, gray="b2: 3 2 parry", lake="k2: 1 2").wound(0, wounds)
    # A Debris token from a card is not one of the face-down mix.
    position.table.revealed = tuple(face for face in position.table.revealed if face != "debris")
    position.table.set_player(0, position.table.players[0]._replace(items=items))

    def step(play, state):
        play("go c2")
        fight_it_out(position.game, state, play)
        player = state.table.players[0]
        return player.points, player.wounds - wounds, player.dead

    laws = [Counter(), Counter(), Counter()]
    for outcome, chance in every_way(position, step).items():
        for law, value in zip(laws, outcome, strict=True):
            law[value] += chance
    worth = odds.token_worth(position.view(0), "C2", challenge="strongest")
    assert [dict(worth.points.items()), dict(worth.wounds.items())] == laws[:2]
    assert worth.death == laws[2][True]
    quick = live.token_worth(position.view(0), "c2", "strongest")
    assert quick == (worth.points.mean(), worth.wounds.mean(), worth.death, worth.win)


def test_a_named_token():
    assert repr(odds.token_worth("", "debris", wounds=9)) == "Worth(0 points, 1 wound, death 100%)"
    assert odds.token_worth("3 2", 6, opponents=0).wounds[3] == 1
    assert odds.token_worth("3 3", 6, opponents=0).points.mean() == 3
    assert odds.token_worth("").wounds.mean() == Fraction(8 + 12 + 18, 24)


def test_each_part_can_be_simulated():
    worth = odds.token_worth("3 3 2 1", wounds=8)
    for part in (worth.points, worth.wounds, worth.death, worth.win):
        assert part.simulate(20_000, seed=2).agrees
    assert worth.simulate(5000, seed=1)[3].to_polars()["exact"][0] == worth.to_polars()["chance"][3]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"token": 7}, "does not say what a Ghoul of strength 7 is worth"),
        ({"token": "c5"}, "whole number or the name of a token"),
        ({"wounds": 10}, "With Health 10, wounds must be a whole number from 0 to 9"),
        ({"wound": 1}, "Did you mean 'wounds'"),
        ({"seen": "4 " * 8 + "5 6 " * 6 + "hole first-aid " * 2}, "Every token has been seen"),
    ],
)
def test_bad_input(options, message):
    with pytest.raises(gl.OptionError, match=message):
        odds.token_worth("3", **options)
