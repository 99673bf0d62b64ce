"""The best reply in a race, worked backwards from the opponent's last possible turn.

The player chooses on their own position and the turn number. All that matters of the opponent is
then what a finish, or a death, is worth on each turn.
"""

import math
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import accumulate

import numpy as np

from ghoulash_lab.games.paper.odds.sweeps.arrays import TIE, Array
from ghoulash_lab.games.paper.odds.sweeps.endings import (
    MAX_EXACT_POSITIONS,
    MAX_POSITIONS,
    Number,
    Timeline,
    check_size,
    positions,
)
from ghoulash_lab.games.paper.odds.sweeps.hunt import Hunt
from ghoulash_lab.games.paper.odds.sweeps.simulation import Crowd, Move


@dataclass(frozen=True, slots=True)
class Stakes:
    """The chance to win for a player who finishes, or dies, so many turns from now."""

    finishing: list[Number]
    dying: list[Number]

    @classmethod
    def against(cls, opponent: Timeline, seat: int, turn: int) -> "Stakes":
        """The last entries are for an opponent whose hunt is surely over."""
        dead = list(accumulate(opponent.died, initial=0))
        finished = accumulate(opponent.finished, initial=0)
        cases = list(zip(dead, opponent.still_on(), finished, strict=True))
        # Each is divided by the whole, so that in floats too a certainty is exactly 1.
        finishing = [(died + on) / (died + on + done) for died, on, done in cases]
        dying = [died / (died + on + done) for died, on, done in cases]
        now = min(turn + seat, len(opponent.died))
        return cls(finishing[now:], dying[now:])

    @property
    def horizon(self) -> int:
        return len(self.dying) - 1


def plan_size(hunt: Hunt, stakes: Stakes) -> int:
    """About half of the positions can have been reached by any one turn."""
    return positions(hunt, returns=True) * (hunt.holes + 1) * (stakes.horizon + 1) // 2


class Rows:
    """Every stock that the hunt can come to, the soonest first, and where each encounter leads."""

    def __init__(self, hunt: Hunt) -> None:
        shape = (hunt.needed + 1, hunt.kits + 1, hunt.holes + 1, hunt.debris + 1)
        cells = np.indices((*shape, hunt.kit_supply + 1)).reshape(5, -1)
        cells = cells[:, (cells[0] > 0) & (cells[1] + cells[4] <= hunt.kit_supply)]
        found = np.array(shape)[:, None] - 1 - cells[:4]
        soonest = found.sum(axis=0) + found[2] * hunt.hole_turns
        order = np.argsort(soonest, kind="stable")
        self.soonest, self.cells = soonest[order], cells[:, order]
        self.needed, self.kits, self.holes, self.debris, self.spare = self.cells
        # A step that cannot be taken leads to row 0, with a weight of 0.
        self.index = np.zeros((*shape, hunt.kit_supply + 2), dtype=np.intp)
        self.index[tuple(self.cells)] = np.arange(len(order))
        self.after_ghoul = self._step(-1, 0, 0, 0, 0)
        self.after_using = self._step(0, -1, 0, 0, 0)
        self.after_leaving = self._step(0, -1, 0, 0, 1)
        self.after_hole = self._step(0, 0, -1, 0, 0)
        self.after_debris = self._step(0, 0, 0, -1, 0)
        self.after_going_back = self._step(0, 0, 0, 0, -1)

    def within(self, turns: int) -> int:
        """How many rows can be reached in so many turns."""
        return int(np.searchsorted(self.soonest, turns, side="right"))

    def _step(self, *change: int) -> Array:
        cells = self.cells + np.array(change)[:, None]
        rows: Array = np.where((cells >= 0).all(axis=0), self.index[tuple(cells)], 0)
        return rows


