"""How soon too much is refused, and how time and memory grow from a usual job to ten times it.

Time is CPU time. Memory is the peak of what Python allocates, in
a second run; polars allocates outside it.
"""

import contextlib
import gc
import os
import sys
import tempfile
import time
import tracemalloc
from functools import partial
from pathlib import Path

import ghoulash_lab as gl
from ghoulash_lab import classroom
from tests.files import workbooks
from tests.files.excess import CASES, LAST, options, room
from tests.files.samples import FEW_THINGS

REFUSAL_TARGET = 1  # second
SMALL = 200_000  # bytes, of which most are objects that Python reuses
GROWTH_TARGET = 15  # for ten times the job


def cpu_seconds(call):
    def now():
        return time.process_time() + sum(os.times()[2:4])

    # A collection costs as much as everything else that is loaded, so set that aside.
    gc.collect()
    gc.freeze()
    start = now()
    call()
    seconds = now() - start
    gc.unfreeze()
    return seconds


def peak_bytes(call):
    tracemalloc.start()
    try:
        call()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def refusals(folder):
    def refused(attempt):
        with contextlib.suppress(gl.GhoulashError):
            attempt()
            raise AssertionError("It was not refused.")

    seconds = {
        name: cpu_seconds(partial(refused, case(folder))) for name, (_, case) in CASES.items()
    }
    for name in sorted(seconds, key=seconds.get, reverse=True):
        print(f"{1000 * seconds[name]:6.0f} ms  {name}")
    quick = sum(each < REFUSAL_TARGET for each in seconds.values())
    print(f"{quick} of {len(seconds)} refusals took under {REFUSAL_TARGET} s.", flush=True)


def written(file, content):
    file.write_bytes(content if isinstance(content, bytes) else content.encode())
    return file


def idle_game(steps):
    """Two players who pace between two empty rooms, so that a game can be of any length."""
    game = gl.game("house-hunter", drawing=room(10, 8), turn_cap=100_000, **FEW_THINGS)
    match = gl.Match(game, seed=0)
    for thing in ["ghoul 71", "ghoul 72", "kit 73", "hole 74", "debris 75"] * 2:
        match.play(f"hide {thing}")
    rooms = [0, 0]
    while match.step < steps:
        here = rooms[match.actor]
        rooms[match.actor] = there = 2 if here == 1 else 1
        match.play(f"{'go' if here else 'start'} {there}")
    return match.replay


def city_transcript(steps, _):
    """Steps count from the first move: hiding takes some 170, which the public does not see."""
    match = gl.Match(gl.game("city", wound_limit=1000, turn_cap=100_000), seed=1)
    while match.view("public").phase.name == "HIDE":
        match.play(match.ask("random"))
    for _step in range(steps):
        match.play(match.ask("random"))
    return match.replay.transcript


def loading(suffix):
    return lambda steps, folder: partial(
        gl.Replay.load, idle_game(steps).save(folder / f"a{suffix}")
    )


def exporting(suffix, **more):
    return lambda steps, folder: partial(gl.export, idle_game(steps), folder / f"b{suffix}", **more)


def open_map(rooms, folder):
    side = round(rooms**0.5)
    return partial(gl.game, "house-hunter", map=written(folder / "map.txt", room(side, side)))


def box(cards, folder):
    lines = options('cards.card-{0} = {{effect = "peek"}}\ndeck.card-{0} = 1\n', cards)
    return partial(gl.game, written(folder / "box.toml", LAST + lines))


def workbook(rows, folder):
    cells = {(0, 0): "zone"} | {(row + 1, 0): row % 6 + 1 for row in range(rows)}
    return partial(classroom.read_choices, written(folder / "class.xlsx", workbooks.xlsx(cells)))


def study(games, **more):
    return gl.simulate("house-hunter", games=games, seed=0, workers=1, progress=False, **more)


# A job, its usual size, and what prepares it at a size.
JOBS = {
    "map, rooms": (324, open_map),
    "box file, new cards": (8, box),
    "playing, steps": (300, lambda steps, _: partial(idle_game, steps)),
    "opening a replay, steps": (300, loading(".ghoul.json")),
    "opening a transcript, steps": (300, loading(".txt")),
    "saving a replay, steps": (300, lambda n, to: partial(idle_game(n).save, to / "c.json")),
    "public transcript, steps": (300, exporting(".txt")),
    "public transcript of the City, steps": (300, city_transcript),
    "subtitles, steps": (100, exporting(".srt")),
    "page, steps": (100, exporting(".html")),
    "GIF, steps": (10, exporting(".gif", width=320)),
    "CSV, rows": (
        1000,
        lambda rows, to: partial(
            classroom.read_choices, written(to / "class.csv", "name,zone\n" + "Zoë,3\n" * rows)
        ),
    ),
    "workbook, rows": (1000, workbook),
    "pasted codes": (100, lambda n, _: partial(classroom.pool, "GH-62DQ-0Z81-Z\n" * n)),
    "worksheets, students": (
        30,
        lambda n, to: lambda: classroom.worksheet(1, students=n).save(to / "sheets.html"),
    ),
    "study, games": (50, lambda games, _: partial(study, games)),
    "opening a study, games": (
        100,
        lambda games, to: partial(gl.Study.load, study(games).save(to / "study.parquet")),
    ),
}


def growth(folder, names):
    for name in names:
        usual, prepare = JOBS[name]
        prepare(usual, folder)()  # imports and caches
        figures = []
        for size in (usual, 10 * usual):
            job = prepare(size, folder)
            figures.append((cpu_seconds(job), peak_bytes(job)))
        (seconds, memory), (longer, larger) = figures
        worst = max(longer / seconds, larger / max(memory, SMALL))
        print(
            f"{name}, {usual:,} and {10 * usual:,}: "
            f"{1000 * seconds:,.0f} and {1000 * longer:,.0f} ms ({longer / seconds:.1f} times), "
            f"{memory / 1e6:.1f} and {larger / 1e6:.1f} MB ({larger / memory:.1f} times)"
            + f"; over the target of {GROWTH_TARGET}"
            * (worst > GROWTH_TARGET),
            flush=True,
        )


def main(words=()):
    """Given words, only the refusals or the jobs whose names hold one."""
    with tempfile.TemporaryDirectory() as folder:
        if not words or "refusals" in words:
            refusals(Path(folder))
        growth(Path(folder), [job for job in JOBS if any(word in job for word in words or [""])])


if __name__ == "__main__":
    main(sys.argv[1:])
