"""One Obstacle Grid by itself, for the editor and the danger map."""

from collections.abc import Iterator, Mapping

from ghoulash_lab.engine.geometry import Grid
from ghoulash_lab.games.paper.drawing.layout import Sheet
from ghoulash_lab.games.paper.drawing.rooms import SMALLEST_NUMBERED_CELL, thing_icon
from ghoulash_lab.games.paper.options import Scenario
from ghoulash_lab.games.paper.state import Layout
from ghoulash_lab.games.paper.words import NOUNS
from ghoulash_lab.language import say
from ghoulash_lab.scene import parts
from ghoulash_lab.scene.charts import Box, heat_paint
from ghoulash_lab.scene.model import Layer, Paint, Rect, Shape, Sprite, Text

LARGEST_CELL = 88
SMALLEST_FIGURED_CELL = 44


def sheet_in(box: Box, grid: Grid) -> Sheet:
    """The grid as large as fits, in the middle of a box."""
    cell = min(box.width // grid.width, box.height // grid.height, LARGEST_CELL)
    x, y = (box.width - cell * grid.width) / 2, (box.height - cell * grid.height) / 2
    return Sheet(0, grid, box.x, cell, (box.x + x, box.y + y))


def draw_plan(
    sheet: Sheet,
    scenario: Scenario,
    layout: Layout,
    heat: Mapping[int, tuple[float, str]] | None = None,
) -> Iterator[Sprite]:
    """`heat` gives a room its shade, from 0 to 1, and a few figures."""
    grid, cell = sheet.grid, sheet.cell
    width, height = grid.width * cell, grid.height * cell
    floor: list[Shape] = [Rect(0, 0, width, height, Paint("panel"))]
    lettering: list[Shape] = []
    figured = bool(heat) and cell >= SMALLEST_FIGURED_CELL
    for room in grid.squares:
        x, y = (side * cell for side in grid.column_row(room))
        share, figures = (heat or {}).get(room, (0, ""))
        if share:
            floor.append(Rect(x, y, cell, cell, heat_paint(share, "heat-bad")))
        floor.append(Rect(x, y, cell, cell, Paint("", "line")))
        if cell >= SMALLEST_NUMBERED_CELL:
            start, size = room in scenario.starts, min(12.5, cell * 0.33)
            ink = "ink" if share else "accent" if start else "muted"
            lettering.append(Text(x + 4, y + size + 2, str(room), size, ink, bold=start))
        if figured and figures:
            lettering.append(Text(x + cell / 2, y + cell - 5, figures, 13, "ink", True, "middle"))
    yield Sprite("floor", (*floor, *lettering), Layer.GROUND, *sheet.origin)
    walls = parts.walls(grid.walls(), cell)
    outer = Rect(0, 0, width, height, walls.paint, 3)
    yield Sprite("walls", (walls, outer), Layer.WALLS, *sheet.origin)

    for room, thing in layout.items():
        # Where a room carries figures, its thing shrinks into the corner above them.
        small = (cell * 0.62, 1, cell * 0.17, cell * -0.27)
        shape = thing_icon(thing, *small) if figured else thing_icon(thing, cell, 1)
        label = say("Room {room} hides {thing}", room=room, thing=NOUNS[thing])
        yield Sprite(f"thing {room}", (shape,), Layer.TOKENS, *sheet.centre(room), label, "pop")
