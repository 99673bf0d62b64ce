"""Bots that know the protocol and no particular game, the way to name any bot, and playouts."""

import inspect
import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from random import Random
from statistics import fmean, stdev
from typing import Any

from ghoulash_lab.engine.chance import ChanceSource, SeededChance, stream_seed
from ghoulash_lab.engine.protocol import AnyGame, Bot, Result, View
from ghoulash_lab.errors import (
    NotationError,
    OptionError,
    no_other_options,
    one_of,
    shown,
    unboxed,
    whole_number,
)
from ghoulash_lab.language import marked

# One choice in so many is a slip.
SLIPS_ONE_IN = 3

FEWEST_PLAYOUTS = 16

# A bot's name, or a user's function from a view and the legal actions (as text) to one of them.
BotLike = str | Callable[[Any, list[str]], str]


def as_bot(game: AnyGame, bot: BotLike) -> Bot:
    if isinstance(bot, str):
        made = game.bots.made
        if bot not in made:
            made[bot] = _built_in(game, *name_and_habits(bot))
        return made[bot]
    if isinstance(bot, Trained):
        return bot.fitted_to(game)
    if not callable(bot):
        raise OptionError(f"A bot is a name or a function (view, actions), not {shown(bot)}.")
    _check_arguments(bot)
    return _UsersBot(game, bot)


def read_styles(game: AnyGame, table: object) -> tuple[BotLike | None, ...]:
    """A bot for each seat, or None where the style is not known. One alone sits everywhere."""
    seats = [table] * game.players if isinstance(table, str) or callable(table) else unboxed(table)
    if not isinstance(seats, list | tuple) or len(seats) != game.players:
        raise OptionError(
            f"table must list {game.players} styles, one a seat, as in ['greedy', None], "
            f"not {shown(table)}."
        )
    for bot in filter(None, seats):
        as_bot(game, bot)
    return tuple(bot_name(bot) if isinstance(bot, str) else bot for bot in seats)


def name_and_habits(bot: str) -> tuple[str, dict[str, str]]:
    """As in "greedy:challenge=always". A bare number, as in "search:2000", is the playouts."""
    name, *parts = (part.strip() for part in bot_name(bot).split(":"))
    pairs = [part.rpartition("=") for part in parts]
    habits = {habit.strip() or "playouts": value.strip() for habit, _, value in pairs}
    if len(habits) < len(pairs):
        raise OptionError(marked("The bot {bot} has a habit twice. Keep one.", bot=shown(bot)))
    return name, habits


def _built_in(game: AnyGame, name: str, habits: Mapping[str, str]) -> Bot:
    known = {**GENERAL_BOTS, "expert": game.bots.expert, **game.bots.named}
    name = one_of("bot", name, known)
    if not habits:
        return known[name]
    if name == "search":
        no_other_options("search", habits, ["playouts"])
        budget = habits["playouts"]
        number = int(budget) if budget.isdecimal() and len(budget) < 10 else budget
        return Search(whole_number(marked("The playouts after 'search:'"), number, FEWEST_PLAYOUTS))
    if name in GENERAL_BOTS or game.bots.with_habits is None:
        raise OptionError(
            marked(
                "In {title}, the bot {name} has no habits to change.",
                title=game.title,
                name=repr(name),
            )
        )
    return game.bots.with_habits(name, habits)


class Trained(ABC):
    """A built-in bot with weights of its own. Only the game that it plays can make it decide."""

    @abstractmethod
    def fitted_to(self, game: AnyGame) -> Bot: ...

    @abstractmethod
    def __call__(self, view: Any, actions: list[str], /) -> str: ...


@dataclass(frozen=True, slots=True)
class _UsersBot:
    game: AnyGame
    bot: Callable[[Any, list[str]], str]

    def __call__(self, view: View, legal: Callable[[], Sequence[Any]], rng: Random) -> str:
        action = self.bot(view, [self.game.text(action) for action in legal()])
        if not isinstance(action, str):
            raise NotationError(
                f"The bot {bot_name(self.bot)!r} returned {shown(action)}. "
                "Return one of the actions."
            )
        return action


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


def play_game(
    game: AnyGame, bots: Sequence[Bot], seed: int, played: list[Any] | None = None
) -> tuple[Result, Any]:
    """A whole game: its result and its last position.

    The deal is that of `Match(game, seed=seed)`. Playing the text of each action in `played` there
    gives the same game, with no need of the bots.
    """
    chance = SeededChance(seed)
    state = game.start(chance)
    rngs = [Random(stream_seed(seed, f"bot in seat {seat}")) for seat in range(game.players)]
    return play_on(game, state, bots, rngs, chance, played), state


