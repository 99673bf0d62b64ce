"""What a Parquet file declares, read without unpacking it. polars believes whatever it is told.

The footer and each page's header are Thrift structs in the compact protocol. The field numbers are
those of the format's `parquet.thrift`.
"""

import contextlib
from collections.abc import Iterator
from typing import Any

from ghoulash_lab.errors import FileError

MAGIC = b"PAR1"
DAMAGED = "it is damaged or cut short."
CELL_BYTES = 16  # the most that polars keeps for a value, beside its text

_MOST_DEPTH = 12
_ROW_GROUPS, _METADATA, _ROWS = 4, 5, 3  # of the file; a row group has its rows at 3 too
_COLUMNS = 1  # of a row group
_ABOUT = 3  # of a column
_VALUES, _PACKED, _FIRST_PAGE, _DICTIONARY = 5, 7, 9, 11  # about a column
_PAGE_UNPACKED, _PAGE_PACKED = 2, 3
_ENCODING_OF = {5: 2, 7: 2, 8: 4}  # for each kind of page: its field, and its encoding's in that
_SHARED_PREFIXES = 7  # an encoding in which each value may repeat most of the page


class Parquet:
    def __init__(self, content: bytes) -> None:
        self._content = content
        with _as_damage():
            start = len(content) - 8 - int.from_bytes(content[-8:-4], "little")
            if not content.endswith(MAGIC) or start < len(MAGIC):
                raise FileError(DAMAGED)
            self._footer = _Thrift(content, start).struct()
            pairs = self._footer.get(_METADATA, ())
            self.metadata = {pair[1].decode(): pair.get(2, b"").decode() for pair in pairs}
            self.rows = _size(self._footer[_ROWS])

    def unpacks_within(self, limit: int) -> bool:
        """Whether its pages and their values fit in so many bytes."""
        with _as_damage():
            for size in self._page_sizes():
                if (limit := limit - size) < 0:
                    return False
        return True

    def _page_sizes(self) -> Iterator[int]:
        groups, unread = self._footer[_ROW_GROUPS], len(self._content)
        if sum(_size(group[_ROWS]) for group in groups) != self.rows:
            raise FileError(DAMAGED)
        for group in groups:
            for column in group[_COLUMNS]:
                about = column[_ABOUT]
                # Columns that claimed the same bytes would have us read them over and over.
                unread -= _size(about[_PACKED])
                if unread < 0 or about[_VALUES] != group[_ROWS]:
                    raise FileError(DAMAGED)
                yield group[_ROWS] * CELL_BYTES
                yield from self._pages_of(about)

    def _pages_of(self, about: dict[int, Any]) -> Iterator[int]:
        reader = _Thrift(self._content, _size(about.get(_DICTIONARY) or about[_FIRST_PAGE]))
        end, rows = reader.place + about[_PACKED], about[_VALUES]
        while reader.place < end:
            page = reader.struct()
            [kind] = page.keys() & _ENCODING_OF
            count, size = _size(page[kind][1]), _size(page[_PAGE_UNPACKED])
            repeats = count if page[kind][_ENCODING_OF[kind]] == _SHARED_PREFIXES else 1
            # The rows are counted already. A dictionary's entries come on top of them.
            yield size * max(repeats, 1) + max(count - rows, 0) * CELL_BYTES
            rows = max(rows - count, 0)
            reader.place += _size(page[_PAGE_PACKED])


@contextlib.contextmanager
def _as_damage() -> Iterator[None]:
    """A field that is missing, or is not of its type."""
    try:
        yield
    except (LookupError, TypeError, ValueError, AttributeError):
        raise FileError(DAMAGED) from None


def _size(value: object) -> int:
    if not isinstance(value, int) or value < 0:
        raise FileError(DAMAGED)
    return value


class _Thrift:
    def __init__(self, content: bytes, place: int) -> None:
        self._content, self.place = content, place

    def struct(self, depth: int = 0) -> dict[int, Any]:
        fields, number = {}, 0
        while head := self._byte():
            step, kind = divmod(head, 16)
            number = number + step if step else self._signed()
            # A flag is told by its type alone.
            fields[number] = kind == 1 if kind in (1, 2) else self._value(kind, depth + 1)
        return fields

    def _value(self, kind: int, depth: int) -> Any:
        match kind if depth < _MOST_DEPTH else None:
            case 1 | 2 | 3:
                return self._byte()
            case 4 | 5 | 6:
                return self._signed()
            case 7 | 8:
                size = 8 if kind == 7 else self._unsigned()
                self.place += size
                if self.place > len(self._content):
                    raise FileError(DAMAGED)
                return self._content[self.place - size : self.place]
            case 9 | 10:
                size, inner = divmod(self._byte(), 16)
                size = self._unsigned() if size == 15 else size
                return [self._value(inner, depth + 1) for _ in range(size)]
            case 12:
                return self.struct(depth)
        raise FileError(DAMAGED)

    def _byte(self) -> int:
        self.place += 1
        return self._content[self.place - 1]

    def _unsigned(self) -> int:
        number = 0
        for shift in range(0, 70, 7):
            more, digit = divmod(self._byte(), 128)
            number |= digit << shift
            if not more:
                return number
        raise FileError(DAMAGED)

    def _signed(self) -> int:
        half, negative = divmod(self._unsigned(), 2)
        return ~half if negative else half
