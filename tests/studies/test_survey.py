from random import Random

import polars as pl
import pytest

import ghoulash_lab as gl
from ghoulash_lab.bots import as_bot

QUICK = {"seed": 0, "workers": 1, "progress": False}
DUEL = gl.game("last-game", seats=["lake", "gray"])
# One Ghoul, and the first miss kills: the shots decide nearly everything.
LOTTERY = gl.game("house-hunter", ghouls=1, kits=0, holes=0, debris=0, wound_limit=1, map="open")


@pytest.fixture(scope="module")
def survey():
    return gl.survey({"Lottery": LOTTERY, "Duel": DUEL}, games=160, **QUICK)


def figure(survey, game, measure):
    return survey.to_polars().filter(game=game, measure=measure).row(0, named=True)


def test_luck_is_a_half_where_choices_count_for_nothing(survey):
    lottery, duel = figure(survey, "Lottery", "luck"), figure(survey, "Duel", "luck")
    assert lottery["low"] < 0.5 < lottery["high"]
    assert duel["high"] < 0.25
    assert survey.verdict("luck") == "Lottery is luckier than Duel. (Bots: greedy, careless.)"


def test_each_figure_is_that_of_a_plain_study(survey):
    even = gl.simulate(DUEL, "greedy", games=160, **QUICK).games
    uneven = gl.simulate(DUEL, ["careless", "greedy"], games=160, **QUICK).games
    upsets = uneven.filter(pl.col("outcome") == "win")["bot"] == "careless"
    assert figure(survey, "Duel", "length")["estimate"] == pytest.approx(even["turns"].mean())
    assert figure(survey, "Duel", "deadliness")["estimate"] == pytest.approx(even["dead"].mean())
    assert figure(survey, "Duel", "luck")["estimate"] == pytest.approx(upsets.mean())


def test_it_shows_itself_and_names_each_games_stand_ins(survey):
    assert repr(survey) == "Survey(['Lottery', 'Duel'], games=160)"
    assert "Duel. Rests on:" in str(survey.summary())
    assert len(survey.plot().axes) == 3
    (marks,) = (line for line in survey.plot("length").axes[0].lines if line.get_ydata()[0] == 1)
    assert marks.get_xdata()[0] == figure(survey, "Duel", "length")["estimate"]


def test_a_game_does_not_differ_from_itself():
    verdict = gl.survey({"a": DUEL, "b": DUEL}, games=20, **QUICK).verdict()
    assert verdict.count("No game is clearly") == 3


def test_games_that_nobody_wins_have_no_luck():
    capped = gl.game("house-hunter", turn_cap=1)
    stalled = gl.survey({"a": capped, "b": capped}, games=2, **QUICK)
    assert "no winner" in str(stalled.summary())
    assert set(stalled.to_polars()["measure"]) == {"length", "deadliness"}
    with pytest.raises(gl.OptionError, match="nothing to plot"):
        stalled.plot("luck")


@pytest.mark.parametrize(
    ("rules", "options", "message"),
    [
        ("city", {}, "a list of 2 or more games"),
        (["city", "city"], {}, "Name each"),
        (["city", "vast-ghoul"], {}, "for one player"),
        (["city", "rescue"], {"game": 3}, "games"),
    ],
)
def test_bad_input(rules, options, message):
    with pytest.raises(gl.OptionError, match=message):
        gl.survey(rules, **options)


def test_careless_slips_in_a_third_of_its_choices():
    match = gl.Match(DUEL, seed=1)
    careless, rng = as_bot(DUEL, "careless"), Random(0)
    view = match.view(match.actor)

    class Watched(list):
        def __getitem__(self, index):
            return "slip"

    chosen = [careless(view, lambda: Watched(match.legal()), rng) for _ in range(600)]
    assert 165 < chosen.count("slip") < 235
