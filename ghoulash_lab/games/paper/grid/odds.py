"""Exact odds along a route: the layouts that put each harm on it, and the answers about it.

Every layout that fits the Briefing and the chart is one way. Ghouls are placed apart from the
other things, since they may share a square, so the two are counted apart and then multiplied.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import comb
from random import Random
from typing import TYPE_CHECKING

from ghoulash_lab.errors import OptionError
from ghoulash_lab.games.paper.grid.layout import Plot
from ghoulash_lab.games.paper.grid.options import GridScenario, Kind
from ghoulash_lab.games.paper.options import Mark, Thing
from ghoulash_lab.games.paper.state import Hunter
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


# For each total, how many layouts give it.
Ways = Mapping[int, int]

MOST_CASES = 400_000
MOST_REDRAWS = 2000

# What one walk comes to: the misses, the obstacles' wounds and the lost turns.
Outcome = Callable[[int, int, int], int]


@dataclass(frozen=True)
class Stretch:
    scenario: GridScenario
    hunter: Hunter
    origin: int
    # The squares entered, in order. The origin is among them only if the route comes back.
    steps: tuple[int, ...]

    @cached_property
    def ahead(self) -> set[int]:
        """Where a Ghoul may wait. One on the origin has been destroyed."""
        return set(self.steps) - {self.origin}

    @cached_property
    def plot(self) -> Plot:
        return Plot.as_found(self.scenario, self.hunter)

    @cached_property
    def unexplored(self) -> list[list[int]]:
        """The squares of each block that may still hide something."""
        return [
            [s for s in plot if s not in self.hunter.chart] for plot in self.scenario.town.plots
        ]

    @cached_property
    def ghouls(self) -> Ways:
        """A Ghoul is met once, however often its square is crossed."""
        return self._count({Mark.GHOUL: 1}, dict.fromkeys(self.ahead, 1))

    @cached_property
    def obstacle_wounds(self) -> Ways:
        return self._obstacles(lambda kind: kind.wounds)

    @cached_property
    def lost_turns(self) -> Ways:
        return self._obstacles(lambda kind: kind.lost_turns)

    def _obstacles(self, harm: Callable[[Kind], int]) -> Ways:
        kinds, chart = self.scenario.kinds, self.hunter.chart
        known = sum(harm(kinds[chart[s]]) for s in self.steps if chart.get(s) in kinds)
        # A harmless thing that may lie anywhere takes what is left, and changes no share.
        telling = {
            thing: harm(kind)
            for thing, kind in kinds.items()
            if thing is not Mark.GHOUL and (harm(kind) or self._is_limited(thing))
        }
        ways = self._count(telling, Counter(self.steps))
        return {known + total: count for total, count in ways.items()}

    def _is_limited(self, thing: Thing) -> bool:
        return min(self.plot.quota[thing]) < self.plot.left[thing]

    def _count(self, harms: Mapping[Thing, int], crossings: Mapping[int, int]) -> Ways:
        """Block by block, keeping only how many of each thing are left and the harm so far."""
        things = [thing for thing in harms if self.plot.left[thing]]
        cases = Counter({(tuple(self.plot.left[thing] for thing in things), 0): 1})
        effort = 0
        for quotas, squares in self._blocks(things):
            groups = list(Counter(crossings.get(square, 0) for square in squares).items())
            after: Counter[tuple[tuple[int, ...], int]] = Counter()
            for (left, harm), count in cases.items():
                for used, weights, ways in _fillings(tuple(map(min, left, quotas)), groups):
                    added = sum(
                        harms[t] * weight for t, weight in zip(things, weights, strict=True)
                    )
                    rest = tuple(have - gone for have, gone in zip(left, used, strict=True))
                    after[rest, harm + added] += count * ways
                    if (effort := effort + 1 + len(things) // 8) > MOST_CASES:
                        raise OptionError(
                            "This route has too many cases to count. Ask about a part of it, or "
                            "give the scenario fewer limits for each building."
                        )
            cases = after
        return {harm: count for (left, harm), count in cases.items() if not any(left)}

    def _blocks(self, things: list[Thing]) -> Iterator[tuple[tuple[int, ...], list[int]]]:
        """Blocks whose limits cannot bind, and that allow the same things, count as one."""
        left, pooled = self.plot.left, dict[tuple[int, ...], list[int]]()
        for block, squares in enumerate(self.unexplored):
            quotas = tuple(min(self.plot.quota[thing][block], left[thing]) for thing in things)
            if all(most in (0, left[thing]) for thing, most in zip(things, quotas, strict=True)):
                pooled.setdefault(quotas, []).extend(squares)
            else:
                yield quotas, squares
        yield from pooled.items()

    # Acting it out

    def act_out(self, rng: Random) -> tuple[int, int, int]:
        """Hide afresh and walk: the Ghouls met, the obstacles' wounds, the lost turns."""
        kinds, left = self.scenario.kinds, self.plot.left
        lairs = self._scatter([Mark.GHOUL], rng)
        others = self._scatter([t for t in kinds if t is not Mark.GHOUL and left[t]], rng)
        there = self.hunter.chart | others
        met = [kinds[there[square]] for square in self.steps if there.get(square) in kinds]
        ghouls = len(lairs.keys() & self.ahead)
        return ghouls, sum(kind.wounds for kind in met), sum(kind.lost_turns for kind in met)

    @cached_property
    def _domains(self) -> dict[Thing, list[int]]:
        return {
            thing: [
                s for plot, most in zip(self.unexplored, quota, strict=True) if most for s in plot
            ]
            for thing, quota in self.plot.quota.items()
        }

    def _scatter(self, things: list[Thing], rng: Random) -> dict[int, Thing]:
        """A draw that breaks a limit is thrown away whole, which keeps all layouts as likely."""
        plot, block = self.plot, self.scenario.town.block
        limited = [thing for thing in things if self._is_limited(thing)]
        for _ in range(MOST_REDRAWS):
            drawn = [(s, t) for t in limited for s in rng.sample(self._domains[t], plot.left[t])]
            tally = Counter((thing, block[square]) for square, thing in drawn)
            within = all(count <= plot.quota[t][b] for (t, b), count in tally.items())
            if within and len(layout := dict(drawn)) == len(drawn):
                break
        else:
            raise OptionError("The Briefing fits too tightly to simulate by drawing layouts blind.")
        rest = [thing for thing in things if thing not in limited for _ in range(plot.left[thing])]
        free = (
            [s for squares in self.unexplored for s in squares if s not in layout] if rest else []
        )
        return layout | dict(zip(rng.sample(free, len(rest)), rest, strict=True))


