"""The table of a class's choices: an `entry` for each student, and a row for each choice."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from ghoulash_lab.errors import OptionError
from ghoulash_lab.games.paper.odds.records import MAX_BATTLES as MAX_CHOICES
from ghoulash_lab.language import marked

if TYPE_CHECKING:
    import polars as pl

# Two students hardly ever share a sequence this long. Half of it is still rare.
TELLING_LENGTH = 8


@dataclass(frozen=True, slots=True)
class Entry:
    zones: Sequence[int]
    coded: bool = False
    name: str = ""  # only to tell students apart; it is not kept


def within_limit(choices: int) -> int:
    if choices > MAX_CHOICES:
        raise OptionError(
            marked("There are more choices than the limit of {most:,}.", most=MAX_CHOICES)
        )
    return choices


def table_of(entries: Sequence[Entry]) -> pl.DataFrame:
    students = enumerate(_each_once(entries), 1)
    return _table([(number, zone) for number, entry in students for zone in entry.zones])


def table_of_tally(counts: Sequence[int]) -> pl.DataFrame:
    """A tally does not say who chose what, so its rows have no entry."""
    within_limit(sum(counts))
    return _table([(None, zone) for zone, count in enumerate(counts, 1) for _ in range(count)])


def _table(rows: Sequence[tuple[int | None, int]]) -> pl.DataFrame:
    import polars as pl

    return pl.DataFrame(rows, {"entry": pl.Int64, "zone": pl.Int64}, orient="row")


def _each_once(entries: Sequence[Entry]) -> list[Entry]:
    """A code grows during a duel, so one that another code starts with was sent early, or twice."""
    senders: dict[bytes, set[str]] = defaultdict(set)  # of the codes that start so
    unfinished: set[bytes] = set()
    again = set()
    for place, entry in sorted(enumerate(entries), key=lambda each: -len(each[1].zones)):
        if not entry.coded:
            continue
        run = bytes(entry.zones)
        names = senders[run]
        if entry.name and "" not in names:
            same = entry.name in names or (run in unfinished and len(run) >= TELLING_LENGTH)
        else:
            same = bool(names) and len(run) >= TELLING_LENGTH // 2
        if same:
            again.add(place)
            continue
        names.add(entry.name)
        for end in range(1, len(run)):
            senders[run[:end]].add(entry.name)
            unfinished.add(run[:end])
    return [entry for place, entry in enumerate(entries) if place not in again]
