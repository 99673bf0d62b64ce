import functools
from collections import Counter
from fractions import Fraction

import icepool
import pytest

import ghoulash_lab as gl
from ghoulash_lab import odds
from tests.games.last_game.odds.small import every_way, fight_it_out, small
from tests.games.last_game.positions import Position

USEFUL = ("value", "match", "parry")


@functools.cache
def drawn_by_the_engine(hand):
    """From the whole deck less the hand."""
    position = small(gray=f"b2: {' '.join(hand)}", lake="k2")
    position.table.phase = "replenish"
    return every_way(position, lambda play, state: play("keep") or state.hands[0])


@functools.cache
def fought_by_the_engine(hand, strength, rival, dials):
    """The cards kept and the wounds taken, by the model's policy."""
    position = small({"c2": f"!ghoul-{strength}"}, dials, gray=f"b2: {' '.join(hand)}", lake=rival)
    game, cards = position.game, position.game.box.cards

    def lowest_first(state):
        held = sorted(state.hands[0], key=lambda name: cards[name].amount + cards[name].marked)
        against = len(state.table.battle.challenge)
        lay = [name for name in held if name == "parry"][:against]
        lay += [name for name in held if name == "right-ghoo"]
        values = [name for name in held if cards[name].effect == "value"]
        legal = {action.cards for action in game.actions(state) if action.verb == "lay"}
        lays = (tuple(sorted(lay + values[:count])) for count in range(len(values) + 1))
        return next((" ".join(("lay", *lay)) for lay in lays if lay in legal), "concede")

    def turn(play, state):
        play("go c2")
        won = fight_it_out(game, state, play, lowest_first)
        kept = [name for name in state.hands[0] if cards[name].effect in USEFUL]
        kept = [name for name in kept if name != "parry" or (not won and ":" in rival)]
        return tuple(kept), state.table.players[0].wounds

    return every_way(position, turn)


@pytest.mark.parametrize(
    ("rival", "dials"),
    [("k2", ()), ("k2: 1 1 2", ()), ("k2: 1 1 2", (("ties_win", True), ("loss_wounds", 2)))],
)
def test_the_engine_agrees(rival, dials):
    alive, dead = {(("3", "parry") if ":" in rival else ("3",), 0): Fraction(1)}, []
    for _ in range(3):
        before, alive = alive, Counter()
        full = Counter()
        for (kept, wounds), chance in before.items():
            for hand, then in drawn_by_the_engine(kept).items():
                full[hand, wounds] += chance * then
        for (hand, wounds), chance in full.items():
            for strength, share in {4: Fraction(2, 3), 5: Fraction(1, 3)}.items():
                fought = fought_by_the_engine(hand, strength, rival, dials)
                for (kept, taken), then in fought.items():
                    if wounds + taken < 3:
                        alive[kept, wounds + taken] += chance * share * then
        dead.append(1 - alive.total())
    options = {"character": "gray", "opponents": int(":" in rival), "ghouls": len(dead)}
    game = small((), dials, gray="b2", lake="k2").game
    curve = odds.battles_to_death("3 parry", game=game, **options)
    assert [curve[n + 1] for n in range(len(dead))] == dead
    assert 0 < dead[-1] < 1


def test_hopeless_battles_against_icepool():
    nothing = {"cards": {"4": 0}}
    game = gl.game("last-game", deck=dict.fromkeys("123", 0), characters={"lake": nothing})
    curve = odds.battles_to_death(ghouls=7, wounds=1, opponents=0, game=game)
    for fought in curve:
        assert curve[fought] == (fought @ icepool.Die({1: 8, 2: 6, 3: 6})).probability(">=", 9)


def test_the_first_battle_is_a_fresh_hands():
    options = {"character": "cornealius", "opponents": 2}
    curve = odds.battles_to_death("", 5, ghouls=1, wounds=8, **options)
    assert curve[1] == 1 - odds.fresh_hand(5, **options)


def test_a_long_run_agrees_with_its_simulation_and_names_its_model():
    curve = odds.battles_to_death("2* hole", character="gray", opponents=3, wounds=3, ghouls=6)
    assert curve.simulate(20_000, seed=1).agrees
    assert str(curve.assumptions[0]).startswith("the carried-hand model")


def test_a_view_gives_the_hand_the_wounds_and_the_ghouls_left():
    position = Position({"c2": "!ghoul-6"}, lake="b2: 3 1 hole", gray="k2").wound(0, 6)
    typed = odds.battles_to_death("3 1", ghouls=3, wounds=6, opponents=0)
    assert odds.battles_to_death(position.view(0), ghouls=3)[3] == typed[3]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"ghouls": 77}, "76 at most"),
        ({"strength": 9}, "does not say what"),
        ({"hand": "right-ghoo"}, "does not hold"),
        ({"hand_size": 14}, "limit is 20,000"),
        ({"hand_size": 11, "ghouls": 30}, "ghouls can be 28 at most"),
    ],
)
def test_bad_input(options, message):
    with pytest.raises(gl.OptionError, match=message):
        odds.battles_to_death(**options)
