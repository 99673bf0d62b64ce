"""Keeps a board's game in a file, so that a dead kernel loses nothing."""

import contextlib
import hashlib
import itertools
import os
import re
from collections.abc import Iterator
from datetime import date
from pathlib import Path
from typing import Any

from ghoulash_lab.errors import FileError, Phrase, shown
from ghoulash_lab.files import ConflictError, real_path
from ghoulash_lab.language import marked, say
from ghoulash_lab.replay import Replay
from ghoulash_lab.replay.recent import enlist, games_folder, made_folder
from ghoulash_lab.replay.storage import SUFFIX, covers, is_bundled, stem_of
from ghoulash_lab.scene.reel import Json


class Keeper:
    def __init__(self, replay: Replay) -> None:
        self.replay = replay
        self._fault = ""
        self._enlisted: Path | None = None
        # A file whose name nobody chose, so that the user's own takes its place.
        self._made_up: Path | None = None

    @property
    def file(self) -> Path | None:
        return self.replay.tree.files.home

    def status(self) -> Json:
        """A file in the folder for saved games goes unnamed, as nobody chose its name."""
        file = self.file
        name = file.name if file and file.parent != games_folder() else None
        return {"saved": bool(file), "file": name, "fault": self._fault, "game": self._identity()}

    def _identity(self) -> str:
        """The browser files unsent text under this, and a new kernel works out the same."""
        replay = self.replay
        public = replay.game.id, replay.names, [node.seat for node in replay.line]
        known_by = self.file or replay.tree.files.opened or public
        return hashlib.blake2b(ascii(known_by).encode(), digest_size=8).hexdigest()

    def stay_put(self, in_play: bool) -> None:
        """During play `replay.save` writes a copy, so that a seeded cell can be run again."""
        self.replay.tree.files.is_settled = in_play or self.file not in (None, self._made_up)

    def keep(self, spoilers: bool) -> str:
        """Save, and return any news of where. Without `spoilers`, it names no file."""
        had, self._fault = self.file, ""
        with self.replay.tree.lock:
            if had is None:
                typed = self._typed
                where = self._move(typed and typed.with_name(stem_of(typed)), spoilers)
                news = say("Your work is saved as you go, in {file}.", file=where) if typed else ""
                return self._fault or news
            theirs = had.name if spoilers else say("this file")
            try:
                self._save(had)
            except ConflictError:
                where = self._move(had.with_name(f"{stem_of(had)}-copy"), spoilers)
                return self._fault or say(
                    "Someone else has saved {theirs}, so it is left as they made it. "
                    "Your version is now kept in {yours}.",
                    theirs=theirs,
                    yours=where,
                )
            except FileError:
                where = self._move(None, spoilers)
                return self._fault or say(
                    "It was not possible to write {theirs}. Your version is now kept in {yours}.",
                    theirs=theirs,
                    yours=where,
                )
        return ""

    def earlier_notes(self) -> Path | None:
        """Where a board last put its notes on the transcript that this replay was read from."""
        if self.file or not (typed := self._typed):
            return None
        ours = re.compile(rf"{re.escape(stem_of(typed))}-\d+{re.escape(SUFFIX)}")
        found = (file for file in typed.parent.glob(f"*{SUFFIX}") if ours.fullmatch(file.name))
        return max(found, key=os.path.getmtime, default=None)

    @property
    def _typed(self) -> Path | None:
        opened = self.replay.tree.files.opened
        return opened if opened and not is_bundled(opened) else None

    def save_as(self, typed: str) -> Path:
        """Move to a file in the working folder, which is then the one kept up to date."""
        old = self.file
        keeps_its_name = old and not (old.parent == games_folder() or typed.strip() or self._fault)
        file = old if old and keeps_its_name else named(self.replay, typed, Path.cwd())
        with self.replay.tree.lock, unnamed(file.parent):
            try:
                self._save(file)
            except ConflictError:
                raise FileError(
                    marked("{file} exists already. Choose another name.", file=file.name)
                ) from None
            self._fault = ""
            self.replay.tree.files.is_settled = True
        return file

    def _move(self, stem: Path | None, spoilers: bool) -> str:
        """To a new file named after `stem`, or else among the saved games. Returns it in words."""
        if stem:
            with contextlib.suppress(FileError):
                self._save(file := free_path(stem, SUFFIX), made_up=True)
                return file.name if spoilers else say("a copy beside it")
        try:
            with unnamed(made_folder()):
                stem = games_folder() / f"{self.replay.game.id}-{date.today()}"
                self._save(free_path(stem, SUFFIX), made_up=True)
        except FileError as error:
            self._fault = say(
                "Your work is not saved. {error} Press Save as to put it elsewhere.", error=error
            )
        return say("the list under Resume")

    def _save(self, file: Path, made_up: bool = False) -> None:
        files, home = self.replay.tree.files, real_path(file)
        was_settled, left = files.is_settled, {files.home, self._made_up} - {home}
        self.replay.save(file)
        files.home, files.is_settled = home, was_settled
        self._made_up = home if made_up else self._made_up
        for old in left:
            if old and old.parent == games_folder() and files.known.is_unchanged(old):
                with contextlib.suppress(OSError):  # or the game would be listed twice
                    old.unlink()
        if home != self._enlisted:
            with contextlib.suppress(FileError):  # the game is safe, listed or not
                enlist(home)
                self._enlisted = home


def with_earlier_notes(replay: Replay) -> Replay:
    """For a transcript, the annotated file beside it, if that lacks nothing that was typed."""
    with contextlib.suppress(FileError):
        if file := Keeper(replay).earlier_notes():
            annotated = Replay.load(file)
            return annotated if covers(annotated.record, replay.record) else replay
    return replay


def named(replay: Replay, typed: str, folder: Path) -> Path:
    """The file for a name that was typed on the board. It cannot lead out of the folder."""
    stem = typed.strip().removesuffix(SUFFIX).removesuffix(".json")
    if not re.fullmatch(r"(\w[\w .,()'-]{0,79})?", stem):
        raise FileError(
            marked(
                "{name} cannot be the file's name. Use letters, digits, spaces and dashes.",
                name=shown(typed),
            )
        )
    return folder / f"{stem}{SUFFIX}" if stem else free_path(folder / replay.game.id, SUFFIX)


def free_path(stem: Path, ending: str) -> Path:
    """The first of stem-1, stem-2, ... that is not taken."""
    paths = (stem.with_name(f"{stem.name}-{number}{ending}") for number in itertools.count(1))
    return next(path for path in paths if not os.path.lexists(path))


@contextlib.contextmanager
def unnamed(folder: Path) -> Iterator[None]:
    """An error names the file alone. The board may be on air, and a path can tell a lot."""
    try:
        yield
    except FileError as error:
        prefix = f"{folder}{os.sep}"
        if prefix not in str(error):
            raise
        raise FileError(_without(prefix, str(error))) from None


def _without(prefix: str, words: Any) -> Any:
    """A phrase stays one, so that it can still be translated."""
    if isinstance(words, Phrase) and words.values:
        values = {name: _without(prefix, value) for name, value in words.values.items()}
        return marked(words.template, **values)
    return str(words).replace(prefix, "") if prefix in str(words) else words
