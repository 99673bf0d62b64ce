"""Going on with a saved game: who sits where, and the list to choose from."""

import re
from collections.abc import Sequence

from ghoulash_lab import catalog
from ghoulash_lab.bots import BotLike, as_bot, bot_name
from ghoulash_lab.engine.viewers import shown_names
from ghoulash_lab.errors import GhoulashError, OptionError
from ghoulash_lab.language import again, marked, say
from ghoulash_lab.match import Match
from ghoulash_lab.replay import Replay
from ghoulash_lab.replay.nodes import MAX_NAME
from ghoulash_lab.replay.recent import SavedGame, games_folder
from ghoulash_lab.replay.storage import stem_of
from ghoulash_lab.scene.reel import Json
from ghoulash_lab.widgets.board.entry import Entering
from ghoulash_lab.widgets.board.play import Playing
from ghoulash_lab.widgets.board.seats import Seats

# After the name of a user's own function or a trained bot, which a file cannot hold.
_OWN = "()"


def stored(seats: Seats) -> tuple[str | None, ...]:
    return tuple(None if bot is None else _stored(bot) for bot in seats)


def _stored(bot: BotLike) -> str:
    if isinstance(bot, str):
        return "".join(bot_name(bot).split())  # with all its habits
    return bot_name(bot)[:MAX_NAME] + _OWN


def was_left_in_play(replay: Replay) -> bool:
    return replay.result is None and (replay.is_real or replay.tree.bots is not None)


def resumed(replay: Replay, seats: Seats | None = None) -> Playing:
    """The main line, played on from its end by those who played it."""
    match = Match.resumed(replay)
    playing = Entering(match) if replay.is_real else Playing(match, seats or _seats(replay))
    playing.remember_moves()
    return playing


def _seats(replay: Replay) -> Seats:
    bots: Sequence[BotLike | None] | None = replay.tree.bots
    if bots is None:
        bots = [_bot_called(replay, name) for name in replay.names]
        return tuple(bots) if None in bots else (None, *bots[1:])
    for bot in bots:
        if isinstance(bot, str) and bot.endswith(_OWN):
            raise OptionError(
                marked(
                    "Your own bot {bot} played in this game. To go on, pass it to gl.play again.",
                    bot=bot,
                )
            )
        if bot is not None:
            as_bot(replay.game, bot)
    return tuple(bots)


def _bot_called(replay: Replay, name: str) -> str | None:
    """Where a file does not say who played, no bot takes a seat that may be a person's."""
    bot = re.sub(r" \d$", "", name).casefold()
    try:
        as_bot(replay.game, bot)
    except GhoulashError:
        return None
    return bot


def listed(game: SavedGame, spoilers: bool) -> Json:
    """A row of the Resume menu. A file's name and a game's length can give its result away."""
    known = game.game in catalog.list_games()
    title = again(catalog.game(game.game).title) if known else say("A file that cannot be read")
    details = [", ".join(shown_names(game.names))] if known else []
    if spoilers and known:
        details.append(say("step {step}", step=game.steps))
    if spoilers and game.path.parent != games_folder():
        details.insert(0, stem_of(game.path))
    return {"title": title, "details": details, "saved": game.saved.timestamp()}
