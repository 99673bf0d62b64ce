"""The chance of crossing a building unattacked."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations
from math import comb
from typing import TYPE_CHECKING

from ghoulash_lab.errors import OptionError, whole_number
from ghoulash_lab.games.city.chart import Chart, first_ring
from ghoulash_lab.games.city.game import CityGame
from ghoulash_lab.probability import Chance
from ghoulash_lab.probability.numerals import how_many, ratio, whole
from ghoulash_lab.probability.page import Part, Step, Sum, Text
from ghoulash_lab.provenance import Assumption, Provenance

if TYPE_CHECKING:
    import numpy as np

    from ghoulash_lab.probability.model import Outcomes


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
