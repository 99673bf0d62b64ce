from fractions import Fraction

import pytest

import ghoulash_lab as gl
from ghoulash_lab import odds
from tests.widgets.explorers.test_widget import ask


def test_the_answer_is_that_of_odds():
    explorer = gl.explore("vast")
    assert explorer.answer == Fraction(17, 24)
    explorer.set(difficulty="hunter", movement=9, chase=2, cheat=1, effects="once")
    held = {"cards": "chase chase cheat", "spend": "chase cheat"}
    assert explorer.answer == odds.vast.attack(2, 9, 2, **held) > 0


def test_the_fury_chart_takes_its_goal_from_the_line_up():
    (frame,) = ask(gl.explore("vast", opponents="knight goblins dragon cave"), "hello")
    caption, _, rows = frame["tables"][-1]
    assert caption == "12 Fury by each turn"
    assert rows[11][1] == "0%" != rows[12][1]


def test_clicks_seat_roles_and_offer_no_impossible_table():
    explorer = gl.explore("vast", page="line-up")
    for role in "goblins", "cave", "thief", "ghost", "unicorn":
        ask(explorer, "take", action=f"add {role}")
    assert explorer.answer.fury_goal == 14 and "unicorn" not in explorer.values["opponents"]
    explorer.set(ghoul="vile-ghoul")
    ask(explorer, "take", action="add goblins")
    assert explorer.values["opponents"] == ("knight", "dragon", "cave", "thief", "ghost")
    explorer.set(opponents=[])
    ask(explorer, "take", action="level hard")
    assert explorer.answer.crystals == 7


def test_the_vile_ghouls_odds_say_that_the_chart_is_a_stand_in():
    (frame,) = ask(gl.explore("vast", ghoul="vile-ghoul"), "hello")
    assert "stand-in chart" in frame["prompt"] and "chart (stand-in)" in frame["assumptions"]


@pytest.mark.parametrize("lang", ["en", "es"])
@pytest.mark.parametrize("ghoul", ["ghoul", "vile-ghoul"])
def test_no_page_cuts_a_word_or_repeats_a_key(lang, ghoul):
    explorer = gl.explore("vast", ghoul=ghoul, lang=lang)
    tables = ["", "dragon", "unicorn ghost", "knight cave", "knight dragon thief unicorn"]
    pages = [{"page": "odds", "defense": 6, "movement": 10, "rate": 0}]
    pages += [{"page": "line-up", "opponents": table} for table in tables]
    pages += [
        {"page": "rules", "topic": t} for t in ("attacking", "attacked", "skitter", "terrain")
    ]
    for values in pages:
        (frame,) = ask(explorer, "set", values=values)
        assert len({key for key, *_ in frame["sprites"]}) == len(frame["sprites"])
        assert [art for _, art, *_ in frame["sprites"] if "…" in art] == []


@pytest.mark.parametrize(
    ("values", "words"),
    [
        ({"ghoul": "vile-ghoul", "opponents": "goblins"}, "place of the Goblins"),
        ({"opponents": "knight ghoul"}, "Give ghoul='ghoul' instead"),
        ({"topic": "skiter"}, "Did you mean 'skitter'"),
        ({"cheat": 2}, "from 0 to 1"),
    ],
)
def test_bad_input_is_named(values, words):
    with pytest.raises(gl.OptionError, match=words):
        gl.explore("vast", **values)
