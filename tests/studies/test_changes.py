"""Comparing, sweeping, tuning, and asking what a finding depends on."""

import polars as pl
import pytest

import ghoulash_lab as gl
from tests.studies.dice import dice

HERE = {"seed": 0, "workers": 1}


def row(table, **where):
    return table.filter(**where).row(0, named=True)


def test_a_lower_goal_shortens_the_last_game():
    shorter = gl.game("last-game", goal=8)
    comparison = gl.compare("last-game", shorter, bots=["greedy"] * 2, games=60, **HERE)
    turns = row(comparison.to_polars(), measure="turns")
    assert turns["difference"] == pytest.approx(turns["second"] - turns["first"])
    assert (turns["verdict"], turns["count"], turns["deals"]) == ("lower", 60, 15)
    assert comparison.verdict().startswith("Games are shorter: −")
    assert "from goal = 10 to goal = 8" in comparison._repr_html_()
    first, second = (study.replay(3).actions for study in (comparison.first, comparison.second))
    assert first[:4] == second[:4]
    assert comparison.plot().axes[0].lines[1].get_xdata()[0] == turns["difference"]
    (points,) = comparison.estimate("points").rows(named=True)
    assert points["low"] < points["difference"] < points["high"] < 0


def test_pairing_sees_a_change_that_two_intervals_would_hide():
    before = dice(ann=10, bob=10, first=0, losses=20)
    after = dice(ann=10, bob=10, first=0, losses=18, stalls=2)
    deaths = row(gl.compare(before, after, games=1000, **HERE).to_polars(), measure="deaths")
    assert deaths["low"] < -0.05 < deaths["high"] < 0
    assert deaths["first_low"] < deaths["second_high"]


def test_the_same_rules_twice_are_the_same():
    comparison = gl.compare(dice(), dice(), games=1000, **HERE)
    assert set(comparison.to_polars()["difference"]) == {0}
    assert comparison.verdict().startswith("Every share is the same within ±2")


def test_rule_sets_with_different_players_share_what_they_have_in_common():
    table = gl.compare(dice(), dice(players=3), games=900, **HERE).to_polars()
    assert table["measure"].to_list()[4:] == ["seat 0", "seat 1", "ann", "bob"]
    assert row(table, measure="ann")["low"] < 1 / 3 - 1 / 2 < row(table, measure="ann")["high"]


def test_a_sweep_covers_the_grid(tmp_path):
    sweep = gl.sweep(dice(), {"first": [0, 20], "Length": range(5, 8)}, games=300, **HERE)
    table = sweep.to_polars()
    assert list(sweep.studies) == [(first, length) for first in (0, 20) for length in (5, 6, 7)]
    assert table.filter(measure="turns")["estimate"].to_list() == [5, 6, 7] * 2
    assert (
        table.filter(measure="seat 0")["verdict"].to_list()
        == ["cannot tell yet"] * 3 + ["favoured"] * 3
    )
    assert "By seat: uneven in 3 of 6 settings" in sweep.summary()
    assert [list(line.get_ydata()) for line in sweep.plot().axes[0].lines] == [
        [5, 5],
        [6, 6],
        [7, 7],
    ]
    assert len(sweep.plot("seat").axes[0].lines) == 6
    assert pl.read_csv(sweep.to_csv(tmp_path / "sweep.csv")).shape == table.shape
    alone = gl.simulate(dice(first=20), games=300, **HERE).win_rates()["low"][0]
    assert row(table, first=20, measure="seat 0")["low"] < alone


def test_a_sweep_takes_a_plausible_range_and_any_number_of_players():
    assert list(gl.sweep(dice(), "ann", games=2, **HERE).studies) == [(n,) for n in range(8, 13)]
    sweep = gl.sweep(dice(losses=5), {"players": [1, 2, 3]}, games=6, **HERE)
    assert sweep.to_polars().filter(measure="seat 2")["players"].to_list() == [3]
    assert "wins " in sweep.summary()


