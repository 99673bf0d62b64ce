"""Trying actions in worlds that fit a view. The true position never comes here."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from statistics import fmean
from typing import Any

from ghoulash_lab.bots import playout
from ghoulash_lab.engine.chance import stream_seed
from ghoulash_lab.engine.protocol import View

Z_95 = 1.96
# A short playout stops once the game has judged it this many times more than it has seats, or
# twice in a game for one, where no other player's turn passes between the judgings.
# Counting actions instead would stop two rivals at different turns, and favour one for that alone.
HORIZON = 2
# As if one more playout had strayed by a half, since a small sample may miss a rare turn of events.
_UNSEEN_SPREAD = 0.25


@dataclass(frozen=True, slots=True)
class Estimate:
    mean: float
    # Half of the 95% interval.
    margin: float

    @classmethod
    def of(cls, sample: Sequence[float]) -> "Estimate":
        mean, size = fmean(sample), len(sample)
        spread = math.fsum((value - mean) ** 2 for value in sample) + _UNSEEN_SPREAD
        return cls(mean, Z_95 * math.sqrt(spread / (size - 1) / size))


class Worlds:
    """Every action is tried in the same worlds with the same luck, and once only.

    The seed is a `purpose` in words, so nothing but the view can change what is found.
    """

    def __init__(self, view: View, purpose: str, count: int, *, short: bool) -> None:
        self._view, self._purpose, self._count = view, purpose, count
        seats = view.game.players
        self._horizon = seats + min(seats, HORIZON) if short else 0
        self._worlds: list[tuple[Any, int]] = []
        self._tried: dict[Any, list[Sequence[float]]] = {}

    def results(self, action: Any = None) -> list[Sequence[float]]:
        """Each seat's chance in each world, after an action, or with the bot left to choose."""
        game = self._view.game
        if not self._worlds:
            sample = game.worlds(self._view)
            for index in range(self._count):
                rng = Random(stream_seed(index, self._purpose))
                luck = rng.getrandbits(64)
                self._worlds.append((sample(rng), luck))
        if action not in self._tried:
            self._tried[action] = [
                playout(game, world.copy(), action, luck, self._horizon)
                for world, luck in self._worlds
            ]
        return self._tried[action]

    def worths(self, action: Any) -> list[float]:
        """The actor's own share of `results`."""
        seat = self._view.actor
        assert seat is not None
        return [chances[seat] for chances in self.results(action)]

    def gain(self, action: Any, over: Any) -> Estimate:
        pairs = zip(self.worths(action), self.worths(over), strict=True)
        return Estimate.of([new - old for new, old in pairs])
