"""How hunts end, in floats or in fractions, and on which turn.

Holes change nothing but the clock. So a hunt is followed without them, and they are shuffled in
at the end.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import accumulate
from typing import Any

from ghoulash_lab.errors import OptionError
from ghoulash_lab.games.paper.odds.sweeps.hunt import Hunt, Policy, Stock

MAX_POSITIONS = 30_000_000
MAX_EXACT_POSITIONS = 6_000_000
MAX_TURNS = 1500

# A float or a Fraction: the same sums serve for both.
Number = Any
Ratio = Callable[[int, int], Number]
Tally = dict[int, Number]


@dataclass(slots=True)
class Endings:
    # By the things met, Holes apart, and the trips back to a kit.
    finished: dict[tuple[int, int], Number] = field(default_factory=lambda: defaultdict(int))
    died: dict[tuple[int, int], Number] = field(default_factory=lambda: defaultdict(int))
    # By the Ghoul that was being fought or looked for.
    died_at_ghoul: Tally = field(default_factory=lambda: defaultdict(int))


@dataclass(frozen=True, slots=True)
class Timeline:
    """The chance of each ending on each of the player's own turns, from turn 0."""

    finished: list[Number]
    died: list[Number]

    def still_on(self) -> list[Number]:
        """The chance that each turn is begun, up to one that never is."""
        ends = [sum(pair) for pair in zip(self.finished, self.died, strict=True)]
        # Summed from the far end, so that no float is the difference of two others.
        return list(accumulate(reversed(ends), initial=0))[::-1]


def settle_turn(
    hunt: Hunt, policy: Policy, endings: Endings, ratio: Ratio
) -> Iterator[tuple[int, int]]:
    """Finish the turn under way: the spare kits and wounds for each zone that leaves a hunt on."""
    spare = hunt.spare_kits
    for cost in hunt.battle_wounds(hunt.zones_left or 1):
        wounds, share = hunt.wounds + cost, ratio(1, hunt.zones_left or 1)
        if wounds >= hunt.wound_limit:
            endings.died[0, 0] += share
            endings.died_at_ghoul[hunt.kills + 1] += share
        elif not hunt.needed:
            endings.finished[0, 0] += share
        elif hunt.on_kit and policy.uses(Stock(hunt.needed, hunt.kits, hunt.debris, spare), wounds):
            yield spare * policy.returns, 0
        else:
            yield (spare + hunt.on_kit) * policy.returns, wounds


def timeline(hunt: Hunt, endings: Endings, ratio: Ratio) -> Timeline:
    others = hunt.ghouls + hunt.kits + hunt.debris
    orders = math.comb(others + hunt.holes, hunt.holes)

    def holes_before(met: int) -> list[Number]:
        if not met:
            return [ratio(1, 1)]
        return [
            ratio(_shuffles(met - 1, holes) * _shuffles(others - met, hunt.holes - holes), orders)
            for holes in range(hunt.holes + 1)
        ]

    def by_turn(chances: dict[tuple[int, int], Number]) -> Tally:
        turns: Tally = defaultdict(int)
        for (met, trips), chance in chances.items():
            for holes, share in enumerate(falls[met]):
                turns[hunt.turn + met + trips + holes * (1 + hunt.hole_turns)] += chance * share
        return turns

    falls = {met: holes_before(met) for met in {met for met, _ in endings.finished | endings.died}}
    finished, died = by_turn(endings.finished), by_turn(endings.died)
    turns = range(max(finished | died) + 1)
    return Timeline([finished[turn] for turn in turns], [died[turn] for turn in turns])


def _shuffles(others: int, holes: int) -> int:
    return math.comb(others + holes, holes)


def positions(hunt: Hunt, returns: bool, timed: bool = False) -> int:
    """The size of the problem. To know the turn, the trips back must be told apart too."""
    kept = returns * (1 + timed)
    kit_states = sum(
        math.comb(hunt.kit_supply - kits + kept, kept) for kits in range(hunt.kits + 1)
    )
    return (hunt.needed + 1) * (hunt.debris + 1) * kit_states * hunt.wound_limit


def longest(hunt: Hunt, returns: bool) -> int:
    """The most turns that the hunt could still take."""
    things = hunt.ghouls + hunt.kits + hunt.holes + hunt.debris
    return things + hunt.holes * hunt.hole_turns + hunt.kit_supply * returns


def check_size(what: str, size: int, limit: int, mend: str = "") -> None:
    if size > limit:
        mend = mend or "Lower ghouls, kits, debris or wound_limit."
        raise OptionError(f"{what} takes {size:,} positions, and the limit is {limit:,}. {mend}")


def check_floats(hunt: Hunt, returns: bool, timed: bool = False) -> None:
    what = "Following this sweep turn by turn" if timed else "This sweep"
    check_size(what, positions(hunt, returns, timed), MAX_POSITIONS)


def check_turns(hunt: Hunt, returns: bool) -> None:
    """Refuse a hunt that is too large to follow turn by turn."""
    check_floats(hunt, returns, timed=True)
    if (turns := longest(hunt, returns)) > MAX_TURNS:
        raise OptionError(
            f"This sweep could last {turns:,} turns, and the limit for following it turn by turn "
            f"is {MAX_TURNS:,}. Lower the counts or hole_turns."
        )


