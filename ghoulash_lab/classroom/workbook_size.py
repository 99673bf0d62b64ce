"""What a zipped workbook will take to read, from what its XML declares.

The reader lays out a sheet's whole rectangle, and copies a shared or repeated text into each cell.
So one far cell in a small file can cost gigabytes.
"""

import contextlib
import functools
import io
import re
import zipfile
from collections import Counter
from xml.parsers import expat

_REFERENCE = re.compile(r"([A-Za-z]+)(\d+)")


class _TooLargeError(Exception):
    pass


def fits(raw: bytes, most_cells: int, most_bytes: int) -> bool:
    """What cannot be made out here is left for the reader to refuse."""
    tally = _Tally(most_cells, most_bytes)
    with contextlib.suppress(Exception), zipfile.ZipFile(io.BytesIO(raw)) as archive:
        if sum(member.file_size for member in archive.infolist()) > most_bytes:
            return False
        for member in archive.infolist():
            try:
                tally.read(archive.read(member))
            except _TooLargeError:
                return False
            except Exception:  # such as a picture, which is no XML
                continue
    return tally.letters + tally.shared_letters() <= most_bytes


class _Tally:
    """Follows Excel's `row`, `c` and `si`, and OpenDocument's `table-row` and `table-cell`."""

    def __init__(self, most_cells: int, most_bytes: int) -> None:
        self._most_cells, self._most_bytes = most_cells, most_bytes
        self.letters = self._written = self._finished = self._height = self._width = 0
        # The last row and column that the open cell covers, and how often it is repeated.
        self._row = self._column = 0
        self._down = self._across = 1
        self._is_shared = self._is_filled = False
        self._length = 0
        self._text = ""
        self._shared: list[int] = []
        self._uses: Counter[str] = Counter()

    def read(self, xml: bytes) -> None:
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = self._open, self._close
        parser.CharacterDataHandler = self._take
        parser.Parse(xml, True)

    def shared_letters(self) -> int:
        return sum(length * self._uses[str(index)] for index, length in enumerate(self._shared))

    def _open(self, tag: str, given: dict[str, str]) -> None:
        match tag.rpartition(":")[2]:
            case "c" | "table-cell" | "covered-table-cell":
                self._across = _count(given, "table:number-columns-repeated")
                self._column += self._across
                if place := _REFERENCE.fullmatch(given.get("r", "")):
                    self._column, self._row = _column_number(place[1]), int(place[2])
                self._is_shared, self._length = given.get("t") == "s", 0
                self._is_filled = "office:value-type" in given
                self._written += 1
                if self._written > self._most_cells:
                    raise _TooLargeError
            case "v" | "is":
                self._is_filled, self._text = True, ""
            case "row" | "table-row":
                self._down = _count(given, "table:number-rows-repeated")
                self._row, self._column = int(given.get("r", self._row + self._down)), 0
            case "si":
                self._length = 0
            case "s":  # a run of spaces
                self._length += _count(given, "text:c")
            case "sheetData" | "table":
                self._finished += self._height * self._width
                self._row = self._height = self._width = 0

    def _take(self, text: str) -> None:
        self._length, self._text = self._length + len(text), text

    def _close(self, tag: str) -> None:
        match tag.rpartition(":")[2]:
            case "v" if self._is_shared:
                self._uses[self._text.strip()] += 1
            case "si":
                self._shared.append(self._length)
            case "c" | "table-cell" | "covered-table-cell" if self._is_filled:
                self._height = max(self._height, self._row)
                self._width = max(self._width, self._column)
                self.letters += self._length * self._across * self._down
                cells = self._finished + self._height * self._width
                if cells > self._most_cells or self.letters > self._most_bytes:
                    raise _TooLargeError


def _count(given: dict[str, str], name: str) -> int:
    return max(1, int(given[name])) if name in given else 1


@functools.lru_cache(1024)
def _column_number(letters: str) -> int:
    return functools.reduce(lambda n, letter: 26 * n + ord(letter) - 64, letters[:9].upper(), 0)
