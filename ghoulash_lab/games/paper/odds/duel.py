"""The weak-spot duel as a zero-sum game: its equilibrium, and the best reply to either side."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, Any, TypeVar

from ghoulash_lab.errors import MAX_COUNT, OptionError, known_keywords, whole_number
from ghoulash_lab.games.paper.odds import defaults
from ghoulash_lab.games.paper.odds.records import read_shooter
from ghoulash_lab.games.paper.odds.weak_spot import best_order, hide, read_hider
from ghoulash_lab.games.paper.options import MAX_ZONES
from ghoulash_lab.probability import Chance, Distribution, Weights
from ghoulash_lab.probability.laws import whole_weights
from ghoulash_lab.probability.numerals import (
    decimal,
    fraction,
    how_many,
    listed,
    percent,
    whole,
    with_decimal,
)
from ghoulash_lab.probability.page import Headline, PageTable, Part, Step, Text
from ghoulash_lab.provenance import Assumption, Provenance

if TYPE_CHECKING:
    import numpy as np

    from ghoulash_lab.probability.model import Outcomes

Order = tuple[int, ...]
Number = TypeVar("Number", Fraction, float)
TOLERANCE = 1e-9
LARGEST_DENOMINATOR = 10_000


@known_keywords
def duel(
    zones: int | None = None,
    *,
    wounds: int | None = None,
    wound_limit: int | None = None,
    wounds_per_miss: int | None = None,
) -> Equilibrium:
    """How to hide and how to fire so that no opponent can take advantage.

    A linear programme finds the two mixes, which are then checked in exact fractions. The answer
    is a `Distribution` of wounds, with `hider`, `shooter`, `value` and `reply()`.

    Args:
        zones: How many zones the Ghoul has. By default, House Hunter's.
        wounds: The shooter's wounds so far. Given this, the two play for the chance of death in
            this battle, and not for the mean wounds.
        wound_limit: The wound that kills. By default, House Hunter's.
        wounds_per_miss: By default, House Hunter's.

    >>> duel().value
    Fraction(5, 2)
    >>> duel().reply(hider=[10, 10, 40, 20, 10, 10])
    Reply(fire at 3, 4, 1, 2, 5, 6; gain 9/10)
    """
    if wound_limit is not None and wounds is None:
        raise OptionError("wound_limit matters only when death is at stake. Give wounds too.")
    limit = defaults.number("wound_limit", wound_limit, MAX_COUNT)
    if wounds is not None:
        wounds = whole_number(f"With death at {limit}, wounds", wounds, 0, limit - 1)
    terms = Terms(
        defaults.number("zones", zones, MAX_ZONES),
        defaults.number("wounds_per_miss", wounds_per_miss, MAX_COUNT),
        wounds,
        limit,
    )
    # The same game in its lowest terms, so that the solver meets no large numbers.
    unit = math.gcd(*terms.stakes) or 1
    hider, shooter = equilibrium([stake // unit for stake in terms.stakes])
    return Equilibrium(Contest(terms, hider, shooter))


@dataclass(frozen=True, slots=True)
class Terms:
    """What the duel is played for."""

    zones: int
    per_miss: int
    wounds: int | None
    limit: int

    @property
    def stakes(self) -> list[int]:
        costs = [misses * self.per_miss for misses in range(self.zones)]
        if self.wounds is None:
            return costs
        return [int(self.wounds + cost >= self.limit) for cost in costs]

    def amount(self, value: Fraction) -> str:
        return with_decimal(value) if self.wounds is None else percent(value)

    @property
    def noun(self) -> str:
        return "mean wounds" if self.wounds is None else "chance of death"


@dataclass(frozen=True, slots=True)
class Contest:
    """A hider against a shooter, as a model of the wounds."""

    terms: Terms
    hider: Sequence[Fraction]
    shooter: Mapping[Order, Fraction]
    # The side that the caller described, and which the other replies to. Neither, at equilibrium.
    known: str = ""

    @property
    def zone_worth(self) -> list[Fraction]:
        return worth_of_zones(self.terms.stakes, self.shooter)

    @property
    def value(self) -> Fraction:
        pairs = zip(self.hider, self.zone_worth, strict=True)
        return sum((share * worth for share, worth in pairs), Fraction(0))

    def law(self) -> Weights:
        chances = [Fraction(0)] * self.terms.zones
        for order, share in self.shooter.items():
            for misses, zone in enumerate(order):
                chances[misses] += share * self.hider[zone - 1]
        ways = enumerate(whole_weights("the duel", chances))
        return Weights({misses * self.terms.per_miss: count for misses, count in ways})

    def question(self) -> str:
        return f"The best reply to this {self.known}" if self.known else "The duel at equilibrium"

    def given(self) -> str:
        terms = self.terms
        start = "" if terms.wounds is None else f" from {terms.wounds} of {terms.limit} wounds"
        return (
            f"{how_many(terms.zones, 'zone')}, {how_many(terms.per_miss, 'wound')} a miss. "
            f"The two play for the {terms.noun}{start}."
        )

    def assumptions(self) -> Iterator[Assumption]:
        terms = self.terms
        yield from defaults.departures(
            {"zones": terms.zones, "wounds_per_miss": terms.per_miss, "wound_limit": terms.limit}
        )
        if self.known:
            yield Assumption(f"a {self.known} who keeps to this habit", Provenance.YOURS)
        yield defaults.CAREFUL_SHOOTER

    def working(self) -> Iterator[Part]:
        terms = self.terms
        if not self.known:
            yield Step("Set up the game")
            yield Text(
                f"The hider has {how_many(terms.zones, 'zone')} and the shooter "
                f"{how_many(math.factorial(terms.zones), 'order')}. A linear programme finds the "
                "mix of orders whose worst zone costs least, and its dual finds the mix of zones. "
                "The next two steps check both in exact fractions."
            )
        if self.known != "hider":
            yield Step("What the hider can get")
            yield Text("Try each zone against the shooter's orders, weighing each by its share.")
            yield self.orders()
            yield self.zones()
            yield Text(f"No zone is worth more than {terms.amount(max(self.zone_worth))}.")
        if self.known != "shooter":
            order = likeliest_first(self.hider)
            least = _cost_of_order(terms.stakes, self.hider, order)
            yield Step("What the shooter can get")
            yield Text(
                "Swapping a likelier zone ahead of a less likely one never costs anything, so "
                f"likeliest first is best: {listed(order)}."
            )
            rows = [
                [str(misses + 1), str(zone), fraction(self.hider[zone - 1]), whole(stake)]
                for misses, (zone, stake) in enumerate(zip(order, terms.stakes, strict=True))
            ]
            lost = "Wounds" if terms.wounds is None else "Dies (1 is yes)"
            yield PageTable(["Shot", "Zone", "Chance", lost], rows)
            yield Text(
                f"Multiply along the rows and add: {terms.amount(least)}. No order is lower."
            )

    def orders(self) -> PageTable:
        return PageTable.of(
            ["The shooter fires at", "Share"],
            list(self.shooter),
            lambda order: [listed(order), fraction(self.shooter[order])],
            align="<",
        )

    def zones(self) -> PageTable:
        rows = [
            [str(zone), fraction(self.hider[zone - 1]), self.terms.amount(worth)]
            for zone, worth in enumerate(self.zone_worth, 1)
        ]
        return PageTable(["Zone", "The hider's share", f"If it is there: {self.terms.noun}"], rows)

    def play(self, rng: np.random.Generator, trials: int) -> Outcomes:
        import numpy as np

        spots = hide(rng, whole_weights("hider", self.hider), trials)
        picks = rng.choice(len(self.shooter), trials, p=list(map(float, self.shooter.values())))
        orders = np.array(list(self.shooter))[picks]
        misses: Outcomes = (orders == spots[:, None]).argmax(axis=1)
        return misses * self.terms.per_miss

    def effort(self) -> int:
        return self.terms.zones


class Pairing(Distribution):
    """The wounds when a hider meets a shooter, with the two strategies."""

    def __init__(self, contest: Contest) -> None:
        super().__init__(contest.law(), contest, "wound")
        self._contest = contest

    @property
    def hider(self) -> dict[int, Fraction]:
        """How often each zone is the weak spot."""
        return dict(enumerate(self._contest.hider, 1))

    @property
    def shooter(self) -> dict[Order, Fraction]:
        """How often each order is fired."""
        return dict(self._contest.shooter)

    @property
    def value(self) -> Fraction | Chance:
        """The mean wounds, or the chance of death if that is at stake."""
        terms = self._contest.terms
        return self.mean() if terms.wounds is None else self.at_least(terms.limit - terms.wounds)

    def _findings(self) -> Iterable[Part]:
        contest = self._contest
        value = contest.value
        figure = decimal(value) if contest.terms.wounds is None else percent(value)
        headline = Headline(figure, f"{contest.terms.noun}, exactly {fraction(value)}")
        return [headline, Text(self._moral()), contest.orders(), contest.zones()]

    def _moral(self) -> str:
        return "Neither side can do better against the other, even knowing its mix."


class Equilibrium(Pairing):
    """One equilibrium. The shooter has many mixes that are as good, a random order among them."""

    def __repr__(self) -> str:
        return f"Equilibrium({self._contest.terms.noun} {fraction(self._contest.value)})"

    @known_keywords
    def reply(self, *, hider: Any = None, shooter: Any = None) -> Reply:
        """The best reply to a `hider` or to a `shooter`. A tie goes to the lower zone.

        Args:
            hider: How often each zone is picked, on any scale: a list, or `{zone: weight}`.
            shooter: One order, a list of orders used equally often, or `{order: weight}`,
                which may be a `value_counts()`.
        """
        if (hider is None) == (shooter is None):
            raise OptionError("Give one side to reply to: hider=[...] or shooter=[...].")
        terms, value = self._contest.terms, self._contest.value
        if shooter is None:
            weights = read_hider(hider, terms.zones)
            shares = [Fraction(weight, sum(weights)) for weight in weights]
            order = tuple(best_order(weights))
            return Reply(Contest(terms, shares, {order: Fraction(1)}, "hider"), order, value)
        counts: Counter[Order] = read_shooter(shooter, terms.zones)
        mix = {order: Fraction(count, counts.total()) for order, count in counts.items() if count}
        worth = worth_of_zones(terms.stakes, mix)
        zone = worth.index(max(worth)) + 1
        only = [Fraction(other == zone) for other in range(1, terms.zones + 1)]
        return Reply(Contest(terms, only, mix, "shooter"), zone, value)


class Reply(Pairing):
    """`choice` is an order or a zone, and `gain` is how far it beats the equilibrium's value."""

    def __init__(self, contest: Contest, choice: Order | int, fair: Fraction) -> None:
        super().__init__(contest)
        self.choice = choice
        self.gain = abs(contest.value - fair)

    def __repr__(self) -> str:
        return f"Reply({self._advice()}; gain {fraction(self.gain)})"

    def _advice(self) -> str:
        choice = self.choice
        return f"hide in zone {choice}" if isinstance(choice, int) else f"fire at {listed(choice)}"

    def _moral(self) -> str:
        gain = self._contest.terms.amount(self.gain)
        return f"{self._advice().capitalize()}. That gains {gain} on the equilibrium."


