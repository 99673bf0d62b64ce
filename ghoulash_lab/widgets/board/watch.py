"""A replay at the board. The browser gets one view's frames and steps through them alone."""

from collections import Counter
from dataclasses import asdict

from ghoulash_lab.engine.protocol import Stage
from ghoulash_lab.engine.viewers import Viewer, shown_names, viewer_among
from ghoulash_lab.errors import switch, whole_number
from ghoulash_lab.language import say
from ghoulash_lab.replay import Replay
from ghoulash_lab.replay.film import film, first_turn
from ghoulash_lab.replay.nodes import Bookmark, Node, Note, fit_for
from ghoulash_lab.replay.tree import branch_numbered, placings
from ghoulash_lab.scene.reel import Json, Reel
from ghoulash_lab.widgets.board.saved_games import was_left_in_play

# A longer replay opens with one stretch drawn, and the browser then asks for the others.
DRAWN_AT_ONCE, STRETCH = 600, 200
# If an edit touches more steps than this, it is quicker to send the whole film again.
MOST_REDRAWN = 6


class Watching:
    def __init__(
        self, replay: Replay, view: Viewer, step: int | None, spoilers: bool = True
    ) -> None:
        # The replay with all its variations, and the line of it that is on show.
        self.whole, self.replay = replay.whole, replay
        self.viewer = viewer_among(view, replay.names)
        self.spoilers = switch("spoilers", spoilers)
        self.step = first_turn(replay)
        if step is not None:
            self.seek(step)
        # What the browser was last told.
        self._filmed: object = None
        self._written: dict[int, list[Note]] = {}

    def seek(self, step: int) -> None:
        self.step = whole_number("step", step, 0, len(self.replay))

    # Lines

    def line(self, variation: int | None) -> Replay:
        nodes = self.whole.tree.nodes
        if variation is None:
            return self.whole
        return self.whole.through(nodes[branch_numbered(nodes, variation)])

    def turn_to(self, variation: int | None, step: int | None = None) -> None:
        """Show another line: at `step`, or else where it parts from the one on show."""
        old, new = self.replay, self.line(variation)
        if step is None:
            pairs = zip(old.line, new.line, strict=False)
            last_shared = sum(ours.notes is theirs.notes for ours, theirs in pairs) - 1
            step = min(self.step, last_shared) if variation is None else last_shared + 1
        self.step = whole_number("step", min(step, len(new)), 0)
        self.replay = new

    # To the browser

    def afresh(self) -> Json:
        reel = Reel()
        for shot in film(self.replay, self.viewer, drawn=self._stretch(self.step), graph=True):
            shot.add_to(reel)
        self._filmed, self._written = self._footage(), self._notes()
        return reel.cut() | {"fresh": True, "step": self.step, "spoilers": self.spoilers}

    def pictures(self, step: int) -> Json:
        """The stretch that holds a step."""
        return self._cut(self._stretch(step))

    def catch_up(self) -> list[Json] | None:
        """After an edit, a cut for each step whose notes changed. None if more than that did."""
        if self.replay is not self.whole and self.replay.variation is None:
            self.turn_to(None)
        self.step = min(self.step, len(self.replay))
        old, new = self._written, self._notes()
        changed = sorted(step for step in old | new if old.get(step) != new.get(step))
        if self._filmed != self._footage() or len(changed) > MOST_REDRAWN:
            return None
        self._written = new
        return [self._cut(range(step, step + 1)) for step in changed]

    def papers(self) -> Json:
        """What the editing tools show. Like the film, it holds only what is fit for the view."""
        replay, tree = self.replay, self.whole.tree
        return {
            "variation": replay.variation,
            "notes": {
                step: [{"kind": type(note).__name__.lower(), **asdict(note)} for note in notes]
                for step, notes in self._notes().items()
            },
            "times": replay.times,
            "outline": outline(self.whole, self.viewer),
            "elsewhere": list(self._notes_elsewhere().items()),
            "undo": tree.can_undo,
            "redo": tree.can_redo,
        }

    def setting(self) -> Json:
        """What the editing tools need once. Places are public, and that view needs no odds."""
        replay = self.replay
        scene = replay.game.drawing.draw(replay.view(self.step), Stage(replay.names))
        return {
            "places": dict(scene.places),
            "told": self.whole.is_real,
            "unfinished": was_left_in_play(self.whole),
        }

    def _notes_elsewhere(self) -> Counter[Viewer]:
        """How many notes each other view has that this one is not shown."""
        notes = (note for node in self.whole.tree.nodes for note in node.notes)
        return Counter(note.view for note in notes if not fit_for(note, self.viewer))

    def _footage(self) -> object:
        """Differs when the film must be made again: for other names, steps or analysis."""
        line = self.replay.line
        return self.replay.names, [
            (n.action, n.chance, n.fresh, n.analysed.appraisal) for n in line
        ]

    def _notes(self) -> dict[int, list[Note]]:
        return {
            step: fit
            for step, node in enumerate(self.replay.line)
            if (fit := [note for note in node.notes if fit_for(note, self.viewer)])
        }

    def _cut(self, steps: range) -> Json:
        reel = Reel()
        for shot in film(self.replay, self.viewer, steps):
            shot.add_to(reel)
        return reel.cut()

    def _stretch(self, step: int) -> range:
        if len(self.replay) <= DRAWN_AT_ONCE:
            return range(len(self.replay) + 1)
        first = whole_number("step", step, 0, len(self.replay)) // STRETCH * STRETCH
        return range(first, first + STRETCH)


# The steps and numbers of the variations that lead to an entry, which sort as the tree reads.
_Path = tuple[tuple[int, int], ...]


def outline(replay: Replay, viewer: Viewer) -> list[Json]:
    nodes, placed = replay.tree.nodes, placings(replay.tree.nodes)
    paths: dict[int | None, _Path] = {None: ()}
    entries: list[tuple[_Path, Json]] = []
    for node, (step, line) in zip(nodes, placed, strict=True):
        titles = [n.label for n in node.notes if isinstance(n, Bookmark) and fit_for(n, viewer)]
        entry = {"step": step, "variation": line}
        if line is not None and node.parent is not None and line not in paths:
            paths[line] = (*paths[placed[node.parent][1]], (step, line))
            # Not named for its action, which may be a secret.
            label = titles[-1] if titles else _name(replay, node, line)
            fork = {"label": label, "branch": True, "leaves": placed[node.parent][1]}
            entries.append((paths[line], entry | fork))
        elif titles:
            entries.append(((*paths[line], (step, -1)), entry | {"label": titles[-1]}))
    entries.sort(key=lambda pair: pair[0])
    return [entry | {"depth": len(paths[entry["variation"]])} for _, entry in entries]


def _name(replay: Replay, first: Node, number: int) -> str:
    assert first.seat is not None
    return say(
        "What if {number}: {who}, fresh deal" if first.fresh else "What if {number}: {who}",
        number=number + 1,
        who=shown_names(replay.names)[first.seat],
    )
