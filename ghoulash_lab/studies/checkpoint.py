"""A folder of finished games, from which a run resumes.

Each file is a stretch of one design's games, and is named for all that made them. So many runs can
share a folder. A `Probe` is for what a name cannot cover, such as a file that a bot reads.
"""

import contextlib
import dis
import functools
import hashlib
import importlib
import json
import sys
import time
import types
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import cloudpickle
import polars as pl

from ghoulash_lab.errors import FileError
from ghoulash_lab.files import AsProduct, FilePath, as_path, read_text, reason_of, write
from ghoulash_lab.match import chosen_seed
from ghoulash_lab.studies import storage
from ghoulash_lab.studies.data import StudyData, Tables
from ghoulash_lab.studies.design import Design
from ghoulash_lab.studies.runs import Run
from ghoulash_lab.studies.worker import shared_generators

SAVE_SECONDS = 2.0
PROBED_GAMES = 8
# The folder may be the user's own, so our files have names that none of theirs has.
SEED_FILE, PART = "last.ghoulash-seed", ".parquet"


# What Python keeps in a module or a class for its own use.
_HOUSEKEEPING = {
    *("__builtins__", "__cached__", "__doc__", "__file__", "__firstlineno__", "__loader__"),
    *("__path__", "__slotnames__", "__spec__", "__warningregistry__", "_abc_impl"),
}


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
                    probe.stored[first] = records = storage.read(file, first).tables.records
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
                    stored = StudyData(
                        Tables(run.design.game, records, run.design.seed), run.design
                    )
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


class Makeup:
    """A digest of users' code, the values that it reads, and the modules of theirs that it uses.

    It follows what a pickle would hold. A pickle itself will not do: it has each cell's file name,
    takes a module on trust by its name, and orders sets differently in each process.
    """

    def __init__(self, things: Iterable[object]) -> None:
        self.modules: set[str] = set()
        # The name of a type whose content could not be read, so that the digest may miss a change.
        self.unread = ""
        self._shared = shared_generators()
        self.digest = self._digest(list(things))

    def _digest(self, root: object) -> str:
        digest, waiting = hashlib.blake2b(digest_size=8), [root]
        # Each thing is kept, so that its id is not used again.
        seen: dict[int, tuple[int, object]] = {}
        while waiting:
            thing = waiting.pop()
            if type(thing) is bytes:
                digest.update(b"%d bytes:%b" % (len(thing), thing))
            elif type(thing) in (str, int, bool, float, types.NoneType):
                digest.update(f"{hex(thing) if type(thing) is int else thing!a},".encode())
            elif id(thing) in seen:
                digest.update(b"again %d," % seen[id(thing)][0])
            else:
                # Whether two equal constants are one object is the compiler's whim.
                if type(thing) not in (tuple, frozenset, types.CodeType):
                    seen[id(thing)] = len(seen), thing
                try:
                    parts = list(self._parts(thing))
                except Exception:
                    self.unread, parts = type(thing).__name__, []
                digest.update(b"%d parts:" % len(parts))
                waiting += parts
        return digest.hexdigest()

    def _parts(self, thing: Any) -> Iterable[object]:
        if id(thing) in self._shared:  # seeded for each game
            return [self._shared[id(thing)]]
        if type(thing) in (list, tuple):
            return [type(thing).__name__, *thing]
        if type(thing) is dict:
            return ["dict", *thing.items()]
        match thing:
            case set() | frozenset():
                return ["set", *sorted(thing, key=repr)]
            case types.CodeType():
                names = thing.co_names, thing.co_varnames, thing.co_freevars
                return [thing.co_code, thing.co_exceptiontable, thing.co_consts, *names]
            case types.FunctionType():
                return self._of_function(thing)
            case types.ModuleType():
                return self._of_module(thing)
            case type() if _is_theirs(thing.__module__):
                return [*self._origin(thing.__module__), thing.__bases__, *_members(vars(thing))]
            case type():
                return [*self._origin(thing.__module__), thing.__qualname__]
            case functools.cached_property():
                return [thing.func]
        reducer = cloudpickle.Pickler.dispatch_table.get(type(thing))
        reduced = reducer(thing) if reducer else thing.__reduce_ex__(4)
        if isinstance(reduced, str):  # pickled by name, as under `functools.cache`
            return [reduced, getattr(thing, "__wrapped__", None)]
        return [*reduced[:3], *(list(items or ()) for items in reduced[3:5])]

    def _of_module(self, module: types.ModuleType) -> Iterator[object]:
        name, members = module.__name__, vars(module)
        yield from self._origin(name)
        if _is_theirs(name):
            yield from _members(members)
        elif members.get("__file__", "") is None:  # a folder with no __init__.py
            yield [member for member in members.values() if isinstance(member, types.ModuleType)]

    def _of_function(self, function: types.FunctionType) -> Iterator[object]:
        names = function.__globals__
        module = names.get("__name__", "__main__")
        yield from (*self._origin(module), function.__qualname__)
        if _is_theirs(function.__module__) or "<locals>" in function.__qualname__:
            yield function.__closure__
        if not _is_theirs(module):
            return
        yield from (function.__code__, function.__defaults__, function.__kwdefaults__)
        yield vars(function)
        steps = list(_instructions(function.__code__))
        for place, step in enumerate(steps):
            if step.opname in ("LOAD_GLOBAL", "LOAD_NAME") and step.argval in names:
                yield names[step.argval]
            elif step.opname == "IMPORT_NAME":
                level, wanted = (before.argval for before in steps[place - 2 : place])
                with contextlib.suppress(ImportError):
                    yield importlib.__import__(step.argval, names, None, wanted or (), level)
                    yield importlib.import_module(
                        "." * level + step.argval, names.get("__package__")
                    )

    def _origin(self, module: str) -> list[object]:
        """A module's name, with its source if it is the user's, or else its library's version."""
        if source := _source(module):
            self.modules.add(module)
            return [module, hashlib.blake2b(source.read_bytes()).digest()]
        library = sys.modules.get(module.partition(".")[0])
        return [module, str(vars(library).get("__version__")) if library else None]


def _members(names: Mapping[str, object]) -> list[object]:
    return [(name, names[name]) for name in sorted(names.keys() - _HOUSEKEEPING)]


def _instructions(code: types.CodeType) -> Iterator[dis.Instruction]:
    yield from (step for step in dis.get_instructions(code) if step.opname != "EXTENDED_ARG")
    for inner in code.co_consts:
        if isinstance(inner, types.CodeType):
            yield from _instructions(inner)


def _is_theirs(module: str) -> bool:
    return module == "__main__" or module not in sys.modules or bool(_source(module))


def _source(module: str) -> Path | None:
    """The file of a user's module. A script has none, so that it can be edited to ask for more."""
    found = None if module == "__main__" else sys.modules.get(module)
    if not (file := getattr(found, "__file__", None)):
        return None
    path, package = Path(file), module.partition(".")[0]
    standard = package in sys.stdlib_module_names and path.is_relative_to(sys.base_prefix)
    installed = {"site-packages", "dist-packages"}.intersection(path.parts)
    return None if standard or installed or package == "ghoulash_lab" else path
