"""The answers about a route, and how each explains and checks itself."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from random import Random
from typing import TYPE_CHECKING

from ghoulash_lab.games.paper.grid.odds.stretch import Stretch, Ways, added, misses
from ghoulash_lab.probability import Chance, Distribution, Weights, charts
from ghoulash_lab.probability.distribution import columns_of
from ghoulash_lab.probability.laws import Band
from ghoulash_lab.probability.numerals import how_many, percent
from ghoulash_lab.probability.page import PageTable, Part, Step, Sum, Text
from ghoulash_lab.provenance import Assumption

if TYPE_CHECKING:
    import numpy as np
    from matplotlib.axes import Axes

    from ghoulash_lab.probability.model import Outcomes

# What one walk comes to: the misses, the obstacles' wounds and the lost turns.
Outcome = Callable[[int, int, int], int]


@dataclass(frozen=True)
class Trip:
    """A route, or else so many `battles` with nothing between them."""

    stretch: Stretch | None
    battles: int
    zones: int
    # How many more wounds kill.
    fatal: int
    particulars: str
    rests_on: tuple[Assumption, ...]

    @cached_property
    def ghouls(self) -> Ways:
        return self.stretch.ghouls if self.stretch else {self.battles: 1}

    @cached_property
    def misses(self) -> Ways:
        return misses(self.ghouls, self.zones)

    @property
    def obstacles(self) -> Ways:
        return self.stretch.obstacle_wounds if self.stretch else {0: 1}

    def wounds(self, each: int) -> Ways:
        return added(self.misses, each, self.obstacles)

    def death(self, each: int) -> Fraction:
        ways = self.wounds(each)
        return Fraction(
            sum(n for hurt, n in ways.items() if hurt >= self.fatal), sum(ways.values())
        )

    def counting_ghouls(self) -> Iterator[Part]:
        if self.stretch:
            yield Step("Count the layouts with each number of Ghouls on the route")
            yield Text(
                "In each building, choose the Ghouls' squares on the route and off it, up to the "
                "limit. Multiply across the buildings, and keep the layouts that hide them all."
            )
            yield _shares("Ghouls met", self.ghouls)

    def counting_misses(self) -> Iterator[Part]:
        yield from self.counting_ghouls()
        yield Step("Add up the misses")
        yield Text(f"Each battle has from 0 to {self.zones - 1} misses, all equally likely.")
        yield _shares("Misses", self.misses)

    def counting_wounds(self) -> Iterator[Part]:
        yield from self.counting_misses()
        if self.stretch:
            yield Step("Count the obstacles in the same way")
            yield Text(
                "An obstacle stays, so it counts each time that the route enters its square."
            )
            yield _shares("Wounds from obstacles", self.obstacles)


def _shares(heading: str, ways: Ways) -> PageTable:
    total, outcomes = sum(ways.values()), sorted(n for n, count in ways.items() if count)
    return PageTable.of(
        [heading, "Chance"], outcomes, lambda n: [str(n), percent(Fraction(ways[n], total))]
    )


@dataclass(frozen=True)
class _Model:
    trip: Trip
    title: str
    outcome: Outcome
    steps: Callable[[], Iterable[Part]]

    def question(self) -> str:
        return self.title

    def given(self) -> str:
        return self.trip.particulars

    def assumptions(self) -> Iterable[Assumption]:
        return self.trip.rests_on

    def working(self) -> Iterable[Part]:
        return self.steps()

    def play(self, rng: np.random.Generator, trials: int) -> Outcomes:
        import numpy as np

        trip, dice = self.trip, Random(int(rng.integers(2**63)))

        def once() -> int:
            ghouls, hurt, lost = (
                trip.stretch.act_out(dice) if trip.stretch else (trip.battles, 0, 0)
            )
            # Firing in order, the misses are the zones that come before the weak spot.
            return self.outcome(sum(dice.randrange(trip.zones) for _ in range(ghouls)), hurt, lost)

        return np.array([once() for _ in range(trials)], dtype=np.int64)

    def effort(self) -> int:
        # A draw here costs about what twenty do in NumPy.
        stretch = self.trip.stretch
        return 20 * (len(stretch.scenario.grid.squares) if stretch else 1 + self.trip.battles)


def _death(trip: Trip, each: int, title: str) -> tuple[Fraction, _Model]:
    def steps() -> Iterator[Part]:
        yield from trip.counting_wounds()
        yield Step("Keep the cases that kill")
        yield Text(
            f"A miss costs {how_many(each, 'wound')}, and {trip.fatal} more wounds are fatal."
        )
        yield _shares("Wounds", trip.wounds(each))
        yield Sum(f"{trip.fatal} or more: {percent(trip.death(each))}")

    def dies(missed: int, hurt: int, lost: int) -> int:
        return missed * each + hurt >= trip.fatal

    return trip.death(each), _Model(trip, title, dies, steps)


class Route(Chance):
    """The chance to die along a route, with the distributions behind it."""

    def __init__(self, trip: Trip, each: int) -> None:
        self._trip, self._each = trip, each
        super().__init__(*_death(trip, each, "Chance to die along the route"))

    def __repr__(self) -> str:
        wounds, turns = float(self.wounds.mean()), float(self.lost_turns.mean())
        return f"Route({percent(self.exact)} death, {wounds:.2f} wounds, {turns:.2f} lost turns)"

    @property
    def death(self) -> Chance:
        """The chance to die, by itself."""
        return Chance(self.value, self.model)

    @cached_property
    def wounds(self) -> Distribution:
        """The wounds that the whole route deals, even past a full meter."""
        trip, each = self._trip, self._each
        title = "Wounds along the route"
        model = _Model(
            trip, title, lambda missed, hurt, _: missed * each + hurt, trip.counting_wounds
        )
        return Distribution(Weights(trip.wounds(each)), model, "wound")

    @cached_property
    def lost_turns(self) -> Distribution:
        """The turns lost to Holes and other obstacles, if the route is walked to its end."""
        assert self._trip.stretch is not None
        ways = self._trip.stretch.lost_turns

        def steps() -> Iterator[Part]:
            yield Step("Count the layouts by the turns that they take from the route")
            yield Text("Choose each obstacle's squares on the route and off it, and multiply.")
            yield _shares("Lost turns", ways)

        model = _Model(self._trip, "Turns lost along the route", lambda *walk: walk[2], steps)
        return Distribution(Weights(ways), model, "turn")

    def _findings(self) -> Iterable[Part]:
        rows = [
            [name, f"{float(spread.mean()):.2f}", percent(spread[0].exact)]
            for name, spread in (("Wounds", self.wounds), ("Lost turns", self.lost_turns))
        ]
        return [*super()._findings(), PageTable(["", "On average", "Chance of none"], rows, "<")]

    def _draw(self, ax: Axes) -> None:
        fatal = Band(self._trip.fatal, None) if self.exact else None
        bars = columns_of(self.wounds.law, fatal)
        charts.columns(ax, bars, "Wounds along the route", ("You die", "You live"))


class Isotope(Chance):
    """The chance that the isotope kills: to die with it, on shots that would have been survived."""

    def __init__(self, trip: Trip, usual: int, laden: int) -> None:
        self._trip, self._usual, self._laden = trip, usual, laden
        self.carrying = Chance(*_death(trip, laden, "Chance to die with the isotope"))
        self.without = Chance(*_death(trip, usual, "Chance to die without the isotope"))
        cost = self.carrying.exact - self.without.exact

        def steps() -> Iterator[Part]:
            yield from trip.counting_wounds()
            yield Step("Price the same misses twice")
            yield Text(
                f"It takes {how_many(trip.fatal, 'more wound')} to die. At each price, add up the "
                "cases that come to that many."
            )
            yield PageTable(["", "Wounds a miss", "Death"], self._rows(), "<")
            yield Sum(
                f"{percent(self.carrying.exact)} − {percent(self.without.exact)} = {percent(cost)}"
            )

        def kills(missed: int, hurt: int, lost: int) -> int:
            return missed * usual + hurt < trip.fatal <= missed * laden + hurt

        super().__init__(cost, _Model(trip, "Chance of death that the isotope adds", kills, steps))

    def __repr__(self) -> str:
        carrying, without = percent(self.carrying.exact), percent(self.without.exact)
        return f"Isotope(adds {percent(self.exact)} death: {carrying} against {without})"

    @cached_property
    def extra_wounds(self) -> Distribution:
        """The wounds that the same shots would not have cost without it."""
        trip, extra = self._trip, self._laden - self._usual
        title = "Extra wounds from the isotope"
        model = _Model(trip, title, lambda *walk: walk[0] * extra, trip.counting_misses)
        return Distribution(Weights(added(trip.misses, extra, {0: 1})), model, "wound")

    def _rows(self) -> list[list[str]]:
        return [
            ["With the isotope", str(self._laden), percent(self.carrying.exact)],
            ["Without it", str(self._usual), percent(self.without.exact)],
        ]

    def _findings(self) -> Iterable[Part]:
        extra = Text(f"It costs {float(self.extra_wounds.mean()):.2f} more wounds on average.")
        return [
            *super()._findings(),
            PageTable(["", "Wounds a miss", "Death"], self._rows(), "<"),
            extra,
        ]

    def _draw(self, ax: Axes) -> None:
        bars = [
            charts.Column("With the isotope", self.carrying.exact),
            charts.Column("Without it", self.without.exact, Fraction(0)),
        ]
        charts.rows(ax, bars, "Chance to die")
