"""Hunts acted out turn by turn, many at once, to check the exact odds against."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Protocol

import numpy as np

from ghoulash_lab.games.paper.odds.sweeps.arrays import Array
from ghoulash_lab.games.paper.odds.sweeps.hunt import Hunt, Policy, Stock
from ghoulash_lab.games.paper.odds.weak_spot import fire_in_order


class Move(IntEnum):
    HUNT = 0
    GO_BACK = 1
    WAIT_ON_KIT = 2
    WAIT_IN_HOLE = 3


class Crowd:
    """Players who all began from one position. Each attribute has an entry for each of them."""

    def __init__(self, hunt: Hunt, size: int) -> None:
        self.ghouls = np.full(size, hunt.ghouls)
        self.kits = np.full(size, hunt.kits)
        self.holes = np.full(size, hunt.holes)
        self.debris = np.full(size, hunt.debris)
        self.needed = np.full(size, hunt.goal - hunt.kills)
        self.spare_kits = np.full(size, hunt.spare_kits)
        self.wounds = np.full(size, hunt.wounds)
        self.turn = np.full(size, hunt.turn)

    def stock(self, who: Array) -> Stock:
        return Stock(self.needed[who], self.kits[who], self.debris[who], self.spare_kits[who])


class Chooser(Protocol):
    def uses(self, crowd: Crowd, who: Array) -> Array: ...

    def moves(self, crowd: Crowd, who: Array) -> Array: ...


@dataclass(frozen=True, slots=True)
class Follower:
    policy: Policy

    def uses(self, crowd: Crowd, who: Array) -> Array:
        return np.asarray(self.policy.uses(crowd.stock(who), crowd.wounds[who]))

    def moves(self, crowd: Crowd, who: Array) -> Array:
        going = self.policy.goes_back(crowd.stock(who), crowd.wounds[who])
        return np.where(going, Move.GO_BACK, Move.HUNT)


def act_out(hunt: Hunt, chooser: Chooser, rng: np.random.Generator, trials: int) -> Crowd:
    """The players as they stand at the end. Those who need no more Ghouls have finished."""
    crowd = Crowd(hunt, trials)

    def fight(who: Array, zones: int) -> None:
        spots = rng.integers(1, zones + 1, len(who))
        crowd.wounds[who] += fire_in_order(spots, range(1, zones + 1)) * hunt.wounds_per_miss
        crowd.needed[who] -= crowd.wounds[who] < hunt.wound_limit

    def find_kit(who: Array) -> None:
        using = chooser.uses(crowd, who)
        crowd.wounds[who[using]] = 0
        crowd.spare_kits[who[~using]] += 1

    def explore(who: Array) -> None:
        piles = (crowd.ghouls, crowd.kits, crowd.holes, crowd.debris)
        edges = np.cumsum([pile[who] for pile in piles], axis=0)
        drawn = (rng.integers(0, edges[-1]) >= edges).sum(axis=0)
        ghoul, kit, hole, debris = met = [who[drawn == kind] for kind in range(len(piles))]
        for pile, finders in zip(piles, met, strict=True):
            pile[finders] -= 1
        fight(ghoul, hunt.zones)
        find_kit(kit)
        crowd.turn[hole] += hunt.hole_turns
        crowd.wounds[debris] += hunt.debris_wounds

    def still_hunting() -> Array:
        return np.flatnonzero((crowd.needed > 0) & (crowd.wounds < hunt.wound_limit))

    if hunt.zones_left:
        fight(still_hunting(), hunt.zones_left)
    if hunt.on_kit:
        find_kit(still_hunting())
    while len(who := still_hunting()):
        moves = chooser.moves(crowd, who)
        crowd.turn[who] += 1 + hunt.hole_turns * (moves == Move.WAIT_IN_HOLE)
        crowd.wounds[who[moves == Move.GO_BACK]] = 0
        crowd.spare_kits[who[moves == Move.GO_BACK]] -= 1
        explore(who[moves == Move.HUNT])
    return crowd


def first_player_wins(first: Crowd, second: Crowd) -> Array:
    """Whoever ends first decides it, and the first player takes each turn before the second."""
    return np.where(first.turn <= second.turn, first.needed == 0, second.needed > 0)
