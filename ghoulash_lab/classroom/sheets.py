"""A class's choices, from a sheet. Names and other columns are never kept."""

from __future__ import annotations

import csv
import functools
import io
import os
import re
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from operator import ne
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ghoulash_lab.classroom.choices import (
    CODE_WORDS,
    MARKS,
    MAX_BYTES,
    MOST_REPORTED,
    SUMMARY,
    TOTAL,
    Entry,
    Rows,
    counts_beside,
    rows_of,
    rows_of_tally,
    table_of,
    within_limit,
)
from ghoulash_lab.classroom.pastes import is_chat, pasted_rows
from ghoulash_lab.classroom.workbooks import MAX_CELLS, SIGNATURES, read_workbook
from ghoulash_lab.errors import (
    FileError,
    NotationError,
    OptionError,
    known_keywords,
    shown,
    unboxed,
)
from ghoulash_lab.files import FilePath, as_path, bundled, bundled_names, decoded, read_bytes
from ghoulash_lab.games.paper import codes
from ghoulash_lab.games.paper.odds import defaults
from ghoulash_lab.games.paper.odds.labels import ZONE_WORDS, folded, plain, zone_in
from ghoulash_lab.games.paper.odds.records import MAX_ROWS
from ghoulash_lab.games.paper.options import MAX_ZONES
from ghoulash_lab.language import advised, joined, marked
from ghoulash_lab.probability.numerals import listed

if TYPE_CHECKING:
    import polars as pl

_HEADER_WITHIN = 100  # rows
_MOST_OFFERED = 100  # columns
# The comma is last, so that "3,5" in a file of one column stays one cell, and is reported.
_DELIMITERS = ";\t|,"
# What a survey puts between the heading and the answers.
_SUBHEADING = re.compile(
    rf'\{{".*\}}|(?:open-ended )?response|respuesta(?: abierta)?|.*\b(?:{ZONE_WORDS})\b.*\?'
)
_SHEET_ENDINGS = (".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")


@known_keywords
def read_choices(
    path: FilePath,
    column: str | Sequence[str] | None = None,
    *,
    sheet: str | None = None,
    sequences: bool = False,
    zones: int | None = None,
) -> pl.DataFrame:
    """Read a class's choices from a spreadsheet or a saved chat, as a table.

    The table has a row for each choice: its `zone`, and the `entry` that numbers its student. A
    tally gives as many rows as it counts, with no entry. No name or other column is kept.

    The heading may be anywhere in the first 100 rows. A cell may hold 3, "Zone 3", "3 - chest",
    "Chest (3)" or a code. A row with no choice is left out with a warning, and a bad cell is an
    error that names its row.

    Args:
        path: A CSV, .xlsx, .xls, .xlsb, .ods or chat file, or "made-up-class" for the sample.
        column: The heading. By default zone, weak spot, choice or zona, or else a column of codes.
            A list of headings reads each row as one student's choices, in that order.
        sheet: Which sheet of a workbook, if several have such a column.
        sequences: Read a cell such as 314152 as six choices, and not as a mistake.
        zones: How many zones the Ghoul has. By default, House Hunter's.

    >>> read_choices("made-up-class").shape
    (560, 2)
    """
    return table_of(sheet_rows(path, column, sheet, sequences, zones))


def sheet_rows(
    path: FilePath,
    column: str | Sequence[str] | None = None,
    sheet: str | None = None,
    sequences: bool = False,
    zones: int | None = None,
    raw: bytes | None = None,
) -> Rows:
    """With `raw`, the file has been read already, and `path` only names it."""
    headings = [None] if column is None else _headings(column)
    file = as_path(path)
    if raw is None and not file.is_file() and path in bundled_names("classes", ".csv"):
        file = bundled("data") / "classes" / f"{path}.csv"
    zones = defaults.number("zones", zones, MAX_ZONES)
    raw = read_bytes(file, MAX_BYTES) if raw is None else raw
    text, sheets = _opened(raw, file, sheet)
    try:
        return _rows([_Reader(file, heading, sequences, zones) for heading in headings], sheets)
    except FileError:
        if column is not None or not is_chat(text):
            raise
    try:
        return pasted_rows(text, zones)
    except NotationError as error:
        raise FileError(
            marked("{file}, read as a chat: {error}", file=file, error=str(error))
        ) from None


def _opened(raw: bytes, file: Path, sheet: str | None) -> tuple[str, list[_Sheet]]:
    if raw.startswith(SIGNATURES):
        return "", [_Sheet(rows, name) for name, rows in read_workbook(raw, file, sheet).items()]
    if sheet is not None:
        raise OptionError(f"{file} is a text file, with no sheets. Leave out sheet.")
    text = decoded(raw, file)
    return text, list(_cuts(text, file))


