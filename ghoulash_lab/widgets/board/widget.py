"""`play` and `watch`, and the widget that they open: what Python and the browser may ask of it."""

import os
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, TypeGuard

import traitlets

from ghoulash_lab import assets, catalog, guide
from ghoulash_lab.bots import BotLike
from ghoulash_lab.engine.protocol import Stage
from ghoulash_lab.engine.viewers import ALL, PUBLIC, as_viewer
from ghoulash_lab.errors import (
    IllegalActionError,
    NotationError,
    OptionError,
    known_keywords,
    one_of,
    shown,
    switch,
    unboxed,
)
from ghoulash_lab.files import FilePath
from ghoulash_lab.language import marked, speaking
from ghoulash_lab.match import Match
from ghoulash_lab.replay import Replay, TranscriptError
from ghoulash_lab.scene.reel import Json
from ghoulash_lab.scene.svg import still
from ghoulash_lab.scene.theme import Theme
from ghoulash_lab.widgets.base import LabWidget
from ghoulash_lab.widgets.board.coach import GUIDED, Coach
from ghoulash_lab.widgets.board.entry import Entering
from ghoulash_lab.widgets.board.explain import explained
from ghoulash_lab.widgets.board.keeper import with_earlier_notes
from ghoulash_lab.widgets.board.play import Playing
from ghoulash_lab.widgets.board.saved_games import resumed, was_left_in_play
from ghoulash_lab.widgets.board.seats import seat_players
from ghoulash_lab.widgets.board.session import Mode, Session
from ghoulash_lab.widgets.board.studio import Studio
from ghoulash_lab.widgets.board.watch import Watching

if TYPE_CHECKING:
    from ghoulash_lab.publish.live import Overlay