class Plan:
    """`turns` count from the position given. Tables are by turns, then wounds, then rows.

    If `exact`, each row's worth is kept whole by scaling it with the ways that its hunt can go.
    """

    def __init__(self, hunt: Hunt, stakes: Stakes, waiting: bool, exact: bool = False) -> None:
        what = "The exact best reply" if exact else "The best reply"
        check_size(what, plan_size(hunt, stakes), MAX_EXACT_POSITIONS if exact else MAX_POSITIONS)
        self.hunt, self.stakes, self.waiting, self.exact = hunt, stakes, waiting, exact
        self.rows = Rows(hunt)
        self.choices: dict[int, Array] = {}
        self.using: dict[int, Array] = {}
        # The worths before anything more is found, by turns, then wounds, then spare kits.
        self._moving: dict[int, Array] = {}
        self._hunting: dict[int, Array] = {}
        if hunt.needed:
            self._weigh()
            self._work_backwards()

    # What it is worth

    def worth(self, spare_kits: int) -> Number:
        """The chance to win from the position given, counting on so many of its spare kits."""
        hunt = self.hunt
        if hunt.on_kit:
            return max(self.kit_choices(spare_kits).values())
        costs = hunt.battle_wounds(hunt.zones_left or 1)
        return sum(self.moving(0, hunt.wounds + cost, spare_kits) for cost in costs) / len(costs)

    def kit_choices(self, spare_kits: int) -> dict[bool, Number]:
        """What it is worth to use the kit underfoot, and to leave it."""
        leaving = self.moving(0, self.hunt.wounds, spare_kits + 1)
        return {True: self.moving(0, 0, spare_kits), False: leaving}

    def moving(self, turns: int, wounds: int, spare_kits: int) -> Number:
        """The chance to win with a free choice of move, after turns in which nothing was found."""
        return self._look_up(self._moving, turns, wounds, spare_kits)

    def hunting(self, turns: int, wounds: int, spare_kits: int) -> Number:
        """The same, for a player who then hunts on at once."""
        return self._look_up(self._hunting, turns, wounds, spare_kits)

    def _look_up(self, table: dict[int, Array], turns: int, wounds: int, spare: int) -> Number:
        turns = min(turns, self.stakes.horizon)
        if wounds >= self.hunt.wound_limit or turns == self.stakes.horizon:
            return self.stakes.dying[turns]
        if not self.hunt.needed:
            return self.stakes.finishing[turns]
        worth = table[turns][wounds, spare]
        return Fraction(worth, self._unit * self._scale[0]) if self.exact else float(worth)

    # What it chooses

    def uses(self, crowd: Crowd, who: Array) -> Array:
        return self._chosen(self.using, crowd, who).astype(bool)

    def moves(self, crowd: Crowd, who: Array) -> Array:
        return self._chosen(self.choices, crowd, who)

    def _chosen(self, table: dict[int, Array], crowd: Crowd, who: Array) -> Array:
        counts = (crowd.needed, crowd.kits, crowd.holes, crowd.debris, crowd.spare_kits)
        rows = self.rows.index[tuple(count[who] for count in counts)]
        turns, wounds = crowd.turn[who] - self.hunt.turn, crowd.wounds[who]
        chosen = np.zeros(len(who), dtype=np.int8)
        for turn in table.keys() & set(np.unique(turns).tolist()):
            now = turns == turn
            chosen[now] = table[turn][wounds[now], rows[now]]
        return chosen

    # Working it out

    def _weigh(self) -> None:
        hunt, rows, stakes = self.hunt, self.rows, self.stakes
        counts = np.array([rows.needed + hunt.surplus, rows.kits, rows.holes, rows.debris])
        things = counts.sum(axis=0)
        if self.exact:
            self._unit = math.lcm(*(s.denominator for s in stakes.finishing + stakes.dying))
            ways = zip(things.tolist(), rows.needed.tolist(), strict=True)
            self._scale = np.array([math.factorial(n) * hunt.zones**g for n, g in ways], object)
            self._weights = counts.astype(object)
            self._after_debris = self._scale // things.astype(object)
            self._after_ghoul = self._after_debris // hunt.zones
            self._whole = replace(
                stakes,
                finishing=[int(stake * self._unit) for stake in stakes.finishing],
                dying=[int(stake * self._unit) for stake in stakes.dying],
            )
        else:
            self._scale = self._after_debris = self._after_ghoul = np.ones(len(things))
            self._weights = counts / things
            self._weights[0] /= hunt.zones
            self._whole = stakes

    def _work_backwards(self) -> None:
        hunt, horizon = self.hunt, self.stakes.horizon
        settled = self._scale * self._whole.dying[-1]
        over = np.broadcast_to(settled, (hunt.wound_limit, len(settled)))
        ahead: dict[int, Array] = {}
        for turns in reversed(range(horizon)):
            after_hole = ahead.pop(turns + 1 + hunt.hole_turns, over)
            after_turn = ahead.get(turns + 1, over) if hunt.hole_turns else after_hole
            finding = self._find_kit(turns + 1, after_turn, self.rows.within(turns))
            worth = self._hunt_on(turns, after_turn, after_hole, finding)
            self._hunting[turns] = worth[:, : self.rows.within(0)].copy()
            self._choose(turns, worth, after_turn, after_hole)
            self._moving[turns] = worth[:, : self.rows.within(0)].copy()
            ahead[turns] = worth
        if hunt.on_kit and horizon:
            worths = self.kit_choices(hunt.spare_kits)
            self.using[0] = np.full(ahead[0].shape, worths[True] >= worths[False] * (1 - TIE))

    def _find_kit(self, turns: int, after: Array, count: int) -> Array:
        rows = self.rows
        used = after[0].take(rows.after_using[:count])
        left = after.take(rows.after_leaving[:count], axis=1)
        if not self.exact:
            use = used >= left * (1 - TIE)
            use[0] = False
            # Filed under the stock that the find leads to, as a policy's choices are.
            findable = np.flatnonzero(rows.kits[:count])
            self.using[turns] = np.zeros(after.shape, dtype=bool)
            self.using[turns][:, rows.after_using[findable]] = use[:, findable]
        np.maximum(left[1:], used, out=left[1:])
        return left

    def _hunt_on(self, turns: int, after: Array, after_hole: Array, finding: Array) -> Array:
        hunt, rows, count = self.hunt, self.rows, finding.shape[1]
        by_ghoul, by_kit, by_hole, by_debris = self._weights[:, :count]
        finishing, dying = self._whole.finishing[turns + 1], self._whole.dying[turns + 1]

        won = after.take(rows.after_ghoul[:count], axis=1)
        last = np.flatnonzero(rows.needed[:count] == 1)
        won[:, last] = finishing * self._after_ghoul[last]
        battle = _wounded(won, hunt.battle_wounds(hunt.zones), dying * self._after_ghoul[:count])
        dug_out = after.take(rows.after_debris[:count], axis=1)
        rubble = _wounded(dug_out, [hunt.debris_wounds], dying * self._after_debris[:count])
        fallen = after_hole.take(rows.after_hole[:count], axis=1)
        for worth, weight in ((battle, by_ghoul), (rubble, by_debris), (fallen, by_hole)):
            worth *= weight
        finding *= by_kit
        for worth in (rubble, fallen, finding):
            battle += worth
        return battle

    def _choose(self, turns: int, worth: Array, after: Array, after_hole: Array) -> None:
        """While no encounter can kill, a delay can always be put off, so only the rest choose."""
        hunt, rows, count = self.hunt, self.rows, worth.shape[1]
        risky = slice(hunt.risky_wounds, None)
        has_kit = rows.spare[:count] > 0
        wounded = np.arange(hunt.wound_limit)[risky, None] > 0
        others = [(Move.GO_BACK, has_kit & wounded, after[0].take(rows.after_going_back[:count]))]
        if self.waiting:
            has_hole = (rows.holes[:count] < hunt.holes) | hunt.knows_a_hole
            others.append((Move.WAIT_ON_KIT, has_kit, after[risky, :count]))
            others.append((Move.WAIT_IN_HOLE, has_hole, after_hole[risky, :count]))
        self.choices[turns] = np.zeros(worth.shape, dtype=np.int8)
        for move, possible, instead in others:
            better = possible & (
                instead > (worth[risky] if self.exact else worth[risky] * (1 + TIE))
            )
            np.copyto(worth[risky], instead, where=better)
            np.copyto(self.choices[turns][risky], int(move), where=better)


def _wounded(worth: Array, costs: list[int], dead: Array) -> Array:
    """The sum, over the costs, of the worth with that many more wounds."""
    limit = len(worth)
    deaths = (np.add.outer(np.arange(limit), costs) >= limit).sum(axis=1)
    total: Array = deaths.astype(worth.dtype)[:, None] * dead
    for cost in costs:
        total[: max(0, limit - cost)] += worth[cost:]
    return total
