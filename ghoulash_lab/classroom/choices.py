"""The table of a class's choices, and what sheets and pastes share on the way to it.

It has an `entry` for each student and a row for each choice. A tally must be told from a list of
students, since read as choices it would pass for an even class.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from ghoulash_lab.errors import NotationError, OptionError
from ghoulash_lab.games.paper.codes import quoted
from ghoulash_lab.games.paper.odds.labels import (
    COUNTS,
    NO_COUNTS,
    PERHAPS_COUNTS,
    SHARES,
    folded,
    plain,
)
from ghoulash_lab.games.paper.odds.records import MAX_ROWS
from ghoulash_lab.language import marked

if TYPE_CHECKING:
    import polars as pl

# Each choice's entry and zone. The pooling widget stops at these, as a browser has no polars.
Rows = Sequence[tuple[int | None, int]]

# Two students hardly ever share a sequence this long. Half of it is still rare.
TELLING_LENGTH = 8
MAX_BYTES = 5_000_000
MOST_REPORTED = 5  # bad rows or lines
_A_CLASS = re.compile(r"\b(?:class|group|period|year|round|curso|clase|grupo|ronda)\b")
LEAST_TALLY = 4  # rows; fewer students could well pick a different zone each
NO_SHARES = marked("Percentages are no tally. Counts are needed: how many chose each zone.")
TOTAL = re.compile(r"(?:grand )?totals?(?: general)?")
CODE_WORDS = "codes?|codigos?"
# A quiz repeats its question over the marks for it.
_MARK = "points?|score|feedback|puntos(?! debil)|puntuacion|comentarios"
MARKS = re.compile(rf"^(?:{_MARK}) | (?:(?<!weak )(?:{_MARK}))$")
# Not "Sum" or "Suma", which are people's names too.
SUMMARY = re.compile(rf"{TOTAL.pattern}|average|mean|median|mode|promedio|mediana")

_COUNT = re.compile(r"([0-9]{0,9})(?:[.,]00?)?")  # a zone that nobody chose may be left blank
_NUMBER = re.compile(r"[0-9][0-9.,]*(?: ?%)?")


@dataclass(frozen=True, slots=True)
class Entry:
    zones: Sequence[int]
    coded: bool = False
    name: str = ""  # only to tell students apart; it is not kept


def within_limit(choices: int) -> int:
    if choices > MAX_ROWS:
        raise OptionError(
            marked("There are more choices than the limit of {most:,}.", most=MAX_ROWS)
        )
    return choices


def rows_of(entries: Sequence[Entry]) -> Rows:
    students = enumerate(_each_once(entries), 1)
    return [(number, zone) for number, entry in students for zone in entry.zones]


def rows_of_tally(counts: Sequence[int]) -> Rows:
    """A tally does not say who chose what, so its rows have no entry."""
    within_limit(sum(counts))
    return [(None, zone) for zone, count in enumerate(counts, 1) for _ in range(count)]


def table_of(rows: Rows) -> pl.DataFrame:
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


def counts_beside(
    chosen: Sequence[int], columns: Iterable[tuple[object, Sequence[object]]], zones: int
) -> list[int] | None:
    """The counts, if one of a table's other columns says how many chose the zone in each row."""
    others = [(plain(heading), cells) for heading, cells in columns]
    distinct = len(set(chosen)) == len(chosen)
    shaped = distinct and len(chosen) >= (2 if len(others) == 1 else LEAST_TALLY)
    sure: list[tuple[str, list[str]]] = []
    likely: list[tuple[str, list[str]]] = []
    unsure, shares = [], False
    for heading, cells in others:
        words = folded(heading)
        named, loosely = COUNTS.search(words), PERHAPS_COUNTS.search(words)
        # Beside each zone once, "Class 7B" is likely to head that class's counts.
        of_a_class = shaped and len(chosen) >= LEAST_TALLY and _A_CLASS.search(words)
        if not (named or of_a_class or ((loosely or shaped) and not NO_COUNTS.search(words))):
            continue
        texts = [plain(cell) for cell in cells]
        if not any(map(_NUMBER.fullmatch, texts)):
            # Strokes, or counts not yet filled in. Names may stand under "Students".
            unsure += (
                [(heading, texts)] if shaped and (named or (loosely and not any(texts))) else []
            )
        elif SHARES.search(words) or any(text.endswith("%") for text in texts):
            shares = True
        elif is_numbering(texts) and not (named and distinct):
            unsure += [(heading, texts)] if loosely and distinct else []
        # Beside zones that repeat, a "word count" may be a student's.
        elif named and (distinct or " " not in words):
            sure.append((heading, texts))
        else:
            (likely if loosely and distinct else unsure).append((heading, texts))
    if len(found := sure or likely) == 1:
        return summed(chosen, found[0][1], zones)
    if shares and not found:
        raise NotationError(NO_SHARES)
    for heading, _ in found or unsure:
        raise NotationError(
            marked(
                "This may be a tally, with its counts under {heading}. If so, keep one column of "
                "numbers beside the zones, headed 'count'. If each row is a student, delete that "
                "column.",
                heading=quoted(heading),
            )
        )
    return None


def summed(chosen: Sequence[int], texts: Sequence[str], zones: int) -> list[int]:
    counts = [0] * zones
    for zone, text in zip(chosen, texts, strict=True):
        if not (count := _COUNT.fullmatch(text)):
            raise NotationError(
                marked(
                    "Zone {zone} has {text} beside it. Counts are needed, as whole numbers.",
                    zone=zone,
                    text=quoted(text),
                )
            )
        counts[zone - 1] += int(count[1] or 0)
    if not any(counts):
        raise NotationError(marked("Every count in this tally is 0."))
    return counts


def is_numbering(texts: Sequence[str]) -> bool:
    """Whether the cells go up by one, as the numbers of rows do."""
    if len(texts) < 2 or not re.fullmatch("[0-9]{1,9}", texts[0]):
        return False
    return all(text.lstrip("0") == str(n or "") for n, text in enumerate(texts, int(texts[0])))
