"""A teacher's file as rows of cells. Row 1 is the spreadsheet's row 1, even if it is blank."""

import csv
import io
import json
import os
import re
import subprocess
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from ghoulash_lab.classroom import workbook_reader, workbook_size
from ghoulash_lab.errors import FileError, OptionError, shown, suggest
from ghoulash_lab.files import read_bytes, read_text

MAX_BYTES = 5_000_000
MAX_UNPACKED = 30_000_000
MAX_CELLS = 1_000_000
MAX_ROWS = 100_000
MAX_SECONDS = 60  # a last resort, where the system cannot cap the reader's memory

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
# The comma is last, so that "3,5" in a file of one column stays one cell, and is reported.
_DELIMITERS = ";\t|,"


@dataclass(frozen=True, slots=True)
class Sheet:
    rows: Sequence[Sequence[object]]
    name: str = ""  # a text file's has none


def sheets_in(file: Path, sheet: str | None) -> list[Sheet]:
    """A workbook's sheets, or a text file as each delimiter would cut it."""
    raw = read_bytes(file, MAX_BYTES)
    if raw.startswith(_WORKBOOKS):
        return _workbook(raw, file, sheet)
    if sheet is not None:
        raise OptionError(f"{file} is a text file, with no sheets. Leave out sheet.")
    return list(_cuts(read_text(file, MAX_BYTES), file))


def _cuts(text: str, file: Path) -> Iterator[Sheet]:
    if text.count("\n") > MAX_ROWS:
        raise FileError(f"{file} is longer than the limit of {MAX_ROWS:,} rows.")
    delimiters = _DELIMITERS
    # Excel obeys a first line such as sep=; and does not show it as a row.
    if told := re.match(r'"?sep=([^"\n])"?.*\n', text, re.IGNORECASE):
        delimiters, text = told[1], text[told.end() :]
    if sum(map(text.count, delimiters)) > MAX_CELLS:
        raise FileError(f"{file} is over the limit of {MAX_CELLS:,} cells. Delete other columns.")
    for delimiter in delimiters:
        rows: list[list[object]] = []
        # Python's reader would take a space after a closing quotation mark for damage.
        mark = re.escape(delimiter)
        tidy = re.sub(rf'"[^\S\n{mark}]++(?={mark}|\n|$)', '"', text)
        try:
            for row in csv.reader(
                io.StringIO(tidy), delimiter=delimiter, skipinitialspace=True, strict=True
            ):
                rows.append(list(row))
        except csv.Error:
            rows.append([Unreadable()])
        yield Sheet(rows)


class Unreadable:
    """Stands where a text file stops making sense."""


def _workbook(raw: bytes, file: Path, wanted: str | None) -> list[Sheet]:
    if not workbook_size.fits(raw, MAX_CELLS, MAX_UNPACKED):
        raise _too_large(file)
    name = None if wanted is None else str(wanted)[:1000].strip().casefold()
    order = json.dumps([list(map(str, sys.path)), name, MAX_CELLS, MAX_UNPACKED])
    command = [sys.executable, "-P", workbook_reader.__file__, order]
    quiet = os.environ | {"RUST_BACKTRACE": "0"}
    try:
        done = subprocess.run(
            command, input=raw, capture_output=True, env=quiet, timeout=MAX_SECONDS
        )
    except subprocess.TimeoutExpired:
        raise _too_large(file) from None
    except OSError as error:
        raise FileError(f"Cannot start to read {file}: {error}. Save it as CSV.") from None
    if done.returncode == workbook_reader.DAMAGED:
        raise FileError(
            f"{file} is damaged, locked with a password or no spreadsheet. Save it again as CSV."
        )
    if done.returncode or (book := json.loads(done.stdout)) is None:
        raise _too_large(file)
    sheets = [Sheet(rows, name) for name, rows in book.items() if rows is not None]
    if not sheets:
        raise OptionError(f"{file} has no sheet {shown(wanted)}. {suggest(wanted, book)}")
    return sheets


def _too_large(file: Path) -> FileError:
    return FileError(
        f"{file} is over the limit of {MAX_CELLS:,} cells or {MAX_UNPACKED:,} bytes unpacked. "
        "Copy the choices into a new workbook."
    )
