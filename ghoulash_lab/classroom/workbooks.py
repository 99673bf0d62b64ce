"""The sheets of an .xlsx, .xlsb, .xls or .ods file, as rows of cells.

Each format is read a row at a time. A library that lays out a sheet's whole rectangle would take
gigabytes for a small file with one far cell.
"""

import io
import warnings
import zipfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, repeat
from pathlib import Path
from xml.etree import ElementTree

from ghoulash_lab.errors import FileError, OptionError, shown, suggest
from ghoulash_lab.files import MAX_FILE_BYTES
from ghoulash_lab.language import advised, marked

MAX_CELLS = 1_000_000
SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")

# Every row from the first, ending where it likes. An empty cell is None or "".
_Rows = Iterable[Sequence[object]]
_Book = Iterator[tuple[str, _Rows]]

# Rows and cells that are only formatted are read too, up to this many.
_MOST_READ = 5 * MAX_CELLS
_COLUMNS = 16_384
_EMPTY = {None, "", "#N/A", "#DIV/0!", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"}
_TABLE, _OFFICE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("table", "office", "text")
)


class _TooLargeError(Exception):
    pass


def read_workbook(raw: bytes, file: Path, wanted: str | None) -> dict[str, list[list[object]]]:
    """The rows of every sheet, or of the one wanted, by its name. Errors name the `file`."""
    names, sheets, cells = [], {}, 0
    try:
        # The libraries warn of styles and other parts that are not read here.
        with warnings.catch_warnings(action="ignore"):
            for name, rows in _reader(raw)(raw):
                names.append(name)
                if wanted is None or name.strip().casefold() == str(wanted).strip().casefold():
                    sheets[name] = _filled(rows, MAX_CELLS - cells)
                    cells += sum(map(len, sheets[name]))
    except _TooLargeError:
        raise FileError(
            marked(
                "{file} is over the limit of {cells:,} cells or {size:,} bytes unpacked. "
                "Copy the choices into a new workbook.",
                file=file,
                cells=MAX_CELLS,
                size=MAX_FILE_BYTES,
            )
        ) from None
    except ImportError as error:  # a browser has none of the libraries
        fault = marked("{file} cannot be opened here. Save it as CSV, and open that.", file=file)
        raise FileError(advised(fault, f"Or install {error.name}.")) from None
    except Exception:  # the libraries raise whatever the damage leads to
        names.clear()
    if not names:
        raise FileError(
            marked(
                "{file} is damaged, locked with a password or no spreadsheet. Save it again "
                "as CSV.",
                file=file,
            )
        )
    if not sheets:
        raise OptionError(
            marked(
                "{file} has no sheet {wanted}. {mend}",
                file=file,
                wanted=shown(wanted),
                mend=suggest(wanted, names),
            )
        )
    return sheets


def _reader(raw: bytes) -> Callable[[bytes], _Book]:
    if not raw.startswith(b"PK"):
        return _xls
    sizes = {part.filename: part.file_size for part in zipfile.ZipFile(io.BytesIO(raw)).filelist}
    if sum(sizes.values()) > MAX_FILE_BYTES:
        raise _TooLargeError
    return _ods if "content.xml" in sizes else _xlsb if "xl/workbook.bin" in sizes else _xlsx


def _filled(rows: _Rows, most: int) -> list[list[object]]:
    """The rectangle from A1 to the last row and column that hold something."""
    found: dict[int, dict[int, object]] = {}
    height = width = read = 0
    for number, row in enumerate(rows):
        read += len(row) + 1
        if row and (cells := {n: cell for n, cell in enumerate(row) if cell not in _EMPTY}):
            found[number], height, width = cells, number + 1, max(width, max(cells) + 1)
        if height * width > most or read > _MOST_READ:
            raise _TooLargeError
    return [[found.get(row, {}).get(n, "") for n in range(width)] for row in range(height)]


def _xlsx(raw: bytes) -> _Book:
    import openpyxl

    book = openpyxl.load_workbook(io.BytesIO(raw), read_only=True, data_only=True, keep_links=False)
    for sheet in book.worksheets:
        sheet.reset_dimensions()  # some programs state a wrong size
        yield sheet.title, sheet.values


def _xlsb(raw: bytes) -> _Book:
    import pyxlsb

    def rows(name: str) -> _Rows:
        with book.get_sheet(name) as sheet:
            if sheet.dimension and sheet.dimension.c + sheet.dimension.w > _COLUMNS:
                raise _TooLargeError
            last = -1
            for row in sheet.rows(sparse=True):
                yield from repeat((), row[0].r - last - 1)
                yield [cell.v for cell in row]
                last = row[0].r

    with pyxlsb.open_workbook(io.BytesIO(raw)) as book:
        yield from ((name, rows(name)) for name in book.sheets)


class _Chain(dict[int, int]):
    """Links that can be followed once. In a small .xls, xlrd would follow a loop for ever."""

    def __getitem__(self, sector: int) -> int:
        return self.pop(sector)


def _xls(raw: bytes) -> _Book:
    import xlrd
    from xlrd.compdoc import CompDoc

    # It gives a truth value, a date and an error as numbers, which could pass for zones.
    kinds = {
        xlrd.XL_CELL_BOOLEAN: bool,
        xlrd.XL_CELL_DATE: lambda days: f"day {days}",
        xlrd.XL_CELL_ERROR: xlrd.error_text_from_code.get,
    }

    def rows(name: str) -> _Rows:
        for row in book.sheet_by_name(name):
            yield [kinds[c.ctype](c.value) if c.ctype in kinds else c.value for c in row]

    log = io.StringIO()
    container = CompDoc(raw, log)
    container.SSAT = _Chain(enumerate(container.SSAT))
    stream = container.get_named_stream("Workbook") or container.get_named_stream("Book")
    if not stream:
        return
    book = xlrd.open_workbook(file_contents=stream, logfile=log, on_demand=True, ragged_rows=True)
    yield from ((name, rows(name)) for name in book.sheet_names())


def _ods(raw: bytes) -> _Book:
    content = ElementTree.fromstring(zipfile.ZipFile(io.BytesIO(raw)).read("content.xml"))
    for table in content.iterfind(f"*/{_OFFICE}spreadsheet/{_TABLE}table"):
        yield table.get(f"{_TABLE}name", ""), _ods_rows(table)


def _ods_rows(table: ElementTree.Element) -> _Rows:
    """A row or a cell is written once, with how often it is repeated."""
    blank = 0
    for row in table.iter(f"{_TABLE}table-row"):
        cells: list[object] = []
        place = 0
        for cell in row:
            times = int(cell.get(f"{_TABLE}number-columns-repeated", 1))
            if (value := _ods_value(cell)) != "":
                if not len(cells) <= place < place + times <= _COLUMNS:
                    raise _TooLargeError
                cells += [None] * (place - len(cells)) + [value] * times
            place += times
        times = int(row.get(f"{_TABLE}number-rows-repeated", 1))
        if cells:
            yield from chain(repeat((), blank), repeat(cells, times))
        blank = 0 if cells else blank + times


def _ods_value(cell: ElementTree.Element) -> object:
    if (number := cell.get(f"{_OFFICE}value")) is not None:
        return float(number)
    for space in cell.iter(f"{_TEXT}s"):
        space.text = " "
    return "\n".join("".join(line.itertext()) for line in cell.iterfind(f"{_TEXT}p"))
