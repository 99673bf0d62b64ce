"""Reading a thousand recorded Last Games, and whether the win rates' intervals hold the truth."""

import tempfile
import time
from pathlib import Path

import ghoulash_lab as gl
from tests.benchmarks.report import report, size
from tests.studies.test_strengths import coverage

FILES = size(1000, 100)
MOST_TIME_AT_TEN_TIMES = 12


def seconds(job):
    start = time.process_time()
    return job(), time.process_time() - start


def main():
    played = gl.simulate("last-game", ["greedy"] * 3, FILES, seed=0, workers=1)
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, f"{n:04}{'.txt' if n % 2 else '.ghoul.json'}") for n in range(FILES)]
        for number, file in enumerate(files):
            replay = played.replay(number)
            replay.names = [f"Bot {(number + seat * 7) % 40}" for seat in range(3)]
            replay.save(file)
        _, few = seconds(lambda: gl.Study.from_replays(files[: FILES // 10], workers=1))
        real, many = seconds(lambda: gl.Study.from_replays(folder, workers=1))
    report(f"Reading {len(real):,} recorded games, half of them transcripts", many, "CPU s")
    report("The same, against a tenth of them", many / few, "times", at_most=MOST_TIME_AT_TEN_TIMES)
    report("Their summary, with 40 players", seconds(real.summary)[1], "CPU s")
    for games in (30, 100, 400):
        held = 100 * coverage(size(200, 20), games)
        report(f"95% intervals that hold a character's true rate, {games} games", held, "%")


if __name__ == "__main__":
    main()
