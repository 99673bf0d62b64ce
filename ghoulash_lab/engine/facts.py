"""A game's options and data as one flat table, each value with its provenance.

Nested TOML tables become dotted names: `[characters.lake] combat = 1` is `characters.lake.combat`.
"""

import contextlib
import functools
import numbers
import os
import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from fnmatch import fnmatchcase
from itertools import islice
from typing import Any, cast

from ghoulash_lab.errors import (
    GhoulashError,
    OptionError,
    Place,
    one_of,
    placed,
    shown,
    suggest,
    unboxed,
    whole_number,
)
from ghoulash_lab.files import bundled, read_toml
from ghoulash_lab.language import marked
from ghoulash_lab.provenance import Assumption, Provenance


class Entry(dict[str, "Value"]):
    """A table that is one value, such as a house rule. It is a dict for JSON's sake, but fixed."""

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))

    def __reduce__(self) -> tuple[Any, ...]:
        return Entry, (dict(self),)

    def _refuse(self, *_: Any, **__: Any) -> Any:
        raise TypeError("A game's options never change. Make another game with gl.game.")

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse


Value = int | bool | str | Entry | tuple["Value", ...]

MAX_DEPTH = 8
MAX_OPTIONS = 2000
MAX_DIGITS = 18  # a study keeps a number in 64 bits

_CUT = 200  # characters of a name that are looked up, or of a value that are shown

_QUOTES = "\"'“”„‘’"
_HALF_CHARACTER = re.compile("[\ud800-\udfff]")


class Source:
    """A user's file of options, and the line on which each stands."""

    def __init__(
        self, file: str, lines: Mapping[str, int], first_rows: Mapping[str, int] | None = None
    ) -> None:
        self.file = file
        self._lines = {_folded(name): line for name, line in lines.items()}
        # Where a value's own first row stands, if its rows are lines of the file.
        self._first_rows = first_rows or {}

    @classmethod
    def of_toml(cls, file: str, text: str) -> "Source":
        """tomllib forgets where each key stood."""
        lines: dict[str, int] = {}
        first_rows, table, entries = {}, "", Counter[str]()
        for line, row in enumerate(map(str.strip, text.split("\n")), 1):
            key, equals, value = (part.strip() for part in row.partition("="))
            if row.startswith("[["):  # the entries of a list are numbered from 1
                name = _toml_key(row[2:].partition("]")[0])
                entries[name] += 1
                table = f"{name}.{entries[name]}."
                lines[table[:-1]] = line
                lines.setdefault(name, line)
            elif row.startswith("["):
                table = _toml_key(row[1:].partition("]")[0]) + "."
                lines[table[:-1]] = line
            elif equals and not row.startswith("#"):
                name = table + _toml_key(key)
                lines[name] = line
                if "." in name:
                    lines.setdefault(name.rpartition(".")[0], line)
                # TOML drops a line break that directly follows the opening quotes.
                first_rows[name] = line + (not value.strip(_QUOTES + "["))
        return cls(file, lines, first_rows)

    def place(self, option: str) -> Place:
        name = _folded(option[:_CUT])
        while name and name not in self._lines:  # a key inside { } stands on its table's line
            name = name.rpartition(".")[0]
        return Place(self.file, self._lines.get(name, 0))

    def locate(self, error: GhoulashError, option: str) -> None:
        """Place an error about an option here. It may already name a row of the option's value."""
        first_row = self._first_rows.get(_folded(option))
        if error.place and error.place.line and first_row:
            error.place = Place(self.file, first_row + error.place.line - 1)
        else:
            error.args, error.place = (str(error),), self.place(option)


@contextlib.contextmanager
def reading(option: str, source: Source | None) -> Iterator[None]:
    """An error raised inside is about this option."""
    try:
        yield
    except GhoulashError as error:
        error.option = option
        if source:
            source.locate(error, option)
        raise


