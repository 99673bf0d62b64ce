"""The board widget: what Python and the browser may ask of it."""

from collections.abc import Iterable
from typing import Any

import traitlets

from ghoulash_lab import assets
from ghoulash_lab.engine.chance import stream_seed
from ghoulash_lab.engine.protocol import Stage
from ghoulash_lab.engine.viewers import PUBLIC, as_viewer, shown_names
from ghoulash_lab.errors import (
    IllegalActionError,
    NotationError,
    known_keywords,
    shown,
)
from ghoulash_lab.language import again, say
from ghoulash_lab.match import Match
from ghoulash_lab.provenance import quiet_line
from ghoulash_lab.publish.live import Overlay
from ghoulash_lab.replay import Replay
from ghoulash_lab.replay.recording import Recording
from ghoulash_lab.scene.model import Offer
from ghoulash_lab.scene.reel import Json
from ghoulash_lab.scene.svg import still
from ghoulash_lab.scene.theme import Theme
from ghoulash_lab.widgets.base import LabWidget
from ghoulash_lab.widgets.entering import Entering
from ghoulash_lab.widgets.playing import Playing
from ghoulash_lab.widgets.saved_games import resumed, stored
from ghoulash_lab.widgets.studio import Studio
from ghoulash_lab.widgets.visitors import serving_visitors
from ghoulash_lab.widgets.watching import Watching


