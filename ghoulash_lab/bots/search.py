"""The `search` bot: one information-set search for every game.

It never sees the true position. It samples worlds that fit its view, tries each action in the same
worlds with the same luck, and lets `greedy` play on for a while in every seat, each from its own
view. The worse half of the actions is dropped after each round (sequential halving).
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from random import Random
from statistics import fmean, stdev
from typing import Any

from ghoulash_lab.engine.chance import SeededChance
from ghoulash_lab.engine.protocol import View

FEWEST_PLAYOUTS = 16


@dataclass(frozen=True, slots=True)
class Search:
    """The budget is counted in playouts and not in time, so a seed fixes every choice."""

    # None for the number in the game's plan.
    playouts: int | None = None

    def __call__(self, view: View, legal: Callable[[], Sequence[Any]], rng: Random) -> Any:
        usual = view.game.bots.greedy(view, legal, rng)
        plan = view.game.bots.search
        rivals = [each for each in legal() if each != usual] if plan.covers(view.phase) else []
        if not rivals or not view.game.bots.is_worth_playouts(view):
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
    for _ in range(worlds):
        world, luck = view.game.sample(view, rng), rng.getrandbits(64)
        for action, row in zip(actions, scores, strict=True):
            row.append(_playout(view, world.copy(), action, luck))
    return scores


def _playout(view: View, state: Any, first: Any, luck: int) -> float:
    game, seat = view.game, view.actor
    assert seat is not None
    greedy, legal = game.bots.greedy, partial(game.actions, state)
    chance, rng = SeededChance(luck), Random(luck)
    game.apply(state, first, chance)
    played, judgings = 0, game.bots.search.judgings
    while (actor := game.actor(state)) is not None:
        played += 1
        if (
            played > game.bots.search.actions
            and (prospects := game.bots.prospects(state)) is not None
        ):
            judgings -= 1
            if not judgings:
                return prospects[seat]
        game.apply(state, greedy(game.glance(state, actor), legal, rng), chance)
    result = game.result(state)
    assert result is not None
    return 1 / len(result.winners) if seat in result.winners else 0.0