# The linear programme, proved afterwards in exact fractions. `stakes[k]` is what the shooter loses
# if the hit comes after k misses. It never falls as k grows.


def likeliest_first(hider: Sequence[Number]) -> Order:
    """The best of all orders: moving a likelier zone forward never costs the shooter anything."""
    return tuple(sorted(range(1, len(hider) + 1), key=lambda zone: -hider[zone - 1]))


def _cost_of_order(stakes: Sequence[int], hider: Sequence[Number], order: Order) -> Number:
    cost = hider[0] * 0
    for zone, stake in zip(order, stakes, strict=True):
        cost += hider[zone - 1] * stake
    return cost


def worth_of_zones(stakes: Sequence[int], shooter: Mapping[Order, Fraction]) -> list[Fraction]:
    """What the hider gains on average from each zone."""
    worth = [Fraction(0)] * len(stakes)
    for order, share in shooter.items():
        for zone, stake in zip(order, stakes, strict=True):
            worth[zone - 1] += share * stake
    return worth


def equilibrium(stakes: Sequence[int]) -> tuple[list[Fraction], dict[Order, Fraction]]:
    """A mix of zones and a mix of orders, each a best reply to the other.

    The orders are too many to list, so the programme starts with two and takes in any that beats
    its hider. The shooter is the first that reached the value, and so uses few orders.
    """
    forward = tuple(range(1, len(stakes) + 1))
    if stakes[0] == stakes[-1]:
        return [Fraction(1, len(stakes))] * len(stakes), {forward: Fraction(1)}
    orders = [forward, forward[::-1]]
    least, shooter = float("inf"), {}
    while True:
        value, hider, mix = _solve([[stakes[o.index(zone)] for o in orders] for zone in forward])
        if value < least - TOLERANCE:
            least, shooter = value, dict(zip(orders, mix, strict=True))
        reply = likeliest_first(hider)
        if _cost_of_order(stakes, hider, reply) > value - TOLERANCE:
            break
        # Its rotations come along, which saves rounds and keeps the fractions small.
        orders = list(dict.fromkeys(orders + [reply[k:] + reply[:k] for k in range(len(reply))]))

    exact_hider = list(map(_exact, hider))
    exact_shooter = {order: _exact(share) for order, share in shooter.items() if _exact(share)}
    floor = _cost_of_order(stakes, exact_hider, likeliest_first(exact_hider))
    ceiling = max(worth_of_zones(stakes, exact_shooter))
    if floor != ceiling or sum(exact_hider) != 1 or sum(exact_shooter.values()) != 1:
        raise ArithmeticError(f"The solver's answer for the stakes {stakes} is no equilibrium.")
    return exact_hider, exact_shooter


def _solve(losses: list[list[int]]) -> tuple[float, list[float], list[float]]:
    """Least v such that a mix of the columns loses at most v in each row. Rows mix by the duals."""
    from scipy.optimize import linprog

    columns = len(losses[0])
    solved = linprog(
        [0] * columns + [1],
        A_ub=[[*row, -1] for row in losses],
        b_ub=[0] * len(losses),
        A_eq=[[1] * columns + [0]],
        b_eq=[1],
        method="highs-ds",
    )
    assert solved.x is not None, solved.message
    *mix, value = map(float, solved.x)
    return value, [-float(price) for price in solved["ineqlin"]["marginals"]], mix


def _exact(share: float) -> Fraction:
    return Fraction(share).limit_denominator(LARGEST_DENOMINATOR)
