"""What a replay and its variations share: one history of edits, and those who follow it."""

import contextlib
import threading
import weakref
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ghoulash_lab.errors import IllegalActionError
from ghoulash_lab.files import Known
from ghoulash_lab.replay.nodes import Node, Note

MAX_UNDO = 200


@dataclass(frozen=True, slots=True)
class _Snapshot:
    names: tuple[str, ...]
    nodes: tuple[Node, ...]
    # The notes and the time of each node that has any, by its index.
    written: dict[int, tuple[tuple[Note, ...], float | None]]


class Tree:
    def __init__(self, names: tuple[str, ...], nodes: list[Node]) -> None:
        self.names = names
        self.nodes = nodes
        self.bots: tuple[str | None, ...] | None = None
        # The file that it was opened from, with a digest if that is a transcript.
        self.opened: Path | None = None
        self.typed = Known()
        # The file that a board keeps up to date. At first, the one opened or first saved to.
        self.home: Path | None = None
        self.in_play = False
        # What a save, and what an export, may replace as its own.
        self.known, self.exported = Known(), Known()
        # One lock for every board and cell that edits it, since clicks may come on another thread.
        self.lock = threading.RLock()
        self._past: list[_Snapshot] = []
        self._future: list[_Snapshot] = []
        self._depth = 0
        self._gesture: Hashable = None
        self._followers: list[weakref.WeakMethod[Callable[[], None]]] = []

    def __getstate__(self) -> dict[str, Any]:
        shared = ("names", "nodes", "bots", "opened", "typed", "home", "known")
        return {name: getattr(self, name) for name in shared}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(vars(Tree(state["names"], state["nodes"])) | state)

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    @property
    def can_redo(self) -> bool:
        return bool(self._future)

    def follow(self, method: Callable[[], None]) -> None:
        """Call a method after each change, for as long as its object lives."""
        self._followers.append(weakref.WeakMethod(method))

    def unfollow(self, method: Callable[[], None]) -> None:
        self._followers = [each for each in self._followers if each() not in (None, method)]

    def announce(self) -> None:
        for follower in list(self._followers):
            if method := follower():
                method()

    @contextlib.contextmanager
    def editing(self, gesture: Hashable = None) -> Iterator[None]:
        """All that is done inside is one edit, or none if it fails.

        Edits in a row with the same `gesture`, such as typing one comment, are undone together.
        """
        with self.lock:
            before = None if self._depth else self._snapshot()
            self._depth += 1
            try:
                yield
            except BaseException:
                if before:
                    self._restore(before)
                raise
            finally:
                self._depth -= 1
            if before is None or before == self._snapshot():
                return
            if gesture is None or gesture != self._gesture:
                self._past = [*self._past[1 - MAX_UNDO :], before]
            self._future, self._gesture = [], gesture
        self.announce()

    def play_on(self, nodes: list[Node]) -> None:
        """The game itself has moved. That is no edit, and to undo an earlier one would lose it."""
        with self.lock:
            self.nodes, self._past, self._future = nodes, [], []
        self.announce()

    def undo(self) -> None:
        self._travel(self._past, self._future, "undo")

    def redo(self) -> None:
        self._travel(self._future, self._past, "redo")

    def _travel(self, towards: list[_Snapshot], behind: list[_Snapshot], verb: str) -> None:
        with self.lock:
            if not towards:
                raise IllegalActionError(f"There is no edit to {verb}.")
            behind.append(self._snapshot())
            self._restore(towards.pop())
            self._gesture = None
        self.announce()

    def _snapshot(self) -> _Snapshot:
        written = {
            index: (tuple(node.notes), node.time.seconds)
            for index, node in enumerate(self.nodes)
            if node.notes or node.time.seconds is not None
        }
        return _Snapshot(self.names, tuple(self.nodes), written)

    def _restore(self, snapshot: _Snapshot) -> None:
        self.names = snapshot.names
        if tuple(self.nodes) != snapshot.nodes:
            self.nodes = list(snapshot.nodes)
        for index, node in enumerate(self.nodes):
            node.notes[:], node.time.seconds = snapshot.written.get(index, ((), None))
