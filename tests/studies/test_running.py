"""Real workers, real deaths and real interrupts."""

import os
import random
import signal
import subprocess
import sys
import threading

import pytest

import ghoulash_lab as gl
from ghoulash_lab.studies import checkpoint, playing
from ghoulash_lab.studies.design import design_for
from tests.studies.dice import dice

QUICK = gl.game("house-hunter", ghouls=2, kits=0, holes=0, debris=1, map="open")


def simulate(bots="greedy", games=24, **options):
    return gl.simulate(QUICK, bots, games, **{"seed": 5, "workers": 1, **options})


def same(one, other):
    return one._records.equals(other._records)


def from_a_cell(code, **names):
    """As a notebook defines it: in `__main__`, where no worker could import it."""
    cell = {"__name__": "__main__", "os": os, "random": random, "signal": signal, **names}
    exec(code, cell)
    return cell["bot"]


FICKLE = "def bot(view, actions):\n    return random.choice(actions[:3])"
# It plays as FICKLE does, until its luck says that it is time for `act`.
TRAP = """
def bot(view, actions):
    action = random.choice(actions[:3])
    if view.phase == "start" and random.getstate()[1][7] % 12 == 0:
        {act}
    return action
"""


@pytest.fixture(scope="module")
def whole():
    return simulate(from_a_cell(FICKLE))


def is_start_of(study, whole):
    return study._records.equals(whole._records.head(2 * len(study)))


def test_any_number_of_workers_gives_the_same_tables():
    one, two = (gl.simulate("last-game", ["greedy"] * 2, 104, seed=0, workers=n) for n in (1, 2))
    assert same(one, two)
    assert one.battles.equals(two.battles)


def test_a_bot_from_a_cell_works_in_the_workers(whole):
    assert same(simulate(from_a_cell(FICKLE), workers=2), whole)


def test_a_bot_that_imported_one_function_of_a_generator_is_seeded_too():
    bot = from_a_cell(
        "from random import choice\nfrom numpy.random import randint\n"
        "def bot(view, actions):\n    return choice(actions[: 1 + randint(3)])"
    )
    assert same(simulate(bot, workers=2), simulate(bot))


def test_a_bot_that_cannot_travel_says_what_to_do():
    bot = from_a_cell(
        "def bot(view, actions):\n    return lock and actions[0]", lock=threading.Lock()
    )
    with pytest.raises(gl.OptionError, match="workers=1"):
        simulate(bot, workers=2)


@pytest.mark.parametrize(
    ("act", "complaint"),
    [
        ("1 / 0", "raised ZeroDivisionError"),
        ("return 'start 5'", "played illegally"),
        ("return 7", "returned 7"),
    ],
)
def test_a_failing_bot_is_reported_with_its_replay(whole, act, complaint):
    errors = []
    for workers in (1, 2):
        with pytest.raises(gl.BotError, match=complaint) as caught:
            simulate(from_a_cell(TRAP.format(act=act)), workers=workers)
        errors.append(caught.value)
    error = errors[1]
    assert str(error) == str(errors[0])
    assert error.replay.actions == whole.replay(error.game).actions[: len(error.replay)]
    view = error.replay.view(len(error.replay))
    assert (view.phase, view.actor) == ("start", error.seat)
    assert len(error.study) == error.game > 0
    assert is_start_of(error.study, whole)
    assert "Traceback" in error.__notes__[0]


def test_a_killed_worker_is_replaced_and_no_game_is_lost(whole, tmp_path):
    act = "os.path.exists(flag) or (open(flag, 'w').close(), os._exit(9))"
    study = simulate(from_a_cell(TRAP.format(act=act), flag=str(tmp_path / "died")), workers=2)
    assert (tmp_path / "died").exists()
    assert study.stopped == "complete"
    assert same(study, whole)


def test_a_worker_that_keeps_dying_leaves_the_finished_games(whole, tmp_path):
    bot = from_a_cell(TRAP.format(act="os._exit(9)"))
    simulate(bot, games=2, checkpoint=tmp_path)
    with pytest.warns(UserWarning, match="worker died"):
        study = simulate(bot, workers=2, checkpoint=tmp_path)
    assert study.stopped == "worker died"
    assert 2 <= len(study) < 24
    assert is_start_of(study, whole)


def test_an_interrupt_keeps_the_finished_games_and_the_run_resumes(whole, tmp_path):
    act = "os.path.exists(flag) or (open(flag, 'w').close(), signal.raise_signal(signal.SIGINT))"
    bot = from_a_cell(TRAP.format(act=act), flag=str(tmp_path / "once"))
    with pytest.warns(UserWarning, match="Interrupted"):
        part = simulate(bot, checkpoint=tmp_path / "kept")
    assert (part.stopped, is_start_of(part, whole)) == ("interrupted", True)
    assert 0 < len(part) < 24
    assert same(simulate(bot, checkpoint=tmp_path / "kept", workers=2, seed=None), whole)


