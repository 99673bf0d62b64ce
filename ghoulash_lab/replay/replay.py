"""A recorded game, as users handle it."""

from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

from ghoulash_lab.engine.files import FilePath, read_text
from ghoulash_lab.engine.log import Log
from ghoulash_lab.engine.protocol import AnyGame, Result, Stage, View
from ghoulash_lab.engine.viewers import ALL, PUBLIC, Viewer, as_viewer
from ghoulash_lab.errors import FileError, OptionError, one_of, shown, whole_number
from ghoulash_lab.replay.analysis.report import Analysis
from ghoulash_lab.replay.analysis.swings import swing_at
from ghoulash_lab.replay.branches import branches, grafted, promoted, pruned
from ghoulash_lab.replay.edits import Tree
from ghoulash_lab.replay.format import Record, dumps
from ghoulash_lab.replay.nodes import (
    MAX_COMMENT,
    MAX_LABEL,
    VERDICTS,
    Arrow,
    Bookmark,
    Comment,
    Mark,
    Node,
    Note,
    checked_names,
    checked_text,
    fit_for,
)
from ghoulash_lab.replay.reading import BadLineError, read_transcript
from ghoulash_lab.replay.storing import (
    check_size,
    checked_record,
    is_transcript,
    locate,
    name_to_save,
    source_of,
    store,
)
from ghoulash_lab.replay.times import check_order, checked_seconds
from ghoulash_lab.replay.transcript import write_transcript
from ghoulash_lab.replay.walk import line_through, walk
from ghoulash_lab.scene.svg import still


class TranscriptError(FileError):
    """A `line` of a transcript cannot stand. `replay` is the game before it, if one had begun."""

    def __init__(self, fault: str, line: int = 0, replay: "Replay | None" = None) -> None:
        super().__init__(fault, line, replay)
        self.fault, self.line, self.replay = fault, line, replay

    def __str__(self) -> str:
        if not self.replay:
            return self.fault
        return f"{self.fault} The game up to step {len(self.replay)} is kept as error.replay."


