"""The printed chart, which never changes: streets, dark buildings, walls and coordinates."""

import functools
from collections.abc import Iterable, Iterator
from itertools import groupby

from ghoulash_lab.games.city.chart import Chart, Squares, members
from ghoulash_lab.games.city.drawing.layout import BORDER, CELL
from ghoulash_lab.scene.model import Paint, Path, Rect, Shape, Text

Segment = tuple[int, int, int, int]


def filled(chart: Chart, squares: Squares) -> str:
    """Path data for some squares, a run of each row at a time."""
    places = (chart.grid.column_row(square) for square in members(squares))
    return "".join(
        f"M{first * CELL} {row * CELL}h{length * CELL}v{CELL}h-{length * CELL}z"
        for row, first, length in _runs((row, column) for column, row in places)
    )


@functools.lru_cache(maxsize=8)
def ground(chart: Chart) -> tuple[Shape, ...]:
    grid = chart.grid
    width, height = grid.width * CELL, grid.height * CELL
    lines = [(x, y, x, y + 1) for x in range(grid.width + 1) for y in range(grid.height)]
    lines += [(x, y, x + 1, y) for x in range(grid.width) for y in range(grid.height + 1)]
    buildings, shelter = filled(chart, chart.indoors.squares), filled(chart, chart.home)
    x, y = (CELL * along for along in grid.column_row(chart.start))
    roof, home = CELL // 2 - 2, Paint("white", "outline", 1.2)
    shapes: list[Shape] = [
        Rect(-BORDER, -BORDER, width + 2 * BORDER, height + 2 * BORDER, Paint("paper")),
        Rect(0, 0, width, height, Paint("tile-0")),
        Path(buildings + shelter, Paint("", "stone", 20, 0.28)),
        Path(buildings, Paint("night")),
        # Not green, which marks the squares to go to.
        Path(shelter, Paint("tile-2")),
        Path(shelter, Paint("sky", opacity=0.4)),
        Path(_stroked(lines), Paint("", "stone", 1, 0.3)),
        Path(
            f"M{x + CELL / 2:g} {y + 2}l{roof} {roof}h-3v{roof}h-{2 * roof - 6}v-{roof}h-3z", home
        ),
        Rect(0, 0, width, height, Paint("", "wall", 3)),
    ]
    for row in range(grid.height):
        number = str(grid.height - row)
        shapes.append(
            Text(-BORDER / 2, (row + 0.5) * CELL + 5, number, 13, "muted", False, "middle")
        )
    for column in range(grid.width):
        at = (column + 0.5) * CELL, height + BORDER / 2 + 5
        shapes.append(Text(*at, str(column + 1), 13, "muted", anchor="middle"))
    for building in chart.buildings:
        column, row = grid.column_row(chart.areas[building].listed[0])
        shapes.append(Text(column * CELL + 6, row * CELL + 18, str(building), 13, "stone", True))
    return tuple(shapes)


@functools.lru_cache(maxsize=8)
def walls(chart: Chart) -> tuple[Shape, ...]:
    lines = _stroked(chart.grid.walls())
    sills = "".join(
        f"M{x * CELL - 5} {y * CELL + 6}h10v{CELL - 12}h-10z"
        if x == end
        else f"M{x * CELL + 6} {y * CELL - 5}v10h{CELL - 12}v-10z"
        for x, y, end, _ in _doorways(chart)
    )
    return (
        Path(sills, Paint("ember", "earth", 1, 0.9)),
        Path(lines, Paint("", "outline", 6)),
        Path(lines, Paint("", "stone", 3.5)),
    )


def _doorways(chart: Chart) -> Iterator[Segment]:
    grid = chart.grid
    for square in grid.squares:
        x, y = grid.column_row(square)
        for other in grid.neighbours[square]:
            if other > square and chart.room_of[other] != chart.room_of[square]:
                beside = grid.column_row(other)[1] == y
                yield (x + 1, y, x + 1, y + 1) if beside else (x, y + 1, x + 1, y + 1)


def _stroked(segments: Iterable[Segment]) -> str:
    """Path data for sides of squares, joined where they run on."""
    sides = list(segments)
    down = _runs((x, y) for x, y, end, _ in sides if x == end)
    across = _runs((y, x) for x, y, end, _ in sides if x != end)
    return "".join(
        [f"M{x * CELL} {y * CELL}v{length * CELL}" for x, y, length in down]
        + [f"M{x * CELL} {y * CELL}h{length * CELL}" for y, x, length in across]
    )


def _runs(places: Iterable[tuple[int, int]]) -> Iterator[tuple[int, int, int]]:
    """Each line, with the start and length of each unbroken run along it."""
    numbered = enumerate(sorted(places))
    for (line, _), run in groupby(numbered, lambda each: (each[1][0], each[1][1] - each[0])):
        along = [place[1] for _, place in run]
        yield line, along[0], len(along)
