import csv
import json
import random
from pathlib import Path

import polars as pl
import pytest

import ghoulash_lab as gl
from ghoulash_lab.studies import storage

FROZEN = Path(__file__).parent.parent / "frozen"


def cautious(view, actions):
    return actions[0]


@pytest.fixture(scope="module")
def study():
    game = gl.game("last-game", goal=3, turn_cap=12)
    return gl.simulate(game, ["greedy", cautious], games=6, seed=2**70, workers=1, margin=0.05)


def rewritten(study, path, rows=lambda table: table, **fields):
    study.save(path)
    header = json.loads(pl.read_parquet_metadata(path)["ghoulash-study"]) | fields
    table = rows(pl.read_parquet(path.read_bytes()))
    path.write_bytes(storage.packed(table, json.dumps(header)))
    return path


def test_a_study_comes_back_whole_without_its_bots(study, tmp_path):
    loaded = gl.Study.load(study.save(tmp_path / "odd [name].parquet"))
    assert loaded.games.equals(study.games)
    for name in ("game", "bots", "seed", "assumptions", "margin", "stopped"):
        assert getattr(loaded, name) == getattr(study, name)
    assert loaded.summary() == study.summary()
    assert loaded.replay(3).actions == study.replay(3).actions
    assert loaded.cards.equals(study.cards)


def test_a_sequential_study_keeps_its_wider_intervals(tmp_path):
    game = gl.game("last-game", goal=1, turn_cap=1)
    study = gl.simulate(game, ["greedy"] * 2, 200, until="seat", seed=0, workers=1)
    assert "2 looks" in " ".join(study.summary().split())
    assert gl.Study.load(study.save(tmp_path / "s.parquet")).win_rates().equals(study.win_rates())


@pytest.mark.parametrize("file", sorted(FROZEN.glob("*.study.parquet")), ids=lambda file: file.name)
def test_a_frozen_study_still_opens_and_plays(file):
    expected = json.loads(file.with_suffix(".json").read_text())
    study = gl.Study.load(file)
    assert repr(study) == expected["repr"]
    for number, game in enumerate(expected["games"]):
        replay = study.replay(number)
        assert [list(replay.result.winners), replay.result.turns, len(replay)] == game
    assert study.battles["won"].sum() == expected["battles won"]


def test_there_are_frozen_studies():
    assert len(list(FROZEN.glob("*.study.parquet"))) >= 2


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 2, "novelty": 1}, "Upgrade"),
        ({"revision": 99}, "Upgrade"),
        ({"game": "chess"}, "Unknown game"),
        ({"bots": ["greedy"]}, "list of 2"),
        ({"seed": "1"}, "seed must be"),
        ({"looks": 0}, "looks must be"),
        ({"rows": lambda t: t.head(11)}, "11 rows"),
        ({"rows": lambda t: t.drop("log")}, "column 'log'"),
        ({"rows": lambda t: t.reverse()}, "row 0 has the game 5"),
        ({"rows": lambda t: t.with_columns(character=pl.lit("zone"))}, "the character 'zone'"),
        ({"rows": lambda t: t.with_columns(mood=1)}, "unknown field 'mood'"),
        ({"rows": lambda t: t.with_columns(share=2.0)}, "the share 2.0"),
    ],
)
def test_a_file_that_does_not_fit_is_refused(study, tmp_path, change, message):
    with pytest.raises(gl.FileError, match=message):
        gl.Study.load(rewritten(study, tmp_path / "s.parquet", **change))


def test_a_table_that_another_program_changed_is_refused(study, tmp_path):
    path = study.save(tmp_path / "s.parquet")
    metadata = {k: v for k, v in pl.read_parquet_metadata(path).items() if "ghoulash" in k}
    table = pl.read_parquet(path.read_bytes()).with_columns(turns=pl.col("turns") + 1)
    table.write_parquet(path, metadata=metadata)
    with pytest.raises(gl.FileError, match="another program changed it"):
        gl.Study.load(path)


def test_no_changed_byte_reaches_polars_which_may_panic_aloud(study, tmp_path, monkeypatch):
    whole = study.save(tmp_path / "s.parquet").read_bytes()
    monkeypatch.setattr(pl, "read_parquet", lambda *_: pytest.fail("It reached polars."))
    for place in [*range(0, len(whole), 97), *range(len(whole) - 50, len(whole))]:
        damaged = bytearray(whole)
        damaged[place] ^= 1 << place % 8
        (tmp_path / "s.parquet").write_bytes(damaged)
        with pytest.raises(gl.FileError):
            gl.Study.load(tmp_path / "s.parquet")


def test_a_footer_that_claims_an_endless_list_is_damage(tmp_path):
    footer = b"\x19\xf7" + b"\xff" * 8 + b"\x01"
    (file := tmp_path / "s.parquet").write_bytes(b"PAR1" + footer + b"\x0b\0\0\0PAR1")
    with pytest.raises(gl.FileError, match="damaged"):
        gl.Study.load(file)


def test_other_files_are_refused(study, tmp_path):
    whole = study.save(tmp_path / "s.parquet").read_bytes()
    (tmp_path / "cut").write_bytes(whole[:-100])
    study.games.write_parquet(tmp_path / "table")
    study.to_csv(tmp_path / "csv")
    messages = {"cut": "cut short", "table": "no study's header", "csv": "not a Parquet file"}
    for name, message in (messages | {"none": "no such file", ".": "not a file"}).items():
        with pytest.raises(gl.FileError, match=message):
            gl.Study.load(tmp_path / name)


