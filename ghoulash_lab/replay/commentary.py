"""What people write on a recorded game: notes, and the times of its steps in a video."""

from ghoulash_lab.engine.protocol import Stage
from ghoulash_lab.engine.viewers import PUBLIC, Viewer, viewer_among
from ghoulash_lab.errors import OptionError, one_of, shown
from ghoulash_lab.replay.nodes import (
    MAX_COMMENT,
    MAX_LABEL,
    VERDICTS,
    Arrow,
    Bookmark,
    Comment,
    Mark,
    Note,
    checked_text,
    fit_for,
)
from ghoulash_lab.replay.playback import Playback
from ghoulash_lab.replay.times import check_order, checked_seconds, in_order


class Commentary(Playback):
    """The part of a `Replay` that writes on its steps."""

    def comment(self, step: int, text: str, *, view: Viewer = PUBLIC) -> None:
        """Add a comment. If it gives a secret away, name the `view` that may read it."""
        text = checked_text("A comment", text, MAX_COMMENT)
        self._add(step, Comment(text, viewer_among(view, self.names)))

    def mark(self, step: int, verdict: str, *, view: Viewer = PUBLIC) -> None:
        """Judge the action that led to a step: "!!", "!", "!?", "?!", "?" or "??"."""
        mark = Mark(one_of("verdict", verdict, VERDICTS), viewer_among(view, self.names))
        self._add(self._step(step, first=1), mark, alone=True)

    def bookmark(self, step: int, label: str, *, view: Viewer = PUBLIC) -> None:
        """Give a step a title, under which the board lists it."""
        label = checked_text("A bookmark", label, MAX_LABEL)
        self._add(step, Bookmark(label, viewer_among(view, self.names)), alone=True)

    def arrow(self, step: int, start: str, end: str, *, view: Viewer = PUBLIC) -> None:
        """Draw an arrow between two places on the board, or a ring if they are the same."""
        places = self.game.drawing.draw(self.view(step, view), Stage(self.names)).places
        start, end = (one_of("place", place, places) for place in (start, end))
        self._add(step, Arrow(start, end, viewer_among(view, self.names)))

    def notes(self, step: int, view: Viewer = PUBLIC) -> list[Note]:
        """The comments, marks, arrows and bookmarks at a step that are fit for a view."""
        viewer = viewer_among(view, self.names)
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
        return in_order(node.time for node in self._line)

    def set_time(self, step: int, seconds: float | str | None) -> None:
        """Tie a step to its moment in a video, as 725 or "12:05". None unties it."""
        step, time = self._step(step), None if seconds is None else checked_seconds(seconds)
        if time is not None:
            check_order(self.times | {step: time})
        with self._tree.editing():
            self._line[step].time.seconds = time
