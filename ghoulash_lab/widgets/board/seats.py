"""Who sits where: people and bots."""

import contextlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from ghoulash_lab import catalog
from ghoulash_lab.bots import BotLike, as_bot, bot_name
from ghoulash_lab.engine.protocol import AnyGame
from ghoulash_lab.engine.viewers import default_names
from ghoulash_lab.errors import OptionError, shown
from ghoulash_lab.language import marked
from ghoulash_lab.replay.nodes import MAX_NAME

# One entry a seat. None is a person.
Seats = tuple[BotLike | None, ...]
USUAL_BOT = "expert"


@dataclass(frozen=True, slots=True)
class Seating:
    game: AnyGame
    seats: Seats

    @property
    def names(self) -> list[str]:
        """A bot's seat is named without its habits."""
        stems = [None if bot is None else bot_name(bot).partition(":")[0] for bot in self.seats]
        bots = [stem and stem.strip()[: MAX_NAME - 2] for stem in stems]
        twins = Counter(bots)
        return [
            person if bot is None else bot.capitalize() + (f" {seat + 1}" if twins[bot] > 1 else "")
            for seat, (person, bot) in enumerate(zip(default_names(len(bots)), bots, strict=True))
        ]


def seat_players(
    game: catalog.GameLike, bots: Sequence[BotLike | None] | BotLike | None, players: int | None
) -> Seating:
    rules = catalog.game(game) if players is None else catalog.game(game, players=players)
    if bots is None:
        bots = [USUAL_BOT] * (rules.players - 1)
    elif isinstance(bots, str) or callable(bots):
        bots = [bots]
    elif not isinstance(bots, list | tuple):
        raise OptionError(f'bots must be a list such as ["expert"], not {shown(bots)}.')

    by_seat = None in bots
    wanted = len(bots) if by_seat else len(bots) + 1
    # A table that nobody sized is as large as the list of bots makes it.
    unsized = players is None and rules.players == rules.default_facts(rules.id).number("players")
    if bots and unsized and wanted != rules.players:
        with contextlib.suppress(OptionError):
            rules = catalog.game(rules, players=wanted)
    if wanted > rules.players or (by_seat and wanted < rules.players):
        raise OptionError(
            marked(
                "This game has {players} seats, and bots={bots} needs {wanted}, counting "
                "yours. To see bots play alone, use Match.play_out and then watch its "
                "replay.",
                players=rules.players,
                bots=shown(bots),
                wanted=wanted,
            )
        )
    for bot in bots:
        if bot is not None:
            as_bot(rules, bot)
    return Seating(rules, (*[None] * (rules.players - len(bots)), *bots))
