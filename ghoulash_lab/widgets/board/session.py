"""What is on a board: one game's record, the mode that shows it, and what the browser is told."""

from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING

from ghoulash_lab.engine.chance import stream_seed
from ghoulash_lab.engine.viewers import PUBLIC, Viewer, shown_names
from ghoulash_lab.errors import IllegalActionError
from ghoulash_lab.language import again, marked, say
from ghoulash_lab.match import Match
from ghoulash_lab.provenance import quiet_line
from ghoulash_lab.replay import Replay
from ghoulash_lab.scene.model import Offer
from ghoulash_lab.scene.reel import Json
from ghoulash_lab.widgets.board.entry import Entering
from ghoulash_lab.widgets.board.graph import LiveGraph
from ghoulash_lab.widgets.board.keeper import Keeper
from ghoulash_lab.widgets.board.play import Playing
from ghoulash_lab.widgets.board.recording import Recording
from ghoulash_lab.widgets.board.saved_games import resumed, stored
from ghoulash_lab.widgets.board.watch import Watching
from ghoulash_lab.widgets.visitors import serving_visitors

if TYPE_CHECKING:
    from ghoulash_lab.publish.feed import Feed
    from ghoulash_lab.publish.live import Overlay

Mode = Playing | Watching


def _sentence(words: str) -> str:
    return f"{words[0].upper()}{words[1:]}."


