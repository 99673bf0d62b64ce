"""One line of a recorded game, played again to say what happened."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from ghoulash_lab.engine.log import Log
from ghoulash_lab.engine.protocol import AnyGame, Result, Stage, View
from ghoulash_lab.engine.viewers import PUBLIC, Viewer, viewer_among
from ghoulash_lab.errors import OptionError, shown, unboxed, whole_number
from ghoulash_lab.replay.analysis.report import Analysis
from ghoulash_lab.replay.analysis.swings import swing_at
from ghoulash_lab.replay.branches import end_of, line_to
from ghoulash_lab.replay.edits import Tree
from ghoulash_lab.replay.nodes import (
    Node,
    Note,
    checked_names,
)
from ghoulash_lab.replay.transcript import write_transcript
from ghoulash_lab.replay.walk import walk
from ghoulash_lab.scene.svg import still


class Playback:
    """The part of a `Replay` that reads the game."""

    def __init__(self, game: AnyGame, names: tuple[str, ...], nodes: Sequence[Node]) -> None:
        self.game = game
        self._tree = Tree(names, list(nodes))
        # For a variation, the notes of its first node: they stay the same list through any edit.
        self._anchor: list[Note] | None = None
        # Whether the line stops at that node, as one does that is still being played.
        self._stops = False
        self._traced: tuple[list[Node], list[Node]] = ([], [])
        self._ending: tuple[list[Node], Result | None] = ([], None)

    def transcript(
        self, view: Viewer = PUBLIC, *, steps: range | tuple[int, int] | None = None
    ) -> str:
        """The game as text, one action a line, with only what `view` knew and its notes.

        `steps` is a range, or the first and the last. `load` reads any that starts at step 0.
        """
        viewer = viewer_among(view, self.names)
        steps = unboxed(steps)
        if isinstance(steps, range) and steps and steps.step == 1:
            steps = steps[0], steps[-1]
        if steps is not None and not (isinstance(steps, tuple | list) and len(steps) == 2):
            raise OptionError(f"steps must be the first and last, as (0, 60), not {shown(steps)}.")
        first, last = steps or (0, len(self))
        span = range(self._step(first), self._step(last, first) + 1)
        return write_transcript(self.game, self.names, self._line, viewer, span)

    @property
    def names(self) -> tuple[str, ...]:
        """One a seat. Assign a list to rename the players."""
        return self._tree.names

    @names.setter
    def names(self, names: Sequence[str]) -> None:
        with self._tree.editing():
            self._tree.names = checked_names(names, self.game.players)

    def __len__(self) -> int:
        return len(self._line) - 1

    def __bool__(self) -> bool:
        return True

    @property
    def actions(self) -> list[str]:
        """The main line: `actions[0]` leads to step 1."""
        return [node.action for node in self._line[1:]]

    @property
    def result(self) -> Result | None:
        """How the main line ends, or None if it stops short."""
        if self._ending[0] is not self._line:
            self._ending = self._line, self.view(len(self)).result
        return self._ending[1]

    def view(self, step: int, view: Viewer = PUBLIC) -> View:
        """What a seat, the public or "all" knew at a step."""
        viewer = viewer_among(view, self.names)
        state, _ = next(islice(self._positions(), self._step(step), None))
        seen: View = self.game.view(state, viewer)
        return seen

    def log(self, view: Viewer = PUBLIC) -> list[str]:
        """The game in plain sentences, as that viewer heard it."""
        viewer = viewer_among(view, self.names)
        return [line.text for _, log in self._positions() for line in log.lines(viewer, self.names)]

    def analysis(self, view: Viewer = PUBLIC) -> Analysis:
        """What `annotate` found, as far as a seat, the public or "all" may know it."""
        viewer, line, swings = viewer_among(view, self.names), self._line, []
        for step, (_, log) in enumerate(self._positions()):
            swing = swing_at(
                self.game, line, step, viewer, log.lines(viewer, self.names), self.names
            )
            if swing is None:
                break
            swings.append(swing)
        if not swings:
            raise OptionError("This replay has no analysis yet. Call gl.annotate(replay) first.")
        return Analysis(self.game, viewer, swings)

    @property
    def _nodes(self) -> list[Node]:
        return self._tree.nodes if self._anchor is None else self._line

    @property
    def _line(self) -> list[Node]:
        nodes = self._tree.nodes
        if self._traced[0] is not nodes:
            through = (i for i, node in enumerate(nodes) if node.notes is self._anchor)
            index = 0 if self._anchor is None else next(through, None)
            line = self._traced[1]  # a variation that has been removed stays as it was
            if index is not None:
                line = line_to(nodes, index if self._stops else end_of(nodes, index))
            self._traced = nodes, line
        return self._traced[1]

    def _positions(self) -> Iterator[tuple[Any, Log]]:
        return walk(self.game, self._line)

    def _step(self, step: int, first: int = 0) -> int:
        if not len(self) and (first or (isinstance(step, int) and step > 0)):
            raise OptionError(f"There is no step {shown(step)}: nothing has been played yet.")
        return whole_number("step", step, first, len(self))

    def __repr__(self) -> str:
        return f"Replay({self.game.id!r}, steps={len(self)}, result={self.result})"

    def _repr_svg_(self) -> str:
        return still(self.game.drawing.draw(self.view(len(self)), Stage(self.names)))
