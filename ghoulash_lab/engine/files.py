"""The one place that finds bundled data and reads users' files."""

import codecs
import json
import os
import re
import stat
import tomllib
from collections import Counter
from pathlib import Path
from typing import Any

from ghoulash_lab.errors import FileError, GhoulashError, shown

FilePath = str | os.PathLike[str]

MAX_FILE_BYTES = 32_000_000
MAX_TOML_BYTES = 250_000
MAX_JSON_PARTS = 2_000_000  # objects and lists
MAX_JSON_DEPTH = 16

_PACKAGE = Path(__file__).resolve().parent.parent
_TYPOGRAPHY = str.maketrans("“”„‘’\u00a0", '"""\'\' ')
_NO_NAME = re.compile("[\0\ud800-\udc7f\udd00-\udfff]")
_DOCUMENTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"{\\rtf", b"%PDF")
# A file may hold only a name or two to judge by, so each encoding added costs the others.
_ENCODINGS = (
    *("ascii", "utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1252", "cp1251", "cp932", "gb18030"),
)
_WORD_BEYOND_ASCII = re.compile(rb"(?<![A-Za-z])[A-Za-z]*+[\x80-\xff][@-\xff]*+")
# An accent or a curly quote in UTF-8. Read as Windows-1252, it would be the likes of "Ã«".
_UTF8_LETTER = re.compile(rb"[\xc2\xc3][\x80-\xbf]|\xe2\x80[\x80-\xbf]")
# tomllib's work on a dotted key grows as the square of its parts.
_DEEP_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){20}""")
_AS_SQUARE = bytes.maketrans(b"{}", b"[]")
_NOT_STRUCTURE = bytes(set(range(256)) - set(b'"[]{}'))
_TOML_MENDS = {
    "Invalid value": "Put text in quotes, and write true and false in small letters.",
    "Cannot overwrite": "It is given twice. Keep one.",
    "Cannot declare": "It is given twice. Put its lines under one heading.",
    "Invalid statement": "Begin a line of notes with #.",
    "Expected '='": "Write name = value, or begin a line of notes with #.",
    "Expected newline": "Give one value a line, and begin a note with #.",
}


def bundled(folder: str) -> Path:
    """The `data` or `notebooks` folder. A checkout wins: an editable install's copy goes stale."""
    checkout = _PACKAGE.parent
    installed = _PACKAGE / "_bundled" / folder
    in_checkout = (checkout / "start.py").is_file() and (checkout / folder).is_dir()
    return installed if installed.is_dir() and not in_checkout else checkout / folder


def bundled_names(folder: str, suffix: str) -> list[str]:
    """What `data/<folder>` holds, without the suffix."""
    paths = (bundled("data") / folder).glob(f"*{suffix}")
    return sorted(path.name.removesuffix(suffix) for path in paths)


def as_path(path: object) -> Path:
    if not isinstance(path, str | os.PathLike) or not str(path) or _NO_NAME.search(str(path)):
        raise FileError(f"Expected the name of a file, not {shown(path)}.")
    return Path(os.path.expanduser(path))  # noqa: PTH111 - Path.expanduser raises on "~nobody"


def read_bytes(path: FilePath, limit: int = MAX_FILE_BYTES) -> bytes:
    file = as_path(path)
    try:
        found = file.stat()
        if not stat.S_ISREG(found.st_mode):
            raise FileError(f"Cannot read {file}: it is not a file.")
        if found.st_size > limit:
            raise FileError(f"{file} is larger than the limit of {limit:,} bytes.")
        return file.read_bytes()
    except OSError as error:
        raise FileError(f"Cannot read {file}: {reason_of(error)}.") from None


def read_text(path: FilePath, limit: int = MAX_FILE_BYTES) -> str:
    """A text file as an editor or a spreadsheet saves it, with any line ending."""
    return decoded(read_bytes(path, limit), as_path(path))


def decoded(raw: bytes, file: Path) -> str:
    """The text in the bytes of a `file`, which errors name."""
    if raw.startswith(_DOCUMENTS):
        raise FileError(f"{file} is not a text file, but a document. Save it as plain text.")
    if raw.startswith(b"PAR1") and raw.endswith(b"PAR1"):
        raise FileError(f"{file} is not a text file, but Parquet. Open a study with Study.load.")
    encoding = "utf-8" if file.is_relative_to(bundled("data")) else _encoding(raw)
    try:
        text = _with_plain_breaks(raw.decode(encoding).removeprefix("\ufeff"))
        if raw.startswith(codecs.BOM_UTF8) or (encoding == "cp1252" and _UTF8_LETTER.search(raw)):
            raw.decode()  # a file in two encodings is refused, and this finds the line
    except UnicodeDecodeError as error:
        before = error.object[: error.start].decode(encoding, "replace")
        line = _with_plain_breaks(before).count("\n") + 1
        raise FileError(
            f"{file} is not a text file in one encoding: line {line} is not "
            f"{error.encoding.upper()}. Retype its accents, and save it as UTF-8."
        ) from None
    if "\0" in text:
        line = _line_at(text, text.index("\0"))
        raise FileError(f"{file} is not a text file: line {line} holds a null character.")
    return text.removesuffix("\x1a")  # how DOS marks the end


