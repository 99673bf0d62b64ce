"""Where things go: a panel for each player, with a window onto that player's City Chart."""

import functools
from dataclasses import dataclass

from ghoulash_lab.games.city.chart import Chart, Squares, as_set
from ghoulash_lab.scene.model import Bounds, Point
from ghoulash_lab.scene.panels import CHART_HEIGHT, CHART_TOP, INNER, MARGIN, panel_left, regions

HEIGHT, PANEL_HEIGHT = 572, 562
REGIONS = regions(PANEL_HEIGHT, hem=12)
# Measured from the scene's top.
TALLY_TOP = 420
CELL, BORDER = 32, 30
# The charts lie this far apart, off the scene's right edge.
APART = 2500
# The most squares, across and down, that the window shows whole.
DISTRICT = 12, 9


@dataclass(frozen=True, slots=True)
class Sheet:
    seat: int
    chart: Chart

    @property
    def left(self) -> float:
        return panel_left(self.seat)

    @property
    def window(self) -> Bounds:
        left = self.left + MARGIN
        return left, CHART_TOP, left + INNER, CHART_TOP + CHART_HEIGHT

    @property
    def origin(self) -> Point:
        return APART * (self.seat + 1), 0

    @property
    def extent(self) -> Bounds:
        (x, y), grid = self.origin, self.chart.grid
        right, bottom = x + grid.width * CELL, y + grid.height * CELL
        return x - BORDER, y - BORDER, right + BORDER, bottom + BORDER

    def centre(self, square: int) -> Point:
        column, row = self.chart.grid.column_row(square)
        return APART * (self.seat + 1) + (column + 0.5) * CELL, (row + 0.5) * CELL

    def outline(self, square: int) -> str:
        x, y = self.centre(square)
        return f"M{x - CELL / 2:g} {y - CELL / 2:g}h{CELL}v{CELL}h-{CELL}z"


@dataclass(frozen=True, slots=True)
class District:
    """A part of the chart that fits the window, from its top left square to its bottom right."""

    first: int
    last: int
    squares: Squares


@functools.lru_cache(maxsize=8)
def districts(chart: Chart) -> tuple[District, ...]:
    grid = chart.grid
    blocks = (
        [1 + row * grid.width + column for row in rows for column in columns]
        for rows in _parts(grid.height, DISTRICT[1])
        for columns in _parts(grid.width, DISTRICT[0])
    )
    return tuple(District(block[0], block[-1], as_set(block)) for block in blocks)


def _parts(length: int, most: int) -> list[range]:
    count = -(-length // most)
    return [range(length * n // count, length * (n + 1) // count) for n in range(count)]