@dataclass(frozen=True, slots=True)
class Fact:
    name: str
    value: Value
    provenance: Provenance
    # How an assumption words it, with {} for the value. Facts worded alike are named once.
    wording: str = field(default="", compare=False)
    # For a stand-in number: the lowest and highest value that the real game might have.
    plausible: tuple[int, int] | None = field(default=None, compare=False)
    # The user's file that gave it, for error messages. None for bundled data and arguments.
    source: Source | None = field(default=None, compare=False)
    # For an option that came after files were first stored: the value that they were played by.
    formerly: Value | None = field(default=None, compare=False)
    # The revision of the rules from which `value`, and not `formerly`, is the default.
    since: int = field(default=1, compare=False)

    def error(self, message: str) -> OptionError:
        """An error about this option, led by its file and line if it has them."""
        place = self.source.place(self.name) if self.source else None
        return placed(OptionError(message), place, self.name)

    def reading(self) -> contextlib.AbstractContextManager[None]:
        return reading(self.name, self.source)

    def listed(self) -> "list[Fact]":
        """Each item of a list as an option of its own, numbered from 1. One alone needs no list."""
        if not isinstance(self.value, tuple):
            return [self]
        items = enumerate(self.value, 1)
        return [replace(self, name=f"{self.name}.{n}", value=value) for n, value in items]

    def opened(self, keys: Collection[str]) -> "Facts":
        """The keys of a table, as options of their own below this one."""
        if not isinstance(self.value, Entry):
            wanted = marked("a table with the keys {choices}", choices=", ".join(keys))
            raise self.error(
                marked(
                    "{name} must be {wanted}, not {value}.",
                    name=self.name,
                    wanted=wanted,
                    value=shown(self.value),
                )
            )
        parts = {k: replace(self, name=f"{self.name}.{k}", value=v) for k, v in self.value.items()}
        for key, part in parts.items():
            if key not in keys:
                mend = suggest(key, keys)
                if self.source and not mend.endswith("?"):
                    mend = marked(
                        "{mend} An option of the whole game goes above the first heading.",
                        mend=mend,
                    )
                raise part.error(
                    marked(
                        "{name} has no key {key}. {mend}", name=self.name, key=shown(key), mend=mend
                    )
                )
        return Facts(parts.values())

    def setting(self) -> str:
        value = list(self.value) if isinstance(self.value, tuple) else self.value
        return f"{self.name} = {shown(value)}"

    def assumption(self) -> Assumption:
        text = self.setting()
        # A wording with no place for the value covers many facts, and would hide a user's change.
        # A drawing is too large to quote, and is worded as its map is.
        hides = self.provenance is Provenance.YOURS and "{}" not in self.wording
        if self.wording and (not hides or self.name == "drawing"):
            wording = _singular(self.wording) if self.value == 1 else self.wording
            # A replay file gives its own wording, whose other braces must stay plain text.
            pieces = (re.sub(r"[{}]", r"\g<0>\g<0>", each) for each in wording.split("{}", 1))
            text = marked("{value}".join(pieces), value=str(self.value)[:_CUT])
        return Assumption(text, self.provenance)


@functools.lru_cache(256)
def _singular(wording: str) -> str:
    entry = read_toml(bundled("data") / "singulars.toml").get(wording)
    return str(entry["wording"]) if entry else wording


