"""The board as a studio: it edits the replay on show, follows edits from Python, and saves."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from ghoulash_lab.engine.files import read_text
from ghoulash_lab.engine.viewers import PUBLIC
from ghoulash_lab.errors import FileError, IllegalActionError
from ghoulash_lab.language import again, marked, say
from ghoulash_lab.match import Match
from ghoulash_lab.replay import Replay
from ghoulash_lab.replay.source import Source
from ghoulash_lab.review.annotating import annotate
from ghoulash_lab.scene.reel import Json
from ghoulash_lab.widgets.annotating import edit
from ghoulash_lab.widgets.entering import Entering, EverySeat
from ghoulash_lab.widgets.keeping import keep
from ghoulash_lab.widgets.playing import Playing
from ghoulash_lab.widgets.sharing import export_as_asked
from ghoulash_lab.widgets.visitors import download, serving_visitors
from ghoulash_lab.widgets.watching import Watching, checked_spoilers

if TYPE_CHECKING:
    from ghoulash_lab.widgets.board import Board


class Studio:
    def __init__(self, board: "Board") -> None:
        self._board = board
        self._followed: Replay | None = None
        # What a new file is named after, if not the game, and what to say when a browser opens.
        self.stem: Path | None = None
        self.greeting = ""
        # Set by the first edit on the board. Until then, a replay with no file is not given one.
        self._worked_on = False
        # The file of a game that is being entered, and how that game stood when it was saved.
        self._entry_file: Source | None = None
        self._kept: object = None
        # Whether the board chose the file's name, so that a name given to Save takes its place.
        self._chose_file = False
        self._fault = ""

    def follow(self, replay: Replay | None) -> None:
        if self._followed is not None:
            self._followed._tree.unfollow(self._changed)
        self._followed = replay and (replay._root or replay)
        if replay is not None:
            replay._tree.source = replay._tree.source or self._entry_file
            replay._tree.follow(self._changed)
        self._entry_file = None

    def forget(self) -> None:
        """The board has turned to another game."""
        self.follow(None)
        self.stem, self._worked_on, self._fault = None, False, ""
        self._chose_file = False

    # From the browser

    def answer(self, request: Json) -> bool:
        """Whether the request was one for the studio."""
        board, mode = self._board, self._board._mode
        match request:
            case {"type": "edit"} if isinstance(mode, Watching):
                self._worked_on = True
                edit(mode, request)
                board.send({"type": "dropped"})
            case {"type": "line", "variation": number} if isinstance(mode, Watching):
                mode.seek(min(request["step"], len(mode.replay)))
                self.turn_to(mode, number, request.get("to"))
            case {"type": "spoilers", "spoilers": spoilers} if isinstance(mode, Watching):
                self.set_spoilers(mode, spoilers)
            case {"type": "what-if", "deal": str(deal)} if isinstance(mode, Watching):
                mode.seek(request["step"])
                self._worked_on = True
                self.branch(mode, deal, bots=bool(request.get("bots")))
            case {"type": "typed", "text": str(text)} if isinstance(mode, Entering):
                board._type(text)
            case {"type": "analyse"} if isinstance(mode, Watching):
                self._worked_on = True
                annotate(mode.replay, progress=self._report_progress)
            case {"type": "export"}:
                self._export(mode, request)
            case {"type": "on-air", "layout": str(layout)} if not serving_visitors():
                viewer = mode.viewer if isinstance(mode, Watching) else PUBLIC
                overlay = board.overlay(viewer, layout=layout, upright=bool(request.get("upright")))
                board.send({"type": "on-air", "url": overlay.url, "view": viewer})
            case {"type": "off-air"}:
                for overlay in board._overlays:
                    overlay.close()
                board.send({"type": "on-air", "url": None})
            case _:
                return False
        return True

    def turn_to(self, watching: Watching, variation: int | None, step: int | None = None) -> None:
        watching.turn_to(variation, step)
        self._board._show([watching.afresh() | {"jump": True}])

    def set_spoilers(self, watching: Watching, spoilers: object) -> None:
        watching.spoilers = checked_spoilers(spoilers)
        self._board.send({"type": "spoilers", "spoilers": spoilers})

    def branch(self, watching: Watching, deal: str, bots: bool) -> None:
        """Play on with the "same" hidden things or "fresh" ones, or go on with a "told" game.

        Against `bots`, you take the seat whose view is on show, or else the one that is to act.
        """
        viewer = watching.viewer
        match = Match.from_replay(
            watching.replay,
            watching.step,
            fresh=viewer if deal == "fresh" else None,
            at_table=deal == "told",
        )
        if match.actor is None:
            raise IllegalActionError(marked("The game is over here. Step back, then play on."))
        playing: Playing
        if deal == "told":
            playing = Entering(match, viewer)
        elif bots:
            yours = viewer if isinstance(viewer, int) else match.actor
            seats = range(match.game.players)
            playing = Playing(match, tuple(None if seat == yours else "greedy" for seat in seats))
        else:
            playing = EverySeat(match, viewer)
        self._board._origin, self._kept = watching, match._steps[-1]
        self._board._start(playing)

    def _export(self, mode: Playing | Watching, request: Json) -> None:
        board = self._board
        # A game in play goes out as the public sees it, since the board shows a player's hand.
        viewer, spoilers = (
            (mode.viewer, mode.spoilers) if isinstance(mode, Watching) else (PUBLIC, True)
        )
        self._say(say("Exporting…"))
        write = partial(export_as_asked, board.replay, viewer, board.theme, spoilers, request)
        if serving_visitors():
            board.send(download(write))
            return
        path = write(Path.cwd())
        self._say(say("Exported as {file}, in the notebook’s folder.", file=path.name))

    def _report_progress(self, done: int, steps: int) -> None:
        # In hundredths, since the number of steps would tell how long the game is.
        if done == steps:
            self._say("")
        elif 100 * done // steps != 100 * (done - 1) // steps:
            self._say(say("Analysing… {done}%", done=100 * done // steps))

    # To the browser

    def heading(self) -> Json:
        """Sent with each whole film, and never stored in the notebook."""
        mode = self._board._mode
        live = [overlay for overlay in self._board._overlays if not overlay.closed]
        air = {"url": live[-1].url, "view": live[-1]._plan.viewer} if live else {}
        tools = mode.setting() | mode.papers() if isinstance(mode, Watching) else {}
        return {"studio": tools | self._status(), "air": air, "table": isinstance(mode, Entering)}

    def greet(self) -> None:
        if self.greeting:
            self._say(again(self.greeting), error=True)

    def _status(self) -> Json:
        source = self._entry_file if self._followed is None else self._followed._tree.source
        return {"file": source and source.path.name, "fault": self._fault}

    def _say(self, text: str, error: bool = False) -> None:
        self._board.send({"type": "notice", "text": text, "error": error})

    def _changed(self) -> None:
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
                    papers = mode.papers() | self._status()
                    board.send({"type": "edited", "cuts": cuts, "studio": papers})
                    board._air()

    # Saving

    def played(self) -> None:
        """Save a variation or a real game, as far as it has been played."""
        board, mode = self._board, self._board._mode
        if not isinstance(mode, Playing) or self._kept is mode.match._steps[-1]:
            return
        if board._origin or (isinstance(mode, Entering) and (mode.match.step or self._entry_file)):
            self._kept, self.greeting = mode.match._steps[-1], ""
            self._worked_on = self._worked_on or isinstance(mode, Entering)
            self._keep()

    def saved_as(self, path: Path) -> None:
        """Saving goes on in the file that Save made, unless the user's own file is in use."""
        if self._followed is None and isinstance(self._board._mode, Entering):
            self._entry_file, self._fault = Source.of(path, read_text(path)), ""
        elif self._followed is not None:
            if self._fault or self._chose_file:
                self._followed._tree.source = Source.of(path, read_text(path))
            self._changed()

    def _keep(self) -> None:
        if serving_visitors():
            return
        board = self._board
        draft = board.replay if board._origin else None
        replay = board.replay if self._followed is None else self._followed
        if self._followed is None:
            replay._tree.source = self._entry_file
        stem = (self.stem or Path.cwd() / replay.game.id) if self._worked_on else None
        had_a_file = replay._tree.source is not None
        watching = board._origin or board._mode
        spoilers = not isinstance(watching, Watching) or watching.spoilers
        try:
            news, self._fault = keep(replay, stem, draft, spoilers), ""
            self._chose_file = self._chose_file or bool(news)
        except FileError as error:
            # The error names the file, and a name can give the result away.
            reason = str(error) if spoilers else say("Its file cannot be written.")
            news = self._fault = say(
                "Your work is not saved. {error} Press Save to put it elsewhere.", error=reason
            )
        if self._followed is None:
            self._entry_file = replay._tree.source
        if news:
            manner = {"error": bool(self._fault), "lasting": had_a_file and not self._fault}
            board.send({"type": "notice", "text": news, **manner})
