"""Hunts in floats, all positions at once: forwards to their endings, and backwards to `best`.

The last axis of an array is the wounds on the meter, short of death.
"""

import functools
import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ghoulash_lab.games.paper.odds.sweeps.endings import Endings, check_floats, settle_turn
from ghoulash_lab.games.paper.odds.sweeps.hunt import Hunt, Policy, Stock

Array = NDArray[Any]

# Float chances this close, relative to their size, are the same chance reached by two sums.
TIE = 1e-12
BLOCK = 200_000  # multiplications


def _wounding(limit: int, costs: Sequence[int]) -> Array:
    """`[before, after]`: the chance of each change, for equally likely costs. The rest is death."""
    steps: Array = sum((np.eye(limit, k=cost) for cost in costs), np.zeros((limit, limit)))
    return steps / len(costs)


def _fatality(limit: int, costs: Sequence[int]) -> Array:
    """The chance of death at each number of wounds. It is counted, so a 0 is exactly 0."""
    deaths: Array = (np.add.outer(np.arange(limit), costs) >= limit).mean(axis=1)
    return deaths


def _through(meters: Array, steps: Array) -> Array:
    """`meters @ steps`, in blocks too small for BLAS threads, which stall a busy machine."""
    flat = meters.reshape(-1, len(steps))
    product = np.empty((len(flat), steps.shape[1]))
    rows = max(16, BLOCK // steps.size)
    for start in range(0, len(flat), rows):
        np.matmul(flat[start : start + rows], steps, out=product[start : start + rows])
    return product.reshape(*meters.shape[:-1], steps.shape[1])


def _totals(meters: Array) -> Array:
    """Each meter's sum. Over so short an axis, this is several times as fast as `sum`."""
    sums: Array = np.einsum("...w->...", meters)
    return sums


def flow_endings(hunt: Hunt, policy: Policy, timed: bool) -> Endings:
    """Unless `timed`, the trips back are not counted."""
    limit, endings = hunt.wound_limit, Endings()
    states = _KitStates(hunt, policy.returns, timed)
    battle_costs, debris_costs = hunt.battle_wounds(hunt.zones), [hunt.debris_wounds]
    battle, battle_death = _wounding(limit, battle_costs), _fatality(limit, battle_costs)
    rubble, rubble_death = _wounding(limit, debris_costs), _fatality(limit, debris_costs)
    wounds = np.arange(limit)
    kits_and_debris = np.add.outer(states.kits, np.arange(hunt.debris + 1))

    # The chance of each kit state, Debris left and wounds. The extra row takes the -1s.
    alive = np.zeros((len(states.row) + 1, hunt.debris + 1, limit))
    for spare, wounded in settle_turn(hunt, policy, endings, operator.truediv):
        alive[states.row[hunt.kits, spare, 0], hunt.debris, wounded] += 1 / (hunt.zones_left or 1)

    for met, things in enumerate(range(hunt.needed + hunt.kits + hunt.debris, 0, -1), 1):
        if policy.returns:
            rows, debris = np.nonzero(_totals(alive))
            needed = things - kits_and_debris[rows, debris]
            stock = _column(needed, states.kits[rows], debris, states.spare[rows])
            going = alive[rows, debris] * policy.goes_back(stock, wounds)
            alive[rows, debris] -= going
            alive[states.fetched[rows], debris, 0] += _totals(going)

        rows, debris = np.nonzero(_totals(alive))
        kits, needed = states.kits[rows], things - kits_and_debris[rows, debris]
        meters = alive[rows, debris] / (things + hunt.surplus)
        fighting = meters * (needed + hunt.surplus)[:, None]
        buried, finding = meters * debris[:, None], meters * kits[:, None]
        survived = _through(fighting, battle)
        stock = _column(needed, np.maximum(kits - 1, 0), debris, states.spare[rows])
        healed = finding * policy.uses(stock, wounds)

        alive.fill(0)
        alive[rows, debris] = survived * (needed > 1)[:, None]
        alive[rows, debris - 1] += _through(buried, rubble)
        alive[states.left[rows], debris] += finding - healed
        alive[states.used[rows], debris, 0] += _totals(healed)

        died = np.einsum("rw,w", fighting, battle_death) + np.einsum("rw,w", buried, rubble_death)
        for trips, chance in _gathered(states.trips[rows], _totals(survived) * (needed == 1)):
            endings.finished[met, trips] += chance
        for trips, chance in _gathered(states.trips[rows], died):
            endings.died[met, trips] += chance
        for ghoul, chance in _gathered(hunt.goal - needed + 1, died):
            endings.died_at_ghoul[ghoul] += chance
    return endings


class _KitStates:
    """The ways that the kits can stand: not yet found, spare, and used on a trip back."""

    def __init__(self, hunt: Hunt, returns: bool, timed: bool) -> None:
        states = [
            (kits, spare, trips)
            for kits in range(hunt.kits + 1)
            for spare in range((hunt.kit_supply - kits) * returns + 1)
            for trips in range((hunt.kit_supply - kits - spare) * (returns and timed) + 1)
        ]
        self.row = {state: row for row, state in enumerate(states)}
        self.kits, self.spare, self.trips = np.array(states).T
        self.used = self._rows(lambda kits, spare, trips: (kits - 1, spare, trips))
        self.left = self._rows(lambda kits, spare, trips: (kits - 1, spare + returns, trips))
        self.fetched = self._rows(lambda kits, spare, trips: (kits, spare - 1, trips + timed))

    def _rows(self, change: Callable[[int, int, int], tuple[int, int, int]]) -> Array:
        """Where each state goes. Only states with no chance to move have nowhere to go: -1."""
        return np.array([self.row.get(change(*state), -1) for state in self.row])


def _column(*parts: Array) -> Stock:
    return Stock(*(part[:, None] for part in parts))


def _gathered(keys: Array, chances: Array) -> list[tuple[int, float]]:
    sums = np.bincount(keys, chances)
    found = np.flatnonzero(sums)
    return list(zip(found.tolist(), sums[found].tolist(), strict=True))


@dataclass(frozen=True, slots=True, eq=False)
class Best:
    """Each table is indexed by a `Stock` and then the wounds."""

    using: Array
    going_back: Array

    name = "best"
    returns = True

    def habit(self) -> str:
        return "leaves kits and goes back for them so as to finish alive most often"

    def uses(self, stock: Stock, wounds: Any) -> Any:
        return _look_up(self.using, stock, wounds)

    def goes_back(self, stock: Stock, wounds: Any) -> Any:
        return _look_up(self.going_back, stock, wounds)


@functools.lru_cache(maxsize=4)
def best_policy(hunt: Hunt) -> Best:
    """Worked backwards from the last Ghoul. A Hole wounds nobody, so it changes no choice."""
    check_floats(hunt, returns=True)
    limit = hunt.wound_limit
    battle = _wounding(limit, hunt.battle_wounds(hunt.zones)).T
    rubble = _wounding(limit, [hunt.debris_wounds]).T
    shape = (hunt.kits + 1, hunt.debris + 1, hunt.kit_supply + 1, limit)
    using, going_back = np.zeros((2, hunt.needed + 1, *shape), dtype=bool)
    kits_and_debris = np.add.outer(np.arange(hunt.kits + 1), np.arange(hunt.debris + 1))

    # A worth is a pair: the chance to finish, and the turns to come times that chance. These hold
    # it for the positions with one thing fewer to find: before a move, and on a kit just found.
    moving, finding = np.zeros((2, 2, *shape))
    moving[0, 0, 0] = 1
    for things in range(1, hunt.needed + hunt.kits + hunt.debris + 1):
        left = things - kits_and_debris
        kits, debris = np.nonzero((left >= 1) & (left <= hunt.needed))
        needed = left[kits, debris]
        weights = np.array([needed + hunt.surplus, debris, kits]) / (things + hunt.surplus)
        by_ghoul, by_debris, by_kit = weights[..., None, None]
        worth = _a_turn_later(
            by_ghoul * _through(moving[:, kits, debris], battle)
            + by_debris * _through(moving[:, kits, debris - 1], rubble)
            + by_kit * finding[:, kits - 1, debris]
        )

        healed = _a_turn_later(worth[:, :, :-1, :1].copy())
        go_back = _better(healed, worth[:, :, 1:])
        worth[:, :, 1:] = np.where(go_back, healed, worth[:, :, 1:])
        going_back[needed, kits, debris, 1:] = go_back
        moving[:, kits, debris] = worth
        moving[0, left == 0] = 1

        used, spared = worth[:, :, :-1, :1], worth[:, :, 1:]
        use = ~_better(spared, used) & (np.arange(limit) > 0)
        using[needed, kits, debris, :-1] = use
        finding[:, kits, debris, :-1] = np.where(use, used, spared)
    return Best(using, going_back)


def _look_up(table: Array, stock: Stock, wounds: Any) -> Any:
    """`table[*stock, wounds]`, by one flat index, which is much faster for arrays."""
    row = 0
    for size, count in zip(table.shape, stock, strict=False):
        row = row * size + count
    return table.take(row * table.shape[-1] + wounds)


def _a_turn_later(worth: Array) -> Array:
    worth[1] += worth[0]
    return worth


def _better(one: Array, other: Array) -> Array:
    """Likelier to finish, or as likely and quicker."""
    gain, tie = one[0] - other[0], TIE * other[0]
    better: Array = (gain > tie) | ((gain >= -tie) & (one[1] < other[1] * (1 - TIE)))
    return better
