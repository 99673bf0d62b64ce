"""What a user's bots and rules are made of, as a digest that a restart of the kernel leaves alone.

It follows what a pickle would hold. A pickle itself will not do: it has each cell's file name,
takes a module on trust by its name, and orders sets differently in each process.
"""

import contextlib
import dis
import functools
import hashlib
import importlib
import sys
import types
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

import cloudpickle

from ghoulash_lab.studies import guests

# What Python keeps in a module or a class for its own use.
_HOUSEKEEPING = {
    *("__builtins__", "__cached__", "__doc__", "__file__", "__firstlineno__", "__loader__"),
    *("__path__", "__slotnames__", "__spec__", "__warningregistry__", "_abc_impl"),
}


class Makeup:
    """Code, the values that it reads, and the source of each of the user's modules that it uses."""

    def __init__(self, things: Iterable[object]) -> None:
        self.modules: set[str] = set()
        # The name of a type whose content could not be read, so that the digest may miss a change.
        self.unread = ""
        self._shared = guests.shared_generators()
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
        if isinstance(
            reduced, str
        ):  # pickled by its name, as a function under `functools.cache` is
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
