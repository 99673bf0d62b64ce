"""Improves a layout against recorded routes, in a model quick enough to try thousands.

In the model a searcher meets things in the order of a route through an empty house, and goes back
for a kit at no cost. It only proposes layouts: every figure that is reported comes from the rules.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

import numpy as np

from ghoulash_lab.games.paper.options import Mark, Scenario
from ghoulash_lab.games.paper.searchers import starting_wounds, swapped
from ghoulash_lab.games.paper.state import Layout

# The share by which a worse layout may raise the score and often be kept, first and last.
HOT, COLD = 0.03, 0.002


@dataclass(frozen=True, slots=True)
class Routes:
    """One searcher's ways through an empty house."""

    orders: Sequence[Sequence[int]]
    thrifty: bool


class Model:
    """All the routes at once. Each battle's luck is drawn once, so that layouts compare fairly."""

    def __init__(self, scenario: Scenario, searchers: Sequence[Routes], seed: int) -> None:
        orders = [order for routes in searchers for order in routes.orders]
        rooms = len(scenario.grid.squares)
        self._scenario = scenario
        self._searchers = len(searchers)
        self._thrifty = np.array([r.thrifty for r in searchers for _ in r.orders])
        self._rank = np.full((rooms + 1, len(orders)), rooms)
        for column, order in enumerate(orders):
            self._rank[list(order), column] = np.arange(len(order))
        shape = len(orders), scenario.briefing[Mark.GHOUL] + 1
        misses = np.random.default_rng(seed).integers(0, scenario.zones, shape)
        self._battles = misses * scenario.wounds_per_miss

    def score(self, layout: Layout) -> float:
        scenario = self._scenario
        # A Hole costs time alone, so it can only fill a room.
        rooms = [room for room, thing in layout.items() if thing is not Mark.HOLE]
        met = np.argsort(self._rank[rooms], axis=0)
        ghoul, kit, debris = (
            np.array([layout[room] is thing for room in rooms])[met]
            for thing in (Mark.GHOUL, Mark.KIT, Mark.DEBRIS)
        )
        routes = np.arange(met.shape[1])
        kills = np.cumsum(ghoul, axis=0)
        hunting = kills - ghoul < scenario.goal
        harm = (ghoul * self._battles[routes, kills] + debris * scenario.debris_wounds) * hunting

        wounds, spare, worst = (np.zeros(len(routes), dtype=np.int64) for _ in range(3))
        wounds += starting_wounds(scenario)
        peril = scenario.peril()
        on_sight = np.where(self._thrifty, peril, 1)
        for hurt, found in zip(harm, kit, strict=True):
            wounds += hurt
            np.maximum(worst, wounds, out=worst)
            spare += found
            healed = (spare > 0) & (wounds >= np.where(found, on_sight, peril))
            spare -= healed
            wounds -= healed * np.minimum(wounds, scenario.kit_heals or wounds)
        lived = (worst < scenario.wound_limit).reshape(self._searchers, -1)
        return hardness(lived.mean(axis=1).tolist())


def hardness(finishing: Sequence[float]) -> float:
    """Lower is harder. The best searcher counts for half, so that no way in is left open."""
    return (sum(finishing) / len(finishing) + max(finishing)) / 2


def anneal(model: Model, rooms: Sequence[int], layout: Layout, steps: int, rng: Random) -> Layout:
    """Swap the contents of two rooms, keeping each gain and, less and less often, a loss."""
    best, now = layout, model.score(layout)
    lowest = now
    for step in range(steps):
        one, other = rng.choice(list(layout)), rng.choice(rooms)
        if layout[one] is layout.get(other):
            continue
        trial = swapped(layout, one, other)
        score = model.score(trial)
        heat = now * HOT * (COLD / HOT) ** (step / steps)
        if score <= now - heat * math.log(1 - rng.random()):
            layout, now = trial, score
            if now < lowest:
                best, lowest = layout, now
    return best
