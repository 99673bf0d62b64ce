"""A heat map on the board itself, with its walls."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.colors import LinearSegmentedColormap, Normalize, to_rgba
from matplotlib.patches import Rectangle

from ghoulash_lab.studies.charts import percents
from ghoulash_lab.studies.questions.pictures import ink_of

# The board is its own sheet of paper, so that walls and shades read alike in any theme.
HEAT = LinearSegmentedColormap.from_list("heat", ["#fbf7ee", "#f7d9a0", "#eea04c", "#d4552a"])
WALL = "#2e2a26"
MOST_NAMED = 130
BOARD_INCHES = 5.6
FRAME_INCHES = 1.5

Wall = tuple[int, int, int, int]

# As in chess, or as 10-J.
_COORDINATES = re.compile(r"(?=.*?([A-Za-z]+))(?=.*?([0-9]+))[A-Za-z0-9-]+")
# Or by the way from a middle square, as 2N1E.
_BEARING = re.compile(r"([0-9]+[NS])?([0-9]+[EW])?")


class Cell(NamedTuple):
    name: str
    column: int
    row: int
    share: float
    hot: bool


def _size(cells: Sequence[Cell]) -> tuple[int, int]:
    return 1 + max(cell.column for cell in cells), 1 + max(cell.row for cell in cells)


def inches(cells: Sequence[Cell]) -> float:
    """How tall a chart of this board should be."""
    width, height = _size(cells)
    return FRAME_INCHES + BOARD_INCHES * min(1, max(0.35, height / width))


def draw(ax: Axes, cells: Sequence[Cell], walls: Iterable[Wall], scale: str) -> None:
    width, height = _size(cells)
    shares = np.full((height, width), np.nan)
    for cell in cells:
        shares[cell.row, cell.column] = cell.share
    least, most = float(np.nanmin(shares)), float(np.nanmax(shares))
    scale_ends = (least, most) if least < most else (0, 1)
    mesh = ax.pcolormesh(shares, cmap=HEAT, norm=Normalize(*scale_ends), lw=0)
    for cell in cells:
        edge = to_rgba(WALL, 0.1)
        ax.add_patch(Rectangle((cell.column, cell.row), 1, 1, fill=False, ec=edge, lw=0.4))
    lines = [(wall[:2], wall[2:]) for wall in (*walls, *_outline(cells))]
    ax.add_collection(
        LineCollection(lines, colors=WALL, lw=2, capstyle="projecting", clip_on=False)
    )
    hot = [(cell.column + 0.5, cell.row + 0.5) for cell in cells if cell.hot]
    ax.plot([x for x, _ in hot], [y for _, y in hot], "o", color=WALL, ms=3.2)
    _name_squares(ax, cells)
    ax.set_xlim(0, width)
    ax.set_ylim(height, 0)
    ax.set_aspect("equal", anchor="NW")
    ax.grid(visible=False)
    ax.spines[:].set_visible(False)

    strip = ax.inset_axes((1.03, 0, 0.03, 1))
    ax.figure.colorbar(mesh, cax=strip, format=lambda share, _: percents(share))
    strip.spines[:].set_visible(False)
    strip.tick_params(colors=ink_of(ax), labelsize=10, length=0)
    strip.set_ylabel(scale, color=ink_of(ax), size=10.5)


def _outline(cells: Sequence[Cell]) -> Iterator[Wall]:
    taken = {(cell.column, cell.row) for cell in cells}
    for x, y in sorted(taken):
        sides = {
            (x, y - 1): (x, y, x + 1, y),
            (x, y + 1): (x, y + 1, x + 1, y + 1),
            (x - 1, y): (x, y, x, y + 1),
            (x + 1, y): (x + 1, y, x + 1, y + 1),
        }
        yield from (wall for beside, wall in sides.items() if beside not in taken)


def _edge_names(cells: Sequence[Cell]) -> list[tuple[Cell, str, str]]:
    """Each square whose name gives them, with the names of its column and its row."""
    bearings = [(cell, found) for cell in cells if (found := _BEARING.fullmatch(cell.name))]
    if any(all(found.groups()) for _, found in bearings):
        return [(cell, found[2] or "0", found[1] or "0") for cell, found in bearings]
    named = ((cell, _COORDINATES.fullmatch(cell.name)) for cell in cells)
    return [(cell, found[1], found[2]) for cell, found in named if found]


def _name_squares(ax: Axes, cells: Sequence[Cell]) -> None:
    """Along the edges if squares have coordinates, and otherwise in each that has room."""
    parts = _edge_names(cells)
    columns = {cell.column + 0.5: column for cell, column, _ in parts}
    rows = {cell.row + 0.5: row for cell, _, row in parts}
    ax.set_xticks(list(columns), list(columns.values()))
    ax.set_yticks(list(rows), list(rows.values()))
    if not parts and len(cells) <= MOST_NAMED:
        words: dict[str, Any] = {"size": 7.5, "color": WALL, "va": "top", "parse_math": False}
        for cell in cells:
            ax.text(cell.column + 0.09, cell.row + 0.1, cell.name, **words)
