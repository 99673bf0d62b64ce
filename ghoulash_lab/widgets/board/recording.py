"""A game that is written into a replay while it is played."""

from collections.abc import Sequence

from ghoulash_lab.match import Match
from ghoulash_lab.replay.nodes import Node
from ghoulash_lab.replay.replay import Replay
from ghoulash_lab.replay.tree import end_of, grafted, path_to, promoted, pruned


class Recording:
    """Either the game itself, which is the main line, or a what-if, which never touches that."""

    def __init__(self, whole: Replay, match: Match, *, is_main: bool) -> None:
        """`whole` holds all that the match has played so far."""
        self.whole, self.is_main, line = whole, is_main, match.line
        # The steps that an undo may take out of the replay again. A finished game keeps its end.
        self.own = list(whole.line) if is_main and match.result is None else []
        nodes, path = grafted(whole.tree.nodes, line)
        self._end = nodes[path[-1]]
        self._played = line[-1]
        whole.tree.is_played_on |= is_main

    @property
    def replay(self) -> Replay:
        return self.whole if self.is_main else self.whole.through(self._end, stops=True)

    @property
    def is_overtaken(self) -> bool:
        """Whether someone else has changed the main line, as a correction does."""
        return self.is_main and self.whole.line[-1].notes is not self._end.notes

    def follow(self, line: Sequence[Node]) -> None:
        if line[-1] is self._played:
            return
        tree, self._played = self.whole.tree, line[-1]
        with tree.lock:
            nodes, path = grafted(tree.nodes, line)
            self._end = nodes[path[-1]]
            self.own += nodes[len(tree.nodes) :]
            if self.is_main:
                nodes = promoted(nodes, path[-1], ending=True)
                path = path_to(nodes, end_of(nodes))
            nodes = self._less_undone(nodes, path)
        if self.is_main:
            tree.play_on(nodes)
        else:
            with tree.editing(self):
                tree.nodes = nodes

    def _less_undone(self, nodes: list[Node], path: list[int]) -> list[Node]:
        """An undone step stays, as a variation, only if someone's work hangs on it."""
        own = {id(node.notes) for node in self.own}
        needed: set[int | None] = {
            *path,
            end_of(nodes),
        }  # the game may have caught up with it
        for index, node in reversed(list(enumerate(nodes))):
            written_on = node.notes or node.time.seconds is not None
            if index in needed or written_on or id(node.notes) not in own:
                needed |= {index, node.parent}
        nodes = pruned(nodes, (index for index in range(len(nodes)) if index not in needed))
        self.own = [node for node in nodes if id(node.notes) in own]
        return nodes
