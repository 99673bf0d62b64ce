"""The shape of a replay's tree. Each function returns new lists, in which the notes stay shared."""

import itertools
from collections.abc import Iterable, Sequence
from dataclasses import replace

from ghoulash_lab.replay.nodes import Node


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
