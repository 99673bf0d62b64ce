"""Real workers, real deaths and real interrupts."""

import os
import random
import signal
import subprocess
import sys
import threading
from dataclasses import replace

import pytest

import ghoulash_lab as gl
from ghoulash_lab.studies import checkpoint, worker
from ghoulash_lab.studies.design import design_for
from tests.studies.dice import dice

QUICK = gl.game("house-hunter", ghouls=2, kits=0, holes=0, debris=1, map="open")


def simulate(bots="greedy", games=24, **options):
    return gl.simulate(QUICK, bots, games, **{"seed": 5, "workers": 1, **options})


def same(one, other):
    return one.data.tables.records.equals(other.data.tables.records)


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
    return study.data.tables.records.equals(whole.data.tables.records.head(2 * len(study)))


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
    play, seeds = worker.play_game, []
    monkeypatch.setattr(worker, "play_game", lambda *given: seeds.append(given[2]) or play(*given))
    resumed = simulate(checkpoint=tmp_path)
    assert len(seeds) == 14 + checkpoint.PROBED_GAMES
    assert len(simulate(games=5, checkpoint=tmp_path)) == 5
    assert len(seeds) == 14 + 2 * checkpoint.PROBED_GAMES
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


SLOTTED = "@dataclass(slots=True)\nclass Style:\n    place: int\nSTYLE = Style({})"


@pytest.mark.parametrize(
    "definition",
    [
        "from fractions import Fraction\nSTYLE = Fraction({}, 3)",
        "from decimal import Decimal\nSTYLE = Decimal({})",
        f"from dataclasses import dataclass\n{SLOTTED}",
        "import polars\nSTYLE = polars.DataFrame([[{}]])",
        "import pandas\nSTYLE = pandas.DataFrame([[{}]])",
        "import numpy\nSTYLE = numpy.zeros(6).reshape({}, -1)",
        "import enum\nSTYLE = enum.Enum('Mood', 'CALM BOLD')({})",
        "import functools\nSTYLE = functools.cache(lambda: {})",
        "class STYLE:\n    @property\n    def place(self):\n        return {}",
        "STYLE = {}\nfor _ in range(5000):\n    STYLE = [STYLE]",
    ],
)
def test_a_checkpoint_sees_a_change_to_any_value_that_a_bot_reads(definition):
    def mark(value):
        code = f"{definition.format(value)}\ndef bot(view, actions):\n    return STYLE"
        return checkpoint.fingerprint(design_for(QUICK, from_a_cell(code), 0))

    assert mark(1) == mark(1) != mark(2)


@pytest.mark.parametrize(
    "code",
    [
        "import my_helper\ndef bot(view, actions):\n    return my_helper.pick(actions)",
        "from my_helper import pick\ndef bot(view, actions):\n    return pick(actions)",
        "def bot(view, actions):\n    from my_helper import pick\n    return pick(actions)",
    ],
)
def test_an_edited_helper_module_reaches_the_checkpoint_and_the_workers(
    code, tmp_path, monkeypatch
):
    monkeypatch.syspath_prepend(tmp_path)
    for place in (0, -1):
        (tmp_path / "my_helper.py").write_text(f"def pick(actions):\n    return actions[{place}]")
        sys.modules.pop("my_helper", None)
        study = simulate(from_a_cell(code), games=8, checkpoint=tmp_path / "kept", workers=2)
        plain = from_a_cell(f"def bot(view, actions):\n    return actions[{place}]")
        assert same(study, simulate(plain, games=8))


