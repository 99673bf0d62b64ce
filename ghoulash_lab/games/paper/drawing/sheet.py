"""Where things go: two panels side by side, one for each hunter."""

from dataclasses import dataclass

from ghoulash_lab.engine.geometry import Grid
from ghoulash_lab.games.paper.options import Mark, Thing
from ghoulash_lab.scene import curves
from ghoulash_lab.scene.lettering import text_width
from ghoulash_lab.scene.model import Pane, Point, Regions

WIDTH, HEIGHT = 960, 522
PANEL_WIDTH, PANEL_TOP, PANEL_HEIGHT = 464, 4, 512
# Measured from a panel's left edge and the scene's top.
MARGIN, INNER = 12, 440
GRID_TOP, GRID_HEIGHT = 60, 352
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
        left = 10 + seat * (PANEL_WIDTH + 12)
        cell = min(INNER // grid.width, GRID_HEIGHT // grid.height, 88)
        x = left + MARGIN + (INNER - cell * grid.width) / 2
        return cls(seat, grid, left, cell, (x, GRID_TOP + (GRID_HEIGHT - cell * grid.height) / 2))

    def corner(self, room: int) -> Point:
        column, row = self.grid.column_row(room)
        return self.origin[0] + column * self.cell, self.origin[1] + row * self.cell

    def centre(self, room: int) -> Point:
        x, y = self.corner(room)
        return x + self.cell / 2, y + self.cell / 2

    def outline(self, room: int) -> str:
        return curves.box(*self.corner(room), self.cell, self.cell, 2)

    def pane(self, *bands: tuple[float, float]) -> Pane:
        """Bands across the panel, each from one height to another."""
        return tuple((self.left - 4, top, self.left + PANEL_WIDTH + 4, end) for top, end in bands)


def sized(words: str, size: float, width: float) -> float:
    """`size`, or less where a translation would outgrow its place."""
    return min(size, round(width / max(text_width(words, 1), 1), 1))


def regions(sheets: tuple[Sheet, Sheet]) -> Regions:
    under_grid, foot = GRID_TOP + GRID_HEIGHT + 4, PANEL_TOP + PANEL_HEIGHT + 4
    return Regions(
        board=tuple(sheet.pane((0, under_grid), (foot - 15, foot)) for sheet in sheets),
        meters=tuple(sheet.pane((0, GRID_TOP - 5), (under_grid, foot)) for sheet in sheets),
        upright=tuple(sheet.pane((0, foot)) for sheet in sheets),
    )
