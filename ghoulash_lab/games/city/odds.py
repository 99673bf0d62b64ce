"""Exact odds for the City. `ghoulash_lab.odds.city` asks them of any game in the catalog."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations, pairwise
from math import comb, factorial
from typing import TYPE_CHECKING

from ghoulash_lab.errors import OptionError, shown, whole_number
from ghoulash_lab.games.city.chart import Chart, first_ring
from ghoulash_lab.games.city.game import CityGame
from ghoulash_lab.probability import Chance, Distribution, Weights
from ghoulash_lab.probability.numerals import how_many, listed, percent, ratio, whole
from ghoulash_lab.probability.page import PageTable, Part, Step, Sum, Text
from ghoulash_lab.provenance import Assumption, Provenance

if TYPE_CHECKING:
    import numpy as np

    from ghoulash_lab.probability.model import Outcomes

# Some seconds of counting.
MOST_SUMS = 30_000_000


# One fight, with so many bullets left


def fight(game: CityGame, bullets: int | None, wounds: int) -> Distribution:
    size, limit = game.scenario.clip_size, game.scenario.wound_limit
    bullets = size if bullets is None else bullets
    bullets = whole_number(f"With clips of {size}, bullets", bullets, 0, size)
    model = Fight(
        game, bullets, whole_number(f"With death at {limit}, wounds", wounds, 0, limit - 1)
    )
    ways = Counter(map(model.cost, range(game.scenario.zones)))
    return Distribution(Weights(ways), model, "wound")


@dataclass(frozen=True, slots=True)
class Fight:
    game: CityGame
    bullets: int
    wounds: int

    @property
    def fatal(self) -> int:
        return self.game.scenario.wound_limit - self.wounds

    def cost(self, misses: int) -> int:
        scenario, shots = self.game.scenario, min(misses, self.bullets)
        wounds = shots * scenario.wounds_per_miss + (misses - shots) * scenario.wounds_per_stab
        return min(wounds, self.fatal)

    def question(self) -> str:
        return f"Wounds taken in a fight with {how_many(self.bullets, 'bullet')}"

    def given(self) -> str:
        scenario = self.game.scenario
        return (
            f"The player fires until the pistol is empty, and then stabs. A missed shot costs "
            f"{how_many(scenario.wounds_per_miss, 'wound')} and a missed stab "
            f"{scenario.wounds_per_stab}. It takes {how_many(self.fatal, 'more wound')} to die."
        )

    def assumptions(self) -> Iterator[Assumption]:
        yield from self.game.facts.assumptions("zones", "wounds_per_*", "wound_limit")
        yield Assumption("every zone is as likely to be the weak spot", Provenance.STAND_IN)
        yield Assumption("no zone is named twice", Provenance.INFERRED)

    def working(self) -> Iterator[Part]:
        def row(misses: int) -> list[str]:
            shots, cost = min(misses, self.bullets), self.cost(misses)
            dead = " (dead)" if cost == self.fatal else ""
            return [str(misses + 1), str(shots), str(misses - shots), f"{cost}{dead}"]

        zones = self.game.scenario.zones
        yield Step("List the ways that the fight can go")
        yield Text(
            f"The weak spot is as likely to be found by any try, so there are "
            f"{how_many(zones, 'equally likely way')}."
        )
        yield PageTable.of(
            ["Found by try", "Shots missed", "Stabs missed", "Wounds"], range(zones), row
        )

    def play(self, rng: np.random.Generator, trials: int) -> Outcomes:
        import numpy as np

        scenario = self.game.scenario
        spots, wounds = rng.integers(0, scenario.zones, trials), np.zeros(trials, dtype=np.int64)
        for zone in range(scenario.zones):
            miss = scenario.wounds_per_miss if zone < self.bullets else scenario.wounds_per_stab
            wounds += miss * (spots > zone)
        return np.minimum(wounds, self.fatal)

    def effort(self) -> int:
        return self.game.scenario.zones


# The caches that it takes to reach the goal


def caches(game: CityGame, held: object, stolen: object, goal: int | None) -> Distribution:
    scenario = game.scenario
    ours, lost = _weights(game, "held", held), _weights(game, "stolen", stolen)
    for weight, count in Counter(ours + lost).items():
        if count > 1:
            raise OptionError(f"There is one {weight}-pound cache, and it is named {count} times.")
    wanted = scenario.goal if goal is None else whole_number("goal", goal, 1, scenario.all_food)
    if (most := scenario.all_food - sum(lost)) < wanted:
        raise OptionError(
            f"With {sum(lost)} pounds stolen, {most} are left, and no number of caches makes "
            f"{wanted}. Lower goal, or name fewer in stolen."
        )
    left = tuple(weight for weight in scenario.weights if weight not in ours + lost)
    model = Gathering(game, left, max(0, wanted - sum(ours)))
    if len(left) ** 2 * model.needed > MOST_SUMS:
        raise OptionError("There are too many sets of caches to count. Lower caches or goal.")
    # Of all the orders of finding, those in which the first so many are enough.
    orders = [
        sets * factorial(size) * factorial(len(left) - size)
        for size, sets in enumerate(model.enough())
    ]
    ways = {
        size: now - before
        for size, (before, now) in enumerate(zip([0, *orders], orders, strict=False))
    }
    return Distribution(Weights(ways), model, "cache")


def _weights(game: CityGame, name: str, given: object) -> list[int]:
    if isinstance(given, str | bytes) or not isinstance(given, Iterable):
        raise OptionError(f"{name} must be a list of weights, such as [7, 2], not {shown(given)}.")
    heaviest = game.scenario.weights[-1]
    first = (weight for weight, _ in zip(given, range(heaviest + 1), strict=False))
    return [whole_number(f"A weight in {name}", weight, 1, heaviest) for weight in first]


@dataclass(frozen=True, slots=True)
class Gathering:
    game: CityGame
    left: tuple[int, ...]
    needed: int

    def enough(self) -> list[int]:
        """For each size, how many sets of the caches weigh as much as is needed."""
        sets = Counter({(0, 0): 1})
        for weight in self.left:
            for (size, total), ways in list(sets.items()):
                sets[size + 1, min(total + weight, self.needed)] += ways
        return [sets[size, self.needed] for size in range(len(self.left) + 1)]

    def question(self) -> str:
        return f"Caches that it takes to gather {how_many(self.needed, 'pound')}"

    def given(self) -> str:
        return f"The caches still out there weigh {listed(self.left) or 'nothing'}."

    def assumptions(self) -> Iterator[Assumption]:
        yield from self.game.facts.assumptions("caches", "goal")
        yield Assumption("the caches are as likely to be found in any order", Provenance.STAND_IN)
        yield Assumption("nothing more is stolen", Provenance.STAND_IN)

    def working(self) -> Iterator[Part]:
        enough, count = self.enough(), len(self.left)

        def row(size: int) -> list[str]:
            sets, good = comb(count, size), enough[size]
            return [str(size), whole(sets), whole(good), percent(Fraction(good, sets))]

        yield Step("Count the sets of caches that are enough")
        yield Text(
            "The first few caches that are found are as likely to be any set of that size. So the "
            "chance of being done by then is the share of those sets that weigh enough."
        )
        yield PageTable.of(["Caches", "Sets", "Enough", "Done by then"], range(count + 1), row)
        yield Step("Take each row from the next")
        yield Text("To need exactly so many is to be done by then, and not done one cache sooner.")
        done = [Fraction(sets, comb(count, size)) for size, sets in enumerate(enough)]
        rows = [
            [str(size), f"{percent(now)} − {percent(sooner)}", percent(now - sooner)]
            for size, (sooner, now) in enumerate(pairwise([Fraction(0), *done]))
            if now != sooner
        ]
        yield PageTable.of(["Caches", "Difference", "Chance"], rows, lambda row: row)

    def play(self, rng: np.random.Generator, trials: int) -> Outcomes:
        import numpy as np

        found = rng.permuted(np.tile(np.array(self.left, dtype=np.int64), (trials, 1)), axis=1)
        still_short = found.cumsum(axis=1) - found < self.needed
        return np.asarray(still_short.sum(axis=1), dtype=np.int64)

    def effort(self) -> int:
        return len(self.left) + 1


# Crossing a building unattacked


def crossing(game: CityGame, building: int, squares: int | None, entered: int, met: int) -> Chance:
    chart = game.scenario.chart
    building = whole_number("building", building, 1, len(chart.buildings))
    size, ghouls = len(chart.areas[building].listed), game.scenario.haunts[building]
    entered = whole_number(f"In a building of {size} squares, entered", entered, 0, size)
    fewest, most = max(0, ghouls - (size - entered)), min(ghouls, entered)
    met = whole_number(f"With {how_many(entered, 'square')} entered, met", met, fewest, most)
    size, route = size - entered, ""
    if squares is None:
        squares, route = _right_across(chart, building)
    squares = whole_number(f"With {size} not yet entered, squares", squares, 0, size)
    model = Crossing(game, building, size, ghouls - met, squares, route)
    return Chance(Fraction(*model.ways()), model)


def _right_across(chart: Chart, building: int) -> tuple[int, str]:
    """The squares on the shortest way indoors between the two doorways furthest apart."""
    outside = ~chart.areas[building].squares
    ways = [
        (first_ring(chart.rings(start, outside), 1 << end) + 1, start, end)
        for start, end in combinations(chart.doorways(building), 2)
    ]
    if not ways:
        raise OptionError(
            f"Building {building} has no second doorway. Say how many squares= to go."
        )
    squares, start, end = max(ways)
    return squares, f", from the doorway at {chart.names[start]} to that at {chart.names[end]}"


@dataclass(frozen=True, slots=True)
class Crossing:
    game: CityGame
    building: int
    size: int
    ghouls: int
    squares: int
    route: str

    def ways(self) -> tuple[int, int]:
        """To place the Ghoul Attack Spots off the path, and anywhere."""
        return comb(self.size - self.squares, self.ghouls), comb(self.size, self.ghouls)

    def question(self) -> str:
        return f"Chance of crossing building {self.building} unattacked"

    def given(self) -> str:
        return (
            f"The way enters {how_many(self.squares, 'new square')}{self.route}. The building has "
            f"{how_many(self.ghouls, 'Ghoul Attack Spot')} in the "
            f"{how_many(self.size, 'square')} not yet entered."
        )

    def assumptions(self) -> Iterator[Assumption]:
        yield from self.game.facts.assumptions("map", "drawing", "building_ghouls", "cut_corners")
        yield Assumption("the Ghoul Attack Spots are hidden at random", Provenance.STAND_IN)

    def working(self) -> Iterator[Part]:
        clear, anywhere = self.ways()
        yield Step("Count the ways to hide the spots")
        yield Sum(f"Choose {self.ghouls} of {self.size} squares: {whole(anywhere)}")
        yield Step("Count those that miss the path")
        yield Text("It makes no difference which squares the path takes, only how many.")
        yield Sum(f"Choose {self.ghouls} of the other {self.size - self.squares}: {whole(clear)}")
        yield Sum(f"Chance: {ratio(clear, anywhere)}")

    def play(self, rng: np.random.Generator, trials: int) -> Outcomes:
        import numpy as np

        floors = rng.permuted(np.tile(np.arange(self.size) < self.ghouls, (trials, 1)), axis=1)
        return np.asarray(~floors[:, : self.squares].any(axis=1), dtype=np.int64)

    def effort(self) -> int:
        return self.size + 1
