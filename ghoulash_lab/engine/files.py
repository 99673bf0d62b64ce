"""The one place that finds bundled data, reads users' files and writes them."""

import codecs
import contextlib
import os
import stat
import tomllib
from pathlib import Path
from typing import Any

from ghoulash_lab.errors import FileError, shown

FilePath = str | os.PathLike[str]

MAX_FILE_BYTES = 32_000_000
MAX_TOML_BYTES = 500_000

_PACKAGE = Path(__file__).resolve().parent.parent
_TYPOGRAPHY = str.maketrans("“”„‘’\u00a0", '"""\'\' ')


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
    if not isinstance(path, str | os.PathLike) or not str(path) or "\0" in str(path):
        raise FileError(f"Expected the name of a file, not {shown(path)}.")
    return Path(os.path.expanduser(path))  # noqa: PTH111 - Path.expanduser raises on "~nobody"


def read_bytes(path: FilePath, limit: int = MAX_FILE_BYTES) -> bytes:
    file = as_path(path)
    try:
        if not stat.S_ISREG(file.stat().st_mode):
            raise FileError(f"Cannot read {file}: it is not a file.")
        with file.open("rb") as stream:
            raw = stream.read(limit + 1)
    except OSError as error:
        raise FileError(f"Cannot read {file}: {_reason(error)}.") from None
    if len(raw) > limit:
        raise FileError(f"{file} is larger than the limit of {limit:,} bytes.")
    return raw


def read_text(path: FilePath, limit: int = MAX_FILE_BYTES) -> str:
    """A text file as any editor saves it: UTF-8, UTF-16 or Windows-1252, with any line ending."""
    text = _decode(read_bytes(path, limit))
    if text is None or "\0" in text:
        raise FileError(f"{as_path(path)} is not a text file.")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _decode(raw: bytes) -> str | None:
    if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encodings = ["utf-16"]
    elif b"\0" in raw[:2]:
        encodings = ["utf-16-be" if raw[0] == 0 else "utf-16-le"]
    else:
        encodings = ["utf-8-sig", "cp1252"]
    for encoding in encodings:
        with contextlib.suppress(UnicodeDecodeError):
            return raw.decode(encoding)
    return None


def parse_toml(text: str, place: str) -> dict[str, Any]:
    try:
        try:
            return tomllib.loads(text)
        except tomllib.TOMLDecodeError:
            # Only now, so that curly quotes inside a valid file's strings are kept.
            return tomllib.loads(text.translate(_TYPOGRAPHY))
    except RecursionError:
        raise FileError(f"{place} is nested too deeply.") from None
    except ValueError as error:
        raise FileError(f"{place} is not valid TOML: {error}.") from None


def read_toml(path: FilePath) -> dict[str, Any]:
    return parse_toml(read_text(path, MAX_TOML_BYTES), str(path))


def write_atomically(path: FilePath, content: bytes) -> Path:
    """Write beside the file, then swap: a crash or a full disk leaves the old file whole."""
    file = as_path(path)
    target = Path(os.path.realpath(file))
    draft = target.parent / f".{os.urandom(6).hex()}.part"
    try:
        with draft.open("xb") as stream:
            stream.write(content)
            stream.flush()
            os.fsync(stream.fileno())
        if target.is_file():
            draft.chmod(stat.S_IMODE(target.stat().st_mode))
        draft.replace(target)
    except OSError as error:
        raise FileError(f"Cannot write {file}: {_reason(error)}.") from None
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()
    return file


def _reason(error: OSError) -> str:
    return (error.strerror or str(error)).lower()