def test_the_tuner_finds_the_fair_value_and_confirms_it_on_fresh_deals():
    tuning = gl.tune(
        dice(ann=30), {"ann": [4, 7, 10, 15, 30]}, {"character": 0.02}, games=800, **HERE
    )
    assert (tuning.options, tuning.confirmed) == ({"ann": 10}, True)
    assert tuning.game.options["ann"] == 10
    assert tuning.study.seed != 0
    assert tuning.verdict().startswith("Confirmed on ")
    games = tuning.to_polars().filter(stage="search")["ann", "games"]
    assert dict(games.rows())[10] == 800 > dict(games.rows())[30]
    assert tuning.plot().axes[0].texts[0].get_text() == "holds"


def test_the_tuner_climbs_a_grid_too_large_to_race():
    options = {"length": range(8, 18), "first": [0, 10, 30, 90]}
    target = {"turns": (13.5, 14.5), "seat": 0.1}
    tuning = gl.tune(dice(first=30, length=11), options, target, games=200, **HERE)
    assert (tuning.options, tuning.confirmed) == ({"length": 14, "first": 0}, True)
    assert tuning.to_polars().n_unique(["length", "first"]) < 25


def test_the_tuner_admits_a_target_that_it_cannot_reach():
    tuning = gl.tune(dice(), {"first": [20, 40]}, {"seat": "fair"}, games=200, **HERE)
    assert (tuning.options, tuning.confirmed) == ({"first": 20}, False)
    assert tuning.verdict().startswith("The target is missed")


def test_the_tuner_does_not_confirm_on_too_few_games():
    tuning = gl.tune(dice(), {"first": [0, 20]}, {"seat": 0.01}, games=100, confirm=100, **HERE)
    assert tuning.confirmed is None


def test_a_finding_that_holds_throughout():
    report = gl.sensitivity(dice(first=60), {"seat 0": "favoured"}, other_bots=[], **HERE)
    assert (report.holds, report.flips) == (True, {})
    assert report.verdict() == "It holds throughout: in all 3 trials. (Bots: expert.)"
    # Cat stays in the box, so her number cannot matter.
    assert report.to_polars()["option", "value"].rows() == [
        (None, None),
        ("ann", "8"),
        ("ann", "12"),
    ]


def test_the_nearest_value_that_flips_a_finding_is_named():
    options = {"ann": [1, 3, 6, 16, 20, 40]}
    report = gl.sensitivity(dice(ann=20), {"ann": "favoured"}, options=options, games=800, **HERE)
    assert (report.holds, report.flips) == (False, {"ann": [6]})
    assert report.verdict().startswith("It flips with ann = 6 (not 20). Look up ann.")
    labels = [label.get_text() for label in report.plot().axes[0].get_yticklabels()]
    assert labels[:4] == ["the game as it stands", "ann = 1", "ann = 3", "ann = 6"]


def test_other_bots_can_flip_a_finding():
    report = gl.sensitivity(dice(first=10), {"seat 0": "favoured"}, options=[], **HERE)
    assert report.verdict() == "It flips with random bots. (Bots: expert.)"


def test_a_finding_about_a_change_and_mixes_of_stand_ins():
    report = gl.sensitivity(
        dice(players=3), {"turns": "lower"}, change={"length": 8}, games=90, **HERE
    )
    table = report.to_polars()
    assert report.holds
    assert set(table["estimate"]) == {-2}
    assert table.filter(kind="mix").height == 4


def test_stand_ins_can_flip_together_what_none_flips_alone():
    # Cat wins 10/28 or 12/32 of the games with one change, and 12/30 with both.
    how = {"options": {"ann": [8], "cat": [12]}, "mixes": 1, "other_bots": [], "games": 6000}
    report = gl.sensitivity(dice(players=3), {"cat": (None, 0.385)}, **how, **HERE)
    assert (report.holds, report.flips) == (False, {})
    assert report.verdict().startswith("It flips with mix 1.")
    assert row(report.to_polars(), verdict="fails")["note"] == "ann = 8, cat = 12"


