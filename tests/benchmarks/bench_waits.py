"""From a fresh process until a call or a command has its answer, beside a bare Python."""

import subprocess
import sys
import tempfile
import time

import ghoulash_lab as gl
from tests.benchmarks.report import report, size
from tests.compiled import ROOT

COMMANDS = (
    "--help",
    "odds weak-spot",
    "simulate last-game --games 24 --workers 1",
    "export last-game {folder}/game.html",
)


def wait(*arguments, repeats=3):
    """The least of a few runs of Python, in seconds, from its start to its exit."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        subprocess.run([sys.executable, *arguments], cwd=ROOT, check=True, capture_output=True)
        times.append(time.perf_counter() - start)
    return min(times)


def main():
    bare, repeats = ("bare Python", wait("-c", "pass")), size(3, 1)
    calls = {
        **{
            f"gl.play({game!r})": f"gl.play({game!r})._repr_mimebundle_()"
            for game in gl.list_games()
        },
        "gl.simulate of 24 games, 1 worker": "gl.simulate('last-game', games=24, workers=1)",
        "gl.simulate of 24 games, 2 workers": "gl.simulate('last-game', games=24, workers=2)",
    }
    for name, call in calls.items():
        seconds = wait("-c", f"import ghoulash_lab as gl; {call}", repeats=repeats)
        report(f"Start-up: {name}", seconds, "s", peer=bare)
    for command in COMMANDS:
        with tempfile.TemporaryDirectory() as folder:
            words = [word.format(folder=folder) for word in command.split()]
            seconds = wait("-m", "ghoulash_lab", *words, repeats=1)
        name = command.replace("{folder}/", "")
        report(f"Start-up: ghoulash-lab {name}", seconds, "s", peer=bare)
