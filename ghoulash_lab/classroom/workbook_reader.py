"""A script that turns a workbook on standard input into JSON: each sheet's name and rows.

It has a process to itself. The library lays out whatever rectangle a file claims, and if memory
runs out it ends the process, which must not be the teacher's kernel.
"""

import contextlib
import io
import json
import sys

MAX_MEMORY = 200_000_000
DAMAGED = 3  # as an exit status


class _TooLargeError(Exception):
    pass


def _sheets(raw: bytes, wanted: str | None, cells: int, letters: int) -> dict[str, object]:
    """A sheet that is not wanted has None for its rows."""
    from python_calamine import CalamineWorkbook

    book = CalamineWorkbook.from_filelike(io.BytesIO(raw))
    sheets: dict[str, object] = dict.fromkeys(book.sheet_names)
    for name in sheets:
        if wanted in (None, name.strip().casefold()):
            sheet = book.get_sheet_by_name(name)
            last_row, last_column = sheet.end or (0, 0)
            if (cells := cells - (last_row + 1) * (last_column + 1)) < 0:
                raise _TooLargeError
            sheets[name] = rows = sheet.to_python(skip_empty_area=False)
            letters -= sum(len(cell) for row in rows for cell in row if isinstance(cell, str))
            if letters < 0:
                raise _TooLargeError
    return sheets


def _main() -> None:
    if sys.platform != "win32":
        import resource

        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY, MAX_MEMORY))
    sys.path[:], *order = json.loads(sys.argv[1])
    try:
        sheets = _sheets(sys.stdin.buffer.read(), *order)
    except (_TooLargeError, MemoryError):
        sheets = None
    except BaseException as error:  # a panic in the library's Rust is not an Exception
        if "limit exceeded" not in str(error):
            sys.exit(DAMAGED)
        sheets = None
    sys.stdout.write(json.dumps(sheets, default=str))


if __name__ == "__main__":
    _main()