def test_damage_is_refused_or_changes_no_figure(study, tmp_path):
    whole, rng = study.save(tmp_path / "s.parquet").read_bytes(), random.Random(0)
    refused = 0
    for _ in range(40):
        damaged = bytearray(whole)
        damaged[rng.randrange(2500)] ^= 1 << rng.randrange(8)
        (tmp_path / "d.parquet").write_bytes(damaged)
        try:
            assert gl.Study.load(tmp_path / "d.parquet").games.equals(study.games)
        except gl.FileError:
            refused += 1
    assert refused


def test_a_log_that_does_not_fit_its_deal_is_reported(study, tmp_path):
    loaded = gl.Study.load(rewritten(study, tmp_path / "s.parquet", seed=1))
    with pytest.raises(gl.FileError, match="Cannot open game 2"):
        loaded.replay(2)
    with pytest.raises(gl.FileError, match="Cannot open game 0"):
        _ = loaded.turns


def test_text_cannot_become_a_formula(study, tmp_path):
    texts = ["=1+1", "+1", "-1", "@a", " =1", "\t=1", "a;=1", "3@gray", "é-b"]
    table = pl.DataFrame({"=head": texts, "number": -1.5}).with_columns(
        kind=pl.lit("=a", pl.Categorical)
    )
    with study.to_csv(tmp_path / "t.csv", table).open(encoding="utf-8-sig", newline="") as file:
        head, *rows = csv.reader(file)
    assert head == ["'=head", "number", "kind"]
    safe = ["'=1+1", "'+1", "'-1", "'@a", "' =1", "'\t=1", "a;'=1", "3@gray", "é-b"]
    assert rows == [[text, "-1.5", "'=a"] for text in safe]


def test_a_table_reads_back_from_csv(study, tmp_path):
    assert pl.read_csv(study.to_csv(tmp_path / "games.csv")).equals(study.games)
    assert pl.read_csv(study.to_csv(tmp_path / "b.csv", "battles")).shape == study.battles.shape


def quick(games=4, bots="greedy", **options):
    game = gl.game("house-hunter", ghouls=2, kits=0, holes=0, debris=0, map="open")
    return gl.simulate(game, bots, games, **{"seed": 0, "workers": 1, **options})


def test_the_same_study_or_a_longer_run_replaces_a_saved_one(tmp_path):
    for study in (quick(), quick(), quick(margin=0.05), quick(6)):
        study.to_csv(tmp_path / "s.csv")
        assert gl.Study.load(study.save(tmp_path / "s.parquet")).summary() == study.summary()
    assert pl.read_csv(tmp_path / "s.csv").height == 12


def test_no_other_study_replaces_it_unless_told_to(tmp_path):
    def edited(view, actions):
        return actions[-1]

    edited.__name__ = "cautious"
    file = tmp_path / "s.parquet"
    longer_but_unfinished = quick(6, cautious)
    longer_but_unfinished.data.stopped = "interrupted"
    others = [quick(3, cautious), quick(4, cautious, seed=1), quick(4, edited), quick()]
    for other in (*others, longer_but_unfinished):
        before = quick(4, cautious).save(file, overwrite=True).read_bytes()
        with pytest.raises(gl.FileError, match="overwrite=True"):
            other.save(file)
        assert file.read_bytes() == before
        assert gl.Study.load(other.save(file, overwrite=True)).games.equals(other.games)
    assert gl.Study.load(quick(6, cautious).save(file)).stopped == "complete"


def test_a_file_of_another_kind_is_replaced_only_on_request(study, tmp_path):
    file = tmp_path / "work.ipynb"
    for write in (study.save, study.to_csv, study.game_length().to_csv):
        file.write_text("{}")
        with pytest.raises(gl.FileError, match="overwrite=True"):
            write(file)
        assert file.read_text() == "{}"
        assert write(file, overwrite=True).read_bytes() != b"{}"


def test_a_study_of_a_changed_box_names_the_values(tmp_path):
    box = tmp_path / "box.toml"
    box.write_text(
        'game = "last-game"\ndeck.3 = 9\ncards.resupply.amount = 3\ncard_reach = 2\n'
        "characters.zone.movement = 9\ngoal = 1"
    )
    played = gl.simulate(box, games=4, seed=0, workers=1)
    values = ["deck.3 = 9", "cards.resupply.amount = 3", "card_reach = 2", "zone.movement = 9"]
    for study in (played, gl.Study.load(played.save(tmp_path / "s.parquet"))):
        heading = " ".join(study.summary().partition("By seat")[0].split())
        notes = " ".join(study.game_length().summary().split())
        for value in values:
            assert value in heading
            assert f"{value} (yours)" in notes
            assert f"{value} (yours)" in study._repr_html_()
        assert "goal = 1" in heading
    assert "Changed" not in gl.simulate("house-hunter", games=2, workers=1).summary()


def test_a_study_is_not_saved_under_a_spreadsheets_name(study, tmp_path):
    with pytest.raises(gl.FileError, match="to_csv"):
        study.save(tmp_path / "games.CSV")
    assert not list(tmp_path.iterdir())


def test_a_file_is_not_passed_off_as_another_kind(study, tmp_path):
    with pytest.raises(gl.FileError, match=r"End the name in \.csv"):
        study.to_csv(tmp_path / "games.XLSX")
    assert not list(tmp_path.iterdir())
    with pytest.raises(gl.FileError, match=r"Open a study with Study\.load"):
        gl.Replay.load(study.save(tmp_path / "games.parquet"))
