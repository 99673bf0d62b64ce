"""Everything that writes a user's file. Run as a module, each is killed half-way through a save."""

import functools
import os
import signal
import sys
from pathlib import Path

import ghoulash_lab as gl
from ghoulash_lab import classroom
from ghoulash_lab.publish import KINDS
from ghoulash_lab.studies.checkpoint import SEED_FILE, Checkpoint
from tests.files.samples import short_game


@functools.cache
def study():
    return gl.simulate(short_game("house-hunter").game, games=4, seed=0, workers=1)


def export(file):
    small = {"width": 160} if "width" in KINDS["".join(file.suffixes)].options else {}
    gl.export(short_game("house-hunter"), file, steps=(13, 14), **small)


def edit(file):
    """The way that a replay is saved over the file that it came from."""
    if not file.exists():
        short_game("house-hunter").save(file)
    replay = gl.Replay.load(file)
    replay.comment(1, "One more")
    replay.save(file)


WRITERS = {
    "replay.ghoul.json": lambda file: short_game("house-hunter").save(file, overwrite=True),
    "edited.ghoul.json": edit,
    "transcript.txt": lambda file: short_game("house-hunter").save(file, overwrite=True),
    "study.parquet": lambda file: study().save(file, overwrite=True),
    "study.csv": lambda file: study().to_csv(file),
    SEED_FILE: lambda file: Checkpoint(file.parent).seed(2**99 if file.exists() else 1),
    "worksheet.html": lambda file: classroom.worksheet(1, "A").save(file),
    "report.html": lambda file: gl.report(["Words"]).save(file),
    "charts.html": lambda file: classroom.charts().save(file),
    **{f"export{ending}": export for ending in KINDS},
}


def main(folder):
    """Save each file again in a fork, which dies with half of the new bytes on the disk."""
    from ghoulash_lab import files

    for name, write in WRITERS.items():
        write(folder / name)
        (folder / f"{name}.before").write_bytes((folder / name).read_bytes())
    whole = files._swap_in

    def dying(path, content):
        # Only the write is forked: polars and the video encoder have threads.
        if (child := os.fork()) == 0:
            import resource

            resource.setrlimit(resource.RLIMIT_FSIZE, (len(content) // 2,) * 2)
            signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            try:
                whole(path, content)
            finally:
                os._exit(0)
        if os.WIFSIGNALED(os.waitpid(child, 0)[1]):
            print(Path(path).name)

    files._swap_in = dying
    files._holds = lambda *_: False
    for name, write in WRITERS.items():
        write(folder / name)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