def test_no_change_is_not_a_fall():
    report = gl.sensitivity(dice(), {"turns": "lower"}, change={"first": 1}, games=20, **HERE)
    # Ten deals that did not change cannot show that none would.
    assert report.holds is None
    assert "among them the game as it stands" in report.verdict()
    rise = gl.sensitivity(dice(), {"turns": "lower"}, change={"length": 30}, games=40, **HERE)
    assert rise.holds is False
    assert rise.verdict().startswith("It fails even as the game stands")


def test_a_slow_bot_plays_only_when_it_is_named():
    short = gl.game("house-hunter", goal=1)
    report = gl.sensitivity(short, {"turns": (0, None)}, games=2, options=[], **HERE)
    tried = set(report.to_polars().filter(kind="bots")["value"])
    assert tried == {"greedy", "learner", "sweeper", "random"}
    (pair,) = gl.ladder(short, games=4, **HERE).to_polars().select("bot", "opponent").rows()
    assert set(pair) == {"greedy", "random"}


def test_doubt_is_not_called_holding_and_a_refused_value_is_listed():
    report = gl.sensitivity(
        dice(), {"seat": 0.02}, options={"ann": [-1, 11]}, other_bots=[], games=20, **HERE
    )
    assert report.holds is None
    assert report.verdict().startswith("Cannot tell yet")
    assert row(report.to_polars(), value="-1")["verdict"] == "refused by the rules"


def folder(view, actions):
    return "fold"


def test_a_setting_is_confirmed_only_if_it_meets_the_target_under_every_style():
    """A folder in seat 0 never wins, whatever the rules."""
    asked = dice(), {"first": [0, 30]}, {"seat 0": (0.7, None)}
    alone = gl.tune(*asked, styles=["greedy"], games=400, **HERE)
    assert alone.to_polars().equals(gl.tune(*asked, "greedy", games=400, **HERE).to_polars())
    assert (alone.options, alone.confirmed) == ({"first": 30}, True)
    both = gl.tune(*asked, styles=["greedy", folder], games=400, confirm=1000, **HERE)
    assert (both.confirmed, list(both.studies)) == (False, ["greedy", "folder"])
    assert "under folder put Player 1 at 0.0%" in both.verdict()
    assert both.verdict().endswith("(Bots: greedy, folder.)")


def test_the_search_looks_for_what_suits_every_style():
    """`random` folds half of the time, so it needs more help in seat 0 than `greedy` does."""
    asked = dice(), {"first": [0, 20, 200]}, {"seat 0": (0.3, 0.85)}
    assert gl.tune(*asked, "greedy", games=600, **HERE).options == {"first": 0}
    both = gl.tune(*asked, styles=["greedy", "random"], games=600, **HERE)
    assert (both.options, both.confirmed) == ({"first": 20}, True)
    assert "under each of 2 styles" in both.verdict()
    assert both.to_polars().filter(stage="confirmation")["style"].to_list() == ["greedy", "random"]
    assert both.study.seed != 0
    assert "random: Player 1" in str(both.summary())


def test_styles_can_be_tables_of_different_sizes():
    styles = [["greedy"] * 2, ["greedy"] * 3]
    tuned = gl.tune(dice(), {"ann": [10, 40]}, {"character": 0.1}, styles=styles, games=300, **HERE)
    assert (tuned.options, tuned.confirmed) == ({"ann": 10}, True)
    assert list(tuned.studies) == ["greedy, 2 players", "greedy, 3 players"]


@pytest.mark.parametrize(
    ("asked", "message"),
    [
        ({"styles": "greedy"}, "must be a list"),
        ({"styles": []}, "must be a list"),
        ({"styles": ["greedy", "greedy"]}, "Two of the styles"),
        ({"styles": ["greedy"], "bots": "random"}, "takes the place of bots"),
    ],
)
def test_bad_styles_are_refused(asked, message):
    with pytest.raises(gl.OptionError, match=message):
        gl.tune(dice(), {"first": [0, 1]}, {"seat": 0.1}, **asked, **HERE)


