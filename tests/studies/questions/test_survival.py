import numpy as np
import polars as pl
import pytest
from scipy import stats

import ghoulash_lab as gl
from ghoulash_lab import odds
from ghoulash_lab.studies.questions.deaths import kaplan_meier, lives_of


def scipys(lives):
    censored = stats.CensoredData.right_censored(lives["turn"], ~lives["dead"])
    return stats.ecdf(censored).sf


def made_up_lives(rng, deals, copies=1):
    death, end = rng.geometric(0.1, deals), rng.integers(1, 20, deals)
    lives = {"deal": range(deals), "turn": np.minimum(death, end), "dead": death <= end}
    return pl.concat([pl.DataFrame(lives)] * copies)


def test_the_curve_is_scipys(sweeps):
    table = sweeps.survival().to_polars()
    expected = scipys(lives_of(sweeps.data)).evaluate(table["turn"].to_numpy())
    assert table["estimate"].to_list() == pytest.approx(expected)
    assert table["estimate"][-1] < 0.7


def test_with_one_player_a_deal_the_variance_is_greenwoods():
    lives = made_up_lives(np.random.default_rng(0), 300)
    steps = list(kaplan_meier(lives))[1:15]
    high = scipys(lives).confidence_interval(method="linear").high
    reach = [high.evaluate(step.turn) - step.alive.value for step in steps]
    ours = [stats.norm.ppf(0.975) * np.linalg.norm(step.alive.pulls) for step in steps]
    assert ours == pytest.approx(reach)


def test_copies_of_a_deal_add_no_evidence():
    once, often = (
        list(kaplan_meier(made_up_lives(np.random.default_rng(1), 100, copies)))[8].alive
        for copies in (1, 4)
    )
    assert often.interval() == pytest.approx(once.interval())


def test_the_interval_covers_the_truth_about_95_times_in_100():
    rng, hits = np.random.default_rng(2), 0
    for _ in range(200):
        steps = kaplan_meier(made_up_lives(rng, 150, copies=2))
        _, low, high = next(step for step in steps if step.turn == 6).alive.interval()
        hits += low <= 0.9**6 <= high
    assert 182 <= hits <= 197


def test_a_winner_is_censored_on_the_turn_that_a_replay_shows(sweeps):
    lives = lives_of(sweeps.data)
    assert not lives.filter("won")["dead"].any()
    for game in range(10):
        hunters = gl.Match.from_replay(sweeps.replay(game)).view().hunters
        assert lives.filter(game=game).sort("seat")["turn"].to_list() == [h.turns for h in hunters]


def test_the_exact_curve_censors_a_win_too(sweeps, hall):
    finding, sweep = sweeps.survival(), odds.sweep(hall)
    dead, done = sweep.dead_by_turn, sweep.finished_by_turn
    exact, alive = finding.to_polars()["exact"], 1.0
    for turn in range(1, len(exact)):
        hunting = 1 - float(dead[turn - 1]) - float(done[turn - 1])
        alive *= 1 - (float(dead[turn]) - float(dead[turn - 1])) / hunting
        assert exact[turn] == pytest.approx(alive)
    assert exact[-1] < 1 - float(dead[len(exact) - 1]) - 0.001
    assert "The games agree with the exact curve" in finding.verdict()
    _, diamonds = finding.plot().axes[0].lines
    assert list(diamonds.get_ydata()) == exact.to_list()


def test_games_that_part_from_the_exact_curve_are_said_to(sweeps):
    finding = sweeps.survival()
    finding._exact = [share**2 for share in finding._exact]
    assert "part from the exact curve" in finding.verdict()


@pytest.mark.parametrize(("walls", "bot"), [(False, "greedy"), (True, "sweeper")])
def test_there_is_no_exact_curve_where_the_model_does_not_hold(hall, walls, bot):
    finding = gl.simulate("house-hunter" if walls else hall, bot, 2, seed=0, workers=1).survival()
    assert finding.to_polars()["exact"].is_null().all()
    assert "'sweeper' bots on the map 'open'" in finding.summary()


def test_a_bot_that_takes_no_kit_is_outlived(hall):
    def reckless(view, actions):
        return "leave kit" if view.phase == "kit" else actions[0]

    stocked = gl.game(hall, ghouls=6, kits=6, holes=0, debris=0)
    study = gl.simulate(stocked, [reckless, "greedy"], 120, seed=0, workers=1)
    finding = study.survival("bot")
    curves = finding.to_polars().pivot("bot", index="turn", values="estimate").drop_nulls()
    area = (curves["greedy"] - curves["reckless"]).sum()
    assert f"greedy lives through {area:.2f} turns" in finding.verdict()
    assert "Reckless dies more than greedy" in study.causes_of_death("bot").verdict()
