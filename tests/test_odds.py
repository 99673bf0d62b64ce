import doctest
import inspect
import pickle
import pydoc
import subprocess
import sys

import pytest

from ghoulash_lab import odds
from ghoulash_lab.provenance import quiet_line

QUESTIONS = [odds.beat_ghoul, odds.weak_spot, odds.wounds_to_death]
ANSWERS = [
    odds.beat_ghoul("3 3 2", strength=5, character="lake", opponents=1),
    odds.beat_ghoul("", strength=6, character="gray", opponents=0),
    odds.weak_spot(hider=[30, 25, 15, 10, 10, 0]),
    odds.weak_spot(1),
    odds.weak_spot() - odds.weak_spot(4).map(lambda n: 2 * n),
    (odds.weak_spot(forgetful=True) + odds.weak_spot()).given(lambda n: n > 0),
    odds.beat_ghoul("3 3 2 2 1", strength=[4, 5]),
    odds.weak_spot(forgetful=True),
    odds.weak_spot(forgetful=True, wounds_per_miss=2)[3],
    odds.weak_spot(1000, forgetful=True).at_least(2000),
    odds.weak_spot()[9],
    odds.wounds_to_death(ghouls=12, wounds=0, limit=15),
    odds.wounds_to_death(100)[100],
    odds.wounds_to_death()[0],
]


@pytest.mark.parametrize("answer", ANSWERS, ids=repr)
def test_every_answer_can_do_everything(answer):
    assert len(repr(answer)) <= 90
    assert "%" in answer._repr_html_()
    for page in (answer.summary(), answer.explain()):
        assert quiet_line(answer.assumptions) in " ".join(page.split())
        assert len(page) < 6000
    assert "\n1. " in answer.explain()
    assert answer.plot().axes[0].has_data()
    assert answer.to_polars()["chance"].is_between(0, 1).all()
    assert answer.to_scipy().cdf(10**6) == pytest.approx(1)
    assert answer.simulate(2000, seed=1).agrees


@pytest.mark.parametrize("question", QUESTIONS)
def test_a_slip_in_any_option_gets_its_suggestion(question):
    hand = ["3"] if question is odds.beat_ghoul else []
    for name in list(inspect.signature(question).parameters)[:-1]:
        with pytest.raises(ValueError, match=f"Did you mean '{name}'"):
            question(*hand, **{name + name[-1]: 1})


@pytest.mark.parametrize(
    "documented", [odds, *map(inspect.getmodule, [*QUESTIONS, odds.sweep, odds.route])]
)
def test_the_docstrings_are_true(documented):
    assert doctest.testmod(documented).failed == 0


@pytest.mark.parametrize(
    ("question", "strangers"),
    [
        ("weak_spot()", "games.last_game catalog"),
        ("beat_ghoul('3 3 2', 5)", "games.paper catalog"),
        ("sweep()", "games.last_game"),
    ],
)
def test_a_question_loads_no_other_game_and_no_drawing(question, strangers):
    code = f"""
import sys
from ghoulash_lab import odds
assert "ghoulash_lab.games" not in sys.modules
repr(odds.{question})
print([name for name in {strangers.split()} + ["scene"] if f"ghoulash_lab.{{name}}" in sys.modules])
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"


def test_every_name_completes_has_help_and_pickles():
    assert dir(odds) == sorted(odds.__all__)
    manual = pydoc.plain(pydoc.render_doc(odds))
    for name in odds.__all__:
        if inspect.isfunction(question := getattr(odds, name)):
            assert f"{name}(" in manual
            assert pickle.loads(pickle.dumps(question)) is question
    assert "strength" in inspect.signature(odds.beat_ghoul).parameters
    assert not hasattr(odds, "weak_spots")


def test_asking_showing_and_explaining_load_no_heavy_library():
    code = """
import sys
from ghoulash_lab import odds
race = odds.race()
repr(race), race._repr_html_()
for answer in odds.beat_ghoul("3 3 2", 5), odds.weak_spot()[0], odds.wounds_to_death():
    repr(answer), answer._repr_html_(), answer.explain()
print(sorted({"numpy", "polars", "scipy", "matplotlib", "anywidget"} & set(sys.modules)))
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"
