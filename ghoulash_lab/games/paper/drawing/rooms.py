"""A house's rooms and what is in them: on a hunter's grid, or as a floor plan by itself."""

import functools
from collections.abc import Iterator, Mapping

from ghoulash_lab.engine.geometry import Grid
from ghoulash_lab.games.paper.drawing.panels import ICONS, Sheet
from ghoulash_lab.games.paper.options import NOUNS, Mark, Scenario, Thing
from ghoulash_lab.games.paper.state import Hunter, Layout
from ghoulash_lab.language import say
from ghoulash_lab.scene import curves, parts
from ghoulash_lab.scene.charts import Box, heat_paint
from ghoulash_lab.scene.model import Layer, Paint, Path, Rect, Shape, Sprite, Text
from ghoulash_lab.scene.parts import icon
from ghoulash_lab.scene.theme import seat_colour

SMALLEST_NUMBERED_CELL = 28
LARGEST_CELL = 88
SMALLEST_FIGURED_CELL = 44


def draw_rooms(sheet: Sheet, hunter: Hunter, layout: Layout | None, name: str) -> Iterator[Sprite]:
    yield from _house(sheet)
    seat, cell = sheet.seat, sheet.cell
    for room, mark in hunter.chart.items():
        corner = sheet.corner(room)
        yield Sprite(f"floor {seat} {room}", _floor(room, cell), Layer.CELLS, *corner, "", "fade")
        if mark is not Mark.NOTHING:
            label = say(
                "{who} found {thing} in room {room}", who=name, thing=NOUNS[mark], room=room
            )
            yield _token(sheet, room, mark, label, 1)
    for room, thing in (layout or {}).items():
        if room not in hunter.chart:
            label = say(
                "Room {room} hides {thing} from {who}", room=room, thing=NOUNS[thing], who=name
            )
            yield _token(sheet, room, thing, label, 0.8)
    if hunter.room is not None:
        yield from _piece(sheet, hunter, hunter.room, name)


@functools.lru_cache(maxsize=16)
def _house(sheet: Sheet) -> tuple[Sprite, Sprite]:
    grid, cell = sheet.grid, sheet.cell
    width, height = grid.width * cell, grid.height * cell
    seams = [curves.line([(x * cell, 0), (x * cell, height)]) for x in range(1, grid.width)]
    seams += [curves.line([(0, y * cell), (width, y * cell)]) for y in range(1, grid.height)]
    dark: list[Shape] = [
        Rect(0, 0, width, height, Paint("fog")),
        Path("".join(seams), Paint("", "fog-line")),
    ]
    for room in grid.squares:
        column, row = grid.column_row(room)
        dark += _number(room, column * cell, row * cell, cell, "fog-ink")
    inner = parts.walls(grid.walls(), cell)
    walls = (inner, Rect(0, 0, width, height, inner.paint, 3))
    return (
        Sprite(f"house {sheet.seat}", tuple(dark), Layer.GROUND, *sheet.origin),
        Sprite(f"walls {sheet.seat}", walls, Layer.WALLS, *sheet.origin),
    )


@functools.lru_cache(maxsize=4096)
def _floor(room: int, cell: float) -> tuple[Shape, ...]:
    lit = Rect(0.5, 0.5, cell - 1, cell - 1, Paint("floor"))
    return (lit, *_number(room, 0, 0, cell, "floor-ink"))


def _number(room: int, x: float, y: float, cell: float, colour: str) -> list[Shape]:
    size = min(13.5, cell * 0.33)
    shown = cell >= SMALLEST_NUMBERED_CELL
    return [Text(x + 4, y + size + 1, str(room), size, colour)] if shown else []


def thing_icon(mark: Thing, cell: float, opacity: float, x: float = 0, y: float = 0) -> Shape:
    """Set low and to the right of a room's middle, clear of its number."""
    return icon(ICONS[mark], x + cell * 0.08, y + cell * 0.12, cell * 0.66, opacity)


@functools.lru_cache(maxsize=256)
def _token_shapes(mark: Thing, cell: float, opacity: float) -> tuple[Shape, ...]:
    return (thing_icon(mark, cell, opacity),)


def _token(sheet: Sheet, room: int, mark: Thing, label: str, opacity: float) -> Sprite:
    shapes = _token_shapes(mark, sheet.cell, opacity)
    key = f"token {sheet.seat} {room}"
    return Sprite(key, shapes, Layer.TOKENS, *sheet.centre(room), label, "pop")


def _piece(sheet: Sheet, hunter: Hunter, room: int, name: str) -> Iterator[Sprite]:
    seat, cell = sheet.seat, sheet.cell
    route = tuple(sheet.centre(step) for step in hunter.walk)
    if len(route) > 1:
        trail = parts.trail(route, seat_colour(seat), 0.8)
        yield Sprite(f"trail {seat}", (trail,), Layer.TRAILS, entrance="fade")
    if hunter.chart[room] is Mark.NOTHING:
        figure = parts.piece(seat, cell * 0.06, cell * 0.1, cell * 0.6)
    else:  # stand aside, so that what is underfoot still shows
        figure = parts.piece(seat, cell * 0.26, cell * -0.24, cell * 0.46)
    label = say("{who} is in room {room}", who=name, room=room)
    yield Sprite(f"piece {seat}", (figure,), Layer.PIECES, *route[-1], label, route=route)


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
    """One Obstacle Grid. `heat` gives a room its shade, from 0 to 1, and a few figures."""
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
