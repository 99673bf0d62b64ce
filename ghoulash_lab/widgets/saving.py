"""The board's Save button, which writes only new replay files in the working folder."""

import itertools
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ghoulash_lab.errors import FileError, shown
from ghoulash_lab.language import marked
from ghoulash_lab.replay import Replay
from ghoulash_lab.replay.storing import SUFFIX


@contextmanager
def unnamed(folder: Path) -> Iterator[None]:
    """An error names the file alone. The board may be on air, and a path can tell a lot."""
    try:
        yield
    except FileError as error:
        prefix = f"{folder}{os.sep}"
        if prefix not in str(error):
            raise
        raise FileError(str(error).replace(prefix, "")) from None


class Saver:
    """Saves one game. It overwrites no file but one that it wrote itself."""

    def __init__(self) -> None:
        self._written: set[Path] = set()

    def save(self, replay: Replay, typed: str, folder: Path | None = None) -> Path:
        folder = folder or Path.cwd()
        stem = typed.strip().removesuffix(SUFFIX).removesuffix(".json")
        if not re.fullmatch(r"(\w[\w .,()'-]{0,79})?", stem):
            raise FileError(
                marked(
                    "{name} cannot be the file's name. Use letters, digits, spaces and dashes.",
                    name=shown(typed),
                )
            )
        path = folder / f"{stem}{SUFFIX}" if stem else self._free_name(folder, replay.game.id)
        if not self._is_free(path):
            raise FileError(marked("{file} exists already. Choose another name.", file=path.name))
        with unnamed(folder):
            self._written.add(replay.save(path))
        return path

    def _free_name(self, folder: Path, game_id: str) -> Path:
        names = (folder / f"{game_id}-{number}{SUFFIX}" for number in itertools.count(1))
        return next(filter(self._is_free, names))

    def _is_free(self, path: Path) -> bool:
        return path in self._written or not path.exists()
