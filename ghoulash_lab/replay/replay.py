"""A recorded game, as users handle it: opened, saved, and branched into variations."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from ghoulash_lab.engine.notation import as_outcomes, as_typed
from ghoulash_lab.engine.protocol import AnyGame
from ghoulash_lab.engine.viewers import ALL
from ghoulash_lab.errors import FileError, NotationError, OptionError, shown, whole_number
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
from ghoulash_lab.replay.branches import branches, merged, promoted, pruned
from ghoulash_lab.replay.commentary import Commentary
from ghoulash_lab.replay.correction import Correction, corrected
from ghoulash_lab.replay.format import Record, dumps
from ghoulash_lab.replay.nodes import Node
from ghoulash_lab.replay.reading import BadLineError, read_transcript
from ghoulash_lab.replay.storing import (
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
from ghoulash_lab.replay.table import has_unknowns


class TranscriptError(FileError):
    """A `line` of a transcript cannot stand. `replay` is the game before it, if one had begun."""

    def __init__(self, fault: str, line: int = 0, replay: "Replay | None" = None) -> None:
        super().__init__(fault, line, replay)
        self.fault, self.line, self.replay = fault, line, replay

    def __str__(self) -> str:
        if not self.replay:
            return self.fault
        return f"{self.fault} The game up to step {len(self.replay)} is kept as error.replay."


class Replay(Commentary):
    """Every action and chance outcome of a game. Get one from a match, a board or `load`.

    A step is a player's action: step 0 is the start, and step `len(replay)` is the end.
    """

    def __init__(
        self, game: AnyGame, names: tuple[str, ...], seed: int | None, nodes: Sequence[Node]
    ) -> None:
        super().__init__(game, names, nodes)
        self.seed = seed
        self._root: Replay | None = None
        # The files of a variation are its own, so that it cannot replace the whole replay's.
        self._known = self._tree.known

    @classmethod
    def load(cls, path: FilePath) -> "Replay":
        """Open a saved file, a .txt transcript or a bundled name. The rules check every action."""
        file = locate(path)
        content = read_bytes(file)
        text = decoded(content, file)
        if _is_typed(file, text):
            replay = cls._read(text, f"Cannot open {file}", real_path(file))
            replay._tree.typed.note(file, content)
            return replay
        record = checked_record(text, file)
        replay = cls(record.game, record.names, record.seed, record.nodes)
        tree = replay._tree
        tree.bots, tree.opened = record.bots, real_path(file)
        if not (is_transcript(file) or is_bundled(file)):
            tree.home = tree.opened
            tree.known.note(file, content)
        return replay

    @classmethod
    def from_transcript(cls, text: str) -> "Replay":
        """Read a game that is typed with one action a line, under a line such as "game: ..."."""
        if not isinstance(text, str):
            raise OptionError(f"A transcript is text, not {shown(text)}. For a file, use load.")
        return cls._read(text, "Cannot read the transcript")

    @classmethod
    def _read(cls, text: str, failure: str, file: Path | None = None) -> "Replay":
        def made(record: Record) -> Replay:
            replay = cls(record.game, record.names, None, record.nodes)
            replay._tree.opened = file
            return replay

        try:
            return made(read_transcript(text))
        except BadLineError as error:
            kept = made(error.kept) if error.kept else None
            raise TranscriptError(f"{failure}: {error}", error.line, kept) from None

    def save(self, path: FilePath, *, overwrite: bool = False) -> Path:
        """Write the whole game, secrets included. A .txt file is a transcript, without variations.

        A file is replaced only if this replay last read or wrote it, or nothing in it would be
        lost, or `overwrite` is True. If the write fails, the old file stays whole.
        """
        file, tree = name_to_save(path), self._tree
        with tree.lock:
            text = self.transcript(ALL) if is_transcript(file) else dumps(self._record())
            check_size(path, text, len(self._nodes))
            rule = AsRecord(self._known, lambda old: self._keeps_all(old, is_transcript(file)))
            write(file, text.encode(), rule, overwrite=overwrite)
            tree.exported.pop(real_path(file), None)
            if not (tree.home or tree.in_play or self._root or is_transcript(file)):
                tree.home = real_path(file)
        return file

    def _keeps_all(self, file: Path, typed: bool) -> bool:
        old, text = Replay.load(file)._record(), read_text(file)
        if _is_typed(file, text) and has_own_remarks(text, old):
            return False
        if self._root is None and self._tree.typed.is_unchanged(file):
            return True
        return covers(as_transcribed(self._record()) if typed else self._record(), old)

    def _record(self) -> Record:
        bots = None if self._root else self._tree.bots
        return Record(self.game, self.names, self.seed, self._nodes, bots)

    # A real game

    @property
    def _is_real(self) -> bool:
        """Whether it was told from a table, and not dealt here."""
        dealt = self.seed is not None or self._tree.bots is not None
        return not dealt or has_unknowns(self._line)

    def correct(self, step: int, action: str, *, seen: Iterable[str] = ()) -> Correction:
        """Put right the action that led to a step, with what was `seen`, as in `Match.play`.

        Later steps stay, with their notes, up to the first that is no longer legal. If there is
        such a step, the result names it, and the old line is kept as a variation.
        """
        if self._root is not None:
            raise OptionError("Only the main line can be corrected. Promote this variation first.")
        if not isinstance(action, str):
            raise NotationError(f"An action is text, as in replay.actions, not {shown(action)}.")
        with self._tree.editing():
            self._tree.nodes, correction = corrected(
                self.game,
                self._nodes,
                self._step(step, first=1),
                as_typed(action),
                as_outcomes(seen),
            )
        return correction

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
            nodes = merged(self._tree.nodes, other._line)
            if len(nodes) > len(self._tree.nodes):
                self._tree.nodes = nodes

    def remove_variation(self, number: int) -> None:
        """Delete `variations[number]`, with any that branch from it."""
        with self._tree.editing():
            self._tree.nodes = pruned(self._nodes, [self._branch_index(number)])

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

    def _through(self, node: Node, *, stops: bool = False) -> "Replay":
        """The line through a node, or up to it. An edit of it is an edit of the whole replay."""
        line = Replay(self.game, self.names, None, ())
        line._tree, line._anchor, line._root = self._tree, node.notes, self._root or self
        line._stops, line._known = stops, Known()
        line._traced = self._tree.nodes, line._line
        return line

    def _is_what_if(self, step: int) -> bool:
        """Whether a step of this line lies off the main line."""
        main = (self._root or self)._line
        return step >= len(main) or main[step].notes is not self._line[step].notes


def _is_typed(file: Path, text: str) -> bool:
    return is_transcript(file) and not text.lstrip().startswith("{")