def likely_headings(raw: bytes, file: Path) -> list[str]:
    """For a person to pick from: what stands over each column that may hold choices."""
    reader = _Reader(file, None, True, defaults.number("zones", None, MAX_ZONES))

    def headings(sheet: _Sheet) -> Iterator[str]:
        top = sheet.rows[:_HEADER_WITHIN]
        for place in range(min(max(map(len, top), default=0), _MOST_OFFERED)):
            texts = [text for row in top if (text := _cell(row, place))]
            first = next((n for n, text in enumerate(texts) if reader.choices(text)), 0)
            above = [text for text in texts[:first] if folded(text)]
            named = [text for text in above if not _SUBHEADING.fullmatch(text[:500].casefold())]
            worded = [text for text in named if any(map(str.isalpha, text))]  # not a mark of 7,5
            yield from (worded or named or above)[-1:]

    cuts = (list(dict.fromkeys(headings(sheet))) for sheet in _opened(raw, file, None)[1])
    return max(cuts, key=len, default=[])


def _rows(readers: Sequence[_Reader], sheets: Sequence[_Sheet]) -> Rows:
    columns = [reader.find(sheets) for reader in readers]
    side_by_side = len({(each.sheet.name, each.row) for each in columns}) == 1
    if not side_by_side or len({each.place for each in columns}) < len(columns):
        raise FileError(
            marked(
                "{file}: {headings} must head different columns of one table.",
                file=readers[0].file,
                headings=shown([reader.heading for reader in readers]),
            )
        )
    if len(columns) == 1 and (counts := readers[0].tally(columns[0])):
        return rows_of_tally(counts)
    rows: dict[int, Entry] = {}
    for reader, found in zip(readers, columns, strict=True):
        for number, entry in reader.entries(found).items():
            rows[number] = Entry([*rows[number].zones, *entry.zones]) if number in rows else entry
        within_limit(sum(len(entry.zones) for entry in rows.values()))
    return rows_of([rows[number] for number in sorted(rows)])


def _headings(column: object) -> list[Any]:
    column = unboxed(column)
    headings = list(column) if isinstance(column, list | tuple) else [column]
    if not headings or not all(isinstance(each, str) and folded(each) for each in headings):
        raise OptionError(
            f"column must be a heading such as 'zone', or a list of them, not {shown(column)}."
        )
    return headings


def names_a_sheet(choices: object) -> bool:
    """Whether this is a file for `read_choices`, and not codes for `pool`."""
    if not isinstance(choices, str):
        return isinstance(choices, os.PathLike)
    is_file = "\n" not in choices and choices.casefold().endswith(_SHEET_ENDINGS)
    return is_file or choices in bundled_names("classes", ".csv")


@dataclass(frozen=True, slots=True)
class _Sheet:
    """Rows of cells. The first is the spreadsheet's row 1, even if it is blank."""

    rows: Sequence[Sequence[object]]
    name: str = ""  # a text file's has none


class _Unreadable:
    """Stands where a text file stops making sense."""


def _cuts(text: str, file: Path) -> Iterator[_Sheet]:
    """A text file as each delimiter would cut it."""
    if text.count("\n") > MAX_ROWS:
        raise FileError(
            marked("{file} is longer than the limit of {most:,} rows.", file=file, most=MAX_ROWS)
        )
    delimiters = _DELIMITERS
    # Excel obeys a first line such as sep=; and does not show it as a row.
    if told := re.match(r'"?sep=([^"\n])"?.*\n', text, re.IGNORECASE):
        delimiters, text = told[1], text[told.end() :]
    if sum(map(text.count, delimiters)) > MAX_CELLS:
        raise FileError(
            marked(
                "{file} is over the limit of {most:,} cells. Delete other columns.",
                file=file,
                most=MAX_CELLS,
            )
        )
    absent = [delimiter for delimiter in delimiters if delimiter not in text]
    for delimiter in (each for each in delimiters if each not in absent[1:]):  # those cut alike
        rows: list[Sequence[object]] = []
        # Python's reader would take a space after a closing quotation mark for damage.
        mark = re.escape(delimiter)
        tidy = re.sub(rf'"[^\S\n{mark}]++(?={mark}|\n|$)', '"', text)
        try:
            rows += csv.reader(
                io.StringIO(tidy), delimiter=delimiter, skipinitialspace=True, strict=True
            )
        except csv.Error:
            rows.append([_Unreadable()])
        yield _Sheet(rows)


def _name(row: Sequence[object], code: str) -> str:
    """A row's first words, which tell one student from another as a time or a number may not."""
    texts = (text for text in map(plain, row[:500]) if text != code)
    return next((folded(text) for text in texts if text[:1].isalpha()), "")


def _cell(row: Sequence[object], place: int) -> str:
    return plain(row[place]) if place < len(row) else ""


