"""With fewer seats than characters, the whole cast takes turns at the table."""

import itertools
import json
import math
from collections import Counter
from dataclasses import replace

import polars as pl
import pytest

import ghoulash_lab as gl
from ghoulash_lab.studies import storage
from ghoulash_lab.studies.design import Design, design_for
from ghoulash_lab.studies.lab import Lab
from ghoulash_lab.workers import Pool
from tests.studies.dice import troupe

HERE = {"seed": 0, "workers": 1, "progress": False}
CAST = {"lake", "gray", "zone", "cornealius"}
DUEL = gl.game("last-game", players=2, goal=3)
NEWCOMER = {"name": "Nell", "combat": 1, "movement": 5, "health": 9}


@pytest.fixture(scope="module")
def duels():
    return gl.simulate(DUEL, "greedy", 24, **HERE)


def design(players, characters, names=None):
    cast = tuple("abcdefghijkl"[:characters])
    return Design(gl.game("last-game", players=players), names or ("x",) * players, 0, cast=cast)


@pytest.mark.parametrize(("players", "characters"), [(2, 3), (2, 4), (3, 4), (2, 5), (4, 5)])
def test_every_line_up_comes_round_equally(players, characters):
    made = design(players, characters)
    seen = Counter(made.line_up(number)[2] for number in range(math.factorial(characters)))
    assert set(seen) == set(itertools.permutations(made.cast, players))
    assert len(set(seen.values())) == 1


@pytest.mark.parametrize(("players", "characters"), [(2, 4), (3, 4), (2, 5), (3, 5)])
def test_a_deal_puts_each_bot_with_each_character_in_each_seat(players, characters):
    made = design(players, characters, tuple("xyz"[:players]))
    for deal in (0, 1, 7):
        games = [made.line_up(deal * made.block + n) for n in range(made.block)]
        met = [(s, bots[s], cast[s]) for _, bots, cast in games for s in range(players)]
        assert len(met) == len(set(met)) == players * players * characters


@pytest.mark.parametrize("characters", [6, 9, 12])
def test_a_large_cast_is_mixed_long_before_every_circle_has_come(characters):
    made = design(2, characters)
    pairs = Counter(made.line_up(number)[2] for number in range(1000 * characters))
    assert len(pairs) == characters * (characters - 1)
    assert list(pairs.values()) == pytest.approx([1000 / (characters - 1)] * len(pairs), rel=0.4)


@pytest.mark.parametrize(
    ("options", "rotate", "cast"),
    [
        ({"players": 3}, True, CAST),
        ({"players": 2}, False, {"lake", "gray"}),
        ({"seats": ["lake", "gray"]}, True, {"lake", "gray"}),
        ({"seats": ["zone", "gray", "lake"], "players": 2}, True, {"zone", "gray", "lake"}),
        ({"characters": {"nell": NEWCOMER}}, True, {*CAST, "nell"}),
    ],
)
def test_seats_names_the_cast(options, rotate, cast):
    assert set(design_for(gl.game("last-game", **options), "greedy", 0, rotate).characters) == cast


def test_a_replay_has_the_characters_of_its_rows(duels):
    for number in range(4):
        replay, rows = duels.replay(number), duels.games.filter(game=number)
        assert replay.game.scorer().characters() == tuple(rows["character"])
        assert replay.result.winners == tuple(rows.filter("won")["seat"])


def test_a_fair_share_is_of_the_games_that_a_character_was_in(duels):
    rates = duels.win_rates("character")
    assert set(rates["character"]) == CAST
    assert rates.select("games", "deals").unique().rows() == [(12, 6)]
    assert rates["fair"].to_list() == pytest.approx([0.5] * 4)
    assert duels.matchups().to_polars()["count"].to_list() == [4] * 12
    assert duels.matchups(duels=6).to_polars()["count"].to_list() == [6] * 12
    assert "with 4 characters in turn" in duels.summary()


def test_the_intervals_cover_the_exact_win_rates():
    weights = {"ann": 5, "bob": 10, "cat": 20}
    exact = [
        sum(own / (own + theirs) for other, theirs in weights.items() if other != name) / 2
        for name, own in weights.items()
    ]
    covered = 0
    for seed in range(60):
        study = gl.simulate(troupe(**weights), "greedy", 180, **HERE | {"seed": seed})
        rates = study.data.rates(["character"])
        covered += sum(
            r.interval.low <= p <= r.interval.high for r, p in zip(rates, exact, strict=True)
        )
    assert 163 <= covered <= 179


