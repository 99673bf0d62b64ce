"""The games that boards have saved by themselves: where they are, and the list of them."""

import contextlib
import hashlib
import os
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from ghoulash_lab.errors import FileError, GhoulashError, whole_number
from ghoulash_lab.files import AsRecord, read_bytes, read_text, real_path, reason_of, write
from ghoulash_lab.language import marked
from ghoulash_lab.replay.format import parsed, read_record
from ghoulash_lab.replay.storage import SUFFIX
from ghoulash_lab.replay.tree import end_of, path_to

SETTING = "GHOULASH_LAB_GAMES"
# A small file in here names each game that is kept somewhere else. One list would have to be
# shared between kernels.
_POINTERS = "elsewhere"


@dataclass(frozen=True, slots=True)
class SavedGame:
    """It stands for its `path` in `play`, `watch` and `Replay.load`."""

    path: Path
    saved: datetime
    game: str = "unreadable"
    names: tuple[str, ...] = ()
    steps: int = 0

    def __fspath__(self) -> str:
        return str(self.path)

    def __repr__(self) -> str:
        when = f"{self.saved:%Y-%m-%d %H:%M}"
        return f"SavedGame({self.game!r}, {self.names}, steps={self.steps}, {when}, {self.path})"


def recent(limit: int | None = 20) -> list[SavedGame]:
    """The games that boards have saved by themselves, the newest first.

    `gl.play(gl.recent()[0])` plays on from the latest. `limit=None` lists them all.
    """
    limit = None if limit is None else whole_number("limit", limit, 1)
    files = set(games_folder().glob(f"*{SUFFIX}"))
    for pointer in games_folder().glob(f"{_POINTERS}/*.path"):
        with contextlib.suppress(FileError):
            files.add(Path(os.fsdecode(read_bytes(pointer))))
    dated = []
    for file in files:
        with contextlib.suppress(OSError):  # moved or deleted since
            dated.append((file.stat().st_mtime, file))
    return [_described(file, when) for when, file in sorted(dated, reverse=True)[:limit]]


def _described(file: Path, when: float) -> SavedGame:
    saved = datetime.fromtimestamp(when)
    try:
        record = read_record(parsed(read_text(file)))
    except GhoulashError:
        return SavedGame(file, saved)  # opening it says why
    steps = len(path_to(record.nodes, end_of(record.nodes))) - 1
    return SavedGame(file, saved, record.game.id, record.names, steps)


def games_folder() -> Path:
    import platformdirs  # slow to load in a browser, which has no such folder

    usual = platformdirs.user_data_path("ghoulash-lab", appauthor=False) / "games"
    return real_path(os.environ.get(SETTING) or usual)


def made_folder() -> Path:
    """Only its owner may look in, since a saved game holds every secret."""
    try:
        games_folder().mkdir(0o700, parents=True, exist_ok=True)
        (games_folder() / _POINTERS).mkdir(exist_ok=True)
    except OSError as error:
        raise FileError(
            marked("Cannot make the folder for saved games: {reason}.", reason=reason_of(error))
        ) from None
    return games_folder()


def enlist(file: Path) -> None:
    """Have `recent` list a game that is kept outside its folder."""
    if file.parent != games_folder():
        name = hashlib.blake2b(os.fsencode(file), digest_size=12).hexdigest()
        write(made_folder() / _POINTERS / f"{name}.path", os.fsencode(file), AsRecord())