SCRIPT = """
import pathlib, signal, threading, time
import ghoulash_lab as gl

def mine(view, actions):
    return actions[0]

def interrupt_once_games_are_saved():
    while len(list(pathlib.Path("kept").glob("*.parquet"))) < 3:
        time.sleep(0.02)
    signal.raise_signal(signal.SIGINT)

from ghoulash_lab.studies import checkpoint
checkpoint.SAVE_SECONDS = 0.2
threading.Thread(target=interrupt_once_games_are_saved, daemon=True).start()
game = gl.game("last-game", goal=2, turn_cap=10)
options = {"seed": 1, "checkpoint": "kept", "progress": True}
gl.simulate(game, [mine, "greedy"], 2, workers=1, **options)
study = gl.simulate(game, [mine, "greedy"], 10**7, workers=2, **options)
study.save("part.parquet")
"""


def test_a_script_that_is_interrupted_among_workers(tmp_path):
    (tmp_path / "run.py").write_text(SCRIPT)
    done = subprocess.run(
        [sys.executable, "run.py"], cwd=tmp_path, capture_output=True, timeout=120
    )
    assert done.returncode == 0, done.stderr
    assert b"/10000000" in done.stderr
    assert b"Traceback" not in done.stderr
    study = gl.Study.load(tmp_path / "part.parquet")
    assert (study.stopped, study.bots) == ("interrupted", ("mine", "greedy"))
    assert study.replay(len(study) - 1).result


def test_an_interrupted_comparison_keeps_the_deals_that_both_have():
    calls = []

    def bot(view, actions):
        calls.append(view)
        if len(calls) == 150:
            raise KeyboardInterrupt
        return "show"

    with pytest.warns(UserWarning, match="Interrupted"):
        comparison = gl.compare(dice(), dice(first=5), bot, 1000, seed=0, workers=1)
    assert 0 < len(comparison.first) == len(comparison.second) < 75
    assert "interrupted" in comparison.summary()


def test_resuming_plays_only_what_is_missing(tmp_path, monkeypatch):
    simulate(games=10, checkpoint=tmp_path)
    play, seeds = playing.play_game, []
    monkeypatch.setattr(playing, "play_game", lambda *given: seeds.append(given[2]) or play(*given))
    resumed = simulate(checkpoint=tmp_path)
    assert len(seeds) == 14
    assert len(simulate(games=5, checkpoint=tmp_path)) == 5
    assert len(seeds) == 14
    assert same(resumed, simulate())


def test_a_damaged_part_is_played_again(tmp_path):
    whole = simulate(checkpoint=tmp_path)
    min(tmp_path.glob("*.parquet")).write_bytes(b"PAR1")
    with pytest.warns(UserWarning, match="played again"):
        assert same(simulate(checkpoint=tmp_path), whole)


def test_a_checkpoint_never_mixes_in_other_rules_or_an_edited_bot():
    code = "def pick(a):\n    return a[PLACE]\ndef bot(view, actions):\n    return pick(actions)"

    def mark(bot, game=QUICK, seed=0):
        return checkpoint.fingerprint(design_for(game, bot, seed))

    usual = from_a_cell(code, PLACE=0)
    assert mark(usual) == mark(from_a_cell("\n\n" + code, PLACE=0))
    others = [
        mark(from_a_cell(code, PLACE=1)),
        mark(from_a_cell(code.replace("[PLACE]", "[-PLACE]"), PLACE=0)),
        mark(usual, gl.game(QUICK, zones=4)),
        mark(usual, seed=1),
    ]
    assert len({mark(usual), *others}) == 5


def test_a_checkpoint_must_be_a_folder(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(gl.FileError, match="checkpoint folder"):
        simulate(checkpoint=tmp_path / "file")


def test_the_same_call_runs_on_a_dask_cluster(whole, tmp_path):
    from distributed import Client, LocalCluster

    where = {"host": "127.0.0.1", "dashboard_address": None, "local_directory": str(tmp_path)}
    act = "assert os.getpid() != caller"
    bot = from_a_cell(TRAP.format(act=act), caller=os.getpid())
    with (
        LocalCluster(n_workers=1, threads_per_worker=2, **where) as cluster,
        Client(cluster) as client,
    ):
        study = simulate(bot, workers=client)
        assert cluster.scheduler.n_tasks > 1
    assert same(study, whole)
    assert study.battles.equals(whole.battles)
    with pytest.raises(gl.OptionError, match="closed"):
        simulate(workers=client)


def test_a_worker_loads_no_heavy_library():
    code = "import sys; from ghoulash_lab.studies import details, playing; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"polars", "scipy", "numpy", "matplotlib"} & set(loaded)