@dataclass(frozen=True, slots=True)
class _Column:
    sheet: _Sheet
    row: int  # the heading's, from 0; -1 if there is none
    place: int

    def cells(self) -> Iterator[tuple[int, Sequence[object], str]]:
        """Each row that is not blank, with its number and its cell in this column."""
        start = self.row + 1
        for number, row in enumerate(self.sheet.rows[start : start + 3], start + 1):
            if self.row < 0 or re.match(
                r"\W*(?:zon[ea] ?|gh\W?)?[0-9]", _cell(row, self.place), re.I
            ):
                break
            if _SUBHEADING.fullmatch(_cell(row, self.place)[:500].casefold()):
                start = number
        for number, row in enumerate(self.sheet.rows[start:], start + 1):
            if (cell := _cell(row, self.place)) or any(map(plain, set(row))):
                yield number, row, cell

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
        if 1 <= (zone := zone_in(cell) or 0) <= self.zones:
            return [zone]
        try:
            coded = self.sequences or cell[:9].upper().startswith(codes.PREFIX)
            return codes.decode(cell, self.zones) if coded else []
        except NotationError:
            return []

    def find(self, sheets: Sequence[_Sheet]) -> _Column:
        ranked = [found for sheet in sheets for found in islice(self._candidates(sheet), 200)]
        if not ranked:
            return self._bare(sheets)
        best = max(rank for rank, _ in ranked)
        first, *others = (column for rank, column in ranked if rank == best)
        for other in others:
            if other.sheet.name != first.sheet.name:
                fault = marked(
                    "{file} has choices on the sheets {name} and {other}. Save one as CSV.",
                    file=self.file,
                    name=shown(first.sheet.name),
                    other=shown(other.sheet.name),
                )
                raise FileError(advised(fault, "Or name one with sheet=."))
            if other.sheet is first.sheet and other.place != first.place:
                fault = marked(
                    "{file} has at least two columns of choices, {header} and {other}.",
                    file=self.file,
                    header=shown(first.header[first.place]),
                    other=shown(other.header[other.place]),
                )
                advice = (
                    "Name one with column=, or give it a list of all the headings that hold a "
                    "student's choices."
                )
                raise FileError(advised(fault, advice))
        return first

    def _candidates(self, sheet: _Sheet) -> Iterator[tuple[tuple[int, ...], _Column]]:
        """A title may hold the heading's words too, so what stands under each one decides."""
        asked = folded(self.heading or "")
        words = re.escape(asked) or ZONE_WORDS
        patterns = [re.compile(form.format(words)) for form in (r"\b(?:{})\b", "^(?:{})$")]
        top = sheet.rows[: 2 * _HEADER_WITHIN]

        @functools.cache
        def filled(place: int) -> list[tuple[int, str, bool]]:
            """Each filled cell of a column: its row, its text, and whether it is good."""
            texts = (_cell(cells, place) for cells in top)
            return [(row, text, bool(self.choices(text))) for row, text in enumerate(texts) if text]

        # Once a column's data has begun, nothing lower in it is its heading.
        headed: set[int] = set()
        begun: set[int] = set()
        for row, cells in enumerate(top[:_HEADER_WITHIN]):
            headings = [folded(cell) for cell in cells[:500]]
            fits = [sum(bool(pattern.search(each)) for pattern in patterns) for each in headings]
            best = max(fits, default=0)
            for place, (cell, heading, fit) in enumerate(zip(cells, headings, fits, strict=False)):
                if place in headed and zone_in(plain(cell)) is not None:
                    begun.add(place)
                # Good cells do not make up for a heading that names something else.
                if fit == 1 and (best == 2 or (MARKS.search(heading) and not MARKS.search(asked))):
                    fit = 0
                coded = not self.heading and re.search(rf"\b(?:{CODE_WORDS})\b", heading)
                if not (fit or coded) or place in begun or (fit < 2 and self.choices(plain(cell))):
                    continue
                headed.add(place)
                below = [text[:9] for lower, text, _ in filled(place) if lower > row]
                good = [is_good for lower, _, is_good in filled(place) if lower > row]
                if fit or any(text.upper().startswith(codes.PREFIX) for text in below):
                    # The delimiter that cuts the header into most cells is the file's own.
                    width = 0 if sheet.name else len(cells)
                    whole = not isinstance(sheet.rows[-1][0] if sheet.rows[-1] else "", _Unreadable)
                    yield (any(good), fit, width, any(good[:1]), whole), _Column(sheet, row, place)

    def _bare(self, sheets: Sequence[_Sheet]) -> _Column:
        """One column of choices with no heading needs none."""
        filled = [c for c in (_Column(sheet, -1, 0) for sheet in sheets) if any(c.cells())]
        if not filled:
            named = marked(", sheet {name},", name=shown(sheets[0].name)) if sheets[0].name else ""
            raise FileError(marked("{file}{named} is empty.", file=self.file, named=named))
        if not self.heading and not any(c.sheet.name for c in filled[1:]):
            _, row, cell = next(filled[0].cells())
            if self.choices(cell) and sum(bool(plain(each)) for each in row) == 1:
                return filled[0]
        wanted = shown(self.heading) if self.heading else marked("zone, weak spot, choice or zona")
        fault = marked(
            "{file} has no column headed {wanted}. Rename the column of choices.",
            file=self.file,
            wanted=wanted,
        )
        advice = (
            "Or give its heading with column=. That takes a list too, for several choices in a row."
        )
        if not sheets[0].name:
            advice += " If it is a chat or a list of codes, use pool(Path(...))."
        raise FileError(advised(fault, advice))

    def _place(self, column: _Column) -> str:
        name = column.sheet.name
        return (
            marked("{file}, sheet {name}", file=self.file, name=shown(name))
            if name
            else str(self.file)
        )

    def tally(self, column: _Column) -> list[int] | None:
        """The counts, if each row has a zone and how many chose it. A last row may sum them."""
        if len(column.header) == 1:
            return None
        zone_of = functools.cache(zone_in)
        rows = [(row, zone_of(cell) or 0) for _, row, cell in column.cells() if cell]
        if rows and TOTAL.fullmatch(folded(rows[-1][0][column.place])):
            rows.pop()
        width = len(column.header)
        # A row with a bad zone, or with stray cells, is for `entries` to report.
        if not rows or any(
            (not column.sheet.name and any(map(plain, row[width:]))) or not 1 <= zone <= self.zones
            for row, zone in rows
        ):
            return None
        others = (
            (heading, [row[place] if place < len(row) else "" for row, _ in rows])
            for place, heading in enumerate(column.header[:500])
            if place != column.place
        )
        try:
            counts = counts_beside([zone for _, zone in rows], others, self.zones)
        except NotationError as error:
            raise FileError(
                marked("{place}: {error}", place=self._place(column), error=str(error))
            ) from None
        if counts:
            # Only a last row with no zone is likely to be the total.
            self._warn(column, [number for number, _, cell in [*column.cells()][:-1] if not cell])
        return counts

    def _warn(self, column: _Column, blanks: Sequence[int]) -> None:
        if blanks:
            place = self._place(column)
            if self.heading:
                place = marked("{place}, under {heading}", place=place, heading=shown(self.heading))
            left_out = marked(
                "{place}: left out rows with no choice: {rows}.", place=place, rows=listed(blanks)
            )
            warnings.warn(left_out, stacklevel=5)

    def entries(self, column: _Column) -> dict[int, Entry]:
        """The choices in each row that has some, by its number."""
        place = self._place(column)
        header = [folded(cell) for cell in column.header]
        entries: dict[int, Entry] = {}
        faults, blanks, total, choices = [], [], 0, functools.cache(self.choices)
        for number, row, cell in column.cells():
            if isinstance(row[0], _Unreadable):
                faults.append(
                    marked("row {number} has a quotation mark out of place", number=number)
                )
            elif not column.sheet.name and any(map(plain, set(row[len(header) :]))):
                faults.append(marked("row {number} has more cells than the header", number=number))
            elif cell and column.place and SUMMARY.fullmatch(folded(row[0])):
                faults.append(
                    marked(
                        "row {number} is headed {heading}, and is no student's",
                        number=number,
                        heading=shown(plain(row[0])),
                    )
                )
            elif chosen := choices(cell):
                coded = cell.upper().startswith(codes.PREFIX)
                entries[number] = Entry(chosen, coded, _name(row, cell) if coded else "")
                total = within_limit(total + len(chosen))
            elif not cell:
                blanks.append(number)
            elif (
                column.row < 0 or len(row) != len(header) or any(map(ne, map(folded, row), header))
            ):
                faults.append(
                    marked("row {number} holds {cell}", number=number, cell=shown(cell, 30))
                )
        if faults:
            rest = len(faults) - MOST_REPORTED
            more = marked("; and {rest:,} more", rest=rest) if rest > 0 else ""
            runs = any(re.search(r"'\d(?:[ ,]*\d){2}", f) for f in faults) and not self.sequences
            fault = marked(
                "{place}: {faults}{more}. Each choice must be a zone from 1 to {zones}, or "
                "a whole code. Mend or delete what is not.",
                place=place,
                faults=joined(faults[:MOST_REPORTED], "; "),
                more=more,
                zones=self.zones,
            )
            if runs:
                fault = advised(fault, "For several choices in a cell, give sequences=True.")
            raise FileError(fault)
        if not entries:
            raise FileError(
                marked(
                    "{place} has no choices under the heading in row {row}.",
                    place=place,
                    row=column.row + 1,
                )
            )
        self._warn(column, blanks)
        return entries
