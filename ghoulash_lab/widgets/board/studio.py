"""The board's tools: edits, what-ifs, analysis, saved games, exports and the live overlay."""

import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

from ghoulash_lab.analysis.annotation import analysing
from ghoulash_lab.engine.viewers import PUBLIC, Viewer
from ghoulash_lab.errors import IllegalActionError, one_of, whole_number
from ghoulash_lab.language import language, marked, say
from ghoulash_lab.match import Match
from ghoulash_lab.publish import KINDS, export
from ghoulash_lab.replay import Replay
from ghoulash_lab.replay.recent import SavedGame, recent
from ghoulash_lab.scene.reel import Json
from ghoulash_lab.widgets.board.edits import edit
from ghoulash_lab.widgets.board.entry import EverySeat
from ghoulash_lab.widgets.board.keeper import free_path, named, unnamed
from ghoulash_lab.widgets.board.play import Playing
from ghoulash_lab.widgets.board.saved_games import listed, resumed, was_left_in_play
from ghoulash_lab.widgets.board.seats import USUAL_BOT
from ghoulash_lab.widgets.board.session import Session
from ghoulash_lab.widgets.board.watch import Watching
from ghoulash_lab.widgets.visitors import download, serving_visitors

OVERLAY = "overlay"
# Analysis is done in bouts of so many seconds, between which edits and Cancel are heard.
BOUT = 0.3


class Studio:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._on_offer: list[SavedGame] = []
        self._analysis: Iterator[float] | None = None
        self._progress = {"bout": 0, "done": 0}

    def answer(self, request: Json) -> bool:
        """Whether the request was one for the studio."""
        session = self._session
        match request, session.mode:
            case {"type": "edit"}, Watching() as watching:
                edit(watching, request)
            case {"type": "edit", "again": True}, _:  # text that waited in the browser
                edit(Watching(session.whole, PUBLIC, 0), request)
            case {"type": "what-if" | "play-on", "step": int(step)}, Watching() as watching:
                watching.seek(step)
                self._branch(watching, request.get("deal") == "fresh", request.get("bots", True))
            case {"type": "go-on"}, Watching():
                session.start(resumed(session.whole))
            case {"type": "correct", "step": step}, Watching() as watching:
                watching.seek(whole_number("step", step, 1, len(session.whole)))
                session.ask_correction(watching)

            case {"type": "analyse"}, Watching() as watching:
                steps = len(watching.replay) + 1
                self._analysis = (done / steps for done in analysing(watching.replay))
                self._progress["done"] = 0
                self._report_progress()
            case {"type": "bout", "bout": bout}, _ if bout == self._progress["bout"]:
                self._analyse_awhile()
            case {"type": "cancel"}, _:
                self._analysis = None
                self._report_progress()
            case {"type": "ping"}, _:
                self._report_progress()

            case {"type": "save", "name": str(name)}, _:
                self._save_as(name)
            case {"type": "recent"}, _ if not serving_visitors():
                self._on_offer = [game for game in recent() if game.path != session.keeper.file]
                rows = [listed(game, session.spoilers) for game in self._on_offer]
                session.tell({"type": "recent", "games": rows})
            case {"type": "resume", "game": int(index)}, _ if 0 <= index < len(self._on_offer):
                self._resume(self._on_offer[index])
            case {"type": "export"}, _:
                self._export(request)
            case {"type": "on-air", "layout": str(layout)}, _ if not serving_visitors():
                view, theme = request.get("view", self._audience), request.get("theme", "auto")
                overlay = session.go_on_air(view, layout, bool(request.get("upright")), theme)
                session.tell({"type": "on-air", "url": overlay.url, "view": overlay.viewer})
            case {"type": "window", "key": str(key), "view": view}, _:
                look = request["layout"], bool(request["upright"]), request["theme"]
                session.open_window(key, view, *look)
            case {"type": "window", "key": str(key)}, _:
                session.close_window(key)
            case {"type": "off-air"}, _:
                session.go_off_air()
                session.tell({"type": "on-air", "url": None})
            case _:
                return False
        return True

    def greet(self) -> None:
        if self._analysis:
            self._report_progress()

    def _branch(self, watching: Watching, fresh: bool, bots: bool) -> None:
        """Play a what-if, with the same hidden things or `fresh` ones.

        Against `bots`, you take the seat whose view is on show, or else the one that is to act.
        """
        viewer = watching.viewer
        match = Match.from_replay(watching.replay, watching.step, fresh=viewer if fresh else None)
        if match.actor is None:
            raise IllegalActionError(marked("The game is over here. Step back, then play on."))
        playing: Playing = EverySeat(match, viewer)
        if bots:
            yours = viewer if isinstance(viewer, int) else match.actor
            seats = range(match.game.players)
            playing = Playing(match, tuple(None if seat == yours else USUAL_BOT for seat in seats))
        self._session.start(playing, watching)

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
        progress = self._analysis and dict(self._progress)
        self._session.tell({"type": "progress", "analysis": progress})

    # Files

    def _save_as(self, name: str) -> None:
        session, whole = self._session, self._session.whole
        if serving_visitors():
            session.tell(download(lambda folder: whole.save(named(whole, name, folder))))
            return
        file = session.keeper.save_as(name)
        session.tell({"type": "kept", "kept": session.keeper.status()})
        session.say(say("Saved as {file}.", file=file.name) if session.spoilers else say("Saved"))

    def _resume(self, game: SavedGame) -> None:
        session = self._session
        with unnamed(game.path.parent):
            replay = Replay.load(game)
        in_play = was_left_in_play(replay) and session.spoilers
        mode = resumed(replay) if in_play else Watching(replay, PUBLIC, None, session.spoilers)
        # Whoever aired one game's secrets has not chosen to air another's.
        session.go_off_air(unless_public=True)
        self._analysis = None
        self._report_progress()
        session.open(replay, mode)

    @property
    def _audience(self) -> Viewer:
        """A game in play goes out as the public sees it, since the board shows a player's hand."""
        mode = self._session.mode
        return mode.viewer if isinstance(mode, Watching) else PUBLIC

    def _export(self, request: Json) -> None:
        session = self._session
        session.say(say("Exporting…"))
        look = self._audience, session.theme, session.spoilers
        write = partial(_export_as_asked, session.replay, *look, request)
        if serving_visitors():
            session.tell(download(write))
            return
        path = write(Path.cwd())
        session.say(say("Exported as {file}, in the notebook’s folder.", file=path.name))


def _export_as_asked(
    replay: Replay, viewer: Viewer, theme: str, spoilers: bool, request: Json, folder: Path
) -> Path:
    choice = one_of("kind of file", request["format"], [*KINDS, OVERLAY])
    ending = ".html" if choice == OVERLAY else choice
    kind = KINDS[ending]
    options: dict[str, Any] = {"overlay": True} if choice == OVERLAY else {}
    if kind.still:
        options["step"] = request["step"]
    elif request.get("steps"):
        first, last = request["steps"]
        if not spoilers:  # a refusal would say how long the game is
            first, last = (step and min(step, len(replay)) for step in (first, last))
        options["steps"] = first, last
    if request.get("upright") and (choice == OVERLAY or "upright" in kind.options):
        options["upright"] = True
    # The name says whose secrets are in the file, and nothing of how the game went.
    whose = f"player-{viewer + 1}" if isinstance(viewer, int) else viewer
    stem = f"{replay.game.id}-{whose}{'-overlay' * (choice == OVERLAY)}"
    path = free_path(folder / stem, ending)
    options |= {"theme": theme, "spoilers": spoilers, "lang": language()}
    with unnamed(folder):
        return export(replay, path, viewer, **options)
