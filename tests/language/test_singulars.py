"""Small print and logs agree with what they count and name."""

import re
from dataclasses import replace

import pytest

import ghoulash_lab as gl
from ghoulash_lab.language import again, speaking

PLURAL = re.compile(r"\b1 ([A-Z][\w-]* )?([\w-]+s|dice)\b")


@pytest.mark.parametrize("lang", ["en", "es"])
@pytest.mark.parametrize("game_id", gl.list_games())
def test_one_of_anything_is_singular(game_id, lang):
    facts = [fact for fact in gl.game(game_id).facts.values() if "{}" in fact.wording]
    with speaking(lang):
        said = [again(replace(fact, value=1).assumption().text) for fact in facts]
    assert said
    assert [text for text in said if PLURAL.search(text.replace("Debris", "rubble"))] == []


@pytest.mark.parametrize(
    ("kits", "lang", "words"),
    [(1, "en", "1 First-Aid Kit"), (1, "es", "1 Botiquín"), (2, "es", "2 Botiquines")],
)
def test_the_small_print_counts(kits, lang, words):
    assumption = gl.game("house-hunter", kits=kits).facts["kits"].assumption()
    with speaking(lang):
        assert again(assumption.text) == words


def test_an_item_with_no_name_reads_as_a_noun():
    game = gl.game("food-run", items={"key": {"count": 1}})
    assert game.in_words("hide key 10-J") == "hiding the key on 10-J"
    with speaking("es"):
        assert "«key»" in game.in_words("hide key 10-J")