def test_workers_play_a_helper_module_as_it_was_loaded_here(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    code = "PLACE = 0\ndef bot(view, actions):\n    return actions[PLACE]"
    (file := tmp_path / "loaded_helper.py").write_text(code)
    import loaded_helper

    file.write_text(code.replace("[PLACE]", "[0]"))
    loaded_helper.PLACE = -1
    here, there = (simulate(loaded_helper.bot, games=8, workers=count) for count in (1, 2))
    assert same(here, there)


def test_stored_games_that_come_out_differently_are_all_played_afresh(tmp_path):
    code = "def bot(view, actions):\n    return actions[int(file.read_text())]"
    bot = from_a_cell(code, file=(file := tmp_path / "place"))
    file.write_text("0")
    old = simulate(bot, games=12, checkpoint=tmp_path)
    file.write_text("-1")
    with pytest.warns(UserWarning, match="played afresh"):
        assert same(simulate(bot, games=2, checkpoint=tmp_path), simulate(bot, games=2))
    new = simulate(bot, games=12, checkpoint=tmp_path)
    assert same(new, simulate(bot, games=12))
    assert not same(new, old)


def test_a_bot_that_fails_on_a_stored_game_costs_no_stored_game(tmp_path):
    code = "def bot(view, actions):\n    return actions[int(file.read_text())]"
    bot = from_a_cell(code, file=(file := tmp_path / "place"))
    file.write_text("0")
    simulate(bot, games=2, checkpoint=tmp_path)
    file.unlink()
    before = sorted(tmp_path.iterdir())
    with pytest.raises(gl.BotError, match="FileNotFoundError"):
        simulate(bot, games=2, checkpoint=tmp_path)
    assert sorted(tmp_path.iterdir()) == before


def test_a_bot_that_cannot_be_read_is_played_afresh(tmp_path):
    code = "def bot(view, actions):\n    return lock and actions[0]"
    with pytest.warns(UserWarning, match="holds a lock"):
        assert len(simulate(from_a_cell(code, lock=threading.Lock()), 2, checkpoint=tmp_path)) == 2
    assert not list(tmp_path.glob("*.parquet"))


SESSION = """
import enum, functools, logging, random, re
from dataclasses import dataclass, field
from fractions import Fraction
from random import choice
import polars as pl
import ghoulash_lab as gl
from ghoulash_lab.studies import worker
from bots import helper

class Mood(enum.Enum):
    CALM, BOLD = 1, 2
    def is_good(self):
        return self in GOOD

@dataclass(slots=True)
class Style:
    nerve: Fraction
    words: set = field(default_factory=lambda: {"go", "fire", "hide", "start"})

GOOD, STYLE, LOG = set(Mood), Style(Fraction(1, 3)), logging.getLogger("mine")
TABLE, WORD = pl.DataFrame({"a": ["x", "y"], "b": [1, 2]}), re.compile("go")

def bot(view, actions):
    assert STYLE and TABLE.height and GOOD and LOG and WORD and gl.odds
    return choice(actions[: helper.width(view.phase in {"move", "fire", "spot"})])

played, play = [], worker.play_game
worker.play_game = lambda *given: played.append(1) or play(*given)
gl.simulate(gl.game("house-hunter", turn_cap=5), bot, 20, checkpoint="kept", workers=1)
print(len(played))
"""


def test_a_run_resumes_in_a_new_session(tmp_path):
    (tmp_path / "bots").mkdir()
    (tmp_path / "bots" / "helper.py").write_text(
        "import functools\n@functools.cache\ndef width(wide):\n    return 2 + wide"
    )

    def games_played(hash_seed):
        where = {"cwd": tmp_path, "env": os.environ | {"PYTHONHASHSEED": hash_seed}}
        return int(subprocess.check_output([sys.executable, "-c", SESSION], **where))

    assert (games_played("1"), games_played("2")) == (20, checkpoint.PROBED_GAMES)


def test_a_checkpoint_leaves_the_users_files_alone(tmp_path):
    (tmp_path / "seed.txt").write_text("tomatoes")
    first = simulate(games=2, seed=None, checkpoint=tmp_path)
    assert simulate(games=2, seed=None, checkpoint=tmp_path).seed == first.seed
    assert (tmp_path / "seed.txt").read_text() == "tomatoes"


@pytest.mark.parametrize("own_first", [True, False])
def test_a_subclass_with_the_same_id_is_another_game(own_first, tmp_path):
    stock = gl.game(QUICK, turn_cap=50 + own_first)

    class Reversed(type(stock)):
        def result(self, state):
            result = super().result(state)
            return result and replace(result, winners=tuple(1 - seat for seat in result.winners))

    own = Reversed(stock.id, stock.facts)
    won = {}
    for game in (own, stock) if own_first else (stock, own):
        study = gl.simulate(game, games=4, seed=0, workers=1, checkpoint=tmp_path)
        won[game] = study.games["won"].to_list()
        assert type(study.replay(0).game) is type(game)
    assert won[stock] == simulate(games=4, seed=0).games["won"].to_list()
    assert won[own] == [not each for each in won[stock]]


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
    code = "import sys; from ghoulash_lab.studies import tables, worker; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"polars", "scipy", "numpy", "matplotlib"} & set(loaded)