class Session:
    def __init__(
        self,
        whole: Replay,
        mode: Mode,
        theme: str,
        send: Callable[[Json], None],
        turn: Callable[[], AbstractContextManager[None]],
    ) -> None:
        """`whole` is the game's record, with every variation. Work is done inside a `turn()`."""
        self._send, self._turn = send, turn
        # Counts films, so that a click on a picture that has since changed can be dropped.
        self.tick = 0
        # Counts all messages, so that the browser can tell when one went astray.
        self._told = 0
        self.theme = theme
        self.overlays: list[Feed] = []
        # The overlays that go to pop-out windows, by the browser's key for each.
        self._windows: dict[str, Feed] = {}
        self._graph = LiveGraph()
        self._take_up(whole, mode)

    def _take_up(self, whole: Replay, mode: Mode) -> None:
        self.whole, self.keeper, self._names = whole, Keeper(whole), whole.names
        # An error to show when a browser opens.
        self.greeting = ""
        # The latest game played here, whose seats a new game takes.
        self.last_played: Playing | None = None
        self.enter(mode)
        whole.tree.follow(self._changed)

    def close(self) -> None:
        self.go_off_air()
        self.whole.tree.unfollow(self._changed)

    # What is on show

    @property
    def replay(self) -> Replay:
        return self._recording.replay if self._recording else self.watching().replay

    @property
    def step(self) -> int:
        return self.mode.match.step if isinstance(self.mode, Playing) else self.mode.step

    @property
    def spoilers(self) -> bool:
        watching = self.origin or self.mode
        return not isinstance(watching, Watching) or watching.spoilers

    def playing(self) -> Playing:
        if not isinstance(self.mode, Playing):
            raise IllegalActionError(
                marked("This board shows a replay. Press 'Play on' to take over.")
            )
        return self.mode

    def watching(self) -> Watching:
        if not isinstance(self.mode, Watching):
            raise IllegalActionError(marked("This board shows a game in play. Watch its replay."))
        return self.mode

    # From one mode to another

    def enter(self, mode: Mode, origin: Watching | None = None) -> None:
        """What is played from an `origin` is a what-if, and leads back there."""
        self.mode, self.origin = mode, origin
        self._recording: Recording | None = None
        # The step that is being entered again, to correct it.
        self._correcting: int | None = None
        if isinstance(mode, Playing):
            mode.graph = self._graph
            self._recording = Recording(self.whole, mode.match, is_main=not origin)
        if type(mode) is Playing and not origin:
            self.last_played, self.whole.tree.bots = mode, stored(mode.seats)
        self.keeper.stay_put(isinstance(mode, Playing) and not origin)

    def start(self, mode: Mode, origin: Watching | None = None) -> None:
        self.enter(mode, origin)
        self.begin()

    def open(self, whole: Replay, mode: Mode) -> None:
        """Turn to another game."""
        for key in list(self._windows):  # each asks again, and gets the public view
            self.close_window(key)
        self.whole.tree.unfollow(self._changed)
        self._take_up(whole, mode)
        self.begin()

    def begin(self) -> None:
        self.show([self.mode.afresh() | {"jump": True}])
        if isinstance(self.mode, Playing):
            self.show(self.mode.let_bots_play())

    def play(self, action: str) -> None:
        self.show(self.playing().take(Offer(action, action)))

    def play_again(self, last: Playing) -> None:
        seed = stream_seed(last.match.seed, "next game") >> 80
        match = Match(last.match.game, seed=seed, names=self.whole.names)
        self.open(match.replay, Playing(match, last.seats))

    def review(self) -> None:
        """In the public view, where a note is for everyone who opens the file."""
        origin, recording, at_table = self.origin, self._recording, isinstance(self.mode, Entering)
        self.enter(origin or Watching(self.whole, PUBLIC, self.step if at_table else None))
        self.watching().catch_up()
        self.show([self.mode.afresh() | ({"edit": True} if at_table else {})])
        if origin and recording and recording.own:
            self.say(say("What you played is kept as a variation."))

    def ask_correction(self, watching: Watching) -> None:
        """Have the step on show entered again. The next action that is whole replaces it."""
        step = watching.step
        match = Match.from_replay(self.whole, step - 1, at_table=True)
        entering = Entering(match, watching.viewer)
        entering.asks_always = True
        self.enter(entering, watching)
        self._correcting = step
        self.begin()
        self.say(say("Enter what really happened at step {step}.", step=step), lasting=True)

    def _correct(self, watching: Watching, step: int) -> None:
        match = self.playing().match
        game, entered = match.game, match.line[step:]
        # Passes before or after the action go without saying.
        implied = (game.implied(match.state_at(step - 1 + n)) for n in range(len(entered)))
        pairs = zip(entered, implied, strict=True)
        said = (node for node, usual in pairs if usual is None or game.text(usual) != node.action)
        node, seen = next(said, entered[0]), [each for node in entered for each in node.chance]
        self.enter(watching)
        try:
            correction = self.whole.correct(step, node.action, seen=seen, by=node.seat)
        finally:
            self.begin()
        if correction.first_illegal is None:
            self.say(say("Step {step} is corrected, and every later step is kept.", step=step))
            return
        news = say(
            "Step {step} is corrected. Step {illegal} is no longer legal, so the game now stops "
            "before it. The old line is kept as a variation. {reason}",
            step=step,
            illegal=correction.first_illegal,
            reason=correction.reason,
        )
        self.say(news, lasting=True)

    # To the browser

    def tell(self, message: Json) -> None:
        self._told += 1
        self._send(message | {"number": self._told})

    def say(self, text: str, *, error: bool = False, lasting: bool = False) -> None:
        self.tell({"type": "notice", "text": text, "error": error, "lasting": lasting})

    def show(self, messages: Iterable[Json]) -> None:
        """A move is shown first and saved next, and the bots' replies are saved together."""
        try:
            for count, message in enumerate(messages):
                self.tick += 1
                heading = self._heading(self.mode) | self._tools() if message.get("fresh") else {}
                self.tell({"type": "film", "tick": self.tick, **heading, **message})
                if not count or self.overlays:
                    self._record()
                self.air()
        finally:
            self._record()
        is_whole = isinstance(self.mode, Entering) and not self.mode.question
        if (
            self._correcting is not None
            and self._correcting <= self.step
            and is_whole
            and self.origin
        ):
            self._correct(self.origin, self._correcting)

    def greet(self) -> None:
        self.show([self.mode.afresh()])
        if self.greeting:
            self.say(again(self.greeting), error=True)
        elif self.spoilers and (file := self.keeper.earlier_notes()):
            self.say(say("Earlier notes on this game are in {file}, under Resume.", file=file.name))

    def opening(self) -> Json:
        """A film that is fit to be saved with a notebook."""
        mode = self.mode
        public: Mode
        if isinstance(mode, Playing):
            public = Playing(mode.match, mode.seats)
            public.viewer, public.people = PUBLIC, []
        else:
            public = Watching(mode.replay, PUBLIC, mode.step, mode.spoilers)
        return {"type": "film", "tick": 0, **self._heading(public), **public.afresh()}

    def _heading(self, mode: Mode) -> Json:
        game, self._names = self.whole.game, self.whole.names
        return {
            "mode": "play" if isinstance(mode, Playing) else "watch",
            "title": again(game.title),
            "landmark": str(game.drawing.landmark),
            "names": shown_names(self.whole.names),
            "viewer": mode.viewer,
            "assumptions": quiet_line(game.assumptions),
            "goal": again(game.drawing.goal),
            "rules": [_sentence(again(rule)) for rule in game.drawing.house_rules],
            "branch": self.origin is not None,
            "visitor": serving_visitors(),
            "estimated": game.bots.estimate is not None,
            "rematch": self.last_played is not None,
        }

    def _tools(self) -> Json:
        """Sent with each whole film, and never stored in the notebook."""
        mode = self.mode
        live = [overlay for overlay in self.overlays if overlay.url and not overlay.closed]
        return {
            "studio": mode.setting() | mode.papers() if isinstance(mode, Watching) else {},
            "kept": self.keeper.status(),
            "discreet": not self.spoilers,
            "air": {"url": live[-1].url, "view": live[-1].viewer} if live else {},
            "table": isinstance(mode, Entering),
        }

    # To the overlays

    def go_on_air(self, view: Viewer, layout: str, upright: bool, theme: str) -> "Overlay":
        from ghoulash_lab.publish.live import Overlay  # it loads a web server, and fonts' outlines

        self.overlays.append(overlay := Overlay(self.replay, view, layout, upright, theme))
        self.air()
        return overlay

    def open_window(self, key: str, view: Viewer, layout: str, upright: bool, theme: str) -> None:
        """Its pictures go to the board's own page, which hands them on."""
        from ghoulash_lab.publish.feed import Feed

        def send(picture: Json | None) -> None:
            self.tell({"type": "window", "key": key, "picture": picture})

        self.close_window(key)
        self._windows[key] = Feed(self.replay, view, layout, upright, theme, send)
        self.overlays.append(self._windows[key])
        self.air()

    def close_window(self, key: str) -> None:
        if key in self._windows:
            self._windows.pop(key).close()

    def go_off_air(self, *, unless_public: bool = False) -> None:
        for overlay in self.overlays:
            if not (unless_public and overlay.viewer == PUBLIC):
                overlay.close()

    def air(self) -> None:
        """Bring the live overlays to the step on show."""
        self.overlays = [overlay for overlay in self.overlays if not overlay.closed]
        for overlay in self.overlays:
            mode, replay = self.mode, self.replay
            step = min(self.step, len(replay))
            seat = replay.line[step].seat
            by_bot = isinstance(mode, Playing) and seat is not None and seat not in mode.people
            overlay.follow(replay, step, self.theme, paced=by_bot)

    # To the record, and its file

    def _record(self) -> None:
        if self._recording and self._correcting is None:
            self._recording.follow(self.playing().match.line)

    def _changed(self) -> None:
        """After any move or edit, whoever made it."""
        with self._turn():
            self.greeting, mode = "", self.mode
            self._keep()
            if isinstance(mode, Watching):
                line = mode.replay
                if (cuts := mode.catch_up()) is None:
                    self.show([mode.afresh() | {"jump": mode.replay is not line}])
                else:
                    self.tell({"type": "edited", "cuts": cuts, "studio": mode.papers()})
                    self.air()
            elif self._recording and self._recording.is_overtaken:
                self.start(resumed(self.whole, mode.seats))
            elif self._names != self.whole.names:
                mode.match.names = self.whole.names
                self.show([mode.afresh()])

    def _keep(self) -> None:
        if serving_visitors():
            return
        had_a_file = self.keeper.file is not None
        news, status = self.keeper.keep(self.spoilers), self.keeper.status()
        self.tell({"type": "kept", "kept": status})
        if news:
            self.say(news, error=bool(status["fault"]), lasting=had_a_file and not status["fault"])