class Facts(Mapping[str, Fact]):
    """An immutable table of facts."""

    __slots__ = ("_facts",)

    def __init__(self, facts: Iterable[Fact] = ()) -> None:
        self._facts = {fact.name: fact for fact in facts}

    def __getitem__(self, name: str) -> Fact:
        return self._facts[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._facts)

    def __len__(self) -> int:
        return len(self._facts)

    def __eq__(self, other: object) -> bool:
        """A table's order counts too: the same seed deals another hand from a reordered deck."""
        return (
            isinstance(other, Facts)
            and self._facts == other._facts
            and self._in_tables() == other._in_tables()
        )

    def _in_tables(self) -> list[str]:
        in_tables = (name for name in self._facts if "." in name)
        return sorted(in_tables, key=lambda name: name.partition(".")[0])

    def __hash__(self) -> int:
        return hash(frozenset(self._facts.values()))

    def __repr__(self) -> str:
        return f"Facts({len(self)})"

    def need(self, name: str) -> Fact:
        if name not in self._facts:
            table = name.rpartition(".")[0] + "."
            beside = (f.source for f in self.values() if f.source and f.name.startswith(table))
            error = OptionError(
                marked(
                    "The option {name} is missing. Add it: {option} = …",
                    name=repr(name),
                    option=name,
                )
            )
            raise placed(error, next((source.place(name) for source in beside), None))
        return self._facts[name]

    def number(self, name: str, low: int = 0, high: int | None = None) -> int:
        fact = self.need(name)
        if isinstance(fact.value, str) and re.fullmatch("[0-9]{1,9}", fact.value):
            raise fact.error(
                marked(
                    "{name} must be a whole number, not {value}. Leave out the quotes.",
                    name=fact.name,
                    value=repr(fact.value),
                )
            )
        try:  # quicker than `reading`, and every game that is made comes here often
            return whole_number(name, fact.value, low, high)
        except OptionError as error:
            raise fact.error(str(error)) from None

    def flag(self, name: str) -> bool:
        fact = self.need(name)
        if not isinstance(fact.value, bool):
            raise fact.error(
                marked(
                    "{name} must be true or false, not {value}.",
                    name=fact.name,
                    value=shown(fact.value),
                )
            )
        return fact.value

    def text(self, name: str) -> str:
        fact = self.need(name)
        if not isinstance(fact.value, str):
            raise fact.error(
                marked("{name} must be text, not {value}.", name=fact.name, value=shown(fact.value))
            )
        return fact.value

    def words(self, name: str) -> str:
        """Text that people read. Ours can be translated, and a user's is left as it is."""
        text = self.text(name)
        return text if self._facts[name].provenance is Provenance.YOURS else marked(text)

    def choice(self, name: str, known: Iterable[str]) -> str:
        fact = self.need(name)
        with fact.reading():
            return one_of(name, fact.value, known)

    def error(self, message: str, *patterns: str) -> OptionError:
        """An error about several options, placed at the first of them that the user gave."""
        about = (
            f for pattern in patterns for name, f in self.items() if fnmatchcase(name, pattern)
        )
        given = next((f for f in about if f.source or f.provenance is Provenance.YOURS), None)
        return given.error(message) if given else OptionError(message)

    def under(self, table: str) -> list[str]:
        """The names one level below a table, in order: `under("characters")` gives `lake`, ..."""
        start = table + "."
        below = (name[len(start) :] for name in self._facts if name.startswith(start))
        return list(dict.fromkeys(name.partition(".")[0] for name in below))

    def assumptions(self, *patterns: str) -> tuple[Assumption, ...]:
        """The facts that are not printed, among those that match (`"deck.*"`) or among all."""
        guessed = (
            fact.assumption()
            for fact in self._facts.values()
            if fact.provenance is not Provenance.PRINTED
            and (not patterns or any(fnmatchcase(fact.name, pattern) for pattern in patterns))
        )
        return tuple(dict.fromkeys(guessed))

    def changed_from(self, usual: "Facts") -> list[Fact]:
        return [f for name, f in self.items() if name not in usual or usual[name].value != f.value]

    def plus(self, *facts: Fact) -> "Facts":
        return Facts([*self._facts.values(), *facts])

    def brought_up_to(self, today: "Facts") -> "Facts":
        """Stored facts, with each option added since at the value that keeps the old behaviour."""
        added = (f for f in today.values() if f.name not in self and f.formerly is not None)
        return self.plus(*map(_as_it_was, added))

    def as_of(self, revision: int) -> "Facts":
        """The defaults of an earlier revision of the rules."""
        return self.plus(*(_as_it_was(fact) for fact in self.values() if fact.since > revision))

    def override(
        self,
        table: Mapping[str, Any],
        *,
        owner: str,
        source: Source | None = None,
        may_add: Iterable[str] = (),
    ) -> "Facts":
        """These facts with the user's values over them. New names must match `may_add`."""
        spellings = {_folded(name): name for name in self._facts}
        changed: dict[str, Fact] = {}
        whole = [pattern for pattern in may_add if not pattern.endswith("*")]

        def is_one_option(typed: str) -> bool:
            name = _folded(typed)
            return name in spellings or any(fnmatchcase(name, pattern) for pattern in whole)

        leaves = list(islice(_leaves(table, is_one_option), MAX_OPTIONS + 1))
        refuse_too_many(len(leaves))
        for typed, raw in leaves:
            name = spellings.get(_folded(typed), typed.strip().casefold())
            if isinstance(raw, Mapping) and self.under(name):
                continue  # a known heading with nothing under it
            if inside := self.inside(name):
                name, place, key = inside
                entries = [each.value for each in changed.pop(name, self[name]).listed()]
                raw = [
                    *entries[:place],
                    {**cast(Entry, entries[place]), key: raw},
                    *entries[place + 1 :],
                ]
            with reading(name, source):
                if name in changed:
                    raise OptionError(
                        marked("The option {name} is given twice. Keep one.", name=repr(name))
                    )
                self.refuse_strangers([name], owner=owner, may_add=may_add)
                value = as_value(name, raw)
            old = self._facts.get(name)
            new = Fact(name, value, Provenance.YOURS, old.wording if old else "", None, source)
            if old and old.provenance is Provenance.PRINTED and repr(old.value) == repr(value):
                new = replace(new, provenance=Provenance.PRINTED)
            changed[name] = new
        facts = self.plus(*changed.values())
        refuse_too_many(len(facts))
        return facts

    def inside(self, name: str) -> tuple[str, int, str] | None:
        """For a name such as "house_rules.2.amount": the option, the entry's place and the key."""
        option, number, key = ["", "", *name.rsplit(".", 2)][-3:]
        entries = self[option].listed() if option in self else []
        places = {str(n + 1): n for n, each in enumerate(entries) if isinstance(each.value, Entry)}
        return (option, places[number], key) if number in places else None

    def refuse_strangers(self, names: Iterable[str], *, owner: str, may_add: Iterable[str]) -> None:
        for name in names:
            if name not in self._facts and not any(fnmatchcase(name, p) for p in may_add):
                hint = suggest(name, _nearest(name, may_add) or self._facts)
                raise OptionError(
                    marked(
                        "{owner} has no option {name}. {hint}",
                        owner=owner,
                        name=shown(name),
                        hint=hint,
                    )
                )


