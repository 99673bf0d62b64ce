"""Bundled data, and the one way that users' files are read and written.

Reading comes first, then writing, and last the checks on a file that a later release saved.
"""

import codecs
import contextlib
import errno
import functools
import json
import os
import re
import stat
import time
import tomllib
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ghoulash_lab.errors import FileError, GhoulashError, shown, switch, whole_number
from ghoulash_lab.language import advised, either, marked

FilePath = str | os.PathLike[str]

MAX_FILE_BYTES = 32_000_000
MAX_TOML_BYTES = 250_000

_PACKAGE = Path(__file__).resolve().parent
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
# A remark or a sound string, which stays as it is. Or else what an editor may have curled.
_TOML_TEXT = re.compile(
    r"""(?P<sound> \#.* | \\. | (?:
            "{3} (?: [^"\\] | \\[\s\S] | "(?!"") )*+ "{3,5} | '{3} (?: [^'] | '(?!'') )*+ '{3,5}
            | " (?: [^"\\\n] | \\. )*+ " | ' [^'\n]*+ '
        ) (?= \s*+ (?: [],.=}\#] | \Z ) | [^\S\n]*+ \n ) )
    | ["“”„]{3} [\s\S]*? (?: ["“”„]{3} | \Z ) | ['‘’]{3} [\s\S]*? (?: ['‘’]{3} | \Z )
    | ["“”„] (?: [^"“”„\\\n] | \\. )*+ ["“”„]? | ['‘’] [^'‘’\n]*+ ['‘’]? | \u00a0""",
    re.VERBOSE,
)
# Deeper than any option. tomllib's work on a key grows as the square of its parts.
_DEEP_KEY = re.compile(r"(?:\.[ \t]*+[\w-]++[ \t]*+){12}")

# A save takes milliseconds, so a lock older than this was left by a crash.
_STALE_SECONDS = 3
# On Windows a virus scanner or an indexer may hold a file for a moment.
_SWAP_PAUSES = (0.05, 0.1, 0.2, 0.4, 0.8)
_MEND = advised(
    marked("Choose another name."), "Or pass overwrite=True (--overwrite) to replace it."
)
_REASONS = {
    errno.ENOENT: marked("there is no such file or folder"),
    errno.EACCES: marked("permission is denied"),
    errno.ENOSPC: marked("the disk is full"),
    errno.EROFS: marked("the disk is read-only"),
    errno.ENAMETOOLONG: marked("the name is too long"),
}

UPGRADE = marked("Upgrade Ghoulash Lab.")

_RELEASE = re.compile(r"([0-9]{1,9}(?:\.[0-9]{1,9}){0,5})[A-Za-z0-9.+!_-]{0,60}")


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
        raise FileError(marked("Expected the name of a file, not {path}.", path=shown(path)))
    return Path(os.path.expanduser(path))  # noqa: PTH111 - Path.expanduser raises on "~nobody"


def real_path(path: FilePath) -> Path:
    return Path(os.path.realpath(as_path(path)))


def read_bytes(path: FilePath, limit: int = MAX_FILE_BYTES) -> bytes:
    file = as_path(path)
    try:
        found = file.stat()
        if not stat.S_ISREG(found.st_mode):
            raise FileError(marked("Cannot read {file}: it is not a file.", file=file))
        if found.st_size > limit:
            raise FileError(
                marked(
                    "{file} is larger than the limit of {limit:,} bytes.", file=file, limit=limit
                )
            )
        return file.read_bytes()
    except OSError as error:
        raise FileError(
            marked("Cannot read {file}: {reason}.", file=file, reason=reason_of(error))
        ) from None


def read_text(path: FilePath, limit: int = MAX_FILE_BYTES) -> str:
    """A text file as an editor or a spreadsheet saves it, with any line ending."""
    return decoded(read_bytes(path, limit), as_path(path))


def decoded(raw: bytes, file: Path) -> str:
    """The text in the bytes of a `file`, which errors name."""
    if raw.startswith(_DOCUMENTS):
        raise FileError(
            marked("{file} is not a text file, but a document. Save it as plain text.", file=file)
        )
    if raw.startswith(b"PAR1") and raw.endswith(b"PAR1"):
        fault = marked("{file} is not a text file, but Parquet.", file=file)
        raise FileError(advised(fault, "Open a study with Study.load."))
    encoding = "utf-8" if file.is_relative_to(bundled("data")) else _encoding(raw)
    try:
        text = _with_plain_breaks(raw.decode(encoding).removeprefix("\ufeff"))
        if raw.startswith(codecs.BOM_UTF8) or (encoding == "cp1252" and _UTF8_LETTER.search(raw)):
            raw.decode()  # a file in two encodings is refused, and this finds the line
    except UnicodeDecodeError as error:
        before = error.object[: error.start].decode(encoding, "replace")
        line = _with_plain_breaks(before).count("\n") + 1
        raise FileError(
            marked(
                "{file} is not a text file in one encoding: line {line} is not {encoding}. "
                "Retype its accents, and save it as UTF-8.",
                file=file,
                line=line,
                encoding=error.encoding.upper(),
            )
        ) from None
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise FileError(
            marked(
                "{file} is not a text file: line {line} holds a null character.",
                file=file,
                line=line,
            )
        )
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