class Replay:
    """Every action and chance outcome of a game. Get one from a match, a board or `load`.

    A step is a player's action: step 0 is the start, and step `len(replay)` is the end.
    """

    def __init__(
        self, game: AnyGame, names: tuple[str, ...], seed: int | None, nodes: Sequence[Node]
    ) -> None:
        self.game = game
        self.seed = seed
        self._tree = Tree(names, list(nodes))
        # For a variation, the notes of its first node: they stay the same list through any edit.
        self._anchor: list[Note] | None = None
        self._root: Replay | None = None
        self._traced: tuple[list[Node], list[Node]] = ([], [])
        self._ending: tuple[list[Node], Result | None] = ([], None)

    @classmethod
    def load(cls, path: FilePath) -> "Replay":
        """Open a saved file, a .txt transcript or a bundled name. The rules check every action."""
        file = locate(path)
        text = read_text(file)
        if is_transcript(file) and not text.lstrip().startswith("{"):
            return cls._read(text, f"Cannot open {file}")
        record = checked_record(text, file)
        replay = cls(record.game, record.names, record.seed, record.nodes)
        replay._tree.source = source_of(file, text)
        return replay

    @classmethod
    def from_transcript(cls, text: str) -> "Replay":
        """Read a game that is typed with one action a line, under a line such as "game: ..."."""
        if not isinstance(text, str):
            raise OptionError(f"A transcript is text, not {shown(text)}. For a file, use load.")
        return cls._read(text, "Cannot read the transcript")

    @classmethod
    def _read(cls, text: str, failure: str) -> "Replay":
        try:
            record = read_transcript(text)
        except BadLineError as error:
            start = error.kept
            kept = cls(start.game, start.names, None, start.nodes) if start else None
            raise TranscriptError(f"{failure}: {error}", error.line, kept) from None
        return cls(record.game, record.names, None, record.nodes)

    def save(self, path: FilePath, *, overwrite: bool = False) -> Path:
        """Write the whole game, secrets included. If the write fails, an old file stays whole.

        A .txt file is a transcript, without the variations. If someone else has changed this
        replay's own file in the meantime, it is replaced only with `overwrite=True`.
        """
        file = name_to_save(path)
        with self._tree.lock:
            text = self.transcript(ALL) if is_transcript(file) else dumps(self._record())
            check_size(path, text, len(self._nodes))
            store(self._tree, path, text, whole=self._anchor is None, overwrite=overwrite)
        return file

    def _record(self) -> Record:
        return Record(self.game, self.names, self.seed, self._nodes)

    def transcript(
        self, view: Viewer = PUBLIC, *, steps: range | tuple[int, int] | None = None
    ) -> str:
        """The game as text, one action a line, with only what `view` knew and its notes.

        `steps` is a range, or the first and the last. `load` reads any that starts at step 0.
        """
        viewer = as_viewer(view, self.game.players)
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
        viewer = as_viewer(view, self.game.players)
        state, _ = next(islice(self._positions(), self._step(step), None))
        seen: View = self.game.view(state, viewer)
        return seen

    def log(self, view: Viewer = PUBLIC) -> list[str]:
        """The game in plain sentences, as that viewer heard it."""
        viewer = as_viewer(view, self.game.players)
        return [line.text for _, log in self._positions() for line in log.lines(viewer, self.names)]

    def analysis(self, view: Viewer = PUBLIC) -> Analysis:
        """What `annotate` found, as far as a seat, the public or "all" may know it."""
        viewer, line, swings = as_viewer(view, self.game.players), self._line, []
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

    # Notes

    def comment(self, step: int, text: str, *, view: Viewer = PUBLIC) -> None:
        """Add a comment. If it gives a secret away, name the `view` that may read it."""
        text = checked_text("A comment", text, MAX_COMMENT)
        self._add(step, Comment(text, as_viewer(view, self.game.players)))

    def mark(self, step: int, verdict: str, *, view: Viewer = PUBLIC) -> None:
        """Judge the action that led to a step: "!!", "!", "!?", "?!", "?" or "??"."""
        mark = Mark(one_of("verdict", verdict, VERDICTS), as_viewer(view, self.game.players))
        self._add(self._step(step, first=1), mark, alone=True)

    def bookmark(self, step: int, label: str, *, view: Viewer = PUBLIC) -> None:
        """Give a step a title, under which the board lists it."""
        label = checked_text("A bookmark", label, MAX_LABEL)
        self._add(step, Bookmark(label, as_viewer(view, self.game.players)), alone=True)

    def arrow(self, step: int, start: str, end: str, *, view: Viewer = PUBLIC) -> None:
        """Draw an arrow between two places on the board, or a ring if they are the same."""
        places = self.game.draw(self.view(step, view), Stage(self.names)).places
        start, end = (one_of("place", place, places) for place in (start, end))
        self._add(step, Arrow(start, end, as_viewer(view, self.game.players)))

    def notes(self, step: int, view: Viewer = PUBLIC) -> list[Note]:
        """The comments, marks, arrows and bookmarks at a step that are fit for a view."""
        viewer = as_viewer(view, self.game.players)
        return [note for note in self._line[self._step(step)].notes if fit_for(note, viewer)]

    def remove_note(self, step: int, note: Note) -> None:
        """Take away one of `notes(step, "all")`."""
        notes = self._line[self._step(step)].notes
        if note not in notes:
            mend = f"See replay.notes({step}, 'all')."
            raise OptionError(f"Step {step} has no note {shown(note)}. {mend}")
        with self._tree.editing():
            notes.remove(note)

    def _add(self, step: int, note: Note, alone: bool = False) -> None:
        """A note that stands `alone` replaces any other of its kind for its view."""
        notes = self._line[self._step(step)].notes
        with self._tree.editing():
            if alone:
                notes[:] = [n for n in notes if type(n) is not type(note) or n.view != note.view]
            notes.append(note)

    def undo(self) -> None:
        """Take back the latest edit of notes, names, times or variations, from board or cell."""
        self._tree.undo()

    def redo(self) -> None:
        """Make the edit that `undo` took back."""
        self._tree.redo()

    # Video time

    @property
    def times(self) -> dict[int, float]:
        """The steps that are tied to a video, each with its time in seconds."""
        tied = ((step, node.time.seconds) for step, node in enumerate(self._line))
        return {step: seconds for step, seconds in tied if seconds is not None}

    def set_time(self, step: int, seconds: float | str | None) -> None:
        """Tie a step to its moment in a video, as 725 or "12:05". None unties it."""
        step, time = self._step(step), None if seconds is None else checked_seconds(seconds)
        if time is not None:
            check_order(self.times | {step: time})
        with self._tree.editing():
            self._line[step].time.seconds = time

    # Variations

    @property
    def variations(self) -> list["Replay"]:
        """Each other line as a replay of its own, from the start to where it ends."""
        return [self._through(self._nodes[index]) for index in branches(self._nodes)]

    def add_variation(self, other: "Replay") -> None:
        """Keep the main line of `other`, which was played on from some step, as a branch."""
        if not isinstance(other, Replay):
            raise OptionError(f"A variation is a replay such as match.replay, not {shown(other)}.")
        if other.game != self.game or other._line[0].chance != self._line[0].chance:
            raise OptionError(
                "That replay has other options or another deal. Start it with Match.from_replay."
            )
        with self._tree.editing():
            nodes = grafted(self._tree.nodes, other._line)
            if len(nodes) > len(self._tree.nodes):
                self._tree.nodes = nodes

    def remove_variation(self, number: int) -> None:
        """Delete `variations[number]`, with any that branch from it."""
        with self._tree.editing():
            self._tree.nodes = pruned(self._nodes, self._branch_index(number))

    def promote_variation(self, number: int) -> None:
        """Make `variations[number]` the main line. The old one stays, as a variation."""
        with self._tree.editing():
            self._tree.nodes = promoted(self._nodes, self._branch_index(number))

    def _branch_index(self, number: int) -> int:
        if not (found := branches(self._nodes)):
            raise OptionError(f"There is no variation {shown(number)}: this replay has none.")
        return found[whole_number("variation", number, 0, len(found) - 1)]

    def _number_of(self, line: "Replay") -> int | None:
        """The place of a line in `variations`, if it is still there."""
        firsts = (self._nodes[index].notes for index in branches(self._nodes))
        return next((number for number, first in enumerate(firsts) if first is line._anchor), None)

    def _through(self, node: Node) -> "Replay":
        """The line through a node. An edit of it is an edit of the whole replay."""
        line = Replay(self.game, self.names, None, ())
        line._tree, line._anchor, line._root = self._tree, node.notes, self._root or self
        line._traced = self._tree.nodes, line._line
        return line

    @property
    def _nodes(self) -> list[Node]:
        return self._tree.nodes if self._anchor is None else self._line

    @property
    def _line(self) -> list[Node]:
        nodes = self._tree.nodes
        if self._traced[0] is not nodes:
            through = (i for i, node in enumerate(nodes) if node.notes is self._anchor)
            index = 0 if self._anchor is None else next(through, None)
            # A variation that has been removed stays as it was.
            self._traced = nodes, self._traced[1] if index is None else line_through(nodes, index)
        return self._traced[1]

    def _positions(self) -> Iterator[tuple[Any, Log]]:
        return walk(self.game, self._line)

    def _step(self, step: int, first: int = 0) -> int:
        return whole_number("step", step, first, len(self))

    def __repr__(self) -> str:
        return f"Replay({self.game.id!r}, steps={len(self)}, result={self.result})"

    def _repr_svg_(self) -> str:
        return still(self.game.draw(self.view(len(self)), Stage(self.names)))
