"""The board as a studio: it edits the replay on show, follows edits from Python, and saves."""

import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from ghoulash_lab.engine.viewers import PUBLIC
from ghoulash_lab.errors import IllegalActionError, switch, whole_number
from ghoulash_lab.language import again, marked, say
from ghoulash_lab.match import Match
from ghoulash_lab.replay import Replay
from ghoulash_lab.replay.nodes import Node
from ghoulash_lab.replay.recent import SavedGame, recent
from ghoulash_lab.review.annotating import analysing
from ghoulash_lab.scene.reel import Json
from ghoulash_lab.widgets.annotating import edit
from ghoulash_lab.widgets.entering import Entering, EverySeat
from ghoulash_lab.widgets.keeper import Keeper, named, unnamed
from ghoulash_lab.widgets.playing import Playing
from ghoulash_lab.widgets.saved_games import listed, resumed, was_left_in_play
from ghoulash_lab.widgets.sharing import export_as_asked
from ghoulash_lab.widgets.visitors import download, serving_visitors
from ghoulash_lab.widgets.watching import Watching

if TYPE_CHECKING:
    from ghoulash_lab.widgets.board import Board

# Analysis is done in bouts of so many seconds, between which edits and Cancel are heard.
BOUT = 0.3


class Studio:
    def __init__(self, board: "Board") -> None:
        self._board = board
        self._keeper: Keeper | None = None
        self._names: tuple[str, ...] = ()
        # What to say when a browser opens.
        self.greeting = ""
        self._on_offer: list[SavedGame] = []
        self._analysis: Iterator[float] | None = None
        self._progress = {"bout": 0, "done": 0}

    def follow(self, replay: Replay | None) -> None:
        if self._keeper:
            self._keeper.replay._tree.unfollow(self._changed)
        self._keeper, self._analysis, self.greeting = None, None, ""
        if replay:
            self._keeper, self._names = Keeper(replay), replay.names
            replay._tree.follow(self._changed)

    # From the browser

    def answer(self, request: Json) -> bool:
        """Whether the request was one for the studio."""
        board, mode = self._board, self._board._mode
        match request:
            case {"type": "ping"}:
                self._report_progress()
            case {"type": "edit"} if isinstance(mode, Watching):
                edit(mode, request)
            case {"type": "line", "variation": number} if isinstance(mode, Watching):
                mode.seek(min(request["step"], len(mode.replay)))
                self.turn_to(mode, number, request.get("to"))
            case {"type": "spoilers", "spoilers": spoilers} if isinstance(mode, Watching):
                self.set_spoilers(mode, spoilers)
            case {"type": "what-if", "deal": str(deal)} if isinstance(mode, Watching):
                mode.seek(request["step"])
                self.branch(mode, deal, bots=bool(request.get("bots")))
            case {"type": "correct", "step": int(step)} if isinstance(mode, Watching):
                self._ask_correction(mode, step)
            case {"type": "typed", "text": str(text)} if isinstance(mode, Entering):
                board._type(text)
            case {"type": "analyse"} if isinstance(mode, Watching):
                steps = len(mode.replay) + 1
                self._analysis = (done / steps for done in analysing(mode.replay))
                self._progress["done"] = 0
                self._report_progress()
            case {"type": "bout", "bout": bout} if bout == self._progress["bout"]:
                self._analyse_awhile()
            case {"type": "cancel"}:
                self._analysis = None
                self._report_progress()
            case {"type": "save", "name": str(name)}:
                self._save_as(name)
            case {"type": "recent"} if not serving_visitors():
                self._list_saved_games()
            case {"type": "resume", "game": int(index)} if 0 <= index < len(self._on_offer):
                self._resume(self._on_offer[index])
            case {"type": "export"}:
                self._export(mode, request)
            case {"type": "on-air", "layout": str(layout)} if not serving_visitors():
                viewer = mode.viewer if isinstance(mode, Watching) else PUBLIC
                overlay = board.overlay(viewer, layout=layout, upright=bool(request.get("upright")))
                board._tell({"type": "on-air", "url": overlay.url, "view": viewer})
            case {"type": "off-air"}:
                for overlay in board._overlays:
                    overlay.close()
                board._tell({"type": "on-air", "url": None})
            case _:
                return False
        return True

    def turn_to(self, watching: Watching, variation: int | None, step: int | None = None) -> None:
        watching.turn_to(variation, step)
        self._board._show([watching.afresh() | {"jump": True}])

    def set_spoilers(self, watching: Watching, spoilers: object) -> None:
        watching.spoilers = switch("spoilers", spoilers)
        self._board._guarded = not watching.spoilers
        self._board._tell({"type": "spoilers", "spoilers": watching.spoilers})

    def branch(self, watching: Watching, deal: str, bots: bool) -> None:
        """Play a what-if, with the "same" hidden things or "fresh" ones.

        Against `bots`, you take the seat whose view is on show, or else the one that is to act.
        """
        viewer = watching.viewer
        fresh = viewer if deal == "fresh" else None
        match = Match.from_replay(watching.replay, watching.step, fresh=fresh)
        if match.actor is None:
            raise IllegalActionError(marked("The game is over here. Step back, then play on."))
        playing: Playing = EverySeat(match, viewer)
        if bots:
            yours = viewer if isinstance(viewer, int) else match.actor
            seats = range(match.game.players)
            playing = Playing(match, tuple(None if seat == yours else "greedy" for seat in seats))
        self._board._start(playing, watching)

    # Correcting a real game

    def _ask_correction(self, watching: Watching, step: int) -> None:
        board = self._board
        watching.seek(whole_number("step", step, 1, len(watching.whole)))
        match = Match.from_replay(watching.whole, step - 1, at_table=True)
        board._enter(Entering(match, watching.viewer), watching)
        board._correcting = step
        board._begin()
        self._say(say("Enter what really happened at step {step}.", step=step), lasting=True)

    def correct(self, watching: Watching, node: Node) -> None:
        board, step = self._board, watching.step
        board._enter(watching)
        try:
            correction = watching.whole.correct(step, node.action, seen=node.chance)
        finally:
            board._show([watching.afresh() | {"jump": True}])
        if correction.first_illegal is None:
            self._say(say("Step {step} is corrected, and every later step is kept.", step=step))
            return
        news = say(
            "Step {step} is corrected. Step {illegal} is no longer legal, so the game now stops "
            "before it. The old line is kept as a variation. {reason}",
            step=step,
            illegal=correction.first_illegal,
            reason=correction.reason,
        )
        self._say(news, lasting=True)

    # Analysing

    def _analyse_awhile(self) -> None:
        analysis, self._analysis = self._analysis, None
        deadline = time.monotonic() + BOUT
        try:
            for share in analysis or ():
                if time.monotonic() >= deadline:
                    # In hundredths, since the number of steps would tell how long the game is.
                    self._analysis, self._progress["done"] = analysis, int(100 * share)
                    break
        finally:
            self._progress["bout"] += 1
            self._report_progress()

    def _report_progress(self) -> None:
        self._board._tell({"type": "progress", "analysis": self._analysis and dict(self._progress)})

    # Files

    def _save_as(self, name: str) -> None:
        board = self._board
        if serving_visitors():
            whole = board._whole
            board._tell(download(lambda folder: whole.save(named(whole, name, folder))))
        elif self._keeper:
            file = self._keeper.save_as(name)
            board._tell({"type": "kept", "kept": self._keeper.status()})
            self._say(say("Saved as {file}.", file=file.name) if self._spoilers else say("Saved"))

    def _list_saved_games(self) -> None:
        own = self._keeper and self._keeper.file
        self._on_offer = [game for game in recent() if game.path != own]
        rows = [listed(game, self._spoilers) for game in self._on_offer]
        self._board._tell({"type": "recent", "games": rows})

    def _resume(self, game: SavedGame) -> None:
        with unnamed(game.path.parent):
            replay = Replay.load(game)
        if was_left_in_play(replay) and self._spoilers:
            self._board._open(replay, resumed(replay))
        else:
            self._board._open(replay, Watching(replay, PUBLIC, None, self._spoilers))

    @property
    def _spoilers(self) -> bool:
        watching = self._board._origin or self._board._mode
        return not isinstance(watching, Watching) or watching.spoilers

    def _export(self, mode: Playing | Watching, request: Json) -> None:
        board = self._board
        # A game in play goes out as the public sees it, since the board shows a player's hand.
        viewer, spoilers = (
            (mode.viewer, mode.spoilers) if isinstance(mode, Watching) else (PUBLIC, True)
        )
        self._say(say("Exporting…"))
        write = partial(export_as_asked, board.replay, viewer, board.theme, spoilers, request)
        if serving_visitors():
            board._tell(download(write))
            return
        path = write(Path.cwd())
        self._say(say("Exported as {file}, in the notebook’s folder.", file=path.name))

    # To the browser

    def heading(self) -> Json:
        """Sent with each whole film, and never stored in the notebook."""
        board, mode = self._board, self._board._mode
        self._names = board._whole.names
        live = [overlay for overlay in board._overlays if not overlay.closed]
        return {
            "studio": mode.setting() | mode.papers() if isinstance(mode, Watching) else {},
            "kept": self._keeper.status() if self._keeper and not serving_visitors() else {},
            "discreet": not self._spoilers,
            "air": {"url": live[-1].url, "view": live[-1]._plan.viewer} if live else {},
            "table": isinstance(mode, Entering),
        }

    def greet(self) -> None:
        if self._analysis:
            self._report_progress()
        if self.greeting:
            self._say(again(self.greeting), error=True)
        elif self._keeper and self._spoilers and (file := self._keeper.earlier_notes()):
            self._say(
                say("Earlier notes on this game are in {file}, under Resume.", file=file.name)
            )

    def _say(self, text: str, *, error: bool = False, lasting: bool = False) -> None:
        self._board._tell({"type": "notice", "text": text, "error": error, "lasting": lasting})

    def _changed(self) -> None:
        """After any move or edit, whoever made it."""
        board = self._board
        with board._turn:
            self.greeting = ""
            self._keep()
            mode = board._mode
            if isinstance(mode, Watching):
                line = mode.replay
                if (cuts := mode.catch_up()) is None:
                    board._show([mode.afresh() | {"jump": mode.replay is not line}])
                else:
                    board._tell({"type": "edited", "cuts": cuts, "studio": mode.papers()})
                    board._air()
            elif board._recording and board._recording.is_overtaken:
                board._start(resumed(board._whole, mode.seats))
            elif self._names != board._whole.names:
                mode.match.names = board._whole.names
                board._show([mode.afresh()])

    def _keep(self) -> None:
        if serving_visitors() or not self._keeper:
            return
        before, had_a_file = self._keeper.status(), self._keeper.file is not None
        news, status = self._keeper.keep(self._spoilers), self._keeper.status()
        if status != before:
            self._board._tell({"type": "kept", "kept": status})
        if news:
            self._say(news, error=bool(status["fault"]), lasting=had_a_file and not status["fault"])