def play_on(
    game: AnyGame,
    state: Any,
    bots: Sequence[Bot],
    rngs: Sequence[Random],
    chance: ChanceSource,
    played: list[Any] | None = None,
) -> Result:
    """Play `state` to its end, in place, with a bot and a generator for each seat.

    Each action joins `played` before it is applied, so the list survives a bot that raises.
    """
    played = [] if played is None else played
    is_users = [isinstance(bot, _UsersBot) for bot in bots]
    if game.bots.play_on and not any(isinstance(bot, _UsersBot | Search) for bot in bots):
        game.bots.play_on(state, bots, rngs, chance, played, 0)
    views = [game.view if each else game.glance for each in is_users]
    actor, apply = game.actor, game.apply
    legal = partial(game.actions, state)
    while (seat := actor(state)) is not None:
        action = bots[seat](views[seat](state, seat), legal, rngs[seat])
        if isinstance(action, str):
            action = game.parse(state, action)
        played.append(action)
        apply(state, action, chance)
    result = game.result(state)
    assert result is not None
    return result


def choose_at_random(view: object, legal: Callable[[], Sequence[Any]], rng: Random) -> Any:
    return rng.choice(legal())


def careless(view: View, legal: Callable[[], Sequence[Any]], rng: Random) -> Any:
    """Plays as `greedy` does, but now and then takes any legal action."""
    if rng.randrange(SLIPS_ONE_IN) == 0:
        return rng.choice(legal())
    return view.game.bots.greedy(view, legal, rng)


@dataclass(frozen=True, slots=True)
class Search:
    """The `search` bot: one information-set search for every game.

    It never sees the true position. It samples worlds that fit its view, tries each action in the
    same worlds with the same luck, and lets a quick bot play on a while in every seat, each from
    its own view. The worse half of the actions is dropped after each round (sequential halving).
    The budget is counted in playouts and not in time, so a seed fixes every choice.
    """

    # None for the number in the game's plan.
    playouts: int | None = None

    def __call__(self, view: View, legal: Callable[[], Sequence[Any]], rng: Random) -> Any:
        bots = view.game.bots
        usual, plan = bots.playout_bot(view, legal, rng), bots.search
        if not plan.covers(view.phase) or not bots.is_worth_playouts(view):
            return usual
        actions = bots.candidates(view, rng) if bots.candidates else legal()
        if not (rivals := [each for each in actions if each != usual]):
            return usual
        playouts = self.playouts or plan.playouts
        final = int(playouts * plan.final_share) if len(rivals) > 1 else playouts
        best = _best_of(view, rivals, playouts - final, rng)
        theirs, ours = _trial(view, [usual, best], final // 2, rng)
        gains = [our - their for our, their in zip(ours, theirs, strict=True)]
        return best if fmean(gains) > plan.lead * stdev(gains) / math.sqrt(len(gains)) else usual


def _best_of(view: View, actions: list[Any], budget: int, rng: Random) -> Any:
    # Shuffled, so that ties do not favour the head of the list; cut to what the budget can try.
    actions = rng.sample(actions, min(len(actions), max(1, budget // 5)))
    standings = [(0.0, action) for action in actions]
    while len(standings) > 1 and budget >= len(standings):
        rounds = math.ceil(math.log2(len(standings)))
        worlds = max(1, budget // rounds // len(standings))
        budget -= worlds * len(standings)
        scores = _trial(view, [action for _, action in standings], worlds, rng)
        standings = [
            (total + math.fsum(new), action)
            for (total, action), new in zip(standings, scores, strict=True)
        ]
        standings.sort(key=lambda standing: -standing[0])
        del standings[(len(standings) + 1) // 2 :]
    return standings[0][1]


def _trial(view: View, actions: Sequence[Any], worlds: int, rng: Random) -> list[list[float]]:
    """For each action, its worth in each of the same sampled worlds."""
    scores: list[list[float]] = [[] for _ in actions]
    sample = view.game.worlds(view)
    for _ in range(worlds):
        world, luck = sample(rng), rng.getrandbits(64)
        for action, row in zip(actions, scores, strict=True):
            row.append(_playout(view, world.copy(), action, luck))
    return scores


def _playout(view: View, state: Any, first: Any, luck: int) -> float:
    plan = view.game.bots.search
    assert view.actor is not None
    return playout(view.game, state, first, luck, plan.judgings, plan.actions)[view.actor]


def playout(
    game: AnyGame, state: Any, first: Any, luck: int, judgings: int, unjudged: int = 0
) -> Sequence[float]:
    """Each seat's prospects, after an action (or None) and some play by the game's quick bot.

    It plays `unjudged` actions, and then stops at the last of so many positions that can be
    judged. With 0 `judgings` it plays to the end.
    """
    bots, legal = game.bots, partial(game.actions, state)
    bot, chance, rng = bots.playout_bot, SeededChance(luck), Random(luck)
    if first is not None:
        game.apply(state, first, chance)
    if bots.play_on and not unjudged:
        bots.play_on(state, [bot] * game.players, [rng] * game.players, chance, [], judgings)
        judgings = min(1, judgings)
    while (actor := game.actor(state)) is not None:
        unjudged -= 1
        if judgings and unjudged < 0 and (prospects := bots.prospects(state)) is not None:
            judgings -= 1
            if not judgings:
                return prospects
        game.apply(state, bot(game.glance(state, actor), legal, rng), chance)
    result = game.result(state)
    assert result is not None
    return [(seat in result.winners) / max(1, len(result.winners)) for seat in range(game.players)]


GENERAL_BOTS: dict[str, Bot] = {
    "random": choose_at_random,
    "careless": careless,
    "search": Search(),
}