class Board(LabWidget):
    """Plays a game or shows a replay, and can turn from one to the other."""

    _esm = assets.script("board.js")
    _css = assets.stylesheet("board.css", "studio.css", "review.css", "help.css", "upright.css")

    # What shows before the kernel has answered. Synced state is saved with the notebook, so this
    # is always the public view; any other travels in messages.
    _opening: Any = traitlets.Dict().tag(sync=True)
    # Set while spoilers are off, so that a reloaded page knows it before the kernel answers.
    _guarded = traitlets.Bool(False).tag(sync=True)
    _coached = traitlets.Bool(False).tag(sync=True)

    def __init__(
        self, whole: Replay, mode: Mode, theme: str, greeting: str = "", coached: bool = False
    ) -> None:
        self._session = Session(whole, mode, theme, self._tell, lambda: self._turn)
        self._session.greeting, self._studio = greeting, Studio(self._session)
        self._coach = Coach()
        super().__init__(theme, _opening=self._session.opening(), _coached=coached)
        self._session.theme = self._theme
        if isinstance(mode, Playing) and mode.goes_on_by_itself:
            with self._turn:
                self._session.begin()

    # From Python

    @property
    def replay(self) -> Replay:
        """The game on the board. It grows as play goes on, and the board saves any edit of it."""
        return self._session.replay

    @property
    def step(self) -> int:
        """The step on show. While watching, set it to go there."""
        return self._session.step

    @step.setter
    def step(self, step: int) -> None:
        if isinstance(self._session.mode, Playing):
            raise IllegalActionError("A game in play cannot jump to a step. Watch its replay.")
        with self._turn:
            self._session.watching().seek(step)
            self._session.tell({"type": "seek", "step": self.step})
            self._session.air()

    @property
    def variation(self) -> int | None:
        """Which of the replay's `variations` is on show, or None for the main line. Settable."""
        return self._session.watching().replay.variation

    @variation.setter
    def variation(self, number: int | None) -> None:
        with self._turn:
            self._session.watching().turn_to(number)
            self._session.begin()

    @property
    def spoilers(self) -> bool:
        """While False, the board gives away nothing beyond the furthest step shown. Settable."""
        return self._session.watching().spoilers

    @spoilers.setter
    def spoilers(self, spoilers: bool) -> None:
        with self._turn:
            self._session.watching().spoilers = switch("spoilers", spoilers)
            self._session.tell({"type": "spoilers", "spoilers": self.spoilers})

    @property
    def theme(self) -> str:
        """The theme on screen, "light" or "dark". It is "auto" until a browser has shown it."""
        return self._session.theme

    def actions(self) -> list[str]:
        """What the person to move may play."""
        playing = self._session.playing()
        return playing.match.actions() if playing.match.actor in playing.people else []

    def play(self, action: str) -> None:
        """Play for the person to move, as a click would. The bots then answer."""
        if not isinstance(action, str) or not action:
            raise NotationError(f"An action is text from board.actions(), not {shown(action)}.")
        with self._turn:
            self._session.play(action)
            if isinstance(mode := self._session.mode, Entering) and mode.question:
                raise mode.question.needed

    def undo(self) -> None:
        """Take back a person's last action, and what the bots did after it."""
        with self._turn:
            self._session.show([self._session.playing().undo()])

    @known_keywords
    def overlay(
        self,
        view: Any = PUBLIC,
        *,
        layout: str = "full",
        upright: bool = False,
        theme: str = "auto",
    ) -> "Overlay":
        """A live page for OBS that follows this board. Paste its `url` into a Browser source.

        Args:
            view: All that the page shows: "public", "all", a seat or a player's name.
            layout: "full", "board" or "meters"; or "graph", for the public's win chances.
            upright: True for a phone's shape.
        """
        with self._turn:
            return self._session.go_on_air(view, layout, upright, theme)

    def close(self) -> None:
        if hasattr(self, "_session"):
            self._session.close()
        super().close()

    # With the site

    def work(self) -> tuple[str, Json]:
        """The place in the game. The game itself is kept as a replay."""
        watching = self._session.origin or self._session.mode
        if not isinstance(watching, Watching):
            return "board", {"mode": "play"} | ({"coach": True} if self._coached else {})
        return "board", {
            "mode": "watch",
            "variation": watching.replay.variation,
            "step": watching.step,
            "view": watching.viewer,
            "spoilers": watching.spoilers,
        }

    @classmethod
    def at(cls, whole: Replay, work: Json | None) -> "Board":
        """A board at the place that `work` gave, or as near to it as the game now allows."""
        work = work or {"mode": "play" if was_left_in_play(whole) else "watch"}
        if work["mode"] == "play":
            playing = resumed(whole)
            coached = work.get("coach") is True and Coach.fits(playing)
            return cls(whole, playing, "auto", coached=coached)
        lines = dict(enumerate(whole.variations))
        line = lines.get(work.get("variation", -1), whole)
        step = min(work["step"], len(line)) if "step" in work else None
        watching = Watching(line, work.get("view", PUBLIC), step, work.get("spoilers", True))
        return cls(whole, watching, "auto")

    # With the browser

    def _tell(self, message: Json) -> None:
        self._guarded = not self._session.spoilers
        self.send(message)

    def _answer(self, request: Json) -> None:
        """A request with an id always gets a receipt, after all else and after any save."""
        session, taken = self._session, True
        try:
            taken = self._act_on(request) or self._studio.answer(request)
        finally:
            if "id" in request:
                receipt = {"id": request["id"], "taken": taken, "tick": session.tick}
                session.tell({"type": "receipt", **receipt})

    def _act_on(self, request: Json) -> bool:
        session = self._session
        current = request.get("tick") == session.tick
        match request, session.mode:
            case {"type": "hello"}, _:
                session.greet()
                self._studio.greet()
            case {"type": "theme", "theme": "light" | "dark" as theme}, _:
                session.theme = theme
                session.air()
            case {"type": "guide"}, _:
                session.tell({"type": "guide", "html": guide.on_the_board(session.whole.game)})
            case {"type": "explain", "keys": list(keys), "step": int(step)}, mode:
                if request.get("viewer") == mode.viewer:
                    answer = {"question": request.get("question"), **explained(mode, step, keys)}
                    session.tell({"type": "explain", **answer})
            case {"type": "coach"}, mode:
                self._coached &= isinstance(mode, Playing) and not request.get("dismissed")
                if not self._coached:
                    session.tell({"type": "coach"})
                elif current:
                    session.tell(
                        {
                            "type": "coach",
                            "tick": session.tick,
                            **self._coach.words(session.playing()),
                        }
                    )
            case {"type": "new"}, _ if current and session.last_played:
                self._coached = False
                session.play_again(session.last_played)

            case {"type": "take", "offer": int(index)}, Playing() as mode if current:
                session.show(mode.take(mode.offers[index]))
            case {"type": "typed", "text": str(text)}, Entering():
                session.play(text)
            case {"type": "lift"}, Playing() as mode if current:
                session.show([mode.lift_curtain()])
            case {"type": "hint"}, Playing(acting=True) as mode if current:
                *films, notice = mode.hint()
                session.show(films)
                session.tell(notice)
            case {"type": "ask-again"}, Playing() as mode:
                session.show([mode.ask_again()])
            case {"type": "ask-always", "always": bool(always)}, Playing() as mode:
                session.show([mode.ask_always(always)])
            case {"type": "graph", "shown": bool(wanted)}, Playing() as mode:
                session.show([mode.show_graph(wanted)])
            case {"type": "undo"}, Playing():
                self.undo()
            case {"type": "review"}, Playing():
                session.review()

            case {"type": "at", "step": int(step)}, Watching() as watching:
                watching.seek(step)
                session.air()
            case {"type": "pictures", "step": int(step)}, Watching() as watching if current:
                session.tell({"type": "pictures", "tick": session.tick, **watching.pictures(step)})
            case {"type": "view", "view": view, "step": int(step)}, Watching() as watching:
                watching.seek(step)
                watching.viewer = as_viewer(view, session.whole.game.players)
                session.show([watching.afresh()])
            case {"type": "line", "variation": number}, Watching() as watching:
                watching.seek(min(request["step"], len(watching.replay)))
                watching.turn_to(number, request.get("to"))
                session.begin()
            case {"type": "spoilers", "spoilers": spoilers}, Watching():
                self.spoilers = spoilers
            case _:
                return False
        return True

    def _still(self, theme: Theme) -> str:
        replay = self.replay
        return still(replay.game.drawing.draw(replay.view(self.step), Stage(replay.names)), theme)

    def __repr__(self) -> str:
        doing = "playing" if isinstance(self._session.mode, Playing) else "watching"
        return f"Board({self.replay.game.id!r}, {doing}, step={self.step})"