def _fillings(
    most: tuple[int, ...], groups: list[tuple[int, int]]
) -> Iterator[tuple[tuple[int, ...], tuple[int, ...], int]]:
    """For groups of squares, each as (crossings, size): how many of each thing lie in them, how
    often the route meets each, and in how many ways."""
    if not most:
        yield (), (), 1
        return
    for counts, ways in _spreads(most[0], [size for _, size in groups]):
        met = sum(crossed * count for (crossed, _), count in zip(groups, counts, strict=True))
        rest = [(crossed, size - n) for (crossed, size), n in zip(groups, counts, strict=True)]
        for used, weights, more in _fillings(most[1:], rest):
            yield (sum(counts), *used), (met, *weights), ways * more


def _spreads(most: int, sizes: list[int]) -> Iterator[tuple[tuple[int, ...], int]]:
    if not sizes:
        yield (), 1
        return
    for count in range(min(most, sizes[0]) + 1):
        for counts, ways in _spreads(most - count, sizes[1:]):
            yield (count, *counts), comb(sizes[0], count) * ways


def misses(ghouls: Ways, zones: int) -> Ways:
    """Each battle has `zones` equally likely ways to go. Battles not fought are counted too."""
    total: Counter[int] = Counter()
    so_far, most = [1], max(ghouls)
    for fought in range(most + 1):
        for missed, count in enumerate(so_far):
            total[missed] += count * ghouls.get(fought, 0) * zones ** (most - fought)
        so_far = [
            sum(so_far[max(0, n - zones + 1) : n + 1]) for n in range(len(so_far) + zones - 1)
        ]
    return total


def added(missed: Ways, each: int, obstacles: Ways) -> Ways:
    """The wounds from misses at so many each, and from obstacles."""
    total: Counter[int] = Counter()
    for number, count in missed.items():
        for wounds, ways in obstacles.items():
            total[number * each + wounds] += count * ways
    return total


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
