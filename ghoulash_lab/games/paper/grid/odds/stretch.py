"""A route over a Movement Grid, and the count of the layouts that put each harm on it.

Every layout that fits the Briefing and the chart is one way. Ghouls are placed apart from the
other things, since they may share a square, so the two are counted apart and then multiplied.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from math import comb
from random import Random

from ghoulash_lab.errors import OptionError
from ghoulash_lab.games.paper.grid.kinds import Kind
from ghoulash_lab.games.paper.grid.options import GridScenario
from ghoulash_lab.games.paper.grid.placing import Plot
from ghoulash_lab.games.paper.options import Mark, Thing
from ghoulash_lab.games.paper.state import Hunter

# For each total, how many layouts give it.
Ways = Mapping[int, int]

MOST_CASES = 400_000
MOST_REDRAWS = 2000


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
                    if (effort := effort + 1) > MOST_CASES:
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
