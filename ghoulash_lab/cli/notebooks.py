"""Copying the bundled notebooks into a working folder, never over the user's work."""

import functools
import hashlib
import json
import os
from dataclasses import dataclass, field
from pathlib import Path

from ghoulash_lab.errors import FileError
from ghoulash_lab.files import AsProduct, AsRecord, ConflictError, check_place, read_text, write

# Maps each copy's path to the SHA-256 that it had when copied: a file that still has it is
# untouched, and a later release may replace it.
RECORD = ".ghoulash-lab.json"
# The subfolder of the lessons that holds their answers.
NOTES = "teacher"


@dataclass
class Copied:
    """What became of the files, as paths within the folder."""

    added: list[str] = field(default_factory=list)
    refreshed: list[str] = field(default_factory=list)
    outdated: list[str] = field(default_factory=list)  # The user's version differs, and is kept.


def copy_lessons(source: Path, folder: Path) -> Copied:
    """The students' copies alone, to a folder that can be handed out whole."""
    for notes in (folder / NOTES, folder / source.name / NOTES):
        if os.path.isdir(notes):  # noqa: PTH112 - never raises
            raise FileError(f"{notes} holds the teacher's notes. Name another folder to hand out.")
    return copy_notebooks(source, folder, without=NOTES)


def copy_notebooks(source: Path, folder: Path, without: str = "") -> Copied:
    if source.resolve() in Path(os.path.realpath(folder)).parents:
        raise FileError(f"{folder} is inside the folder that is to be copied. Name another.")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        return Copied() if folder.samefile(source) else _copy(source, folder, without)
    except FileExistsError as error:
        raise FileError(f"{error.filename} is not a folder. Move it, or name another.") from None
    except OSError as error:
        reason = (error.strerror or str(error)).lower()
        raise FileError(f"Cannot copy the notebooks to {folder}: {reason}. Name another.") from None


def _copy(source: Path, folder: Path, without: str) -> Copied:
    copied = Copied()
    before = _read_record(folder)
    record = dict(before)
    for name in _shipped(source, without):
        content = (source / name).read_bytes()
        latest, target = _digest(content), folder / name
        if not os.path.lexists(target):
            target.parent.mkdir(parents=True, exist_ok=True)
            write(target, content, AsRecord())
            copied.added.append(name)
        elif not _holds(latest, target):
            if not (target.exists() and _refreshed(target, content, record.get(name))):
                if record.get(name) != latest:
                    copied.outdated.append(name)
                continue
            copied.refreshed.append(name)
        record[name] = latest
    if record != before:
        text = json.dumps(record, indent=1, sort_keys=True)
        write(folder / RECORD, text.encode(), AsProduct((RECORD,)))
    return copied


def _refreshed(target: Path, content: bytes, as_copied: object) -> bool:
    """False if the user has changed the copy, locked it, or put something else in its place."""
    kind = AsRecord(keeps_all=functools.partial(_holds, as_copied))
    try:
        check_place(target, kind)
    except FileError:
        return False
    try:
        write(target, content, kind)
    except ConflictError:
        return False
    return True


def _holds(digest: object, file: Path) -> bool:
    return file.is_file() and _digest(file.read_bytes()) == digest


def _shipped(source: Path, without: str) -> list[str]:
    files = (path.relative_to(source) for path in source.rglob("*") if path.is_file())
    return sorted(
        file.as_posix()
        for file in files
        if file.parts[0] != without
        and not any(part.startswith((".", "__pycache__")) for part in file.parts)
    )


def _read_record(folder: Path) -> dict[str, object]:
    """A missing or damaged record vouches for no file, so that each counts as the user's."""
    try:
        record = json.loads(read_text(folder / RECORD))
    except (ValueError, RecursionError):
        return {}
    return record if isinstance(record, dict) else {}


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
