"""A recorded game, as users handle it: opened, saved, and branched into variations."""

from collections.abc import Sequence
from pathlib import Path

from ghoulash_lab.engine.files import FilePath, read_text
from ghoulash_lab.engine.protocol import AnyGame
from ghoulash_lab.engine.viewers import ALL
from ghoulash_lab.errors import FileError, OptionError, shown, whole_number
from ghoulash_lab.replay.branches import branches, grafted, promoted, pruned
from ghoulash_lab.replay.commentary import Commentary
from ghoulash_lab.replay.format import Record, dumps
from ghoulash_lab.replay.nodes import (
    Node,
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
