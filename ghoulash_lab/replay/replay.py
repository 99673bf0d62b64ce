"""A recorded game, as users handle it: read, annotated, branched, corrected and saved."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

from ghoulash_lab.engine.log import Log
from ghoulash_lab.engine.notation import as_outcomes, as_typed
from ghoulash_lab.engine.protocol import Result, Stage, View
from ghoulash_lab.engine.viewers import ALL, PUBLIC, Viewer, seat_among, viewer_among
from ghoulash_lab.errors import (
    MAX_TEXT,
    FileError,
    NotationError,
    OptionError,
    one_of,
    shown,
    unboxed,
    whole_number,
)
from ghoulash_lab.files import (
    AsRecord,
    FilePath,
    Known,
    decoded,
    read_bytes,
    read_text,
    real_path,
    write,
)
from ghoulash_lab.language import advised, marked
from ghoulash_lab.replay.correction import Correction, corrected
from ghoulash_lab.replay.estimates import estimate_at
from ghoulash_lab.replay.format import Record, dumps
from ghoulash_lab.replay.moments import Swing, estimated_swing, swing_at
from ghoulash_lab.replay.nodes import (
    MAX_LABEL,
    VERDICTS,
    Arrow,
    Bookmark,
    Comment,
    Mark,
    Node,
    Note,
    check_order,
    checked_names,
    checked_seconds,
    checked_text,
    fit_for,
    in_order,
)
from ghoulash_lab.replay.reader import BadLineError, read_transcript
from ghoulash_lab.replay.report import Analysis
from ghoulash_lab.replay.steps import has_unknowns, walk
from ghoulash_lab.replay.storage import (
    as_transcribed,
    check_size,
    checked_record,
    covers,
    has_own_remarks,
    is_bundled,
    is_transcript,
    locate,
    name_to_save,
)
from ghoulash_lab.replay.transcript import write_transcript
from ghoulash_lab.replay.tree import (
    Tree,
    branch_numbered,
    branches,
    end_of,
    line_to,
    merged,
    promoted,
    pruned,
)
from ghoulash_lab.scene.svg import still


class TranscriptError(FileError):
    """A `line` of a transcript cannot stand. `replay` is the game before it, if one had begun."""

    def __init__(self, fault: str, line: int = 0, replay: "Replay | None" = None) -> None:
        super().__init__(fault, line, replay)
        self.fault, self.line, self.replay = fault, line, replay

    def __str__(self) -> str:
        if not self.replay:
            return self.fault
        kept = f"The game up to step {len(self.replay)} is kept as error.replay."
        return advised(self.fault, kept)


class Replay:
    """Every action and chance outcome of a game. Get one from a match, a board or `load`.

    A step is a player's action: step 0 is the start, and step `len(replay)` is the end.
    """

    def __init__(
        self,
        record: Record,
        whole: "Replay | None" = None,
        anchor: Node | None = None,
        stops: bool = False,
    ) -> None:
        """A variation of a `whole` replay runs through its `anchor`, or `stops` there."""
        self.game, self.seed = record.game, record.seed
        self.tree: Tree = whole.tree if whole else Tree(record.names, record.nodes, record.bots)
        self._whole = whole
        # A node's notes stay the same list through any edit of the tree.
        self._anchor, self._stops = anchor and anchor.notes, stops
        # The files of a variation are its own, so that it cannot replace the whole replay's.
        self._known = Known() if whole else self.tree.files.known
        self._traced: tuple[list[Node], list[Node]] = ([], [])
        self._traced = self.tree.nodes, self.line
        self._ending: tuple[list[Node], Result | None] = ([], None)
        # The latest correction, if it cut the game short: its step, and the nodes before it.
        self._cut: tuple[int, list[Node]] | None = None

    # The game

    @property
    def names(self) -> tuple[str, ...]:
        """One a seat. Assign a list to rename the players."""
        return self.tree.names

    @names.setter
    def names(self, names: Sequence[str]) -> None:
        with self.tree.editing():
            self.tree.names = checked_names(names, self.game.players)

    def __len__(self) -> int:
        return len(self.line) - 1

    def __bool__(self) -> bool:
        return True

    @property
    def actions(self) -> list[str]:
        """The main line: `actions[0]` leads to step 1."""
        return [node.action for node in self.line[1:]]

    @property
    def result(self) -> Result | None:
        """How the main line ends, or None if it stops short."""
        if self._ending[0] is not self.line:
            self._ending = self.line, self.view(len(self)).result
        return self._ending[1]

    def view(self, step: int, view: Viewer = PUBLIC) -> View:
        """What a seat, the public or "all" knew at a step."""
        viewer = viewer_among(view, self.names)
        state, _ = next(islice(self.positions(), self._step(step), None))
        seen: View = self.game.view(state, viewer)
        return seen

    def log(self, view: Viewer = PUBLIC) -> list[str]:
        """The game in plain sentences, as that viewer heard it."""
        viewer = viewer_among(view, self.names)
        return [line.text for _, log in self.positions() for line in log.lines(viewer, self.names)]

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
        fork = next(filter(self.is_what_if, range(span.stop)), None)
        return write_transcript(self.game, self.names, self.line, viewer, span, fork)

    def analysis(self, view: Viewer = PUBLIC) -> Analysis:
        """What `annotate` found, as far as a seat, the public or "all" may know it.

        The Last Game has win chances without `annotate`, but no verdicts.
        """
        viewer, line, swings = viewer_among(view, self.names), self.line, list[Swing]()
        is_estimated = self.game.bots.estimate and not line[0].analysed.appraisal
        for step, (state, log) in enumerate(self.positions()):
            heard = log.lines(viewer, self.names)
            swing = swing_at(self.game, line, step, viewer, heard, self.names)
            if is_estimated:
                after = estimate_at(self.game, line[step], state, viewer)
                outlooks = swings[-1].after if swings else after, after
                swing = estimated_swing(self.game, line, step, outlooks, heard, self.names)
            if swing is None:
                break
            swings.append(swing)
        if not swings:
            raise OptionError("This replay has no analysis yet. Call gl.annotate(replay) first.")
        return Analysis(self.game, viewer, swings)

    # Notes

    def comment(self, step: int, text: str, *, view: Viewer = PUBLIC) -> None:
        """Add a comment. If it gives a secret away, name the `view` that may read it."""
        text = checked_text(marked("A comment"), text, MAX_TEXT)
        self._add(step, Comment(text, viewer_among(view, self.names)))

    def mark(self, step: int, verdict: str, *, view: Viewer = PUBLIC) -> None:
        """Judge the action that led to a step: "!!", "!", "!?", "?!", "?" or "??"."""
        mark = Mark(one_of("verdict", verdict, VERDICTS), viewer_among(view, self.names))
        self._add(self._step(step, first=1), mark, alone=True)

    def bookmark(self, step: int, label: str, *, view: Viewer = PUBLIC) -> None:
        """Give a step a title, under which the board lists it."""
        label = checked_text(marked("A bookmark"), label, MAX_LABEL)
        self._add(step, Bookmark(label, viewer_among(view, self.names)), alone=True)

    def arrow(self, step: int, start: str, end: str, *, view: Viewer = PUBLIC) -> None:
        """Draw an arrow between two places on the board, or a ring if they are the same."""
        places = self.game.drawing.draw(self.view(step, view), Stage(self.names)).places
        start, end = (one_of("place", place, places) for place in (start, end))
        self._add(step, Arrow(start, end, viewer_among(view, self.names)))

    def notes(self, step: int, view: Viewer = PUBLIC) -> list[Note]:
        """The comments, marks, arrows and bookmarks at a step that are fit for a view."""
        viewer = viewer_among(view, self.names)
        return [note for note in self.line[self._step(step)].notes if fit_for(note, viewer)]

    def remove_note(self, step: int, note: Note) -> None:
        """Take away one of `notes(step, "all")`."""
        notes = self.line[self._step(step)].notes
        if note not in notes:
            mend = f"See replay.notes({step}, 'all')."
            raise OptionError(f"Step {step} has no note {shown(note)}. {mend}")
        with self.tree.editing():
            notes.remove(note)

    def _add(self, step: int, note: Note, alone: bool = False) -> None:
        """A note that stands `alone` replaces any other of its kind for its view."""
        notes = self.line[self._step(step)].notes
        with self.tree.editing():
            if alone:
                notes[:] = [n for n in notes if type(n) is not type(note) or n.view != note.view]
            notes.append(note)

    @property
    def times(self) -> dict[int, float]:
        """The steps that are tied to a video, each with its time in seconds."""
        return in_order(node.time for node in self.line)

    def set_time(self, step: int, seconds: float | str | None) -> None:
        """Tie a step to its moment in a video, as 725 or "12:05". None unties it."""
        step, time = self._step(step), None if seconds is None else checked_seconds(seconds)
        if time is not None:
            check_order(self.times | {step: time})
        with self.tree.editing():
            self.line[step].time.seconds = time

    def undo(self) -> None:
        """Take back the latest edit of notes, names, times or variations, from board or cell."""
        self.tree.undo()

    def redo(self) -> None:
        """Make the edit that `undo` took back."""
        self.tree.redo()

    # Variations and corrections

    @property
    def variations(self) -> list["Replay"]:
        """Each other line as a replay of its own, from the start to where it ends."""
        return [self.through(self._nodes[index]) for index in branches(self._nodes)]

    def add_variation(self, other: "Replay") -> None:
        """Keep the main line of `other`, which was played on from some step, as a branch."""
        if not isinstance(other, Replay):
            raise OptionError(f"A variation is a replay such as match.replay, not {shown(other)}.")
        if other.game != self.game or other.line[0].chance != self.line[0].chance:
            raise OptionError(
                "That replay has other options or another deal. Start it with Match.from_replay."
            )
        with self.tree.editing():
            nodes = merged(self.tree.nodes, other.line)
            if len(nodes) > len(self.tree.nodes):
                self.tree.nodes = nodes

    def remove_variation(self, number: int) -> None:
        """Delete `variations[number]`, with any that branch from it."""
        with self.tree.editing():
            self.tree.nodes = pruned(self.tree.nodes, [branch_numbered(self._nodes, number)])

    def promote_variation(self, number: int) -> None:
        """Make `variations[number]` the main line. The old one stays, as a variation."""
        with self.tree.editing():
            self.tree.nodes = promoted(self.tree.nodes, branch_numbered(self._nodes, number))

    def correct(
        self, step: int, action: str, *, seen: Iterable[str] = (), by: int | str | None = None
    ) -> Correction:
        """Put right the action that led to a step, with `seen` and `by` as in `Match.play`.

        Later steps stay, with their notes, up to the first that is no longer legal. If there is
        such a step, the result names it, and the old line is kept as a variation.
        """
        if self._whole is not None:
            raise OptionError(
                marked("Only the main line can be corrected. Promote this variation first.")
            )
        if not isinstance(action, str):
            raise NotationError(f"An action is text, as in replay.actions, not {shown(action)}.")
        seat = None if by is None else seat_among(by, self.names)
        step, nodes = self._step(step, first=1), self.tree.nodes
        if self._cut and self._cut[0] == step and self.tree.gesture is self._cut:
            nodes = self._cut[1]  # a second try, which may make the later steps legal again
        with self.tree.editing(cut := (step, nodes)):
            self.tree.nodes, correction = corrected(
                self.game, nodes, step, as_typed(action), as_outcomes(seen), seat, self.is_real
            )
        self._cut = cut if correction.first_illegal else None
        return correction

    # Files

    @classmethod
    def load(cls, path: FilePath) -> "Replay":
        """Open a saved file, a .txt transcript or a bundled name. The rules check every action."""
        file = locate(path)
        content = read_bytes(file)
        text = decoded(content, file)
        if _is_typed(file, text):
            replay = cls._read(text, marked("Cannot open {file}", file=file), real_path(file))
            replay.tree.files.typed.note(file, content)
            return replay
        record = checked_record(text, file)
        replay = cls(record)
        files = replay.tree.files
        files.opened = real_path(file)
        if not (is_transcript(file) or is_bundled(file)):
            files.home, files.is_settled = files.opened, True
            files.known.note(file, content)
        return replay

    @classmethod
    def from_transcript(cls, text: str) -> "Replay":
        """Read a game that is typed with one action a line, under a line such as "game: ..."."""
        if not isinstance(text, str):
            raise OptionError(f"A transcript is text, not {shown(text)}. For a file, use load.")
        return cls._read(text, marked("Cannot read the transcript"))

    @classmethod
    def _read(cls, text: str, failure: str, file: Path | None = None) -> "Replay":
        def made(record: Record) -> Replay:
            replay = cls(record)
            replay.tree.files.opened = file
            return replay

        try:
            return made(read_transcript(text))
        except BadLineError as error:
            kept = made(error.kept) if error.kept else None
            raise TranscriptError(
                marked("{failure}: {error}", failure=failure, error=str(error)), error.line, kept
            ) from None

    def save(self, path: FilePath, *, overwrite: bool = False) -> Path:
        """Write the whole game, secrets included. A .txt file is a transcript, without variations.

        A file is replaced only if this replay last read or wrote it, or nothing in it would be
        lost, or `overwrite` is True. If the write fails, the old file stays whole.
        """
        file, files = name_to_save(path), self.tree.files
        with self.tree.lock:
            text = self.transcript(ALL) if is_transcript(file) else dumps(self.record)
            check_size(path, text, len(self._nodes))
            rule = AsRecord(self._known, lambda old: self._keeps_all(old, is_transcript(file)))
            write(file, text.encode(), rule, overwrite=overwrite)
            files.exported.pop(real_path(file), None)
            if not (files.is_settled or self._whole or is_transcript(file)):
                files.home, files.is_settled = real_path(file), True
        return file

    def _keeps_all(self, file: Path, typed: bool) -> bool:
        old, text = Replay.load(file).record, read_text(file)
        if _is_typed(file, text) and has_own_remarks(text, old):
            return False
        if self._whole is None and self.tree.files.typed.is_unchanged(file):
            return True
        return covers(as_transcribed(self.record) if typed else self.record, old)

    # For the rest of the package, and not promised to users

    @property
    def whole(self) -> "Replay":
        """The replay that this is a variation of, or else this one."""
        return self._whole or self

    @property
    def variation(self) -> int | None:
        """This line's place in the whole replay's `variations`, if it is one of them."""
        firsts = (self.tree.nodes[index].notes for index in branches(self.tree.nodes))
        return next((number for number, first in enumerate(firsts) if first is self._anchor), None)

    @property
    def line(self) -> list[Node]:
        """A node for each step."""
        nodes = self.tree.nodes
        if self._traced[0] is not nodes:
            through = (i for i, node in enumerate(nodes) if node.notes is self._anchor)
            index = 0 if self._anchor is None else next(through, None)
            line = self._traced[1]  # a variation that has been removed stays as it was
            if index is not None:
                line = line_to(nodes, index if self._stops else end_of(nodes, index))
            self._traced = nodes, line
        return self._traced[1]

    def positions(self) -> Iterator[tuple[Any, Log]]:
        return walk(self.game, self.line)

    def through(self, node: Node, *, stops: bool = False) -> "Replay":
        """The line through a node, or up to it. An edit of it is an edit of the whole replay."""
        return Replay(Record(self.game, self.names, None, []), self.whole, node, stops)

    def is_what_if(self, step: int) -> bool:
        """Whether a step of this line lies off the main line."""
        main = self.whole.line
        return step >= len(main) or main[step].notes is not self.line[step].notes

    @property
    def is_real(self) -> bool:
        """Whether it was told from a table, and not dealt here."""
        dealt = self.seed is not None or self.tree.bots is not None
        return not dealt or has_unknowns(self.line)

    @property
    def record(self) -> Record:
        """All that a file holds."""
        bots = None if self._whole else self.tree.bots
        return Record(self.game, self.names, self.seed, self._nodes, bots)

    @property
    def _nodes(self) -> list[Node]:
        return self.tree.nodes if self._anchor is None else self.line

    def _step(self, step: int, first: int = 0) -> int:
        if not len(self) and (first or (isinstance(step, int) and step > 0)):
            raise OptionError(
                marked("There is no step {step}: nothing has been played yet.", step=shown(step))
            )
        return whole_number("step", step, first, len(self))

    def __repr__(self) -> str:
        return f"Replay({self.game.id!r}, steps={len(self)}, result={self.result})"

    def _repr_svg_(self) -> str:
        return still(self.game.drawing.draw(self.view(len(self)), Stage(self.names)))


def _is_typed(file: Path, text: str) -> bool:
    return is_transcript(file) and not text.lstrip().startswith("{")
