"""`gl.simulate` on four-player Last Games: two cores, and ten times the games."""

import json
import subprocess
import sys
import threading
import time

import psutil

import ghoulash_lab as gl
from tests.benchmarks.report import report, size

GAMES = 10_000
MOST_SECONDS = 30
LEAST_SPEED_UP = 1.7
MOST_TIME_AT_TEN_TIMES = 11
# Memory may grow by the rows and logs, twice over while they are joined, and by allocator noise.
MOST_COPIES, NOISE_BYTES = 2, 30e6


def simulate(games, workers, seed=0):
    return gl.simulate(
        "last-game", ["greedy"] * 4, games, seed=seed, workers=workers, progress=False
    )


def measure(games, workers):
    """In a process of its own, timed from before the imports and the workers' start."""
    process, peak = psutil.Process(), [0]

    def watch():
        while True:
            time.sleep(0.5)
            note_memory()

    def note_memory():
        family = [process, *process.children(recursive=True)]
        peak[0] = max(peak[0], sum(member.memory_info().rss for member in family))

    threading.Thread(target=watch, daemon=True).start()
    start = time.perf_counter()
    study = simulate(games, workers)
    seconds = time.perf_counter() - start
    note_memory()
    # Beside the text itself, each cell of text has a view of 16 bytes, which polars does not count.
    records = study.data.tables.records
    views = 16 * sum(not kind.is_numeric() for kind in records.dtypes) * records.height
    held = records.estimated_size() + views
    print(json.dumps({"seconds": seconds, "peak": peak[0], "held": held}))


def afresh(games, workers):
    code = f"from tests.benchmarks.bench_studies import measure; measure({games}, {workers})"
    return json.loads(subprocess.check_output([sys.executable, "-c", code]))


def main(games=GAMES):
    one, two, what = afresh(games, 1), afresh(games, 2), f"Study of {games:,} games"
    report(f"{what}, two workers", two["seconds"], "s", at_most=MOST_SECONDS)
    peer = ("one worker", one["seconds"])
    report(f"{what}, the gain from two", two["seconds"], "s", peer=peer, times=LEAST_SPEED_UP)
    report(f"{what}, peak memory of one worker", one["peak"] / 1e6, "MB")
    report(f"{what}, peak memory of two", two["peak"] / 1e6, "MB")
    report(f"{what}, rows and logs", two["held"] / 1e6, "MB")
    if size(True, False):
        ten_times(games, two)


def ten_times(games, usual):
    large, what = afresh(10 * games, 2), f"Study of {10 * games:,} games"
    most = round(MOST_TIME_AT_TEN_TIMES * usual["seconds"])
    report(f"{what}, two workers", large["seconds"], "s", at_most=most)
    growth, data = large["peak"] - usual["peak"], large["held"] - usual["held"]
    most = round((MOST_COPIES * data + NOISE_BYTES) / 1e6)
    report(f"{what}, growth in memory", growth / 1e6, "MB", at_most=most)
