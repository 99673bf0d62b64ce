"""A folder of finished games, from which a run resumes.

Each file is a stretch of one design's games, and is named for that design. So many runs can share
a folder, and games of other rules or of an edited bot are never mixed in.
"""

import contextlib
import functools
import hashlib
import json
import time
import types
import warnings
from collections.abc import Iterator, Mapping, Sequence

import polars as pl

from ghoulash_lab.engine.files import FilePath, as_path, read_text, write_atomically
from ghoulash_lab.errors import FileError
from ghoulash_lab.match import chosen_seed
from ghoulash_lab.studies import storage
from ghoulash_lab.studies.design import Design
from ghoulash_lab.studies.running import Run
from ghoulash_lab.studies.stopping import COMPLETE
from ghoulash_lab.studies.verdicts import MARGIN

SAVE_SECONDS = 2.0
MOST_DEPTH = 12


class Checkpoint:
    def __init__(self, folder: FilePath) -> None:
        self.folder = as_path(folder)
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            reason = (error.strerror or str(error)).lower()
            raise FileError(f"Cannot use {self.folder} as a checkpoint folder: {reason}.") from None
        self._saved_at = time.monotonic()

    def seed(self, given: int | None) -> int:
        """A run with no seed of its own takes that of the last run here."""
        note = self.folder / "seed.txt"
        if given is None and note.is_file():
            text = read_text(note, 100).strip()
            if not text.isdecimal():
                raise FileError(f"{note} must hold a whole number. Pass seed=, or delete it.")
            given = int(text)
        seed = chosen_seed(given)
        # A run that resumes must be able to begin on a full disk.
        with contextlib.suppress(FileError):
            if read_text(note, 100).strip() == str(seed):
                return seed
        write_atomically(note, f"{seed}\n".encode())
        return seed

    def restore(self, run: Run) -> None:
        run.fingerprint, end = fingerprint(run.design), 0
        for file in sorted(self.folder.glob(f"{run.fingerprint}-{'[0-9]' * 9}.parquet")):
            first = int(file.stem[-9:])
            try:
                if first >= end:
                    run.parts[first] = records = storage.read(file, first).records
                    end = records["game"][-1] + 1
            except FileError as error:
                warnings.warn(f"{error} Its games will be played again.", stacklevel=2)
        run.saved = set(run.parts)

    def keep(self, runs: Sequence[Run], at_once: bool = False) -> None:
        if not at_once and time.monotonic() - self._saved_at < SAVE_SECONDS:
            return
        try:
            for run in runs:
                for firsts in _unsaved_stretches(run):
                    records = pl.concat([run.parts[first] for first in firsts])
                    file = self.folder / f"{run.fingerprint}-{firsts[0]:09}.parquet"
                    storage.write(file, storage.Stored(run.design, records, MARGIN, 1, COMPLETE))
                    run.saved.update(firsts)
        except FileError:
            warnings.warn(f"Cannot write to {self.folder}. The run goes on.", stacklevel=2)
        self._saved_at = time.monotonic()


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
    digest = hashlib.blake2b(json.dumps(storage.describe(design)).encode(), digest_size=8)
    for bot in design.bots:
        for piece in _makeup(bot, set()):
            digest.update(piece + b"\0")
    return digest.hexdigest()


def _makeup(thing: object, seen: set[int], depth: int = 0) -> Iterator[bytes]:
    """A bot's code and the values that it reads. A pickle would also hold the cell's file name."""
    if isinstance(thing, str | bytes | int | float | range | None):
        yield ascii(thing).encode()
    elif depth < MOST_DEPTH and id(thing) not in seen:
        for part in _parts(thing):
            yield from _makeup(part, seen | {id(thing)}, depth + 1)


def _parts(thing: object) -> Sequence[object]:
    match thing:
        case types.FunctionType():
            names = thing.__globals__
            # Helpers from other modules are taken on trust.
            own = thing.__module__
            read = [names[name] for name in _names_in(thing.__code__) if name in names]
            read = [v for v in read if not callable(v) or getattr(v, "__module__", own) == own]
            cells = [cell.cell_contents for cell in thing.__closure__ or ()]
            return [thing.__code__, thing.__defaults__, thing.__kwdefaults__, *cells, *read]
        case types.CodeType():
            return [thing.co_code, thing.co_names, thing.co_consts]
        case types.MethodType():
            return [thing.__func__, thing.__self__]
        case functools.partial():
            return [thing.func, thing.args, thing.keywords]
        case types.ModuleType():
            return [thing.__name__]
        case type():
            return [part for name, part in vars(thing).items() if name != "__firstlineno__"]
        case Mapping():
            return list(thing.items())
        case list() | tuple():
            return thing
        case set() | frozenset():
            return sorted(map(ascii, thing))
    if hasattr(thing, "tobytes"):
        return [thing.tobytes()]
    if callable(thing):
        return [type(thing), getattr(thing, "__dict__", None)]
    return [type(thing).__name__, getattr(thing, "__dict__", None)]


def _names_in(code: types.CodeType) -> list[str]:
    inner = (const for const in code.co_consts if isinstance(const, types.CodeType))
    return [*code.co_names, *(name for const in inner for name in _names_in(const))]
