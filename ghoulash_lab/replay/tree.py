"""A replay's tree of nodes: its history of edits, and the ways to reshape it."""

import contextlib
import itertools
import threading
import weakref
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from ghoulash_lab.errors import IllegalActionError, OptionError, shown, whole_number
from ghoulash_lab.files import Known
from ghoulash_lab.language import marked
from ghoulash_lab.replay.nodes import Node, Note

MAX_UNDO = 200


@dataclass(frozen=True, slots=True)
class _Snapshot:
    names: tuple[str, ...]
    nodes: tuple[Node, ...]
    # The notes and the time of each node that has any, by its index.
    written: dict[int, tuple[tuple[Note, ...], float | None]]


@dataclass(slots=True)
class Files:
    """Where a replay came from, and where it has been written."""

    opened: Path | None = None
    # The file that a board keeps up to date. Until it is settled, a save moves it.
    home: Path | None = None
    is_settled: bool = False
    # What a save may replace, what an export may, and a transcript as it was read.
    known: Known = field(default_factory=Known)
    exported: Known = field(default_factory=Known)
    typed: Known = field(default_factory=Known)


class Tree:
    """What a replay and its variations share: the nodes, the edits and those who follow them."""

    def __init__(
        self, names: tuple[str, ...], nodes: Sequence[Node], bots: tuple[str | None, ...] | None
    ) -> None:
        self.names, self.nodes, self.bots = names, list(nodes), bots
        self.files = Files()
        # Whether a board has played on in it, so that it is no longer as a match left it.
        self.is_played_on = False
        # One lock for every board and cell that edits it, since clicks may come on another thread.
        self.lock = threading.RLock()
        self._past: list[_Snapshot] = []
        self._future: list[_Snapshot] = []
        self._depth = 0
        self.gesture: object = None
        self._followers: list[weakref.WeakMethod[Callable[[], None]]] = []

    def __getstate__(self) -> dict[str, Any]:
        return {"names": self.names, "nodes": self.nodes, "bots": self.bots, "files": self.files}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(vars(Tree(state["names"], state["nodes"], None)) | state)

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
    def editing(self, gesture: object = None) -> Iterator[None]:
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
            if gesture is None or gesture != self.gesture:
                self._past = [*self._past[1 - MAX_UNDO :], before]
            self._future, self.gesture = [], gesture
        self.announce()

    def play_on(self, nodes: list[Node]) -> None:
        """The game itself has moved. That is no edit, and to undo an earlier one would lose it."""
        with self.lock:
            self.nodes, self._past, self._future, self.gesture = nodes, [], [], None
        self.announce()

    def undo(self) -> None:
        self._travel(self._past, self._future, marked("There is no edit to undo."))

    def redo(self) -> None:
        self._travel(self._future, self._past, marked("There is no edit to redo."))

    def _travel(self, towards: list[_Snapshot], behind: list[_Snapshot], refusal: str) -> None:
        with self.lock:
            if not towards:
                raise IllegalActionError(refusal)
            behind.append(self._snapshot())
            self._restore(towards.pop())
            self.gesture = None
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


# Each of these returns new lists, in which the notes stay shared.


def placings(nodes: Sequence[Node]) -> list[tuple[int, int | None]]:
    """Each node's step, and the number of the variation that it is in. None is the main line."""
    placed: list[tuple[int, int | None]] = []
    continued: set[int | None] = set()
    numbers = itertools.count()
    for node in nodes:
        step, line = (-1, None) if node.parent is None else placed[node.parent]
        if node.aside or node.parent in continued:
            line = next(numbers)
        else:
            continued.add(node.parent)
        placed.append((step + 1, line))
    return placed


def branches(nodes: Sequence[Node]) -> list[int]:
    """The index of each variation's first node."""
    firsts: dict[int | None, int] = {}
    for index, (_, line) in enumerate(placings(nodes)):
        firsts.setdefault(line, index)
    return list(firsts.values())[1:]


def branch_numbered(nodes: Sequence[Node], number: int) -> int:
    if not (found := branches(nodes)):
        raise OptionError(
            marked("There is no variation {number}: this replay has none.", number=shown(number))
        )
    return found[whole_number("variation", number, 0, len(found) - 1)]


def end_of(nodes: Sequence[Node], index: int = 0) -> int:
    """The last node of the line through a node. By default, of the main line."""
    for child, node in enumerate(nodes):
        if node.parent == index and not node.aside:
            index = child
    return index


def path_to(nodes: Sequence[Node], index: int) -> list[int]:
    path = [index]
    while (parent := nodes[path[-1]].parent) is not None:
        path.append(parent)
    return path[::-1]


def line_to(nodes: Sequence[Node], index: int) -> list[Node]:
    """From the deal to a node, renumbered as one line."""
    return [
        _placed(nodes[each], step - 1 if step else None, aside=False)
        for step, each in enumerate(path_to(nodes, index))
    ]


def matches(nodes: Sequence[Node], others: Sequence[Node]) -> list[int | None]:
    """For each node of another tree, the index of the same step in this one."""
    known = {(n.parent, n.action, n.chance, n.fresh): index for index, n in enumerate(nodes)}
    found: list[int | None] = []
    for node in others:
        parent = None if node.parent is None else found[node.parent]
        lost = parent is None and node.parent is not None
        found.append(None if lost else known.get((parent, node.action, node.chance, node.fresh)))
    return found


def grafted(nodes: Sequence[Node], line: Sequence[Node]) -> tuple[list[Node], list[int]]:
    """The tree with a line of the same deal added, and the index of each step of that line.

    The main line never grows by this. New nodes have no notes.
    """
    grown, main_end = list(nodes), end_of(nodes)
    path = [index for index in matches(nodes, line) if index is not None]
    for node in line[len(path) :]:
        parent = path[-1]
        grown.append(
            replace(
                node, parent=parent, notes=[], time=replace(node.time), aside=parent == main_end
            )
        )
        path.append(len(grown) - 1)
    return grown, path


def merged(nodes: Sequence[Node], line: Sequence[Node]) -> list[Node]:
    """The tree with a line added, and that line's notes."""
    grown, path = grafted(nodes, line)
    for index, node in zip(path, line, strict=True):
        notes = grown[index].notes
        notes.extend([note for note in node.notes if note not in notes])
    return grown


def pruned(nodes: Sequence[Node], indices: Iterable[int]) -> list[Node]:
    """The tree without some nodes, and all that follows from them."""
    gone = set(indices)
    for index, node in enumerate(nodes):
        if node.parent in gone:
            gone.add(index)
    return _in_order(nodes, (each for each in range(len(nodes)) if each not in gone))


def promoted(nodes: Sequence[Node], index: int, *, ending: bool = False) -> list[Node]:
    """The tree with its main line through a node, or `ending` there."""
    path = dict.fromkeys(path_to(nodes, index))
    flagged = [
        _placed(n, n.parent, aside=at not in path and (n.aside or (ending and n.parent == index)))
        for at, n in enumerate(nodes)
    ]
    return _in_order(flagged, path | dict.fromkeys(range(len(nodes))))


def _in_order(nodes: Sequence[Node], order: Iterable[int]) -> list[Node]:
    places: dict[int | None, int | None] = {None: None}
    moved: list[Node] = []
    for index in order:
        node, places[index] = nodes[index], len(moved)
        moved.append(_placed(node, places[node.parent], aside=node.aside))
    return moved


def _placed(node: Node, parent: int | None, *, aside: bool) -> Node:
    """Most nodes stay where they are, and a board reshapes the tree at every move."""
    if node.parent == parent and node.aside == aside:
        return node
    return replace(node, parent=parent, aside=aside)
