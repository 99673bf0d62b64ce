"""Bots playing with nobody watching: no text, no log and no copies."""

from collections.abc import Sequence
from functools import partial
from random import Random
from typing import Any

from ghoulash_lab.bots import GENERAL_BOTS
from ghoulash_lab.engine.chance import ChanceSource, SeededChance, stream_seed
from ghoulash_lab.engine.protocol import AnyGame, Bot, Result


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
    built_in = [*GENERAL_BOTS.values(), *game.bots.named.values()]
    views = [game.glance if bot in built_in else game.view for bot in bots]
    actor, apply = game.actor, game.apply
    legal = partial(game.actions, state)
    while (seat := actor(state)) is not None:
        action = bots[seat](views[seat](state, seat), legal, rngs[seat])
        if isinstance(action, str):
            action = game.parse(state, action)
        if played is not None:
            played.append(action)
        apply(state, action, chance)
    result = game.result(state)
    assert result is not None
    return result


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
