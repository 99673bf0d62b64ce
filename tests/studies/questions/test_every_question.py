import functools
import io
import pickle

import polars as pl
import pytest
from matplotlib.figure import Figure

import ghoulash_lab as gl
from tests.rule_sets import RULE_SETS

FOR_EVERY_GAME = [
    "seat_advantage",
    "game_length",
    "causes_of_death",
    "survival",
    "comebacks",
    "heat_map",
]


@functools.cache
def small_study(game):
    return gl.simulate(game, "greedy", 8, seed=0, workers=1)


def check_table(finding):
    table = finding.to_polars()
    value = "estimate" if "estimate" in table.columns else "win_rate"
    assert table.select((pl.col("low") <= pl.col(value) + 1e-12).all()).item()
    assert table.select((pl.col(value) <= pl.col("high") + 1e-12).all()).item()
    assert table.select((pl.col("deals") > 0).all()).item()


@pytest.mark.parametrize("question", FOR_EVERY_GAME)
@pytest.mark.parametrize("game", RULE_SETS)
def test_it_answers_for_every_game_and_says_what_it_rests_on(game, question):
    study = small_study(game)
    if study.game.players == 1 and question in ("seat_advantage", "comebacks"):
        with pytest.raises(gl.OptionError, match="has one seat"):
            getattr(study, question)()
        return
    finding = getattr(study, question)()
    check_table(finding)
    page = " ".join(finding.summary().split())
    assert finding.verdict() in page
    assert "the intervals are rough" in page
    assert finding.assumptions == study.assumptions
    assert all(str(assumption) in page for assumption in study.assumptions)
    assert repr(finding).endswith(f"{game!r}, games=8)")
    assert pickle.loads(pickle.dumps(finding)).summary() == finding.summary()


@pytest.mark.parametrize("game", RULE_SETS)
def test_seats_take_turns_in_order_as_the_questions_suppose(game):
    study = small_study(game)
    turns = study.turns
    assert ((turns["turn"] - 1) % study.game.players == turns["mover"]).all()


@pytest.mark.parametrize("question", [*FOR_EVERY_GAME, "matchups"])
def test_one_truncated_game_is_answered_and_drawn(question):
    study = gl.simulate(gl.game("last-game", turn_cap=1), "greedy", 1, seed=0, workers=1)
    finding = getattr(study, question)()
    check_table(finding)
    assert "nan" not in finding.summary()
    chart = finding.plot()
    chart.savefig(io.BytesIO(), dpi=20)
    assert repr(finding).split("'")[1] in repr(chart)


@pytest.mark.parametrize("question", [*FOR_EVERY_GAME, "matchups", "card_worth"])
def test_a_misspelt_option_is_refused(last, question):
    with pytest.raises(gl.OptionError, match=f"{question} has no option 'bye'"):
        getattr(last, question)(bye="seat")


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda study: study.matchups(), "has no characters"),
        (lambda study: study.card_worth("parry"), "has no cards"),
        (lambda study: study.survival("character"), "has no characters"),
        (lambda study: study.heat_map(character="lake"), "has no characters"),
        (lambda study: study.causes_of_death("seats"), "Did you mean 'seat'"),
        (lambda study: study.heat_map("battle"), "Did you mean 'battles'"),
        (lambda study: study.heat_map(seat=2), "from 0 to 1"),
        (lambda study: study.heat_map(bot="sweper"), "Did you mean 'sweeper'"),
    ],
)
def test_a_question_that_does_not_apply_says_why(sweeps, ask, message):
    with pytest.raises(gl.OptionError, match=message):
        ask(sweeps)


@pytest.mark.parametrize("question", ["seat_advantage", "matchups"])
def test_seats_and_sitters_are_not_told_apart_without_rotation(question):
    study = gl.simulate("last-game", games=1, seed=0, workers=1, rotate=False)
    with pytest.raises(gl.OptionError, match="nobody changed seats"):
        getattr(study, question)()


def test_a_bots_name_stays_text(hall):
    def bot(view, actions):
        return actions[0]

    bot.__name__ = r"<b>$\oops$"
    study = gl.simulate(hall, [bot, "greedy"], 4, seed=0, workers=1)
    for finding in (study.survival("bot"), study.heat_map(bot=bot.__name__)):
        assert "<b>" not in finding._repr_html_()
        assert "&lt;b&gt;" in finding._repr_html_()
        finding.plot().savefig(io.BytesIO(), dpi=20)


def test_it_draws_on_the_callers_axes(sweeps):
    ax = Figure().add_subplot()
    assert sweeps.game_length().plot(ax) is ax
    assert sum(bar.get_height() for bar in ax.patches) == pytest.approx(1)
