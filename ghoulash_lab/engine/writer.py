"""The one function that writes users' files, and its rule for replacing one."""

import contextlib
import hashlib
import os
import stat
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from ghoulash_lab.engine.files import FilePath, as_path, reason_of
from ghoulash_lab.errors import FileError, GhoulashError, switch

# A save takes milliseconds, so a lock older than this was left by a crash.
_STALE_SECONDS = 3
# On Windows a virus scanner or an indexer may hold a file for a moment.
_SWAP_PAUSES = (0.05, 0.1, 0.2, 0.4, 0.8)
_MEND = "Choose another name, or pass overwrite=True (--overwrite) to replace it."


class ConflictError(FileError):
    """A file is in the way, and replacing it could lose someone's work."""


class Known(dict[Path, bytes]):
    """The files that one object read and understood in full, or wrote: a digest of each."""

    def note(self, path: FilePath, content: bytes) -> None:
        self[real_path(path)] = hashlib.blake2b(content).digest()

    def is_unchanged(self, file: Path) -> bool:
        if file not in self or not file.is_file():
            return False
        with file.open("rb") as stream:
            return hashlib.file_digest(stream, "blake2b").digest() == self[file]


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
            raise FileError(f"Cannot write {file}: there is no folder {file.parent}.")
        if not target.exists():
            return
        if not target.is_file():
            what = "a folder" if target.is_dir() else "a device or a pipe"
            raise FileError(f"Cannot write {file}: it is {what}, and not a file.")
        # A swap needs only the folder's permission, and an administrator passes `access`.
        if not (target.stat().st_mode & 0o222 and os.access(target, os.W_OK)):
            raise FileError(f"Cannot write {file}: it is read-only. Choose another name.")
        if overwrite or not _has_content(target):
            return
        sources = (real_path(each) for each in kind.inputs)
        if any(source.is_file() and source.samefile(target) for source in sources):
            raise ConflictError(f"{file} is what this was made from. {_MEND}")
        if isinstance(kind, AsProduct) and not target.name.casefold().endswith(kind.endings):
            raise ConflictError(f"{file} exists, and is not a {kind.endings[0]} file. {_MEND}")


def real_path(path: FilePath) -> Path:
    return Path(os.path.realpath(as_path(path)))


def _spare_record(file: Path, target: Path, kind: AsRecord) -> None:
    if kind.known.is_unchanged(target):
        return
    with contextlib.suppress(GhoulashError):  # what cannot be read cannot be shown to be kept
        if kind.keeps_all(target):
            return
    cause = "was changed elsewhere, and" if target in kind.known else "exists, and"
    raise ConflictError(f"{file} {cause} holds things that this would lose. {_MEND}")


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


@contextlib.contextmanager
def _errors_named(file: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise FileError(f"Cannot write {file}: {reason_of(error)}.") from None


@contextlib.contextmanager
def _locked(path: Path) -> Iterator[None]:
    """Keeps another kernel from saving between our look at the file and our write."""
    lock = path.parent / f".{hashlib.blake2b(os.fsencode(path.name)).hexdigest()[:12]}.lock"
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