def read_toml(path: FilePath) -> dict[str, Any]:
    """Bundled data. A user's file goes through `parse_toml`."""
    return tomllib.loads(read_text(path))


def parse_toml(text: str, place: str) -> dict[str, Any]:
    """As a person types it: curly quotes around a string are read as straight ones."""
    straight = _TOML_TEXT.sub(lambda found: found["sound"] or found[0].translate(_TYPOGRAPHY), text)
    if _DEEP_KEY.search(_TOML_TEXT.sub("_", straight)):
        raise FileError(marked("{place} is nested too deeply.", place=place))
    try:
        return tomllib.loads(straight + "\n")  # so that a fault on the last line has its number
    except RecursionError:
        raise FileError(marked("{place} is nested too deeply.", place=place)) from None
    except tomllib.TOMLDecodeError as error:
        where = marked("it stops short")
        if at := re.search(r"line (\d+), column (\d+)\)$", str(error)):
            where = marked("see line {line}, column {column}", line=at[1], column=at[2])
        raise FileError(
            marked(
                "{place} is not valid TOML: {error}. Give each name = value once, with text "
                "in quotes, true and false in small letters, and # before a note.",
                place=place,
                error=either(str(error)[-200:], where),
            )
        ) from None
    except ValueError:
        raise FileError(
            marked("{place} holds a number with thousands of digits.", place=place)
        ) from None


def parse_json(text: str) -> Any:
    """Strictly: no field may stand twice. The caller names the file."""
    if not text.strip():
        raise FileError(marked("it is empty."))
    try:
        return json.loads(text, object_pairs_hook=without_repeats)
    except RecursionError:
        raise FileError(marked("it is nested too deeply.")) from None
    except json.JSONDecodeError as error:
        raise FileError(
            marked(
                "it is not whole JSON (line {line}, column {column}{fault}). It may be cut "
                "short. JSON has straight quotes, no remarks, and no comma after a last item.",
                line=error.lineno,
                column=error.colno,
                fault=either(f": {error.msg}", ""),
            )
        ) from None
    except GhoulashError:
        raise
    except ValueError:
        raise FileError(marked("it holds a number with thousands of digits.")) from None


def without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    table = dict(pairs)
    if len(table) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise FileError(marked("the field {key} stands twice in one object.", key=shown(key)))
    return table


class ConflictError(FileError):
    """A file is in the way, and replacing it could lose someone's work."""


class Known(dict[Path, str]):
    """The files that one object read and understood in full, or wrote: a digest of each."""

    def note(self, path: FilePath, content: bytes) -> None:
        self[real_path(path)] = _digest(content)

    def is_unchanged(self, file: Path) -> bool:
        import hashlib

        if file not in self or not file.is_file():
            return False
        with file.open("rb") as stream:
            return hashlib.file_digest(stream, "blake2b").hexdigest() == self[file]


@dataclass(frozen=True, slots=True)
class AsRecord:
    """What may be someone's only copy: a replay, transcript, study, box or any text file.

    It replaces only a file that is `known`, or one of which the new content `keeps_all`.
    """

    known: Known = field(default_factory=Known)
    keeps_all: Callable[[Path], bool] = lambda _: False
    inputs: tuple[FilePath, ...] = ()


@dataclass(frozen=True, slots=True)
class AsProduct:
    """What can be made again: a picture, a page, subtitles or CSV.

    It replaces only a file with one of its own `endings`.
    """

    endings: tuple[str, ...]
    inputs: tuple[FilePath, ...] = ()


def write(
    path: FilePath, content: bytes, kind: AsRecord | AsProduct, *, overwrite: bool = False
) -> Path:
    """Write a whole file, or raise a `FileError` and change nothing.

    Without `overwrite`, it never replaces one of the call's `inputs`.
    """
    file, target = as_path(path), real_path(path)
    with _errors_named(file), _locked(target):
        if not _holds(target, content):
            check_place(file, kind, overwrite=overwrite)
            if isinstance(kind, AsRecord) and not overwrite and _has_content(target):
                _spare_record(file, target, kind)
            _swap_in(target, content)
    if isinstance(kind, AsRecord):
        kind.known.note(target, content)
    return file