def _nearest(name: str, patterns: Iterable[str]) -> list[str]:
    """The names that could be added beside this one, or just those that share a word with it."""
    table, _, key = name.rpartition(".")
    beside = [p.rpartition(".")[2] for p in patterns if fnmatchcase(table, p.rpartition(".")[0])]
    keys = [each for each in beside if each != "*" and table.count(".") == 1]
    alike = [each for each in keys if {*each.split("_")} & {*key.split("_")}]
    return [f"{table}.{each}" for each in alike or keys]


def _as_it_was(fact: Fact) -> Fact:
    if fact.formerly is None or fact.formerly == fact.value:
        return fact
    return Fact(fact.name, fact.formerly, Provenance.INFERRED, fact.wording)


def refuse_too_many(options: int) -> None:
    if options > MAX_OPTIONS:
        raise OptionError(
            marked("There are more options than the limit of {most:,}.", most=MAX_OPTIONS)
        )


def as_value(place: str, raw: object, depth: int = 0) -> Value:
    """What a user or a file gave, as plain immutable data."""
    raw = unboxed(raw)
    if isinstance(raw, bool) or (isinstance(raw, str) and not _HALF_CHARACTER.search(raw)):
        return raw
    if isinstance(raw, numbers.Integral):
        if abs(int(raw)) >= 10**MAX_DIGITS:
            raise OptionError(
                marked(
                    "{place} is {value}, over the limit of {most} digits.",
                    place=place,
                    value=shown(raw),
                    most=MAX_DIGITS,
                )
            )
        return int(raw)
    if isinstance(raw, os.PathLike):
        return str(os.fspath(raw))
    if isinstance(raw, list | tuple) and depth < MAX_DEPTH:
        return tuple(as_value(place, item, depth + 1) for item in raw)
    if isinstance(raw, Mapping) and depth < MAX_DEPTH:
        entry = {_folded(str(k)): as_value(f"{k} in {place}", v, depth + 1) for k, v in raw.items()}
        if len(entry) < len(raw):
            raise OptionError(
                marked(
                    "{place} gives a key twice, in {value}. Keep one.",
                    place=place,
                    value=shown(raw),
                )
            )
        return Entry(entry)
    raise OptionError(
        marked(
            "{place} must be a whole number, text or a list, not {value}.",
            place=place,
            value=shown(raw),
        )
    )


@functools.cache
def bundled_facts(*names: str) -> Facts:
    """Facts from files under `data/`, such as `"scenarios/house-hunter.toml"`.

    A value is `{ value = 12, provenance = "printed" }`, with `wording` and `plausible` if wanted.
    An option added after a release also says what it was `formerly`, so that old files still open,
    and `since` which revision of the rules its default differs from that.
    A bare value takes the `provenance` and `wording` of the nearest table that states them.
    """
    return Facts(
        fact for name in names for fact in _labelled(read_toml(bundled("data") / name), "", {})
    )


def _labelled(table: Mapping[str, Any], prefix: str, labels: dict[str, Any]) -> Iterator[Fact]:
    labels = labels | {key: table[key] for key in ("provenance", "wording") if key in table}
    for key, raw in table.items():
        if key in ("provenance", "wording"):
            continue
        if isinstance(raw, dict) and not {"value", "provenance"} <= raw.keys():
            yield from _labelled(raw, f"{prefix}{key}.", labels)
            continue
        entry = labels | (raw if isinstance(raw, dict) else {"value": raw})
        yield Fact(
            prefix + key,
            as_value(key, entry["value"]),
            Provenance(entry["provenance"]),
            entry.get("wording", ""),
            tuple(entry["plausible"]) if "plausible" in entry else None,
            formerly=as_value(key, entry["formerly"]) if "formerly" in entry else None,
            since=entry.get("since", 1),
        )


def _leaves(
    table: Mapping[Any, Any], is_one_option: Callable[[str], bool], prefix: str = ""
) -> Iterator[tuple[str, object]]:
    if prefix.count(".") > MAX_DEPTH:
        raise OptionError(marked("The option {name} is nested too deeply.", name=shown(prefix)))
    for key, raw in table.items():
        if isinstance(raw, Mapping) and raw and not is_one_option(f"{prefix}{key}"):
            yield from _leaves(raw, is_one_option, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}", raw


def _toml_key(typed: str) -> str:
    parts = typed[:_CUT].split(".")
    return _folded(".".join(part.strip().strip(_QUOTES) for part in parts))


def _folded(name: str) -> str:
    return re.sub(r"[\s_-]+", "_", name.strip().casefold())