def check_fractions(hunt: Hunt, returns: bool, timed: bool) -> None:
    size = positions(hunt, returns, timed)
    check_size("The exact fraction", size, MAX_EXACT_POSITIONS, "Use float() on the answer.")


# Counting in whole numbers, encounter by encounter. It needs no NumPy.

# For each stock and number of trips back: the ways to have 0, 1, 2, ... wounds.
Meters = dict[tuple[Stock, int], list[int]]


def count_endings(hunt: Hunt, policy: Policy, timed: bool) -> Endings:
    """Unless `timed`, the trips back are not counted."""
    return _Count(hunt, policy, timed).run()


class _Count:
    def __init__(self, hunt: Hunt, policy: Policy, timed: bool) -> None:
        self.hunt, self.policy, self.timed = hunt, policy, timed
        self.alive = self.no_meters()
        # The ways that the latest encounter ended a hunt, by the trips and the Ghouls needed.
        self.finished: dict[int, int] = defaultdict(int)
        self.died: dict[tuple[int, int], int] = defaultdict(int)

    def no_meters(self) -> Meters:
        return defaultdict(lambda: [0] * self.hunt.wound_limit)

    def run(self) -> Endings:
        hunt, endings = self.hunt, Endings()
        for spare, wounds in settle_turn(hunt, self.policy, endings, Fraction):
            self.alive[Stock(hunt.needed, hunt.kits, hunt.debris, spare), 0][wounds] += 1
        all_ways, met = hunt.zones_left or 1, 0
        while self.alive:
            all_ways *= (hunt.ghouls + hunt.kits + hunt.debris - met) * hunt.zones
            met += 1
            self.go_back()
            self.meet_one_more()
            for trips, ways in self.finished.items():
                endings.finished[met, trips] += Fraction(ways, all_ways)
            for (trips, needed), ways in self.died.items():
                chance = Fraction(ways, all_ways)
                endings.died[met, trips] += chance
                endings.died_at_ghoul[hunt.goal - needed + 1] += chance
        return endings

    def go_back(self) -> None:
        for (stock, trips), meter in list(self.alive.items()):
            for wounds in range(1, len(meter)) if stock.spare_kits else ():
                if meter[wounds] and self.policy.goes_back(stock, wounds):
                    after = stock._replace(spare_kits=stock.spare_kits - 1)
                    self.alive[after, trips + self.timed][0] += meter[wounds]
                    meter[wounds] = 0

    def meet_one_more(self) -> None:
        """Every encounter has as many ways to go as a battle, so that all share one total."""
        before, self.alive = self.alive, self.no_meters()
        self.finished.clear()
        self.died.clear()
        for (stock, trips), meter in before.items():
            if any(meter):
                self.meet_ghoul(stock, trips, meter)
                if stock.debris:
                    self.meet_debris(stock, trips, meter)
                if stock.kits:
                    self.find_kit(stock, trips, meter)

    def meet_ghoul(self, stock: Stock, trips: int, meter: list[int]) -> None:
        needed, kits, debris, spare = stock
        ghouls, zones = needed + self.hunt.surplus, self.hunt.zones
        after = [ways * ghouls for ways in _after_battle(meter, zones, self.hunt.wounds_per_miss)]
        self.bury(stock, trips, sum(meter) * ghouls * zones - sum(after))
        if needed > 1:
            self.add(Stock(needed - 1, kits, debris, spare), trips, after)
        elif any(after):
            self.finished[trips] += sum(after)

    def meet_debris(self, stock: Stock, trips: int, meter: list[int]) -> None:
        needed, kits, debris, spare = stock
        after = [0] * self.hunt.debris_wounds + [ways * debris * self.hunt.zones for ways in meter]
        self.bury(stock, trips, sum(after[len(meter) :]))
        self.add(Stock(needed, kits, debris - 1, spare), trips, after[: len(meter)])

    def find_kit(self, stock: Stock, trips: int, meter: list[int]) -> None:
        needed, kits, debris, spare = stock
        rest = Stock(needed, kits - 1, debris, spare)
        used = self.alive[rest, trips]
        left = self.alive[Stock(needed, kits - 1, debris, spare + self.policy.returns), trips]
        for wounds, ways in enumerate(meter):
            if ways and self.policy.uses(rest, wounds):
                used[0] += ways * kits * self.hunt.zones
            else:
                left[wounds] += ways * kits * self.hunt.zones

    def add(self, stock: Stock, trips: int, meter: list[int]) -> None:
        if old := self.alive.get((stock, trips)):
            meter = [one + other for one, other in zip(old, meter, strict=True)]
        self.alive[stock, trips] = meter

    def bury(self, stock: Stock, trips: int, ways: int) -> None:
        if ways:
            self.died[trips, stock.needed] += ways


def _after_battle(meter: list[int], zones: int, cost: int) -> list[int]:
    """Each count becomes the sum of itself and the `zones - 1` that are a miss apart below it."""
    if not cost:
        return [ways * zones for ways in meter]
    after = meter.copy()
    for first in range(min(cost, len(meter))):
        below = list(accumulate(meter[first::cost]))
        too_far = [0] * zones + below
        after[first::cost] = [total - far for total, far in zip(below, too_far, strict=False)]
    return after