def check_place(path: FilePath, kind: AsRecord | AsProduct, *, overwrite: bool = False) -> None:
    """All that `write` can refuse before it has the content. Call it ahead of long work."""
    file, target = as_path(path), real_path(path)
    overwrite = switch("overwrite", overwrite)
    with _errors_named(file):
        if not target.parent.is_dir():
            raise FileError(
                marked(
                    "Cannot write {file}: there is no folder {parent}.",
                    file=file,
                    parent=file.parent,
                )
            )
        if not target.exists():
            return
        if not target.is_file():
            what = marked("a folder") if target.is_dir() else marked("a device or a pipe")
            raise FileError(
                marked("Cannot write {file}: it is {what}, and not a file.", file=file, what=what)
            )
        # A swap needs only the folder's permission, and an administrator passes `access`.
        if not (target.stat().st_mode & 0o222 and os.access(target, os.W_OK)):
            raise FileError(
                marked("Cannot write {file}: it is read-only. Choose another name.", file=file)
            )
        if overwrite or not _has_content(target):
            return
        sources = (real_path(each) for each in kind.inputs)
        if any(source.is_file() and source.samefile(target) for source in sources):
            raise ConflictError(
                marked("{file} is what this was made from. {mend}", file=file, mend=_MEND)
            )
        if isinstance(kind, AsProduct) and not target.name.casefold().endswith(kind.endings):
            raise ConflictError(
                marked(
                    "{file} exists, and is not a {endings} file. {mend}",
                    file=file,
                    endings=kind.endings[0],
                    mend=_MEND,
                )
            )


def _spare_record(file: Path, target: Path, kind: AsRecord) -> None:
    if kind.known.is_unchanged(target):
        return
    with contextlib.suppress(GhoulashError):  # what cannot be read cannot be shown to be kept
        if kind.keeps_all(target):
            return
    cause = marked("was changed elsewhere, and") if target in kind.known else marked("exists, and")
    raise ConflictError(
        marked(
            "{file} {cause} holds things that this would lose. {mend}",
            file=file,
            cause=cause,
            mend=_MEND,
        )
    )


def _digest(content: bytes) -> str:
    import hashlib  # slow to load, and reading needs none

    return hashlib.blake2b(content).hexdigest()


def _has_content(file: Path) -> bool:
    return file.is_file() and file.stat().st_size > 0


def _holds(file: Path, content: bytes) -> bool:
    return file.is_file() and file.stat().st_size == len(content) and file.read_bytes() == content


def _swap_in(target: Path, content: bytes) -> None:
    """Write beside the file, then swap: a crash or a full disk leaves the old file whole."""
    draft = target.parent / f".{os.urandom(6).hex()}.part"
    try:
        with draft.open("xb") as stream:
            stream.write(content)
            stream.flush()
            os.fsync(stream.fileno())
        if target.is_file():
            draft.chmod(stat.S_IMODE(target.stat().st_mode))
        for pause in _SWAP_PAUSES:
            with contextlib.suppress(PermissionError):
                draft.replace(target)
                return
            time.sleep(pause)
        draft.replace(target)
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


def reason_of(error: OSError) -> str:
    known = _REASONS.get(error.errno or 0, marked("the system refuses"))
    return either((error.strerror or str(error)).lower(), known)


@contextlib.contextmanager
def _errors_named(file: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise FileError(
            marked("Cannot write {file}: {reason}.", file=file, reason=reason_of(error))
        ) from None


@contextlib.contextmanager
def _locked(path: Path) -> Iterator[None]:
    """Keeps another kernel from saving between our look at the file and our write."""
    lock = path.parent / f".{_digest(os.fsencode(path.name))[:12]}.lock"
    deadline = time.monotonic() + _STALE_SECONDS
    while time.monotonic() < deadline:
        try:
            lock.touch(exist_ok=False)
            break
        except FileExistsError:
            time.sleep(0.01)
        except OSError:
            break  # the write will say what is wrong with the folder
    try:
        yield
    finally:
        with contextlib.suppress(OSError):
            lock.unlink()


@functools.cache
def release() -> str:
    """Ours, or "0" in a clone that was never installed."""
    from importlib import metadata  # slow to import, and only files need it

    try:
        return metadata.version("ghoulash-lab")
    except metadata.PackageNotFoundError:
        return "0"


def check_known(what: str, number: object, latest: int) -> int:
    """A format's version or the rules' revision. Check it first: all else may have changed."""
    if (known := whole_number(what, number, 1)) > latest:
        raise FileError(
            marked(
                "{what} is {known}, and the latest here is {latest}. {upgrade}",
                what=what,
                known=shown(known),
                latest=latest,
                upgrade=UPGRADE,
            )
        )
    return known


@contextlib.contextmanager
def saved_by(theirs: object) -> Iterator[None]:
    """A later release may add a game, an option or a field, and raise no version."""
    is_later = _numbers(theirs) > _numbers(release())
    try:
        yield
    except GhoulashError as error:
        if not is_later or UPGRADE in str(error):
            raise
        raise FileError(
            marked(
                "release {theirs} saved it, and this is {release}. {upgrade} ({error})",
                theirs=theirs,
                release=release(),
                upgrade=UPGRADE,
                error=str(error),
            )
        ) from None


def _numbers(text: object) -> list[int]:
    if not (found := isinstance(text, str) and _RELEASE.fullmatch(text)):
        raise FileError(
            marked("release must be text such as '1.2.0', not {text}.", text=shown(text))
        )
    return [int(part) for part in found[1].split(".")]