def test_the_last_games_stand_ins_come_from_its_data():
    game = gl.game("last-game", goal=1, turn_cap=2, seats=["lake", "gray", "cornealius"], players=2)
    report = gl.sensitivity(
        game, {"turns": (0, 9)}, ["greedy"] * 2, games=1, other_bots=[], mixes=0, **HERE
    )
    tried = report.to_polars().filter(option="characters.lake.health")["value"].cast(int)
    assert (tried.min(), tried.max()) == game.facts["characters.lake.health"].plausible
    assert "characters.cornealius.health" in report.to_polars()["option"]
    assert "characters.zone.health" not in report.to_polars()["option"]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: gl.sweep(dice(), {"frist": [1]}), "Did you mean 'first'"),
        (lambda: gl.sweep(dice(), {"first": 3}), "needs a list"),
        (lambda: gl.sweep(dice(), {"first": [1, -1]}), "With first = -1"),
        (lambda: gl.sweep(dice(), ["first"]), "no plausible range"),
        (lambda: gl.sweep(dice(), {"first": range(99), "ann": range(99)}), "9,801 settings"),
        (lambda: gl.tune(dice(), "ann", "fair"), "must say where figures lie"),
        (lambda: gl.tune(dice(), "ann", {"turn": (1, 2)}), "Did you mean 'turns'"),
        (lambda: gl.tune(dice(), "ann", {"deaths": (0, 5)}), "for 10% to 25%"),
        (lambda: gl.tune(dice(), "ann", {"turns": (9, 3)}), "lowest and a highest"),
        (lambda: gl.tune(dice(), "ann", {"bot": 0.02}), "no fair share"),
        (lambda: gl.tune(dice(), {"players": [2, 3]}, {"seat": 0.02}), "other players"),
        (lambda: gl.sensitivity(dice(), {"ann": "favored"}), "Did you mean 'favoured'"),
        (lambda: gl.sensitivity(dice(), {"cat": "favoured"}), "Unknown measure 'cat'"),
        (lambda: gl.sensitivity(dice(), {"turns": "lower"}), "lowest and a highest"),
        (lambda: gl.sensitivity(dice(), {"seat": 0.02}, other_bots="random"), "must be a list"),
        (lambda: gl.compare(dice(), dice(), game=5), "Did you mean 'games'"),
    ],
)
def test_bad_arguments(call, message):
    with pytest.raises(gl.OptionError, match=message):
        call()


def test_compare_takes_just_the_options_that_change():
    short = gl.game("last-game", goal=2, players=2)
    change = gl.compare(short, {"hand_size": 6}, games=2, seed=0, workers=1)
    assert change.second.game == gl.game(short, hand_size=6)
    with pytest.raises(gl.OptionError, match="Did you mean 'goal'"):
        gl.compare(short, {"gaol": 6})


def test_a_sweep_tells_of_length_only_where_it_clearly_changes():
    few = {"bots": ["greedy"] * 2, "games": 24, "seed": 0, "workers": 1}
    said = gl.sweep("last-game", {"goal": [6, 1]}, **few).verdict()
    assert said.startswith("Turns a game run from")
    assert said.index("goal = 1") < said.index("goal = 6")
    same = gl.sweep(gl.game("last-game", goal=1), {"turn_cap": [300, 400]}, **few)
    assert "Turns" not in same.verdict()


def test_a_call_that_is_nearly_right_is_told_its_mend():
    with pytest.raises(gl.OptionError, match=r"no option 'kits'.*compare\(game, \{"):
        gl.compare("house-hunter", kits=3)
    with pytest.raises(gl.OptionError, match="without the list"):
        gl.compare("last-game", {"goal": 6}, bots=["greedy"])


def test_tune_prefers_the_smallest_change_that_meets_the_target():
    game = gl.game("last-game", players=2, goal=4)
    few = {"bots": "greedy", "games": 24, "confirm": 100, "seed": 0, "workers": 1}
    options = {"goal": [2, 3, 4], "characters.lake.health": [8, 9, 10]}
    same = gl.tune(game, options, {"turns": (0, 14)}, **few)
    assert same.options == {"goal": 4, "characters.lake.health": 10}
    assert "no change is needed" in same.verdict()
