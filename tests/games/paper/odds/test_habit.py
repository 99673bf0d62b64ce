import doctest
import inspect
from random import Random

import numpy as np
import polars as pl
import pytest

import ghoulash_lab as gl
from ghoulash_lab import odds

ZONES = range(1, 7)


def test_the_same_shares_prove_a_habit_only_in_a_long_record():
    few, many = (odds.habit(counts=[n * k for n in (6, 5, 3, 2, 2, 2)]) for k in (1, 20))
    assert few.bias.gain == many.bias.gain == pytest.approx(0.75)
    assert not few.exploitable and few.bias.interval[0] == 0 and few.by_luck > 0.7
    assert many.exploitable and 0.4 < many.bias.interval[0] < 0.75 < many.bias.interval[1] < 1.1
    assert many.reply == (1, 2, 3, 4, 5, 6)


def test_the_p_value_is_the_exact_one_for_two_battles():
    assert odds.habit(counts={3: 2}).bias.p_value == pytest.approx(1 / 6, abs=0.02)


def test_a_cycle_has_no_favourite_and_is_still_caught():
    cycle = odds.habit([*ZONES] * 4)
    assert cycle.bias.gain == 0 and cycle.pattern.interval[0] > 1 and cycle.exploitable


def test_random_hiders_are_seldom_accused():
    rng = Random(1)
    assert sum(odds.habit(rng.choices(ZONES, k=12)).exploitable for _ in range(200)) <= 16


def test_random_shooters_are_seldom_accused_even_if_the_weak_spot_never_moves():
    rng = Random(1)

    def battle():
        order = rng.sample(ZONES, 6)
        return order[: order.index(6) + 1]

    records = ([battle() for _ in range(6)] for _ in range(60))
    assert sum(odds.habit(record, side="shooter").exploitable for record in records) <= 6


@pytest.mark.parametrize("weights", [[1] * 6, [6, 5, 3, 2, 2, 2], [1, 1, 0, 0, 0, 0]])
def test_the_interval_covers_the_true_gain(weights):
    truth, rng = odds.duel().reply(hider=weights).gain, np.random.default_rng(1)
    records = rng.multinomial(30, np.array(weights) / sum(weights), 200)
    intervals = [odds.habit(counts=counts).bias.interval for counts in records]
    assert sum(low <= truth <= high for low, high in intervals) >= 184


def test_replays_show_both_sides_of_a_player():
    def creature_of_habit(view, actions):
        if view.phase in ("spot", "fire"):
            return "spot 4" if view.phase == "spot" else actions[0]
        return actions[0]

    matches = [gl.Match("house-hunter", seed=seed, names=["A", "B"]) for seed in range(4)]
    for match in matches:
        match.play_out([creature_of_habit, "greedy"])
    hider = odds.habit([match.replay for match in matches], player="a")
    assert hider.exploitable and hider.reply[0] == 4 and hider.bias.gain == 2.5
    shooter = odds.habit(matches, player=0, side="shooter")
    assert shooter.exploitable and shooter.reply == 6
    assert shooter.bias.interval[1] == 2.5
    with pytest.raises(gl.OptionError, match="Say whose habit"):
        odds.habit(matches[0])
    with pytest.raises(gl.OptionError, match="no one player called 'C'"):
        odds.habit(matches, player="C")


@pytest.mark.parametrize(
    "record", ["3, 1, 4", (3, 1, 4), np.array([3.0, 1, 4]), pl.Series([3, 1, 4]), ["3", "1", "4"]]
)
def test_a_record_may_come_in_any_usual_form(record):
    assert odds.habit(record).summary() == odds.habit([3, 1, 4]).summary()


def test_it_explains_plots_and_tabulates():
    for habit in (
        odds.habit([1, 2]),
        odds.habit([[1, 2], [3]], side="shooter"),
        odds.habit([1], zones=1),
    ):
        assert "random players" in habit.explain()
        assert habit.plot().axes[0].has_data()
        assert habit.to_polars()["test"].to_list() == ["bias", "pattern"]
    assert doctest.testmod(inspect.getmodule(odds.habit)).failed == 0


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({}, "either a record"),
        ({"record": []}, "0 finished battles"),
        ({"record": [1, 7]}, "battle 2 must be a whole number from 1 to 6"),
        ({"record": [1, None]}, "battle 2"),
        ({"record": [[1, 2]]}, "side='shooter'"),
        ({"record": {1: 3}}, "write counts="),
        ({"record": "friday.ghoul.json"}, "Replay.load"),
        ({"record": [1] * 100_001}, "limit of 100,000"),
        ({"counts": [0.3, 0.7]}, "count of zone 1"),
        ({"counts": [1, 2], "zones": 6}, "one a zone"),
        ({"counts": [1], "side": "shoter"}, "Did you mean 'shooter'"),
    ],
)
def test_bad_input_is_named(options, words):
    with pytest.raises(gl.OptionError, match=words):
        odds.habit(**options)