class Board(LabWidget):
    """Plays a game or shows a replay, and can turn from one to the other."""

    _esm = assets.script("board.js")
    _css = assets.stylesheet("board.css", "studio.css", "review.css")

    # What shows before the kernel has answered. Synced state is saved with the notebook, so this
    # is always the public view; any other travels in messages.
    _opening: Any = traitlets.Dict().tag(sync=True)
    # Set while spoilers are off, so that a reloaded page knows it before the kernel answers.
    _guarded = traitlets.Bool(False).tag(sync=True)

    def __init__(self, whole: Replay, mode: Playing | Watching, theme: str) -> None:
        # Counts films, so that a click on a picture that has since changed can be dropped.
        self._tick = 0
        # Counts all messages, so that the browser can tell when one went astray.
        self._told = 0
        self._theme_on_screen: str | None = None
        self._overlays: list[Overlay] = []
        self._studio = Studio(self)
        self._take_up(whole, mode)
        super().__init__(theme, _opening=self._public_opening())

    def _take_up(self, whole: Replay, mode: Playing | Watching) -> None:
        """Turn to another game. `whole` is its record, with every variation."""
        self._whole = whole
        # The latest game played here, whose seats a new game takes.
        self._played: Playing | None = None
        self._enter(mode)
        self._studio.follow(whole)

    def _enter(self, mode: Playing | Watching, origin: Watching | None = None) -> None:
        """What is played from an `origin` is a what-if, and leads back there."""
        self._mode, self._origin = mode, origin
        self._recording: Recording | None = None
        # The step that is being entered again, to correct it.
        self._correcting: int | None = None
        if isinstance(mode, Playing):
            self._recording = Recording(self._whole, mode.match._played(), is_main=not origin)
        if type(mode) is Playing and not origin:
            self._played, self._whole._tree.bots = mode, stored(mode.seats)

    # From Python

    @property
    def replay(self) -> Replay:
        """The game on the board. It grows as play goes on, and the board saves any edit of it."""
        return self._recording.replay if self._recording else self._watching().replay

    @property
    def step(self) -> int:
        """The step on show. While watching, set it to go there."""
        return self._mode.match.step if isinstance(self._mode, Playing) else self._mode.step

    @step.setter
    def step(self, step: int) -> None:
        if not isinstance(self._mode, Watching):
            raise IllegalActionError("A game in play cannot jump to a step. Watch its replay.")
        with self._turn:
            self._mode.seek(step)
            self._tell({"type": "seek", "step": self._mode.step})
            self._air()

    @property
    def variation(self) -> int | None:
        """Which of the replay's `variations` is on show, or None for the main line. Settable."""
        return self._watching().variation

    @variation.setter
    def variation(self, number: int | None) -> None:
        with self._turn:
            self._studio.turn_to(self._watching(), number)

    @property
    def spoilers(self) -> bool:
        """While False, the board gives away nothing beyond the furthest step shown. Settable."""
        return self._watching().spoilers

    @spoilers.setter
    def spoilers(self, spoilers: bool) -> None:
        with self._turn:
            self._studio.set_spoilers(self._watching(), spoilers)

    @property
    def theme(self) -> str:
        """The theme on screen, "light" or "dark". It is "auto" until a browser has shown it."""
        return self._theme_on_screen or self._theme

    def actions(self) -> list[str]:
        """What the person to move may play."""
        playing = self._playing()
        return playing.match.actions() if playing.match.actor in playing.people else []

    def play(self, action: str) -> None:
        """Play for the person to move, as a click would. The bots then answer."""
        if not isinstance(action, str) or not action:
            raise NotationError(f"An action is text from board.actions(), not {shown(action)}.")
        with self._turn:
            self._type(action)
            if isinstance(self._mode, Entering) and self._mode.question:
                raise self._mode.question.needed

    def _type(self, action: str) -> None:
        self._show(self._playing().take(Offer(action, action)))

    def undo(self) -> None:
        """Take back a person's last action, and what the bots did after it."""
        with self._turn:
            self._show([self._playing().undo()])

    @known_keywords
    def overlay(
        self,
        view: Any = PUBLIC,
        *,
        layout: str = "full",
        upright: bool = False,
        theme: str = "auto",
    ) -> Overlay:
        """A live page for OBS that follows this board, and shows only `view`.

        Paste its `url` into a Browser source. `layout` is "full", "board" or "meters".
        """
        with self._turn:
            self._overlays.append(Overlay(self.replay, view, layout, upright, theme))
            self._air()
            return self._overlays[-1]

    def close(self) -> None:
        for overlay in getattr(self, "_overlays", ()):
            overlay.close()
        if hasattr(self, "_studio"):
            self._studio.follow(None)
        super().close()

    def _playing(self) -> Playing:
        if not isinstance(self._mode, Playing):
            raise IllegalActionError("This board shows a replay. Press 'Play on' to take over.")
        return self._mode

    def _watching(self) -> Watching:
        if not isinstance(self._mode, Watching):
            raise IllegalActionError("This board shows a game in play. Watch its replay.")
        return self._mode

    # From the browser

    def _answer(self, request: Json) -> None:
        """A request with an id always gets a receipt, after all else and after any save."""
        taken = True
        try:
            taken = self._act_on(request) or self._studio.answer(request)
        finally:
            if "id" in request:
                receipt = {"id": request["id"], "taken": taken, "tick": self._tick}
                self._tell({"type": "receipt", **receipt})

    def _act_on(self, request: Json) -> bool:
        mode, current = self._mode, request.get("tick") == self._tick
        match request:
            case {"type": "hello"}:
                self._show([mode.afresh()])
                self._studio.greet()
            case {"type": "theme", "theme": "light" | "dark" as theme}:
                self._theme_on_screen = theme
                self._air()
            case {"type": "take", "offer": int(index)} if current and isinstance(mode, Playing):
                self._show(mode.take(mode.offers[index]))
            case {"type": "lift"} if current and isinstance(mode, Playing):
                self._show([mode.lift_curtain()])
            case {"type": "hint"} if current and isinstance(mode, Playing) and mode.acting:
                *films, notice = mode.hint()
                self._show(films)
                self._tell(notice)
            case {"type": "ask-again"} if isinstance(mode, Playing):
                self._show([mode.ask_again()])
            case {"type": "undo"} if isinstance(mode, Playing):
                self.undo()
            case {"type": "new"} if current and self._played:
                self._new_game(self._played)
            case {"type": "review"} if isinstance(mode, Playing):
                self._review(mode)
            case {"type": "at", "step": int(step)} if isinstance(mode, Watching):
                mode.seek(step)
                self._air()
            case {"type": "pictures", "step": int(step)} if current and isinstance(mode, Watching):
                self._tell({"type": "pictures", "tick": self._tick, **mode.pictures(step)})
            case {"type": "view", "view": view, "step": int(step)} if isinstance(mode, Watching):
                mode.seek(step)
                mode.viewer = as_viewer(view, mode.replay.game.players)
                self._show([mode.afresh()])
            case {"type": "play-on", "step": int(step)} if isinstance(mode, Watching):
                mode.seek(step)
                self._studio.branch(mode, "same", bots=True)
            case {"type": "go-on"} if isinstance(mode, Watching):
                self._start(resumed(self._whole))
            case _:
                return False
        return True

    def _new_game(self, last: Playing) -> None:
        old = last.match
        seed = stream_seed(old._seed, "next game") >> 80
        match = Match(old.game, seed=seed, names=self._whole.names)
        self._open(match.replay, Playing(match, last.seats))

    def _open(self, whole: Replay, mode: Playing | Watching) -> None:
        self._take_up(whole, mode)
        self._begin()

    def _start(self, playing: Playing, origin: Watching | None = None) -> None:
        self._enter(playing, origin)
        self._begin()

    def _begin(self) -> None:
        mode = self._mode
        self._show([mode.afresh() | {"jump": True}])
        if isinstance(mode, Playing):
            self._show(mode.let_bots_play())

    def _review(self, playing: Playing) -> None:
        """In the public view, where a note is for everyone who opens the file."""
        origin, recording, at_table = self._origin, self._recording, isinstance(playing, Entering)
        self._enter(origin or Watching(self._whole, PUBLIC, self.step if at_table else None))
        self._watching().catch_up()
        self._show([self._mode.afresh() | ({"edit": True} if at_table else {})])
        if origin and recording and recording.own:
            self._tell({"type": "notice", "text": say("What you played is kept as a variation.")})

    # To the browser

    def _tell(self, message: Json) -> None:
        self._told += 1
        self.send(message | {"number": self._told})

    def _show(self, messages: Iterable[Json]) -> None:
        """A move is shown first and saved next, and the bots' replies are saved together."""
        try:
            for count, message in enumerate(messages):
                self._tick += 1
                heading = self._heading(self._mode) if message.get("fresh") else {}
                heading |= self._studio.heading() if heading else {}
                self._tell({"type": "film", "tick": self._tick, **heading, **message})
                if not count or self._overlays:
                    self._record()
                self._air()
        finally:
            self._record()
        self._guarded = isinstance(self._mode, Watching) and not self._mode.spoilers
        if self._correcting == self.step and self._origin:
            self._studio.correct(self._origin, self._playing().match._played()[-1])

    def _record(self) -> None:
        if self._recording and self._correcting is None:
            self._recording.follow(self._playing().match._played())

    def _air(self) -> None:
        """Bring the live overlays to the step on show."""
        self._overlays = [overlay for overlay in self._overlays if not overlay.closed]
        for overlay in self._overlays:
            mode, replay = self._mode, self.replay
            step = min(self.step, len(replay))
            seat = replay._line[step].seat
            by_bot = isinstance(mode, Playing) and seat is not None and seat not in mode.people
            overlay.follow(replay, step, self.theme, paced=by_bot)

    def _heading(self, mode: Playing | Watching) -> Json:
        source = mode.match if isinstance(mode, Playing) else mode.replay
        return {
            "mode": "play" if isinstance(mode, Playing) else "watch",
            "title": again(source.game.title),
            "landmark": str(source.game.drawing.landmark),
            "names": shown_names(source.names),
            "viewer": mode.viewer,
            "assumptions": quiet_line(source.game.assumptions),
            "branch": self._origin is not None,
            "visitor": serving_visitors(),
            "rematch": self._played is not None,
        }

    def _public_opening(self) -> Json:
        mode = self._mode
        public: Playing | Watching
        if isinstance(mode, Playing):
            public = Playing(mode.match, mode.seats)
            public.viewer, public.people = PUBLIC, []
        else:
            public = Watching(mode.replay, PUBLIC, mode.step, mode.spoilers)
        return {"type": "film", "tick": 0, **self._heading(public), **public.afresh()}

    def _still(self, theme: Theme) -> str:
        replay = self.replay
        return still(replay.game.drawing.draw(replay.view(self.step), Stage(replay.names)), theme)

    def __repr__(self) -> str:
        doing = "playing" if isinstance(self._mode, Playing) else "watching"
        return f"Board({self.replay.game.id!r}, {doing}, step={self.step})"
