"""The two calls that open a board: `play` and `watch`."""

from collections.abc import Sequence
from typing import Any

from ghoulash_lab import catalog
from ghoulash_lab.bots import BotLike
from ghoulash_lab.engine.files import FilePath, as_path
from ghoulash_lab.engine.viewers import ALL, PUBLIC
from ghoulash_lab.errors import OptionError, no_other_options
from ghoulash_lab.language import marked, speaking
from ghoulash_lab.match import Match, refuse_options
from ghoulash_lab.replay import Replay, TranscriptError
from ghoulash_lab.widgets.board import Board
from ghoulash_lab.widgets.entering import Entering
from ghoulash_lab.widgets.playing import Playing
from ghoulash_lab.widgets.seating import seat_players
from ghoulash_lab.widgets.watching import Watching


def play(
    game: catalog.GameLike = "house-hunter",
    bots: Sequence[BotLike | None] | None = None,
    *,
    players: int | None = None,
    seed: int | None = None,
    names: Sequence[str] | None = None,
    at_table: bool = False,
    theme: str = "auto",
    lang: str = "en",
    **unknown: Any,
) -> Board:
    """A board to play on. People take the first seats and `bots` the rest.

    With no `bots` you face `greedy`. `bots=[]` is people only, with a curtain between turns.
    To choose the seats, put None for each person: `bots=["greedy", None]`.
    With `at_table`, you enter a game that was played for real, and the board asks what was found.
    `lang="es"` shows the board in Spanish.
    """
    if isinstance(game, Replay | Match):
        raise OptionError("play starts a new game. Use watch for this one, then press 'Play on'.")
    if at_table and (bots or seed is not None):
        raise OptionError("A game from a real table has no bots and no seed. Leave them out.")
    if at_table and players is None and isinstance(names, list | tuple):
        players = len(names)
    seating = seat_players(game, [] if at_table else bots, players)
    known = ("bots", "players", "seed", "names", "at_table", "theme", "lang")
    refuse_options("play", unknown, known, seating.game.facts)
    with speaking(lang):
        if at_table:
            return Board(Entering(Match(seating.game, names=names, at_table=True)), theme)
        match = Match(seating.game, seed=seed, names=seating.names if names is None else names)
        playing = Playing(match, seating.seats)
        for _ in playing.let_bots_play():
            pass
        return Board(playing, theme)


def watch(
    replay: Replay | FilePath,
    view: Any = PUBLIC,
    *,
    step: int | None = None,
    spoilers: bool = True,
    theme: str = "auto",
    lang: str = "en",
    **unknown: Any,
) -> Board:
    """A board to step through a replay, a saved file or a bundled name.

    `view` is "public", "all", or a seat or name. It opens where set-up ends, unless given a `step`.
    `spoilers=False` hides all that lies ahead. Edits are saved to the file as they are made.
    """
    no_other_options("watch", unknown, ("view", "step", "spoilers", "theme", "lang"))
    if isinstance(replay, Match | Board):
        replay = replay.replay
    fault = ""
    try:
        loaded = replay if isinstance(replay, Replay) else Replay.load(replay)
    except TranscriptError as error:
        if not error.replay or not len(error.replay):
            raise
        loaded, step = error.replay, len(error.replay) if step is None else step
        fault = marked("{fault} The board shows the game up to that line.", fault=error.fault)
    seat = loaded.names.index(view) if view in loaded.names and view not in (PUBLIC, ALL) else view
    with speaking(lang):
        board = Board(Watching(loaded, seat, step, spoilers), theme)
    board._studio.greeting = fault
    if not isinstance(replay, Replay) and as_path(replay).suffix.casefold() == ".txt":
        board._studio.stem = as_path(replay).absolute().with_suffix("")
    return board
