"""Where things go: two panels side by side, one for each hunter."""

from dataclasses import dataclass

from ghoulash_lab.engine.geometry import Grid
from ghoulash_lab.games.paper.options import Mark, Thing
from ghoulash_lab.scene import curves
from ghoulash_lab.scene.model import Point
from ghoulash_lab.scene.panels import CHART_HEIGHT, CHART_TOP, INNER, MARGIN, panel_left, regions
from ghoulash_lab.scene.theme import text_width

HEIGHT, PANEL_HEIGHT = 522, 512
REGIONS = regions(PANEL_HEIGHT, hem=15)
# Measured from the scene's top.
METER_TOP, STRIP_TOP = 423, 454

ICONS: dict[Thing, str] = {
    Mark.GHOUL: "ghoul",
    Mark.KIT: "kit",
    Mark.HOLE: "hole",
    Mark.DEBRIS: "debris",
    Mark.DESTROYED: "splat",
    Mark.USED: "used-kit",
}


@dataclass(frozen=True, slots=True)
class Sheet:
    """One hunter's panel, with the grid scaled to fit it."""

    seat: int
    grid: Grid
    left: float
    cell: float
    origin: Point

    @classmethod
    def of(cls, seat: int, grid: Grid) -> "Sheet":
        left = panel_left(seat)
        cell = min(INNER // grid.width, CHART_HEIGHT // grid.height, 88)
        x = left + MARGIN + (INNER - cell * grid.width) / 2
        return cls(seat, grid, left, cell, (x, CHART_TOP + (CHART_HEIGHT - cell * grid.height) / 2))

    def corner(self, room: int) -> Point:
        column, row = self.grid.column_row(room)
        return self.origin[0] + column * self.cell, self.origin[1] + row * self.cell

    def centre(self, room: int) -> Point:
        x, y = self.corner(room)
        return x + self.cell / 2, y + self.cell / 2

    def outline(self, room: int) -> str:
        return curves.box(*self.corner(room), self.cell, self.cell, 2)


def sized(words: str, size: float, width: float) -> float:
    """`size`, or less where a translation would outgrow its place."""
    return min(size, round(width / max(text_width(words, 1), 1), 1))
