from pathlib import Path

import polars as pl
import pytest

import ghoulash_lab as gl
from ghoulash_lab.cli import main
from ghoulash_lab.cli.simulate import TABLES
from ghoulash_lab.studies import worker
from ghoulash_lab.studies.tables import TABLES as STUDY_TABLES


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(words):
        code = main(["simulate", *words.split(), "--workers", "1"])
        return code, *capsys.readouterr()

    return run


def test_it_prints_and_saves_the_study_that_python_gives(run):
    code, out, err = run(
        "house-hunter --bots greedy,random --games 6 --seed 4 --set ghouls=3 map=open "
        "--save s.parquet --csv b.csv --table battles"
    )
    game = gl.game("house-hunter", ghouls=3, map="open")
    study = gl.simulate(game, ["greedy", "random"], 6, seed=4, workers=1)
    assert (code, out, err) == (0, f"{study.summary()}\n", "")
    assert gl.Study.load("s.parquet").games.equals(study.games)
    assert pl.read_csv("b.csv").shape == study.battles.shape


def test_it_offers_every_table():
    assert list(TABLES) == list(STUDY_TABLES)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("last-gme", "Did you mean 'last-game'"),
        ("last-game --set goal", "as in goal=8"),
        ("last-game --set gaol=8", "Did you mean 'goal'"),
        ("last-game --set goal=8 goal=9", "twice"),
        ("last-game --table turns", "Add --csv"),
        ("last-game --save nowhere/s.parquet", "there is no folder"),
        ("last-game --save a --csv ./a", "the same file"),
        ("last-game --csv games.xlsx", "End the name in .csv"),
        ("last-game --precision 2", "2% is written 0.02"),
    ],
)
def test_bad_input_is_refused_before_any_game(run, words, message):
    code, out, err = run(words)
    assert (code, out) == (2, "")
    assert message in err


QUICK = "house-hunter --set ghouls=2 map=open"


def files():
    return {file.name: file.read_bytes() for file in Path().iterdir() if file.is_file()}


def before_game(monkeypatch, number, deed):
    play, calls = worker.play_game, []

    def playing_after_the_deed(*given):
        if len(calls) == number:
            deed()
        calls.append(given)
        return play(*given)

    monkeypatch.setattr(worker, "play_game", playing_after_the_deed)


@pytest.mark.parametrize("how", ["--seed 0", "--checkpoint kept"])
def test_the_same_command_runs_again_and_so_does_a_longer_one(run, how):
    for games in (4, 4, 6):
        code, _, err = run(f"{QUICK} {how} --games {games} --save s.parquet --csv s.csv")
        assert (code, err, len(gl.Study.load("s.parquet"))) == (0, "", games)


@pytest.mark.parametrize(
    "words",
    [
        "box.toml --games 2 --save box.toml",
        "box.toml --games 2 --csv box.toml",
        f"{QUICK} --games 2 --save box.toml",
        f"{QUICK} --games 4 --save s.parquet",
        f"{QUICK} --games 4 --seed 1 --save s.parquet",
        f"{QUICK} --games 3 --seed 0 --save s.parquet",
        f"{QUICK} goal=1 --games 4 --seed 0 --save s.parquet",
    ],
)
def test_a_file_in_the_way_is_refused_before_any_game(run, words, monkeypatch):
    Path("box.toml").write_text('game = "last-game"\ndeck.3 = 9')
    run(f"{QUICK} --games 4 --seed 0 --save s.parquet")
    before = files()
    with monkeypatch.context() as patch:
        before_game(patch, 0, lambda: pytest.fail("It played."))
        code, out, err = run(words)
    assert (code, out, files()) == (2, "", before)
    assert "--overwrite" in err
    code, out, _ = run(f"{words} --overwrite")
    assert (code, files().keys()) == (0, before.keys())
    assert files() != before
    assert ("deck.3 = 9" in out) == words.startswith("box.toml")


@pytest.mark.parametrize("more", ["", "--overwrite"])
@pytest.mark.filterwarnings("default:Interrupted")
def test_an_interrupted_study_is_saved_beside_a_finished_one(run, monkeypatch, more):
    def interrupt():
        raise KeyboardInterrupt

    words = f"{QUICK} --games 6 --seed 0 --save s.parquet --csv s.csv {more}"
    run(words)
    before = files()
    before_game(monkeypatch, 3, interrupt)
    code, _, err = run(words)
    assert code == 130
    assert before.items() < files().items()
    assert "These games are in s-2.parquet." in err
    assert (len(gl.Study.load("s-2.parquet")), pl.read_csv("s-2.csv").height) == (3, 6)


def test_games_are_not_lost_when_their_place_is_taken_during_play(run, monkeypatch):
    before_game(monkeypatch, 1, lambda: Path("s.parquet").write_text("mine"))
    code, _, err = run(f"{QUICK} --games 2 --save s.parquet")
    assert (code, err) == (1, "s.parquet is left as it was. These games are in s-2.parquet.\n")
    assert (Path("s.parquet").read_text(), len(gl.Study.load("s-2.parquet"))) == ("mine", 2)


def test_games_are_not_lost_when_their_folder_goes_during_play(run, monkeypatch):
    Path("out").mkdir()
    before_game(monkeypatch, 1, Path("out").rmdir)
    code, _, err = run(f"{QUICK} --games 2 --save out/s.parquet")
    assert (code, len(gl.Study.load("s-2.parquet"))) == (1, 2)
    assert "there is no folder" in err
