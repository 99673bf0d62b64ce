"""Bots that know the protocol and no particular game, and the way to name any bot."""

import inspect
from collections.abc import Callable, Sequence
from random import Random
from typing import Any

from ghoulash_lab.bots.careless import careless
from ghoulash_lab.bots.search import FEWEST_PLAYOUTS, Search
from ghoulash_lab.bots.uniform import choose_at_random
from ghoulash_lab.engine.protocol import AnyGame, Bot, View
from ghoulash_lab.errors import NotationError, OptionError, one_of, shown, whole_number

# A bot's name, or a user's function from a view and the legal actions (as text) to one of them.
BotLike = str | Callable[[Any, list[str]], str]

GENERAL_BOTS: dict[str, Bot] = {
    "random": choose_at_random,
    "careless": careless,
    "search": Search(),
}


def as_bot(game: AnyGame, bot: BotLike) -> Bot:
    if isinstance(bot, str) and bot_name(bot).startswith("search:"):
        budget = bot.partition(":")[2].strip()
        number = int(budget) if budget.isdecimal() and len(budget) < 10 else budget
        return Search(whole_number("The playouts after 'search:'", number, FEWEST_PLAYOUTS))
    if isinstance(bot, str):
        known = {**GENERAL_BOTS, **game.bots.named}
        return known[one_of("bot", bot, known)]
    if not callable(bot):
        raise OptionError(f"A bot is a name or a function (view, actions), not {shown(bot)}.")
    _check_arguments(bot)

    def in_text(view: View, legal: Callable[[], Sequence[Any]], rng: Random) -> str:
        action = bot(view, [game.text(action) for action in legal()])
        if not isinstance(action, str):
            raise NotationError(
                f"The bot {bot_name(bot)!r} returned {shown(action)}. Return one of the actions."
            )
        return action

    return in_text


def _check_arguments(bot: Callable[..., str]) -> None:
    try:
        signature = inspect.signature(bot, follow_wrapped=False)
    except (TypeError, ValueError):  # some built-in functions do not say
        return
    try:
        signature.bind("view", "actions")
    except TypeError:
        raise OptionError(
            f"The bot {bot_name(bot)!r} takes ({', '.join(signature.parameters)}). "
            "A bot is called with two arguments: write it as bot(view, actions)."
        ) from None


def bot_name(bot: BotLike) -> str:
    if isinstance(bot, str):
        return bot.strip().casefold()
    name: str = getattr(bot, "__name__", type(bot).__name__)
    return "bot" if name == "<lambda>" else name
