"""A folder of finished games, from which a run resumes.

Each file is a stretch of one design's games, and is named for all that made them. So many runs can
share a folder. A `Probe` is for what a name cannot cover, such as a file that a bot reads.
"""

import contextlib
import hashlib
import json
import time
import warnings
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

import polars as pl

from ghoulash_lab.errors import FileError
from ghoulash_lab.files import AsProduct, FilePath, as_path, read_text, reason_of, write
from ghoulash_lab.match import chosen_seed
from ghoulash_lab.studies import storage
from ghoulash_lab.studies.design import Design
from ghoulash_lab.studies.makeup import Makeup
from ghoulash_lab.studies.running import Run
from ghoulash_lab.studies.stopping import COMPLETE
from ghoulash_lab.studies.verdicts import MARGIN

SAVE_SECONDS = 2.0
PROBED_GAMES = 8
# The folder may be the user's own, so our files have names that none of theirs has.
SEED_FILE, PART = "last.ghoulash-seed", ".parquet"


@dataclass
class Probe(Run):
    """Some of the games that were stored, to be played again before any of them is believed."""

    stored: dict[int, pl.DataFrame] = field(default_factory=dict)
    numbers: list[int] = field(default_factory=list)

    def gaps(self, games: int) -> list[range]:
        return [range(number, number + 1) for number in self.numbers if number not in self.parts]

    def agrees(self) -> bool:
        if not self.stored:
            return True
        before = pl.concat(self.stored.values()).filter(pl.col("game").is_in(self.numbers))
        return before.equals(pl.concat(self.parts[number] for number in self.numbers))


class Checkpoint:
    def __init__(self, folder: FilePath) -> None:
        self.folder = as_path(folder)
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            reason = reason_of(error)
            raise FileError(f"Cannot use {self.folder} as a checkpoint folder: {reason}.") from None
        self._saved_at = time.monotonic()

    def seed(self, given: int | None) -> int:
        """A run with no seed of its own takes that of the last run here."""
        seed = chosen_seed(last_seed(self.folder) if given is None else given)
        write(self.folder / SEED_FILE, f"{seed}\n".encode(), AsProduct((SEED_FILE,)))
        return seed

    def probe(self, design: Design) -> Probe:
        """The stored games of a design, with a few from all through them to play again."""
        probe, end = Probe(design, fingerprint=fingerprint(design)), 0
        for file in self._files(probe.fingerprint):
            first = int(file.stem[-9:])
            try:
                if first >= end:
                    probe.stored[first] = records = storage.read(file, first).records
                    end = records["game"][-1] + 1
            except FileError as error:
                warnings.warn(f"{error} Its games will be played again.", stacklevel=2)
        if probe.stored:
            numbers = pl.concat(probe.stored.values())["game"]
            places = (n * (len(numbers) - 1) // (PROBED_GAMES - 1) for n in range(PROBED_GAMES))
            probe.numbers = sorted({numbers[place] for place in places})
        return probe

    def restore(self, run: Run, probe: Probe) -> None:
        """Once the probe has been played."""
        if probe.agrees():
            run.parts.update(probe.stored)
        else:
            for file in self._files(probe.fingerprint):
                with contextlib.suppress(OSError):
                    file.unlink()
            warnings.warn(
                f"The games in {self.folder} come out differently now, so all are played afresh.",
                stacklevel=2,
            )
        run.fingerprint, run.saved = probe.fingerprint, set(run.parts)

    def keep(self, runs: Sequence[Run], at_once: bool = False) -> None:
        if not at_once and time.monotonic() - self._saved_at < SAVE_SECONDS:
            return
        try:
            for run in runs:
                for firsts in _unsaved_stretches(run) if run.fingerprint else ():
                    records = pl.concat([run.parts[first] for first in firsts])
                    stored = storage.Stored(run.design, records, MARGIN, 1, COMPLETE)
                    file = self.folder / f"{run.fingerprint}-{firsts[0]:09}{PART}"
                    write(file, storage.content_of(stored), AsProduct((PART,)))
                    run.saved.update(firsts)
        except FileError:
            warnings.warn(f"Cannot write to {self.folder}. The run goes on.", stacklevel=2)
        self._saved_at = time.monotonic()

    def _files(self, fingerprint: str | None) -> list[Path]:
        return sorted(self.folder.glob(f"{fingerprint}-{'[0-9]' * 9}{PART}")) if fingerprint else []


def last_seed(folder: FilePath) -> int | None:
    note = as_path(folder) / SEED_FILE
    if not note.is_file():
        return None
    if not (text := read_text(note, 100).strip()).isdecimal():
        raise FileError(f"{note} must hold a whole number. Pass seed=, or delete it.")
    return int(text)


def _unsaved_stretches(run: Run) -> list[list[int]]:
    stretches: list[list[int]] = []
    end = None
    for first in sorted(run.parts.keys() - run.saved):
        if first != end:
            stretches.append([])
        stretches[-1].append(first)
        end = run.parts[first]["game"][-1] + 1
    return stretches


def fingerprint(design: Design) -> str:
    """The name of a design's games, or nothing if a change to its bots could go unseen."""
    makeup = Makeup([type(design.game), *design.bots])
    if makeup.unread:
        warnings.warn(
            f"The checkpoint is not used: a bot holds a {makeup.unread}, which cannot be pickled, "
            "so there is no telling whether it has changed.",
            stacklevel=2,
        )
        return ""
    made_of = json.dumps([storage.describe(design), makeup.digest])
    return hashlib.blake2b(made_of.encode(), digest_size=8).hexdigest()
