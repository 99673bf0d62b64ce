"""Saving edits as they are made, so that a dead kernel loses nothing."""

import itertools
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ghoulash_lab.errors import FileError
from ghoulash_lab.language import say
from ghoulash_lab.replay import Replay
from ghoulash_lab.replay.branches import grafted
from ghoulash_lab.replay.source import ConflictError
from ghoulash_lab.replay.storing import SUFFIX


def free_path(stem: Path, ending: str) -> Path:
    """The first of stem-1, stem-2, ... that is not taken."""
    paths = (stem.with_name(f"{stem.name}-{number}{ending}") for number in itertools.count(1))
    return next(path for path in paths if not os.path.lexists(path))


def keep(replay: Replay, stem: Path | None, draft: Replay | None, spoilers: bool) -> str:
    """Save a replay to its own file, and return any news of where it went.

    One that has no file gets a new one named after `stem`, or with no stem is left unsaved.
    `draft` is a line still being played, which goes in the file but not yet in the replay.
    Without `spoilers` the news names no file, since a name can give the result away.
    """
    tree = replay._tree
    with tree.lock, _with_draft(replay, draft):
        if source := tree.source:
            try:
                replay.save(source.path)
            except ConflictError:
                name = source.path.name.removesuffix(SUFFIX).removesuffix(".json")
                copy = _move(replay, source.path.with_name(f"{name}-copy"))
                theirs = source.path.name if spoilers else say("this file")
                return say(
                    "Someone else has saved {theirs}, so it is left as they made it. "
                    "Your version is now kept in {yours}.",
                    theirs=theirs,
                    yours=copy.name if spoilers else say("a copy beside it"),
                )
        elif stem:
            new = _move(replay, stem)
            file = new.name if spoilers else say("a new file")
            return say("Your work is saved as you go, in {file}.", file=file)
    return ""


def _move(replay: Replay, stem: Path) -> Path:
    tree = replay._tree
    old, tree.source = tree.source, None
    try:
        return replay.save(free_path(stem, SUFFIX))
    except FileError:
        tree.source = old
        raise


@contextmanager
def _with_draft(replay: Replay, draft: Replay | None) -> Iterator[None]:
    tree, nodes = replay._tree, replay._tree.nodes
    if draft is not None:
        tree.nodes = grafted(nodes, draft._line)
    try:
        yield
    finally:
        tree.nodes = nodes
