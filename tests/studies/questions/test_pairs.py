import math

import polars as pl
import pytest

import ghoulash_lab as gl
from ghoulash_lab.studies import verdicts
from ghoulash_lab.studies.estimates import RISK
from ghoulash_lab.studies.ladder import elo_gap


def test_finishing_ahead_is_counted_game_by_game(last):
    ahead = []
    for game in last.games.partition_by("game"):
        standing = {
            row["character"]: (row["share"], not row["dead"], row["points"])
            for row in game.iter_rows(named=True)
        }
        if standing["lake"] != standing["zone"]:
            ahead.append(standing["lake"] > standing["zone"])
    table = last.matchups().to_polars()
    one, other = (
        table.filter(character=a, opponent=b).row(0, named=True)
        for a, b in (("lake", "zone"), ("zone", "lake"))
    )
    assert table.height == 12
    assert (one["estimate"], one["count"]) == (sum(ahead) / len(ahead), len(ahead))
    assert one["low"] == pytest.approx(1 - other["high"])


def test_an_edge_that_is_clear_alone_is_not_among_many_pairs():
    games = pl.DataFrame(
        {"game": n, "deal": n, "outcome": "", "bot": bot, "share": (n < 62) == (bot == "a")}
        for n in range(100)
        for bot in "ab"
    )
    found = verdicts.head_to_head([games], "bot", [pl.col("share")])
    assert verdicts.ranking(found, "ab", RISK, 0.02)[1]["a", "b"].verdict == "favoured"
    assert verdicts.ranking(found, "abcde", RISK, 0.02)[1]["a", "b"].verdict == "cannot tell yet"


def test_duels_seat_each_pair_alone(last):
    table = last.matchups(duels=6).to_polars()
    duel = gl.game(last.game, players=2, seats=["gray", "zone"])
    rates = gl.simulate(duel, last.bots[0], games=6, seed=last.seed, workers=1).win_rates(
        "character"
    )
    assert table.height == 12
    assert table.filter(character="gray", opponent="zone")["estimate"][0] == rates["win_rate"][0]


def test_only_a_clear_edge_gets_an_arrow():
    game = gl.game(
        "last-game", seats="lake gray zone", goal=4, characters={"zone": {"movement": 1}}
    )
    finding = gl.simulate(game, games=60, seed=0, workers=1).matchups()
    texts = [text.get_text() for text in finding.plot().axes[0].texts]
    favoured = finding.to_polars().filter(verdict="favoured")
    assert set(favoured["opponent"]) == {"zone"}
    assert sum("▲" in text for text in texts) == favoured.height
    assert "is favoured against zone" in finding.verdict()


def test_the_ladder_finds_skill_and_no_more_than_there_is():
    game = gl.game("last-game", players=3, goal=3)
    finding = gl.ladder(game, games=54 * 3, seed=0, workers=1)
    assert finding.verdict().startswith("Skill matters: greedy beats random")
    (row,) = finding.to_polars().iter_rows(named=True)
    assert 0 < row["elo_low"] == elo_gap(row["low"]) < math.inf
    assert [label.get_text() for label in finding.plot().axes[0].get_yticklabels()] == [
        "greedy over random"
    ]


def test_twins_are_level_on_shared_deals(hall):
    def one(view, actions):
        return actions[0]

    def two(view, actions):
        return actions[0]

    finding = gl.ladder(hall, [one, two], 20, seed=0, workers=1)
    assert finding.to_polars()["estimate"].to_list() == [0.5]
    assert finding.verdict().startswith("Cannot tell yet")


def test_elo_is_on_the_usual_scale():
    assert elo_gap(10 / 11) == pytest.approx(400)
    assert (elo_gap(0), elo_gap(0.5), elo_gap(1)) == (-math.inf, 0, math.inf)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"bots": "greedy"}, "a list of 2 or more"),
        ({"bots": ["greedy", "Greedy"]}, "Two of the bots are called 'greedy'"),
        ({"bots": ["greedy", "randon"]}, "Did you mean 'random'"),
        ({"goal": 3}, "an option of the game"),
        ({"gmes": 3}, "Did you mean 'games'"),
    ],
)
def test_a_bad_ladder_is_refused(options, message):
    with pytest.raises(gl.OptionError, match=message):
        gl.ladder("house-hunter", **options)
