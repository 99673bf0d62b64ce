import functools
from collections import Counter
from fractions import Fraction
from itertools import combinations

import icepool
import pytest

import ghoulash_lab as gl
from ghoulash_lab import odds
from tests.games.last_game.odds.small import every_way, fight_it_out, small

# Value, Parries and matching cards, as one number that adds up.
PARRY, MATCH = 100, 1000
GRAY = {1: 8, 2: 8, 3: 7, 4: 2, PARRY: 4, MATCH: 2, 0: 19}


def by_icepool(deck, kept, draws):
    theirs = icepool.Deck({0: 26, 1: 10, 2: 8, 3: 6}).deal(7).highest(2).expand()

    def wins(hand, challenge, strength):
        parries, value = hand // PARRY % 10, hand % PARRY
        taken_off = sum(sorted(challenge, reverse=True)[parries:])
        return (strength if hand >= MATCH else 1) + value - taken_off > strength

    hand = icepool.Deck(deck).deal(draws).sum() + kept
    return icepool.map(wins, hand, theirs, icepool.Die({4: 8, 5: 6, 6: 6})).probability(True)


def test_a_fresh_hand_against_icepool():
    assert odds.fresh_hand(character="gray") == by_icepool(GRAY, 0, 7)


def test_a_discard_against_icepool():
    answer = odds.best_discard("3 2* 1 parry hole steal", character="gray", discards="4 1 1")
    deck = Counter(GRAY) - Counter([3, 3, 1, PARRY, 0, 0, 4, 1, 1])
    choices = {choice.action: choice for choice in answer.choices}
    assert choices["discard 1 hole"] == by_icepool(deck, 6 + PARRY, 3)
    assert choices["keep"] == by_icepool(deck, 7 + PARRY, 1)


@pytest.mark.parametrize("character", ["lake", "gray"])
def test_a_fresh_hand_against_every_deal(character):
    game = small(lake="b2", gray="k2").game
    deck = next(one.deck for one in game.box.characters if one.id == character)
    options = {"character": character, "opponents": 2, "challenge": "first", "game": game}
    hands = list(combinations(Counter(deck).elements(), 3))
    p = odds.fresh_hand(4, **options)
    assert 0 < p == sum(odds.beat_ghoul(hand, 4, **options) for hand in hands) / len(hands)
    assert p.unchallenged == odds.fresh_hand(4, **options | {"challenge": "none"}) > p


@functools.cache
def wins_in_the_engine(hand):
    position = small({"c2": "!ghoul-4"}, gray=f"b2: {' '.join(hand)}", lake="k2: 1 2").play("go c2")
    wins = every_way(position, lambda play, state: fight_it_out(position.game, state, play))
    return wins.get(True, 0)


@pytest.mark.parametrize("left", [4, 2, 1, 0])
def test_the_engine_agrees_with_every_choice_even_through_a_reshuffle(left):
    position = small({"c2": "!ghoul-4"}, gray="b2: 3 1 hole", lake="k2: 1 2").thin_deck(0, left)
    position.table.phase = "replenish"
    answer = odds.best_discard(position.view(0), "c2", challenge="strongest")
    assert sorted(choice.action for choice in answer.choices) == sorted(position.actions)
    for choice in answer.choices:

        def replenish(play, state, action=choice.action):
            play(action)
            return state.hands[0]

        hands = every_way(position, replenish)
        assert choice == sum(chance * wins_in_the_engine(hand) for hand, chance in hands.items())
    assert answer.simulate(4000, seed=1).agrees


def test_the_choices_are_ranked_and_equals_give_up_least():
    answer = odds.best_discard("3 3 2 1 1 hole steal", 6)
    table = answer.to_polars()
    assert table.height == 3 * 2 * 3 * 2 * 2
    assert table["chance"].is_sorted(descending=True)
    assert table.row(0) == ("discard hole steal", float(answer), str(answer.exact))
    assert answer.cards == ("hole", "steal")
    assert answer.choices[-1].cards == ("2", "3", "3")
    assert odds.best_discard("3 3 3 3 hole", 4).action == "keep"


def test_a_stolen_card_is_kept_and_is_not_one_of_the_seven():
    stolen = odds.best_discard("3@gray 1 1 1 hole hole hole steal", 6, opponents=0)
    assert all("3" not in choice.cards for choice in stolen.choices)
    choices = {choice.action: choice for choice in stolen.choices}
    assert choices["keep"] == 1
    assert choices["discard 1"] == Fraction(7 + 8 + 6 + 2, 43)


@pytest.mark.parametrize(
    ("hand", "options", "message"),
    [
        ("heavy artillery", {}, "Lake's deck does not hold 1 of 'heavy-artillery'"),
        ("4 4", {"discards": "4"}, "does not hold 3 of '4'"),
        ("other " * 21, {}, "does not hold 21 of 'other'"),
        ("3", {"discards": "pary"}, "in the discards. Did you mean 'parry'"),
        ("3", {"discard": "1"}, "Did you mean 'discards'"),
        ("3", {"wounds": 1}, "no option 'wounds'"),
        ("3", {"hand_size": 45, "game": gl.game("last-game", deck={"99": 1})}, "too much to count"),
        ("1 2 3 hole debris steal parry " * 3, {}, "limit is 5,000"),
    ],
)
def test_bad_input(hand, options, message):
    with pytest.raises(gl.GhoulashError, match=message):
        odds.best_discard(hand, **options)
