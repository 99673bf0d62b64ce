"""How many caches it takes to reach the goal."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from math import comb, factorial
from typing import TYPE_CHECKING

from ghoulash_lab.errors import OptionError, shown, whole_number
from ghoulash_lab.games.city.game import CityGame
from ghoulash_lab.probability import Distribution, Weights
from ghoulash_lab.probability.numerals import how_many, listed, percent, whole
from ghoulash_lab.probability.page import PageTable, Part, Step, Text
from ghoulash_lab.provenance import Assumption, Provenance

if TYPE_CHECKING:
    import numpy as np

    from ghoulash_lab.probability.model import Outcomes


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
            sets = comb(count, size)
            return [
                str(size),
                whole(sets),
                whole(enough[size]),
                percent(Fraction(enough[size], sets)),
            ]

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
