"""The two calls that open a board: `play` and `watch`."""

import os
from collections.abc import Sequence
from typing import Any, TypeGuard

from ghoulash_lab import catalog
from ghoulash_lab.bots import BotLike
from ghoulash_lab.engine.viewers import ALL, PUBLIC
from ghoulash_lab.errors import OptionError, known_keywords, switch, unboxed
from ghoulash_lab.files import FilePath
from ghoulash_lab.language import marked, speaking
from ghoulash_lab.match import Match
from ghoulash_lab.replay import Replay, TranscriptError
from ghoulash_lab.widgets.board import Board
from ghoulash_lab.widgets.entering import Entering
from ghoulash_lab.widgets.playing import Playing
from ghoulash_lab.widgets.saved_games import resumed
from ghoulash_lab.widgets.seating import seat_players
from ghoulash_lab.widgets.watching import Watching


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
    """A board to play on. People take the first seats and `bots` the rest.

    With no `bots` you face `greedy`. `bots=[]` is people only, with a curtain between turns.
    To choose the seats, put None for each person: `bots=["greedy", None]`.
    With `at_table`, you enter a game that was played for real, and the board asks what was found.
    `game` may be a saved game, such as one of `recent()`, to play on from where it stopped.
    The board saves every move by itself. `lang="es"` shows it in Spanish.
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


def _is_saved_game(game: object) -> TypeGuard[FilePath]:
    name = os.fsdecode(game) if isinstance(game, str | os.PathLike) else ""
    return name.casefold().endswith((".json", ".txt"))


def _play_on(replay: Replay, bots: Sequence[BotLike | None] | None, theme: str) -> Board:
    if replay._root is not None:
        raise OptionError("This is a variation. Watch it, then press 'Play on'.")
    if bots and replay._is_real:
        raise OptionError(
            "This is the record of a real game, in which no bot may move. "
            "To try a line against bots, watch it and press 'Play on'."
        )
    seats = None if bots is None else seat_players(replay.game, bots, replay.game.players).seats
    board = Board(replay, resumed(replay, seats), theme)
    with board._turn:
        board._begin()
    return board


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
    """A board to step through a replay, a saved file or a bundled name.

    `view` is "public", "all", or a seat or name. It opens where set-up ends, unless given a `step`.
    `spoilers=False` hides all that lies ahead. Each edit is saved at once: to the file, or beside a
    transcript, or else among the `recent()` games.
    """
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
        board = Board(loaded._root or loaded, Watching(loaded, seat, step, spoilers), theme)
    board._studio.greeting = fault
    return board
