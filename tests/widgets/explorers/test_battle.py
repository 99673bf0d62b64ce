import pytest

import ghoulash_lab as gl
from ghoulash_lab import odds
from tests.widgets.explorers.test_widget import ask


def click(explorer, *actions):
    return [ask(explorer, "take", action=action)[0] for action in actions][-1]


def test_a_hand_is_clicked_together():
    explorer = gl.explore("battle", character="gray", strength=6)
    frame = click(explorer, "empty", "add 2*", "add 1", "add right-ghoo", "add 3", "remove 1")
    options = {"character": "gray", "opponents": 1}
    assert explorer.values["hand"] == ("3", "2*", "right-ghoo")
    assert explorer.answer == odds.beat_ghoul("3 2* right-ghoo", 6, **options)
    figures, _, by_table, _, by_hand = (rows for _, _, rows in frame["tables"])
    assert figures[2][1] == f"{odds.fresh_hand(6, **options):.1%}"
    assert by_table[2] == ["6", "100%", "81%", "65%", "53%"]
    assert by_hand[0][:8] == ["0", "0%", "1%", "3%", "10%", "25%", "50%", "81%"]


def test_only_cards_that_the_deck_and_the_hand_allow_are_offered():
    explorer = gl.explore("battle", hand="")
    click(explorer, *["add 4"] * 3, "add right-ghoo", *["add 1"] * 6)
    assert explorer.values["hand"] == ("4", "4", "1", "1", "1", "1", "1")


def test_another_character_keeps_what_its_deck_has():
    explorer = gl.explore("battle", character="gray", hand="3* 4 right-ghoo hole")
    explorer.set(character="zone")
    assert explorer.values["hand"] == ("4", "3", "hole")


@pytest.mark.parametrize(
    ("values", "words"),
    [
        ({"hand": "3 pary"}, "Did you mean 'parry'"),
        ({"hand": "heavy artillery"}, "up to 7 cards of Lake's deck"),
        ({"hand": "1 " * 8}, "up to 7 cards"),
        ({"hand": "4 4 4"}, "does not hold 3 of '4'"),
        ({"strength": 7}, "Choose from '4', '5', '6', 'face-down'"),
    ],
)
def test_bad_input(values, words):
    with pytest.raises(gl.GhoulashError, match=words):
        gl.explore("battle", **values)
