import numpy as np
import pytest

from ghoulash_lab.errors import GhoulashError, NotationError
from ghoulash_lab.games.last_game.box import default_facts
from ghoulash_lab.games.last_game.odds.cards import MATCH, OTHER, PARRY, Cards, Deck

CARDS = Cards(default_facts())


def read(hand, **options):
    return [card.kind for card in CARDS.read(hand, **options)]


@pytest.mark.parametrize(
    "typed",
    [
        "3 3 2 parry",
        "3,3,2,Parry",
        "3+3+2 Parry",
        " PARRY; 2 ,3\t3,\n",
        "3-3-2-parry",
        "3, 3, 2 and parry",
        "[3, 3, 2, 'parry']",
        "３\u00a0３，２ parry",
        [3, "3", np.int64(2), " Parry "],
    ],
)
def test_a_hand_as_people_type_it(typed):
    assert read(typed) == [3, 3, 2, PARRY]


@pytest.mark.parametrize(
    "typed",
    [
        "2* right-ghoo resupply",
        "2*, The Right Ghoo for the Job and Resupply",
        "RIGHT GHOO+2*+resupply",
        "2*-right_ghoo@gray resupply@zone-2",
        ["2*", "heavy artillery", "Strategic Intel"],
    ],
)
def test_specialty_and_marked_cards_by_name_or_title(typed):
    assert read(typed, marked_bonus=1) == [3, MATCH, OTHER]
    assert read(typed) == [2, MATCH, OTHER]


def test_other_cards_are_known_and_do_not_help():
    assert read("Hole, First Aid Kit, first-aid, 4 inaction") == [4, *[OTHER] * 4]
    assert read("") == read([]) == []
    assert read(3) == [3]


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("3 3 pary", "Unknown card 'pary' in the hand. Did you mean 'parry'"),
        ("332", "no Value card 332.*space between cards"),
        ("3 0", "no Value card 0"),
        ("3 -2", "Unknown card '-2'"),
        ("2.5", "Unknown card '2.5'"),
        ([3, True], "Unknown card True"),
        ([[3, 2]], r"Unknown card \[3, 2\]"),
        ("3@grey", "Unknown owner 'grey'.*Did you mean 'gray'"),
        ("3@", "Unknown owner ''"),
        ("heavy", "Unknown card 'heavy'"),
        ("parry*", "Did you mean 'parry'"),
        (["3 2"], "Unknown card '3 2'"),
        ("3 " * 51, "limit of 50"),
        ("3" * 900_000, "Unknown card"),
        (np.array(3), "Unknown card"),
        (None, "The hand is text"),
        ({3: 2}, "The hand is text"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_hand(typed, message):
    with pytest.raises(NotationError, match=message):
        read(typed)


def test_the_default_deck_is_the_common_values_and_26_others():
    assert CARDS.default_deck == Deck(((3, 6), (2, 8), (1, 10), (OTHER, 26)), 50)


def test_a_deck_may_name_its_cards_and_bring_new_values():
    deck = CARDS.read_deck({1: 4, "7": 2, "2": 0, "Parry": 3, "First Aid": 1, "other": 5})
    assert deck == Deck(((7, 2), (1, 4), (OTHER, 9)), 15)
    assert read("7", values=deck.values) == [7]


@pytest.mark.parametrize(
    ("deck", "message"),
    [
        ({"others": 3}, "Did you mean 'other'"),
        ({"1": 2, 1: 3}, "stands twice"),
        ({"1": -1}, "The count of 1 in deck"),
        ({"1001": 1}, "from 1 to 1,000"),
        ([1, 2, 3], "a count for each card"),
    ],
)
def test_a_bad_deck(deck, message):
    with pytest.raises(GhoulashError, match=message):
        CARDS.read_deck(deck)