def test_the_other_tables_follow_the_seating(duels):
    drawn = duels.cards.filter(event="drawn", card="air-strike")
    assert set(drawn["character"]) == {"zone", "cornealius"}
    worth = duels.card_worth("resupply").to_polars()
    assert worth.filter(measure="with")["count"].item() == 12


def test_a_change_to_any_of_the_cast_is_named_and_checked_at_once():
    study = gl.simulate(gl.game(DUEL, characters={"zone": {"health": 9}}), "greedy", 1, **HERE)
    assert "characters.zone.health = 9 (yours)" in map(str, study.assumptions)
    with pytest.raises(gl.OptionError, match="field-survey"):
        gl.simulate(gl.game(DUEL, left_out={"zone": "field-survey"}), "greedy", **HERE)


def test_one_game_is_too_few_for_the_cast_and_breaks_nothing():
    study = gl.simulate(DUEL, "greedy", 1, **HERE)
    for answer in (study, study.matchups(), study.card_worth("4"), study.survival("character")):
        assert answer.summary()
    absent = min(CAST - set(study.games["character"]))
    with pytest.raises(gl.OptionError, match=absent):
        study.heat_map(character=absent)
    fair = {"character": 0.1}
    assert gl.tune(DUEL, {"goal": [1]}, fair, "greedy", 1, confirm=1, **HERE).confirmed is None
    check = gl.sensitivity(DUEL, fair, "greedy", 1, options=["deck.3"], other_bots=[], **HERE)
    assert check.holds is None


def test_a_saved_study_and_a_checkpoint_keep_the_cast(duels, tmp_path):
    again = gl.Study.load(duels.save(tmp_path / "duels.parquet"))
    assert again.summary() == duels.summary()
    assert again.card_worth("resupply").verdict() == duels.card_worth("resupply").verdict()
    gl.simulate(DUEL, "greedy", 10, checkpoint=tmp_path, **HERE)
    assert gl.simulate(DUEL, "greedy", 24, checkpoint=tmp_path, **HERE).games.equals(duels.games)


def test_a_file_with_no_cast_keeps_to_those_who_were_seated(duels, tmp_path):
    lab = Lab(gl.Study, 0, Pool(1, progress=False))
    run = lab.run_like(replace(duels.data.design, cast=()), DUEL, "greedy")
    path = gl.Study(lab.studies([run], 8)[0]).save(tmp_path / "old.parquet")
    assert "cast" not in json.loads(pl.read_parquet_metadata(path)[storage.FORMAT])
    old = gl.Study.load(path)
    assert old.win_rates("character")["deals"].to_list() == [4, 4]
    assert old.card_worth("4").to_polars().filter(measure="without")["count"].item() == 16
    with pytest.raises(gl.FileError):
        duels.save(path)


@pytest.mark.parametrize("cast", [None, "lake", ["lake", "gray", "zone"], [1, [], "a", "b"]])
def test_a_cast_that_does_not_fit_is_refused(duels, tmp_path, cast):
    path = duels.save(tmp_path / "duels.parquet")
    header = json.loads(pl.read_parquet_metadata(path)[storage.FORMAT]) | {"cast": cast}
    path.write_bytes(storage.packed(duels.data.tables.records, json.dumps(header)))
    with pytest.raises(gl.FileError, match="its cast"):
        gl.Study.load(path)


def test_seats_may_name_a_cast_of_five():
    fifth = {"ruiz": {"name": "Ruiz", "combat": 2, "movement": 5, "health": 11}}
    cast = ["ruiz", "lake", "gray", "zone", "cornealius"]
    game = gl.game("last-game", characters=fifth, seats=cast, players=2, goal=2)
    study = gl.simulate(game, "greedy", 5, seed=0, workers=1)
    assert set(study.games["character"]) == set(cast)


def test_a_long_name_of_habits_keeps_their_values():
    bent = gl.bot("greedy", challenge="always", boldness="reckless")
    study = gl.simulate(gl.game("last-game", goal=2), [bent, "greedy"], 2, seed=0, workers=1)
    assert set(study.games["bot"]) == {"greedy:reckless:always", "greedy"}
