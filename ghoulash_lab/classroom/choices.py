"""A class's choices, from a sheet or from pasted codes. Names and other columns are never kept."""

from __future__ import annotations

import functools
import os
import re
import unicodedata
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from operator import ne
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ghoulash_lab.classroom import codes
from ghoulash_lab.classroom.spreadsheets import MAX_BYTES, MAX_ROWS, Sheet, Unreadable, sheets_in
from ghoulash_lab.engine.files import FilePath, as_path, bundled, bundled_names
from ghoulash_lab.errors import (
    FileError,
    NotationError,
    OptionError,
    no_other_options,
    shown,
    whole_number,
)
from ghoulash_lab.games.paper.odds import defaults
from ghoulash_lab.games.paper.odds.records import MAX_BATTLES as MAX_CHOICES
from ghoulash_lab.games.paper.options import MAX_ZONES
from ghoulash_lab.probability.numerals import listed

if TYPE_CHECKING:
    import polars as pl

HEADER_WITHIN = 100  # rows
MAX_COLUMNS = 100
LEAST_TALLY = 4  # zones; so few students could well pick each in turn
MOST_REPORTED = 5
MOST_COUNTED = 1005  # bad rows

_HEADINGS = "zones?|weak ?spots?|choices?|zonas?|puntos? debil(?:es)?|eleccion(?:es)?"
_CODE_HEADINGS = "codes?|codigos?"
_COUNTS = re.compile(
    r"\b(?:counts?|tally|frequency|votes|how many|recuento|frecuencia|votos|cantidad)\b"
)
_COUNT = re.compile(r"[0-9]{0,9}")  # a zone that nobody chose may be left blank
_PAIR = re.compile(r"([0-9]{1,2})[\s:;,]+([0-9]{1,9})")
_SHEET_ENDINGS = (".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
# Not "Sum" or "Suma", which are people's names too.
_SUMMARY = re.compile(r"(?:grand )?totals?|average|mean|median|mode|promedio|mediana")
_ZONE = re.compile(r"'?(?:zon[ea] ?|#|\+)?([0-9]{1,9})(?:[.,]0*)?(?:e\+0+)?")
_CODE = re.compile(rf"\b{codes.PREFIX}(?:[-–‑][0-9A-Z]+)+", re.IGNORECASE)


def read_choices(
    path: FilePath,
    column: str | Sequence[str] | None = None,
    *,
    sheet: str | None = None,
    sequences: bool = False,
    zones: int | None = None,
    **unknown: object,
) -> pl.DataFrame:
    """A row for each choice in a CSV or Excel file: its `zone`, and the `entry` that held it.

    Args:
        path: The file, or "made-up-class" for the sample.
        column: The heading. By default zone, weak spot, choice or zona, or else a column of codes.
            A list of headings reads each row as one student's choices, in that order.
        sheet: Which sheet of a workbook, if several have such a column.
        sequences: Read a cell such as 314152 as six choices, and not as a mistake.
        zones: How many zones the Ghoul has. By default, House Hunter's.

    >>> read_choices("made-up-class").shape
    (560, 2)
    """
    no_other_options("read_choices", unknown, ["column", "sheet", "sequences", "zones"])
    headings = [None] if column is None else _headings(column)
    file = as_path(path)
    if not file.is_file() and path in bundled_names("classes", ".csv"):
        file = bundled("data") / "classes" / f"{path}.csv"
    zones, sheets = defaults.number("zones", zones, MAX_ZONES), sheets_in(file, sheet)
    readers = [_Reader(file, heading, sequences, zones) for heading in headings]
    columns = [reader.find(sheets) for reader in readers]
    side_by_side = len({(each.sheet.name, each.row) for each in columns}) == 1
    if not side_by_side or len({each.place for each in columns}) < len(columns):
        raise FileError(f"{file}: {shown(column)} must head different columns of one table.")
    rows: dict[int, list[int]] = {}
    for reader, found in zip(readers, columns, strict=True):
        for number, chosen in reader.entries(found).items():
            rows.setdefault(number, []).extend(chosen)
        _within_limit(sum(map(len, rows.values())))
    if len(columns) == 1:
        _refuse_tally(str(file), columns[0].tally(rows, zones))
    return _frame([rows[number] for number in sorted(rows)])


def _headings(column: object) -> list[Any]:
    headings = list(column) if isinstance(column, list | tuple) else [column]
    if not headings or not all(isinstance(each, str) and _folded(each) for each in headings):
        raise OptionError(
            f"column must be a heading such as 'zone', or a list of them, not {shown(column)}."
        )
    whole_number("The number of columns", len(headings), 1, MAX_COLUMNS)
    return headings


def names_a_sheet(choices: object) -> bool:
    """Whether this is a file for `read_choices`, and not codes for `pool`."""
    if not isinstance(choices, str):
        return isinstance(choices, os.PathLike)
    is_file = "\n" not in choices and choices.casefold().endswith(_SHEET_ENDINGS)
    return is_file or choices in bundled_names("classes", ".csv")


def _refuse_tally(place: str, counts: list[int] | None) -> None:
    """Read as choices, a tally would pass for a class that is perfectly even."""
    if counts is not None:
        raise NotationError(
            f"{place} is a tally, with a row for each zone and not for each student. "
            f"Test it with classroom.bias(counts={counts})."
        )


def pool(pasted: str | Iterable[Any], *, zones: int | None = None) -> pl.DataFrame:
    """The same table from codes, or from plain digits such as 314152: a line for each student.

    What stands beside a code, such as a name from a chat, is dropped.

    >>> pool("GH-62DQ-0Z81-Z\\n3 1 4")["zone"].len()
    13
    """
    return _frame(pooled(pasted, defaults.number("zones", zones, MAX_ZONES)))


def pooled(pasted: object, zones: int) -> list[list[int]]:
    if not isinstance(pasted, Iterable) or isinstance(pasted, bytes):
        raise OptionError(f"Paste codes as text or as a list, not {shown(pasted)}.")
    if isinstance(pasted, str) and len(pasted) > MAX_BYTES:
        raise OptionError(f"The paste is longer than the limit of {MAX_BYTES:,} characters.")
    lines = pasted.splitlines() if isinstance(pasted, str) else list(islice(pasted, MAX_ROWS + 1))
    if len(lines) > MAX_ROWS:
        raise OptionError(f"There are more lines than the limit of {MAX_ROWS:,}. Use fewer.")
    _refuse_tally("This", _pasted_tally(lines, zones))
    entries: list[list[int]] = []
    faults, total = [], 0
    for number, line in enumerate(lines, 1):
        text = " ".join(map(str, line)) if isinstance(line, list | tuple) else str(line)
        if number == 1 and _is_heading(text):
            continue
        try:
            for code in _CODE.findall(text) or filter(None, [_text(text)]):
                entries.append(codes.decode(code, zones))
                total = _within_limit(total + len(entries[-1]))
        except NotationError as error:
            faults.append(f"Line {number}: {error}")
            if len(faults) == MOST_REPORTED:
                break
    if faults or not entries:
        raise NotationError(" ".join(faults) or "There are no codes here. Paste one to a line.")
    return entries


def _pasted_tally(lines: Sequence[object], zones: int) -> list[int] | None:
    """The counts, if the lines pair each zone in turn with a number."""
    texts = [_text(line) for line in lines[: zones + 3] if isinstance(line, str) and line.strip()]
    pairs = [_PAIR.fullmatch(text) for text in texts if not _is_heading(text)]
    if zones >= LEAST_TALLY and [p and int(p[1]) for p in pairs] == list(range(1, zones + 1)):
        return [int(pair[2]) for pair in pairs if pair]
    return None


def _is_heading(line: str) -> bool:
    """A column that is copied from a sheet brings its heading. "Zone 3" is a choice."""
    named = re.search(rf"\b(?:{_HEADINGS}|{_CODE_HEADINGS})\b", _folded(line))
    return (
        bool(named)
        and not _CODE.search(line)
        and not re.search(r"\d", re.sub(r"\(.{,20}\)", "", _text(line)))
    )


def _within_limit(choices: int) -> int:
    if choices > MAX_CHOICES:
        raise OptionError(f"There are more choices than the limit of {MAX_CHOICES:,}. Use fewer.")
    return choices


def _frame(entries: Sequence[Sequence[int]]) -> pl.DataFrame:
    import polars as pl

    rows = [(entry, zone) for entry, chosen in enumerate(entries, 1) for zone in chosen]
    return pl.DataFrame(rows, {"entry": pl.Int64, "zone": pl.Int64}, orient="row")


def _text(cell: object) -> str:
    """A cell less its invisible marks. Past 15 digits, a spreadsheet has rounded a number."""
    if isinstance(cell, float) and cell.is_integer() and cell < 10**15:
        cell = int(cell)
    text = unicodedata.normalize("NFKC", str(cell)[:5000])
    if not text.isprintable():
        text = text.translate({ord(c): None for c in set(text) if unicodedata.category(c) == "Cf"})
    return text.strip()


def _folded(cell: object) -> str:
    letters = unicodedata.normalize("NFD", _text(cell).casefold())
    return " ".join(re.findall(r"[^\W_]+", re.sub("[\u0300-\u036f]", "", letters)))


@dataclass(frozen=True, slots=True)
class _Column:
    sheet: Sheet
    row: int  # the heading's, from 0; -1 if there is none
    place: int

    def cells(self) -> Iterator[tuple[int, Sequence[object], str]]:
        """Each row that is not blank, with its number and its cell in this column."""
        for number, row in enumerate(self.sheet.rows[self.row + 1 :], self.row + 2):
            if any(_text(cell) for cell in set(row)):
                yield number, row, _text(row[self.place]) if self.place < len(row) else ""

    def tally(self, rows: Mapping[int, Sequence[int]], zones: int) -> list[int] | None:
        """The counts, if each zone has one row and another column says how many chose it."""
        labels = [zone for chosen in rows.values() for zone in chosen]
        if not len(rows) == len(labels) == len(set(labels)):
            return None
        in_turn = zones >= LEAST_TALLY and labels == list(range(1, zones + 1))
        for place, heading in enumerate(self.header[:500]):
            headed = _COUNTS.search(_folded(heading))
            if place == self.place or not (headed or (in_turn and place > self.place)):
                continue
            cells = ((*self.sheet.rows[number - 1][place : place + 1], "")[0] for number in rows)
            texts = [_text(cell) for cell in cells]
            if any(texts) and all(map(_COUNT.fullmatch, texts)):
                counts = dict(zip(labels, texts, strict=True))
                return [int(counts.get(zone) or 0) for zone in range(1, zones + 1)]
        return None

    @property
    def header(self) -> Sequence[object]:
        return self.sheet.rows[self.row] if self.row >= 0 else [""]


@dataclass(frozen=True, slots=True)
class _Reader:
    file: Path
    heading: str | None
    sequences: bool
    zones: int

    def choices(self, cell: str) -> list[int]:
        """Nothing, if the cell is bad."""
        if (one := _ZONE.fullmatch(cell.casefold())) and 1 <= int(one[1]) <= self.zones:
            return [int(one[1])]
        try:
            coded = self.sequences or cell[:9].upper().startswith(codes.PREFIX)
            return codes.decode(cell, self.zones) if coded else []
        except NotationError:
            return []

    def find(self, sheets: Sequence[Sheet]) -> _Column:
        ranked = [found for sheet in sheets for found in islice(self._candidates(sheet), 200)]
        if not ranked:
            return self._bare(sheets)
        best = max(rank for rank, _ in ranked)
        first, *others = (column for rank, column in ranked if rank == best)
        for other in others:
            if other.sheet.name != first.sheet.name:
                raise FileError(
                    f"{self.file} has choices on the sheets {shown(first.sheet.name)} and "
                    f"{shown(other.sheet.name)}. Name one with sheet=."
                )
            if other.sheet is first.sheet and other.place != first.place:
                raise FileError(
                    f"{self.file} has two columns of choices, {shown(first.header[first.place])} "
                    f"and {shown(other.header[other.place])}. Name one with column=, or give "
                    "it a list of all the headings that hold a student's choices."
                )
        return first

    def _candidates(self, sheet: Sheet) -> Iterator[tuple[tuple[int, ...], _Column]]:
        """A title may hold the heading's words too, so what stands under each one decides."""
        words = re.escape(_folded(self.heading)) if self.heading else _HEADINGS
        patterns = [re.compile(form.format(words)) for form in (r"\b(?:{})\b", "^(?:{})$")]
        top = sheet.rows[: 2 * HEADER_WITHIN]

        @functools.cache
        def filled(place: int) -> list[tuple[int, str, bool]]:
            """Each filled cell of a column: its row, its text, and whether it is good."""
            texts = (_text(cells[place]) if place < len(cells) else "" for cells in top)
            return [(row, text, bool(self.choices(text))) for row, text in enumerate(texts) if text]

        # Once a column's data has begun, nothing lower in it is its heading.
        headed: set[int] = set()
        begun: set[int] = set()
        for row, cells in enumerate(top[:HEADER_WITHIN]):
            for place, cell in enumerate(cells[:500]):
                if place in headed and _ZONE.fullmatch(_text(cell).casefold()):
                    begun.add(place)
                heading = _folded(cell)
                fit = sum(bool(pattern.search(heading)) for pattern in patterns)
                coded = not self.heading and re.search(rf"\b(?:{_CODE_HEADINGS})\b", heading)
                if not (fit or coded) or place in begun or (fit < 2 and self.choices(_text(cell))):
                    continue
                headed.add(place)
                below = [text[:9] for lower, text, _ in filled(place) if lower > row]
                good = [is_good for lower, _, is_good in filled(place) if lower > row]
                if fit or any(text.upper().startswith(codes.PREFIX) for text in below):
                    # The delimiter that cuts the header into most cells is the file's own.
                    width = 0 if sheet.name else len(cells)
                    whole = not isinstance(sheet.rows[-1][0] if sheet.rows[-1] else "", Unreadable)
                    yield (any(good), fit, width, any(good[:1]), whole), _Column(sheet, row, place)

    def _bare(self, sheets: Sequence[Sheet]) -> _Column:
        """One column of choices with no heading needs none."""
        filled = [c for c in (_Column(sheet, -1, 0) for sheet in sheets) if any(c.cells())]
        if not filled:
            named = f", sheet {shown(sheets[0].name)}," if sheets[0].name else ""
            raise FileError(f"{self.file}{named} is empty.")
        if not self.heading and not any(c.sheet.name for c in filled[1:]):
            _, row, cell = next(filled[0].cells())
            if self.choices(cell) and sum(bool(_text(each)) for each in row) == 1:
                return filled[0]
        wanted = shown(self.heading) if self.heading else "zone, weak spot, choice or zona"
        raise FileError(
            f"{self.file} has no column headed {wanted}. Rename the column of choices, or give "
            "its heading with column=. That takes a list too, for several choices in a row."
        )

    def entries(self, column: _Column) -> dict[int, list[int]]:
        """The choices in each row that has some, by its number."""
        place = f"{self.file}, sheet {shown(column.sheet.name)}" if column.sheet.name else self.file
        header = [_folded(cell) for cell in column.header]
        entries: dict[int, list[int]] = {}
        faults, blanks, total = [], [], 0
        for number, row, cell in column.cells():
            if isinstance(row[0], Unreadable):
                faults.append(f"row {number} has a quotation mark out of place")
            elif not column.sheet.name and any(map(_text, set(row[len(header) :]))):
                faults.append(f"row {number} has more cells than the header")
            elif cell and column.place and _SUMMARY.fullmatch(_folded(row[0])):
                faults.append(f"row {number} is headed {shown(_text(row[0]))}, and is no student's")
            elif chosen := self.choices(cell):
                entries[number] = chosen
                total = _within_limit(total + len(chosen))
            elif not cell:
                blanks.append(number)
            elif (
                column.row < 0 or len(row) != len(header) or any(map(ne, map(_folded, row), header))
            ):
                faults.append(f"row {number} holds {shown(cell, 30)}")
            if len(faults) == MOST_COUNTED:
                break
        if faults:
            over = "at least " * (len(faults) == MOST_COUNTED)
            rest = len(faults) - MOST_REPORTED
            more = f"; and {over}{rest:,} more" if rest > 0 else ""
            runs = any(re.search(r"'\d(?:[ ,]*\d){2}", f) for f in faults) and not self.sequences
            raise FileError(
                f"{place}: {'; '.join(faults[:MOST_REPORTED])}{more}. Each choice must be a zone "
                f"from 1 to {self.zones}, or a whole code. Mend or delete what is not."
                + " For several choices in a cell, give sequences=True."
                * runs
            )
        if not entries:
            raise FileError(f"{place} has no choices under the heading in row {column.row + 1}.")
        if blanks:
            under = f", under {shown(self.heading)}" if self.heading else ""
            left_out = f"{place}{under}: left out rows with no choice: {listed(blanks)}."
            warnings.warn(left_out, stacklevel=3)
        return entries