@known_keywords
def play(
    game: catalog.GameLike | Replay = "house-hunter",
    bots: Sequence[BotLike | None] | None = None,
    *,
    players: int | None = None,
    seed: int | None = None,
    names: Sequence[str] | None = None,
    at_table: bool = False,
    theme: str = "auto",
    lang: str = "en",
) -> Board:
    """A board to play on. It saves every move by itself: see `recent`.

    Args:
        game: An id, a `.toml` file or the result of `gl.game`; or a saved game, to play on.
        bots: People take the first seats, and these the rest. Left out, you face `expert`.
            `[]` is people only. To choose seats, put None for each person: `["expert", None]`.
        players: How many play, if `bots` does not say.
        seed: Gives the same deal each time.
        at_table: True to enter a game that was played for real. The board asks what was found.
        theme: "auto" follows the notebook. Or "light" or "dark".
        lang: "en" or "es".
    """
    bots, names, at_table = unboxed(bots), unboxed(names), switch("at_table", at_table)
    if isinstance(game, Match):
        raise OptionError("To play on from a match, pass match.replay.")
    if isinstance(game, Replay) or _is_saved_game(game):
        if not (players is None and seed is None and names is None):
            raise OptionError("A saved game has its own players, seed and names. Leave them out.")
        with speaking(lang):
            return _play_on(game if isinstance(game, Replay) else Replay.load(game), bots, theme)
    if at_table and (bots or seed is not None):
        raise OptionError("A game from a real table has no bots and no seed. Leave them out.")
    if at_table and players is None and isinstance(names, list | tuple):
        players = len(names)
    seating = seat_players(game, [] if at_table else bots, players)
    with speaking(lang):
        if at_table:
            match = Match(seating.game, names=names, at_table=True)
            return Board(match.replay, Entering(match), theme)
        match = Match(seating.game, seed=seed, names=seating.names if names is None else names)
        playing = Playing(match, seating.seats)
        for _ in playing.let_bots_play():
            pass
        return Board(match.replay, playing, theme)


@known_keywords
def first_game(game: str = "house-hunter", *, theme: str = "auto", lang: str = "en") -> Board:
    """A real game against a gentle bot, with a coach who explains it and points at what to do.

    Args:
        game: "house-hunter" or "last-game".
    """
    tutor = catalog.game(one_of("game", game, GUIDED)).drawing.tutor
    assert tutor
    seating = seat_players(catalog.game(game, **tutor.options), [tutor.bot], None)
    with speaking(lang):
        match = Match(seating.game, seed=tutor.seed, names=seating.names)
        return Board(match.replay, Playing(match, seating.seats), theme, coached=True)


def _is_saved_game(game: object) -> TypeGuard[FilePath]:
    name = os.fsdecode(game) if isinstance(game, str | os.PathLike) else ""
    return name.casefold().endswith((".json", ".txt"))


def _play_on(replay: Replay, bots: Sequence[BotLike | None] | None, theme: str) -> Board:
    if replay.whole is not replay:
        raise OptionError(marked("This is a variation. Watch it, then press 'Play on'."))
    if bots and replay.is_real:
        raise OptionError(
            marked(
                "This is the record of a real game, in which no bot may move. To try a line "
                "against bots, watch it and press 'Play on'."
            )
        )
    seats = None if bots is None else seat_players(replay.game, bots, replay.game.players).seats
    return Board(replay, resumed(replay, seats), theme)


@known_keywords
def watch(
    replay: Replay | FilePath,
    view: Any = PUBLIC,
    *,
    step: int | None = None,
    spoilers: bool = True,
    theme: str = "auto",
    lang: str = "en",
) -> Board:
    """A board to step through a replay and annotate it. Each edit is saved at once.

    Args:
        replay: A replay, a match, a board, a saved file, a transcript or a bundled name.
        view: Whose knowledge is on show: "public", "all", a seat or a player's name.
        step: Where it opens. Left out, that is where set-up ends.
        spoilers: False hides all that lies beyond the furthest step shown.
    """
    if isinstance(replay, Match | Board):
        replay = replay.replay
    fault = ""
    try:
        loaded = replay if isinstance(replay, Replay) else with_earlier_notes(Replay.load(replay))
    except TranscriptError as error:
        if not error.replay or not len(error.replay):
            raise
        loaded, step = error.replay, len(error.replay) if step is None else step
        fault = marked("{fault} The board shows the game up to that line.", fault=error.fault)
    seat = loaded.names.index(view) if view in loaded.names and view not in (PUBLIC, ALL) else view
    with speaking(lang):
        return Board(loaded.whole, Watching(loaded, seat, step, spoilers), theme, fault)
