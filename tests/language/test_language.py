import pickle

import pytest

import ghoulash_lab as gl
from ghoulash_lab.language import again, cached_by_language, counted, marked, say, speaking


def test_a_phrase_made_in_english_is_said_again_in_spanish():
    wounds, hole = counted(2, "wound"), marked("Hole")
    with speaking("es"):
        assert (again(wounds), say(hole)) == ("2 heridas", "Agujero")
        assert again(pickle.loads(pickle.dumps(wounds))) == "2 heridas"
    assert (wounds, say(hole)) == ("2 wounds", "Hole")


def test_a_users_text_is_neither_translated_nor_filled_in():
    with speaking("es"):
        assert say("{number} {things}", number="{x}", things="Hole") == "{x} Hole"


def test_a_cache_keeps_the_languages_apart():
    hole = cached_by_language()(lambda: say("Hole"))
    with speaking("es"):
        assert hole() == "Agujero"
    assert hole() == "Hole"


def test_an_unknown_language_is_refused():
    with pytest.raises(gl.OptionError, match="'es'"), speaking("esp"):
        pass
