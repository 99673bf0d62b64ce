"""The board widget: what Python and the browser may ask of it."""

from collections.abc import Iterable
from typing import Any

import traitlets

from ghoulash_lab import assets
from ghoulash_lab.engine.chance import stream_seed
from ghoulash_lab.engine.protocol import Stage
from ghoulash_lab.engine.viewers import PUBLIC, as_viewer, shown_names
from ghoulash_lab.errors import IllegalActionError, NotationError, no_other_options, shown
from ghoulash_lab.language import again, say
from ghoulash_lab.match import Match
from ghoulash_lab.provenance import quiet_line
from ghoulash_lab.publish.live import Overlay
from ghoulash_lab.replay import Replay
from ghoulash_lab.scene.model import Offer
from ghoulash_lab.scene.reel import Json
from ghoulash_lab.scene.svg import still
from ghoulash_lab.scene.theme import Theme
from ghoulash_lab.widgets.base import LabWidget
from ghoulash_lab.widgets.entering import Entering
from ghoulash_lab.widgets.playing import Playing
from ghoulash_lab.widgets.saving import Saver
from ghoulash_lab.widgets.studio import Studio
from ghoulash_lab.widgets.visitors import download, serving_visitors
from ghoulash_lab.widgets.watching import Watching


class Board(LabWidget):
    """Plays a game or shows a replay, and can turn from one to the other."""

    _esm = assets.script("board.js")
    _css = assets.stylesheet("board.css", "studio.css", "review.css")

    # What shows before the kernel has answered. Synced state is saved with the notebook, so this
    # is always the public view; any other travels in messages.
    _opening: Any = traitlets.Dict().tag(sync=True)

    def __init__(self, mode: Playing | Watching, theme: str) -> None:
        self._mode = mode
        # The latest game played here, and the replay that it was played on from.
        self._played = mode if type(mode) is Playing else None
        self._origin: Watching | None = None
        self._saver = Saver()
        # Counts messages, so that a click on a picture that has since changed can be dropped.
        self._tick = 0
        self._theme_on_screen: str | None = None
        self._overlays: list[Overlay] = []
        self._studio = Studio(self)
        super().__init__(theme, _opening=self._public_opening())
        self._studio.follow(mode.whole if isinstance(mode, Watching) else None)

    # From Python

    @property
    def replay(self) -> Replay:
        """The game on the board, so far."""
        mode = self._mode
        return mode.match.replay if isinstance(mode, Playing) else mode.replay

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
            self.send({"type": "seek", "step": self._mode.step})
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

    def overlay(
        self,
        view: Any = PUBLIC,
        *,
        layout: str = "full",
        upright: bool = False,
        theme: str = "auto",
        **unknown: Any,
    ) -> Overlay:
        """A live page for OBS that follows this board, and shows only `view`.

        Paste its `url` into a Browser source. `layout` is "full", "board" or "meters".
        """
        no_other_options("overlay", unknown, ("view", "layout", "upright", "theme"))
        with self._turn:
            self._overlays.append(Overlay(self.replay, view, layout, upright, theme))
            self._air()
            return self._overlays[-1]

    def close(self) -> None:
        for overlay in getattr(self, "_overlays", ()):
            overlay.close()
        if hasattr(self, "_studio"):
            self._studio.forget()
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
                self.send(notice)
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
                self.send({"type": "pictures", "tick": self._tick, **mode.pictures(step)})
            case {"type": "view", "view": view, "step": int(step)} if isinstance(mode, Watching):
                mode.seek(step)
                mode.viewer = as_viewer(view, mode.replay.game.players)
                self._show([mode.afresh()])
            case {"type": "play-on", "step": int(step)} if isinstance(mode, Watching):
                mode.seek(step)
                self._studio.branch(mode, "same", bots=True)
            case {"type": "save", "name": str(name)} if serving_visitors():
                self.send(download(lambda folder: Saver().save(self._whole_replay(), name, folder)))
            case {"type": "save", "name": str(name)}:
                path = self._saver.save(self._whole_replay(), name)
                self._studio.saved_as(path)
                self.send({"type": "notice", "text": say("Saved as {file}.", file=path.name)})
            case _ if not self._studio.answer(request):
                self.send({"type": "dropped"})

    def _whole_replay(self) -> Replay:
        """A game that was played on from a replay joins it as a variation."""
        if self._origin is None:
            return self._mode.whole if isinstance(self._mode, Watching) else self.replay
        self._origin.whole.add_variation(self.replay)
        return self._origin.whole

    def _new_game(self, last: Playing) -> None:
        old = last.match
        match = Match(old.game, seed=stream_seed(old._seed, "next game") >> 80, names=old.names)
        if self._origin:
            self._whole_replay()
        self._origin, self._saver = None, Saver()
        self._studio.forget()
        self._start(Playing(match, last.seats))

    def _start(self, playing: Playing) -> None:
        self._mode = playing
        if self._origin is None:  # a what-if is no game to play again
            self._played = playing
        self._show([playing.afresh()])
        self._show(playing.let_bots_play())

    def _review(self, playing: Playing) -> None:
        origin = self._origin
        lines, length = (len(origin.whole.variations), len(origin.replay)) if origin else (0, 0)
        replay = self._whole_replay()
        self._mode, self._origin = origin or Watching(replay, playing.viewer, None), None
        if origin is None:
            self._studio.follow(replay)
        elif len(origin.replay) > length:
            origin.seek(len(origin.replay))
        self._show([self._mode.afresh()])
        if origin and len(replay.variations) > lines:
            self.send({"type": "notice", "text": say("What you played is kept as a variation.")})

    # To the browser

    def _show(self, messages: Iterable[Json]) -> None:
        for message in messages:
            self._tick += 1
            heading = self._heading(self._mode) if message.get("fresh") else {}
            heading |= self._studio.heading() if heading else {}
            self.send({"type": "film", "tick": self._tick, **heading, **message})
            self._air()
        self._studio.played()

    def _air(self) -> None:
        """Bring the live overlays to the step on show."""
        self._overlays = [overlay for overlay in self._overlays if not overlay.closed]
        for overlay in self._overlays:
            mode, replay, step = self._mode, self.replay, self.step
            seat = replay._line[step].seat
            by_bot = isinstance(mode, Playing) and seat is not None and seat not in mode.people
            overlay._follow(replay, step, self.theme, paced=by_bot)

    def _heading(self, mode: Playing | Watching) -> Json:
        source = mode.match if isinstance(mode, Playing) else mode.replay
        return {
            "mode": "play" if isinstance(mode, Playing) else "watch",
            "title": again(source.game.title),
            "landmark": str(source.game.landmark),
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
        return still(replay.game.draw(replay.view(self.step), Stage(replay.names)), theme)

    def __repr__(self) -> str:
        doing = "playing" if isinstance(self._mode, Playing) else "watching"
        return f"Board({self.replay.game.id!r}, {doing}, step={self.step})"
