"""Player, character and seat together, on made-up leagues whose effects are known."""

import numpy as np
import polars as pl
import pytest

from ghoulash_lab.studies import verdicts
from ghoulash_lab.studies.strengths import Strengths

FACTORS = ["player", "character", "seat"]
SKILL = dict(zip("ABCDEF", [1.2, 0.3, 0, 0, -0.3, -0.8], strict=True))
FAIR = dict.fromkeys(["lake", "gray", "zone", "cornealius"], 0.0)
UNEVEN = FAIR | {"gray": 0.5, "zone": -0.5}
FIRST = [0.3, 0, 0, 0]


def league(games, seed, power=FAIR, fondness=0.8, skill=SKILL, sizes=(4,)):
    """A, who is the best, likes to be Lake."""
    rng, rows = np.random.default_rng(seed), []
    for game in range(games):
        size = int(rng.choice(sizes))
        players, cast = (list(map(str, rng.permutation(list(all)))) for all in (skill, power))
        if "A" in players[:size] and rng.random() < fondness:
            cast.remove("lake")
            cast.insert(players.index("A"), "lake")
        strengths = [skill[players[n]] + power[cast[n]] + FIRST[n] for n in range(size)]
        winner = np.argmax(strengths + rng.gumbel(size=size))
        rows += [(game, n, players[n], cast[n], float(n == winner)) for n in range(size)]
    table = pl.DataFrame(rows, ["game", "seat", "player", "character", "share"], orient="row")
    return table.with_columns(won=pl.col("share") > 0, deal="game")


def rates(games, by, comparisons=1):
    found = Strengths(games, FACTORS).rates([by], 0.05, comparisons, 0.02)
    return {rate.key[0]: rate for rate in found}


def true_rates(power):
    total = sum(map(np.exp, power.values()))
    return {name: np.exp(effect) / total for name, effect in power.items()}


def coverage(leagues, games, **how):
    truth = true_rates(UNEVEN)
    found = [rates(league(games, seed, UNEVEN, **how), "character") for seed in range(leagues)]
    held = [r.interval.low <= truth[c] <= r.interval.high for f in found for c, r in f.items()]
    return sum(held) / len(held)


def test_a_good_players_favourite_does_not_pass_for_a_strong_character():
    games = league(1500, 0)
    lake = rates(games, "character")["lake"]
    assert lake.observed > 0.35
    assert lake.interval.low < 0.25 < lake.interval.high
    assert lake.verdict != "favoured"
    assert rates(games, "player")["A"].verdict == "favoured"


def test_known_effects_are_found():
    games = league(3000, 1, UNEVEN)
    for by, effects in (("character", UNEVEN), ("seat", dict(enumerate(FIRST)))):
        found = {name: rate.interval.estimate for name, rate in rates(games, by).items()}
        assert found == pytest.approx(true_rates(effects), abs=0.025)
        assert sum(found.values()) == pytest.approx(1)
    pair = Strengths(games, FACTORS).pairs("character")["gray", "zone"].interval()
    assert pair.low < np.e / (1 + np.e) < pair.high < pair.low + 0.08


def test_the_intervals_hold_the_truth_as_often_as_they_say():
    assert 0.91 <= coverage(60, 40) <= 0.99


def test_a_fourth_seat_is_not_blamed_for_sitting_only_at_full_tables():
    found = rates(league(1500, 2, sizes=(2, 4)), "seat", 4)
    assert (found[0].fair, found[3].fair) == pytest.approx((0.375, 0.25), abs=0.01)
    assert found[3].interval.low < 1 / (3 + np.exp(0.3)) < found[3].interval.high


def test_a_player_who_never_changes_character_cannot_be_told_from_it():
    games = league(200, 3).with_columns(player=pl.col("character").str.to_uppercase())
    found = rates(games, "character")
    assert {(r.verdict, r.tangle) for r in found.values()} == {(verdicts.INSEPARABLE, ("player",))}
    said = verdicts.sentence(list(found.values()), "character", 0.02)
    assert "cannot tell the character from the player" in said
    assert not Strengths(games, FACTORS).pairs("character")
    assert not any(rate.tangle for rate in rates(games, "seat").values())


def test_clubs_that_never_met_are_not_ranked_together():
    other = league(60, 5).with_columns(pl.col("game") + 60, pl.col("player").str.to_lowercase())
    games = pl.concat([league(60, 4), other])
    assert "never met" in verdicts.sentence(list(rates(games, "player").values()), "player", 0.02)
    assert not any(rate.tangle for rate in rates(games, "character").values())


def test_an_unbeaten_player_has_a_finite_rate_and_is_favoured():
    best = rates(league(30, 6, skill=SKILL | {"A": 50}, fondness=0), "player", 14)["A"]
    assert (best.observed, best.verdict) == (1, "favoured")
    assert 0.5 < best.interval.low < best.interval.high < 1


def test_a_shared_win_is_half_a_win_each_and_an_unwon_game_favours_nobody():
    def duels(*shares):
        rows = [(g, n, "AB"[n], s) for g, pair in enumerate(shares) for n, s in enumerate(pair)]
        games = pl.DataFrame(rows, ["game", "seat", "player", "share"], orient="row")
        games = games.with_columns(won=pl.col("share") > 0)
        return Strengths(games, ["player"]).rates(["player"], 0.05, 1, 0.02)[0]

    win, loss, tie, none = (1.0, 0.0), (0.0, 1.0), (0.5, 0.5), (0.0, 0.0)
    plain = duels(*[win] * 30, *[loss] * 10)
    assert plain.interval.estimate == pytest.approx(0.75, abs=0.01)
    assert duels(*[win] * 20, *[tie] * 20).interval == pytest.approx(plain.interval, abs=1e-4)
    halved = duels(*[win] * 30, *[loss] * 10, *[none] * 40)
    assert (halved.fair, halved.wins.value) == pytest.approx((0.25, plain.wins.value / 2))
