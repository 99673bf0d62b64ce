"""Files from a later release, and what a stored file must not rest on."""

import json
from collections import Counter
from random import Random

import polars as pl
import pytest

import ghoulash_lab as gl
from ghoulash_lab.engine.chance import LastingRandom
from ghoulash_lab.files import release
from ghoulash_lab.studies import checkpoint, storage
from tests.files.samples import replay_text, short_game
from tests.public.freeze import FROZEN, SAMPLERS

NOVELTIES = {
    "game": {"game": "chess"},
    "field": {"clock": 5},
    "option": {"options": {"flares": {"value": 1, "provenance": "printed"}}},
}


def open_replay(folder, **changes):
    file = folder / "later.ghoul.json"
    file.write_text(json.dumps(json.loads(replay_text("house-hunter")) | changes))
    return gl.Replay.load(file)


def open_study(folder, **changes):
    study = gl.simulate(short_game("house-hunter").game, games=1, seed=0, workers=1)
    file = study.save(folder / "later.parquet", overwrite=True)
    header = json.loads(pl.read_parquet_metadata(file)[storage.FORMAT]) | changes
    file.write_bytes(storage.packed(pl.read_parquet(file.read_bytes()), json.dumps(header)))
    return gl.Study.load(file)


@pytest.mark.parametrize("read", [open_replay, open_study])
@pytest.mark.parametrize("novelty", NOVELTIES)
def test_what_a_later_release_added_is_not_called_a_slip(read, novelty, tmp_path):
    said = f"release 99.1rc1 saved it, and this is {release()}. Upgrade"
    with pytest.raises(gl.FileError, match=said):
        read(tmp_path, release="99.1rc1", **NOVELTIES[novelty])
    with pytest.raises(gl.FileError) as refusal:
        read(tmp_path, **NOVELTIES[novelty])
    assert "Upgrade" not in str(refusal.value)


@pytest.mark.parametrize("read", [open_replay, open_study])
def test_a_later_release_is_no_fault_but_a_later_version_is(read, tmp_path):
    assert read(tmp_path, release="99.0").game.id == "house-hunter"
    for field in ("version", "revision"):
        with pytest.raises(gl.FileError, match=f"{field} is 2, and the latest here is 1. Upgrade"):
            read(tmp_path, **{field: 2}, **NOVELTIES["option"])


@pytest.mark.parametrize(
    ("read", "name", "text", "line"),
    [
        (gl.Replay.load, "a.txt", "Version: 9\ngame: chess", 1),
        (gl.Replay.load, "a.txt", "game: city\nrevision: 9\noption flares: 1\nclock: 5", 2),
        (gl.Replay.load, "a.txt", "revision: 9\ngame: city", 1),
        (gl.game, "a.toml", 'game = "chess"\nVersion = 9\nflares = 1', 2),
    ],
)
def test_a_typed_file_can_say_that_it_is_later(read, name, text, line, tmp_path):
    (tmp_path / name).write_text(text)
    with pytest.raises(gl.FileError, match=rf"line {line}: \w+ is 9, .* Upgrade"):
        read(tmp_path / name)


def test_version_1_may_be_spelt_out(tmp_path):
    (tmp_path / "a.toml").write_text('version = 1\ngame = "city"')
    assert gl.game(tmp_path / "a.toml") == gl.game("city")
    assert gl.Replay.from_transcript("version: 1\ngame: city").game == gl.game("city")


def test_a_checkpoint_keeps_the_games_of_each_release_s_bots_apart(monkeypatch):
    design = gl.simulate(short_game("house-hunter").game, games=1, seed=0, workers=1).data.design
    before = checkpoint.fingerprint(design)
    monkeypatch.setattr(storage, "release", lambda: "99.0")
    assert checkpoint.fingerprint(design) != before


def test_the_order_of_a_deck_is_part_of_a_study(tmp_path):
    """Two orders are two games, as a seed deals each another hand."""
    for deck in ({"7": 9, "8": 9}, {"8": 9, "7": 9}):
        game = gl.game("last-game", deck=deck, players=2, turn_cap=2)
        study = gl.simulate(game, games=1, seed=0, workers=1)
        assert list(study.replay(0).game.options) == list(game.options)


@pytest.mark.parametrize(
    ("ask", "shares"),
    [
        (lambda rng: rng.choice("abc"), [1, 1, 1]),
        (lambda rng: rng.randrange(3), [1, 1, 1]),
        (lambda rng: rng.choices("abc", [1, 0, 3])[0], [1, 3]),
        (lambda rng: tuple(rng.sample("abc", 2)), [1] * 6),
        (lambda rng: rng.shuffle(items := [1, 2, 3]) or tuple(items), [1] * 6),
    ],
)
def test_a_stored_seed_draws_fairly_and_by_random_alone(ask, shares, monkeypatch):
    for method in ("choice", "choices", "randrange", "sample", "shuffle"):
        monkeypatch.delattr(Random, method)
    rng = LastingRandom(0)
    counts = Counter(ask(rng) for _ in range(6000))
    expected = [6000 * share / sum(shares) for share in shares]
    assert [counts[key] for key in sorted(counts)] == pytest.approx(expected, abs=120)


@pytest.mark.parametrize("game", SAMPLERS)
@pytest.mark.parametrize("reverse", [False, True])
def test_a_fresh_deal_outlasts_a_program_that_sorts_json(game, reverse, tmp_path):
    replay = gl.Replay.load(FROZEN / f"{game}-fresh.txt")
    file = replay.save(tmp_path / "sorted.ghoul.json")
    stored = json.loads(
        file.read_bytes(), object_pairs_hook=lambda pairs: dict(sorted(pairs, reverse=reverse))
    )
    file.write_text(json.dumps(stored))
    again = gl.Replay.load(file)
    assert again.log("all") == replay.log("all")
    assert again.actions == replay.actions
