"""A replay as one viewer saw it: a scene, the new lines of the log and the notes at each step."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from ghoulash_lab.bots import as_bot
from ghoulash_lab.engine.log import Line, Topic
from ghoulash_lab.engine.protocol import Stage
from ghoulash_lab.engine.viewers import PUBLIC, Viewer
from ghoulash_lab.errors import GhoulashError
from ghoulash_lab.replay.estimates import estimate_at
from ghoulash_lab.replay.moments import Swing, estimated_swing, swing_at
from ghoulash_lab.replay.nodes import Arrow, Bookmark, Comment, Mark, Note, Outlook
from ghoulash_lab.replay.replay import Replay
from ghoulash_lab.scene import parts
from ghoulash_lab.scene.model import Layer, Point, Scene, Sprite, viewport_at
from ghoulash_lab.scene.reel import Reel

BLANK = Scene(0, 0, (), "")


@dataclass(frozen=True, slots=True)
class Shot:
    step: int
    actor: int | None
    scene: Scene
    lines: Sequence[Line]
    notes: Sequence[Note] = ()
    swing: Swing | None = None
    # That of the shot before it in its film.
    earlier: Swing | None = None
    # Whether its step goes without saying, as a pass does.
    is_implied: bool = False

    @property
    def comments(self) -> list[str]:
        return [note.text for note in self.notes if isinstance(note, Comment)]

    @property
    def marks(self) -> list[str]:
        return [note.verdict for note in self.notes if isinstance(note, Mark)]

    @property
    def bookmarks(self) -> list[str]:
        return [note.label for note in self.notes if isinstance(note, Bookmark)]

    @property
    def ruling(self) -> str:
        """The analysis's verdict in a sentence, or nothing."""
        return self.swing.ruling if self.swing else ""

    @property
    def verdicts(self) -> list[str]:
        """The marks that someone wrote, or else the one that the analysis gave."""
        judgement = self.swing.judgement if self.swing else None
        return self.marks or ([judgement.verdict] if judgement and judgement.verdict else [])

    @property
    def remarks(self) -> list[str]:
        """What there is to read beside the log. A comment speaks in the verdict's place."""
        return self.comments or ([self.ruling] if self.ruling else [])

    @property
    def is_idle(self) -> bool:
        """Whether it has nothing to show, so that the arrow keys step over it."""
        return self.is_implied and not (self.lines or self.notes or self.ruling)

    @property
    def pause(self) -> int:
        """How long it stays up when the film runs by itself, in milliseconds."""
        if remarks := self.remarks:
            return min(1500 + 45 * sum(map(len, remarks)), 9000)
        if not self.lines:
            return 40
        if self.scene.lingers:
            return 1100
        return 320 if all(line.topic is Topic.PLAIN for line in self.lines) else 680

    def add_to(self, reel: Reel) -> None:
        notes = {"comments": self.comments, "marks": self.marks, "bookmarks": self.bookmarks}
        reel.add(
            self.scene,
            [
                {"text": line.text, "topic": str(line.topic), "seat": line.seat}
                for line in self.lines
            ],
            step=self.step,
            actor=self.actor,
            pause=self.pause,
            **({"review": self.swing.json(self.earlier)} if self.swing else {}),
            **({"idle": True} if self.is_idle else {}),
            **{kind: written for kind, written in notes.items() if written},
        )


def film(
    replay: Replay,
    viewer: Viewer,
    steps: range | None = None,
    drawn: range | None = None,
    *,
    graph: bool = False,
) -> Iterator[Shot]:
    """A shot for each of `steps`. Drawing is the slow part: outside `drawn`, scenes are blank.

    For a `graph`, the game's learned estimate stands in where there is no analysis.
    """
    game, names, styles = replay.game, replay.names, _styles(replay)
    stage: Stage[object] = Stage(names)
    steps = range(len(replay) + 1) if steps is None else steps
    line, implied = replay.line, None
    swing: Swing | None = None
    after: Outlook | None = None
    # It must not go on from playouts between other bots, or the join would look like a swing.
    stored = line[0].analysed.appraisal
    graph &= game.bots.estimate is not None and (stored is None or stored.bots == "expert")
    for step, (state, log) in enumerate(islice(replay.positions(), steps.stop)):
        is_implied = implied is not None and game.text(implied) == line[step].action
        implied, before = game.implied(state), after
        if graph and step >= steps.start - 1:
            stored = line[step].analysed.appraisal
            after = (
                stored.outlook_for(viewer)
                if stored
                else estimate_at(game, line[step], state, viewer)
            )
        if step < steps.start:
            continue
        notes, scene = replay.notes(step, viewer), BLANK
        if drawn is None or step in drawn:
            view = game.view(state, viewer)
            view.styles = () if replay.is_what_if(step) else styles
            scene = with_arrows(game.drawing.draw(view, stage), notes)
        lines = log.lines(viewer, names)
        earlier, swing = swing, swing_at(game, line, step, viewer, lines, names)
        if after and not swing:
            swing = estimated_swing(game, line, step, (before or after, after), lines, names)
        yield Shot(step, game.actor(state), scene, lines, notes, swing, earlier, is_implied)


def _styles(replay: Replay) -> tuple[str | None, ...]:
    """The bots that played the main line. One that is not built in counts as a person."""

    def known(bot: str) -> str | None:
        try:
            as_bot(replay.game, bot)
        except GhoulashError:
            return None
        return bot

    return tuple(bot and known(bot) for bot in replay.whole.tree.bots or ())


def first_turn(replay: Replay) -> int:
    """The step at which set-up is over, since watching things being hidden shows nothing."""
    for step, (_, log) in enumerate(replay.positions()):
        if any(line.topic is Topic.BEGIN for line in log.lines(PUBLIC, replay.names)):
            return step
    return 0


def with_arrows(scene: Scene, notes: Sequence[Note]) -> Scene:
    places = scene.places
    arrows = tuple(
        _arrow(scene, f"arrow {index}", places[note.start], places[note.end])
        for index, note in enumerate(notes)
        if isinstance(note, Arrow) and note.start in places and note.end in places
    )
    return replace(scene, sprites=scene.sprites + arrows) if arrows else scene


def _arrow(scene: Scene, key: str, start: Point, end: Point) -> Sprite:
    """One that starts on a viewport's sheet stands there, so that it pans with the sheet."""
    x, y = start if viewport_at(scene.viewports, *start) else (0, 0)
    shapes = parts.arrow((start[0] - x, start[1] - y), (end[0] - x, end[1] - y))
    return Sprite(key, shapes, Layer.NOTES, x, y)
