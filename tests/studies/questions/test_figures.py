from collections import Counter

import numpy as np
import polars as pl
import pytest

import ghoulash_lab as gl
from ghoulash_lab import odds
from ghoulash_lab.studies.estimates import SHARE, Deals, means
from ghoulash_lab.studies.questions.pace import quantiles, standings


def test_the_first_seats_interval_holds_the_exact_race(sweeps, hall):
    finding = sweeps.seat_advantage()
    first = finding.to_polars().row(0, named=True)
    assert first["low"] < float(odds.race(hall)) < first["high"]
    assert finding.verdict() == sweeps.verdict("seat")


def test_a_share_by_deals_is_the_usual_mean(last):
    flag = pl.col("wounds") > 2
    ours = Deals(last.games).share(last.games.filter(flag)["deal"])
    assert ours.interval() == pytest.approx(means(last.games, flag, (), SHARE)[()].interval())


def test_lengths_are_those_of_the_games(sweeps):
    table = sweeps.game_length().to_polars()
    found = {(ending, measure): value for ending, measure, value, *_ in table.rows()}
    games = sweeps.games.filter(seat=0)
    assert found["any", "mean"] == pytest.approx(games["turns"].mean())
    assert found["any", "90%"] == np.quantile(games["turns"], 0.9, method="inverted_cdf")
    assert found["goal", "mean"] == pytest.approx(games.filter(reason="goal")["turns"].mean())
    assert found["goal", "share"] + found["death", "share"] == pytest.approx(1)


def test_a_medians_interval_is_that_of_the_order_statistics():
    games = pl.DataFrame({"deal": range(100), "turns": range(1, 101)})
    assert quantiles(games, 0.05)["median"] == pytest.approx((50, 40, 61), abs=1)


def test_truncated_games_are_counted_and_owned_up_to(hall):
    study = gl.simulate(gl.game(hall, turn_cap=12), games=30, seed=0, workers=1)
    stopped = study.games.filter(seat=0, outcome="truncated").height
    assert 0 < stopped < 30
    assert f"The turn cap stopped {stopped} games" in study.game_length().verdict()


def test_the_causes_add_up_to_the_deaths(sweeps):
    finding = sweeps.causes_of_death()
    found = dict(finding.to_polars().select("cause", "deaths").rows())
    assert found.pop("any") == sweeps.games["dead"].sum()
    assert found == Counter(sweeps.deaths["cause"])
    assert "The chief cause is 'ghoul'" in finding.verdict()


def test_no_deaths_is_not_taken_for_no_danger(hall):
    study = gl.simulate(gl.game(hall, wound_limit=99), games=20, seed=0, workers=1)
    # 1 - 0.025 ** (1 / 20)
    assert (
        study.causes_of_death().verdict().startswith("Nobody died, so at most 16.8% of players do.")
    )


def test_deficits_and_lead_changes_in_a_game_worked_by_hand():
    # Seat 1 leads, is caught, leads again, is passed by seat 2, who dies; seat 0 wins.
    points = [(0, 2, 0), (2, 2, 0), (2, 5, 0), (2, 5, 9), (2, 5, 9), (6, 5, 9)]
    turns = pl.DataFrame(
        {"game": 0, "turn": turn, "seat": seat, "points": own, "dead": seat == 2 and turn > 4}
        for turn, row in enumerate(points, 1)
        for seat, own in enumerate(row)
    )
    found = standings(pl.DataFrame({"game": 0, "seat": range(3), "turns": 6}), turns)
    assert found["worst"].to_list() == [7, 4, 5]
    assert found["halfway"].to_list() == [3, 0, 5]
    assert found["changes"].to_list() == [3, 3, 3]


def test_the_greatest_comeback_can_be_opened(last):
    finding = last.comebacks()
    ((deficit, seat, game),) = finding._greatest
    assert f"study.replay({game})" in finding.summary()
    assert seat in last.replay(game).result.winners
    table = finding.to_polars()
    assert table.filter(measure="wins from behind", level=deficit)["estimate"].item() > 0
    assert table.filter(measure="games with lead changes")["estimate"].sum() == pytest.approx(1)


def test_heat_is_the_share_of_players_who_were_there(last):
    table = last.heat_map("battles", character="lake").to_polars()
    battles = last.battles.filter(character="lake")
    games = Counter(square for square, _ in set(battles.select("square", "game").rows()))
    assert table["events"].sum() == battles.height
    assert table["estimate"].to_list() == [games[square] / 48 for square in table["square"]]


def test_a_heat_map_is_drawn_on_the_real_board():
    game = gl.game("last-game", board="1a 2b 3a@90 / . 4a", goal=2)
    finding = gl.simulate(game, games=4, seed=0, workers=1).heat_map()
    mesh, walls = finding.plot().axes[0].collections
    shares = mesh.get_array()
    assert shares.shape == (16, 24)
    assert shares.mask[8:, :8].all()
    for column, row, share in finding.to_polars().select("column", "row", "estimate").rows():
        assert shares[row, column] == share
    drawn = {tuple(segment.ravel()) for segment in walls.get_segments()}
    assert drawn > set(game.box.board.walls())
    assert len(drawn - set(game.box.board.walls())) == 10 * 8


@pytest.mark.parametrize(
    ("game", "name"),
    [
        ("vast-ghoul", lambda column, row: (row + column).replace("0", "") or "entrance"),
        ("rescue", lambda column, row: f"{row}-{column}"),
    ],
)
def test_a_heat_maps_edges_name_every_square(game, name):
    finding = gl.simulate(game, games=1, seed=0, workers=1).heat_map()
    ax = finding.plot().axes[0]
    columns, rows = (
        {int(tick.get_position()[place]): tick.get_text() for tick in axis.get_ticklabels()}
        for place, axis in enumerate((ax.xaxis, ax.yaxis))
    )
    for square, column, row in finding.to_polars().select("square", "column", "row").rows():
        assert name(columns[column], rows[row]) == square


def test_only_a_square_that_stands_out_is_hot(hall):
    study = gl.simulate(hall, "sweeper", 150, seed=1, workers=1)
    # Ghouls are hidden at random, so no room is deadlier than another by much.
    assert set(study.heat_map("battles").to_polars()["verdict"]) == {"cannot tell yet"}

    def creature_of_habit(view, actions):
        return actions[0]

    habit = gl.simulate(hall, creature_of_habit, 30, seed=1, workers=1).heat_map("battles")
    hot = set(habit.to_polars().filter(verdict="hot")["square"])
    assert {"1", "2"} <= hot <= {"1", "2", "3", "4"}