def _encoding(raw: bytes) -> str:
    import chardet  # it is slow to load, and bundled data does not need it

    # chardet knows prose, and weighs only a file's start. Given our JSON or a sheet whole, it
    # takes "Zoë" for Cyrillic. So it gets the words that tell, as a sentence.
    words = dict.fromkeys(_WORD_BEYOND_ASCII.findall(raw))
    is_wide = b"\0" in raw  # UTF-16 and UTF-32 cannot be cut up so
    sample = raw if is_wide else b"the names are " + b" and ".join(words)
    found = chardet.detect(
        sample, max_bytes=MAX_FILE_BYTES, include_encodings=_ENCODINGS, compat_names=False
    )
    return found["encoding"] or "utf-8"  # it names none for what is not text


def _with_plain_breaks(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _line_at(text: str, position: int) -> int:
    return text.count("\n", 0, position) + 1


def parse_toml(text: str, place: str) -> dict[str, Any]:
    # Straightened only if need be, so that curly quotes inside a valid file's strings are kept.
    for form in dict.fromkeys([text, text.translate(_TYPOGRAPHY)]):
        if deep := _DEEP_KEY.search(form):
            raise FileError(f"{place} is nested too deeply, on line {_line_at(form, deep.end())}.")
        try:
            return tomllib.loads(form)
        except RecursionError:
            raise FileError(f"{place} is nested too deeply.") from None
        except tomllib.TOMLDecodeError as error:
            fault = str(error)
        except ValueError:
            raise FileError(f"{place} holds a number with thousands of digits.") from None
    where = re.search(r"\(at line (\d+), column \d+\)$", fault)
    rows = text.rstrip("\n").split("\n")
    row = rows[min(int(where[1]), len(rows)) - 1 if where else -1]
    mend = next((mend for cause, mend in _TOML_MENDS.items() if fault.startswith(cause)), "")
    bare = re.fullmatch(r"([\w.]{1,40}) *= *([^\W\d][\w -]{0,40})", row.strip())
    if bare and fault.startswith("Invalid value") and bare[2].casefold() not in ("true", "false"):
        mend = f'Put words in quotes: {bare[1]} = "{bare[2]}".'
    fault = fault.replace("end of document)", f"the end, line {len(rows)})")[-200:]
    raise FileError(f"{place} is not valid TOML: {fault}: {shown(row.strip())}. {mend}".strip())


def parse_json(text: str) -> Any:
    """Strictly: no field may stand twice. The caller names the file."""
    _check_shape(json_brackets(text))
    try:
        return json.loads(text, object_pairs_hook=without_repeats)
    except json.JSONDecodeError as error:
        where, cause = f"line {error.lineno}, column {error.colno}", error.msg
        if text.startswith(tuple("“”„‘’"), error.pos):
            cause = 'a curly quote stands where JSON needs a straight one, "'
        elif not text.strip():
            raise FileError("it is empty.") from None
        # Python 3.13 points at the comma, and earlier ones at the bracket.
        elif "trailing comma" in cause or (
            text.startswith(("]", "}"), error.pos) and text[: error.pos].rstrip().endswith(",")
        ):
            cause = "a comma follows the last item. Delete it"
        elif text.startswith(("//", "/*", "#", "```"), error.pos):
            cause = "JSON has no remarks or fences. Delete this one"
        elif cause == "Extra data":
            cause = "more text follows the end. Keep one game to a file"
        raise FileError(f"it is not whole JSON ({where}: {cause}).") from None
    except GhoulashError:
        raise
    except ValueError:
        raise FileError("it holds a number with thousands of digits.") from None


def json_brackets(text: str) -> bytes:
    """Those that stand outside strings, all as square ones. It is far quicker than parsing."""
    raw = text.encode(errors="replace").replace(b"\\\\", b"").replace(b'\\"', b"")
    marks = raw.translate(_AS_SQUARE, _NOT_STRUCTURE).replace(b'""', b"")
    return "".join(marks.decode().split('"')[::2]).encode()


def _check_shape(brackets: bytes) -> None:
    if len(brackets) > 2 * MAX_JSON_PARTS:
        raise FileError(f"it has more objects and lists than the limit of {MAX_JSON_PARTS:,}.")
    for _ in range(MAX_JSON_DEPTH):
        brackets = brackets.replace(b"[]", b"")  # the innermost
    if b"[]" in brackets or b"[" * (MAX_JSON_DEPTH + 1) in brackets:
        raise FileError(f"its nesting is deeper than the limit of {MAX_JSON_DEPTH}.")


def without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    table = dict(pairs)
    if len(table) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise FileError(f"the field {shown(key)} stands twice in one object.")
    return table


def read_toml(path: FilePath) -> dict[str, Any]:
    return parse_toml(read_text(path, MAX_TOML_BYTES), str(path))


def reason_of(error: OSError) -> str:
    return (error.strerror or str(error)).lower()
