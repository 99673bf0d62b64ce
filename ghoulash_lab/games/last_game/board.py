"""Four tiles joined edge to edge. Squares are named as in chess, with a1 at the top left."""

import functools
import re
import sys
from collections.abc import Container, Iterator
from dataclasses import dataclass
from string import ascii_lowercase

from ghoulash_lab.engine.geometry import Grid, read_drawing
from ghoulash_lab.errors import NotationError, OptionError, shown
from ghoulash_lab.language import marked

SIDE = 8
TILES = 4
SHADE = "#"
SQUARE = re.compile(r"[a-z]{1,2}[0-9]{1,3}")

_FACE = re.compile(r"([1-4][ab])(?:@(0|90|180|270))?")
_STEPS = ((0, -1), (-1, 0), (1, 0), (0, 1))


@dataclass(frozen=True, slots=True)
class Tile:
    """A face as it lies on the table. `column` and `row` count tiles, and `turns` are clockwise."""

    face: str
    column: int
    row: int
    turns: int


class Board:
    """The squares and walls. Its tables are shared by every game on it: only read them."""

    def __init__(self, tiles: tuple[Tile, ...], grids: tuple[Grid, ...]) -> None:
        self.tiles, self._grids = tiles, grids
        self.width = SIDE * (1 + max(tile.column for tile in tiles))
        self.height = SIDE * (1 + max(tile.row for tile in tiles))
        cells = {
            _placed(tile, *grid.column_row(cell)): (index, cell)
            for index, (tile, grid) in enumerate(zip(tiles, grids, strict=True))
            for cell in grid.squares
        }
        names = {xy: _name(*xy) for xy in sorted(cells, key=lambda xy: xy[::-1])}

        def joined(one: tuple[int, int], other: tuple[int, int]) -> bool:
            (tile, cell), (other_tile, other_cell) = cells[one], cells[other]
            return tile != other_tile or other_cell in grids[tile].neighbours[cell]

        def beside(x: int, y: int) -> list[tuple[int, int]]:
            return [(x + dx, y + dy) for dx, dy in _STEPS if (x + dx, y + dy) in cells]

        self.squares = tuple(names.values())
        # Column and row, counted from 0.
        self.xy = {name: xy for xy, name in names.items()}
        # An index into `tiles`.
        self.tile_of = {name: cells[xy][0] for xy, name in names.items()}
        self.neighbours = {
            name: tuple(names[other] for other in beside(*xy) if joined(xy, other))
            for xy, name in names.items()
        }
        self.shaded = tuple(
            name for xy, name in names.items() if grids[cells[xy][0]].marks[cells[xy][1]]
        )
        self.rim = tuple(name for xy, name in names.items() if len(beside(*xy)) < len(_STEPS))
        self.tile_squares = tuple(
            frozenset(name for name, tile in self.tile_of.items() if tile == index)
            for index in range(len(tiles))
        )
        self._distances: dict[str, dict[str, int]] = {}
        self._open_ways: dict[tuple[str, str], list[str]] = {}

    def __reduce__(self) -> tuple[object, ...]:
        """Once compiled, it cannot be copied or pickled without this."""
        return Board, (self.tiles, self._grids)

    def distances(self, start: str) -> dict[str, int]:
        """The fewest steps to each square on an empty board, the nearest first."""
        known = self._distances.get(start)
        if known is None:
            known = self._distances[start] = self.reach(start, len(self.squares))
        return known

    def reach(
        self, start: str, steps: int, stops: Container[str | None] = (), barred: Container[str] = ()
    ) -> dict[str, int]:
        """The steps to each square in range. A move ends in `stops`, and never enters `barred`."""
        reached = {start: 0}
        frontier = [start]
        for step in range(1, steps + 1):
            onward = []
            for square in frontier:
                for neighbour in self.neighbours[square]:
                    if neighbour not in reached and neighbour not in barred:
                        reached[neighbour] = step
                        if neighbour not in stops:
                            onward.append(neighbour)
            if not onward:
                break
            frontier = onward
        return reached

    def way(self, start: str, end: str, stops: Container[str | None] = ()) -> list[str]:
        """A shortest way that crosses none of `stops`, without `start`. Empty if there is none."""
        way = self._open_ways.get((start, end))
        if way is None:
            way = self._open_ways[start, end] = self._way_round(start, end, ())
        for square in way:
            if square in stops and square != end:
                return self._way_round(start, end, stops)
        return way

    def _way_round(self, start: str, end: str, stops: Container[str | None]) -> list[str]:
        distances, neighbours = self.distances(start), self.neighbours
        # Work back from the end by steps that come nearer. The first try usually gets through.
        way, square, nearer = [end], end, distances[end] - 1
        while nearer > 0:
            for step in reversed(neighbours[square]):
                if distances[step] == nearer and step not in stops:
                    square, nearer = step, nearer - 1
                    way.append(step)
                    break
            else:
                break
        if not nearer:
            return way[::-1]
        # Then try them all. Only if all fail, allow one more detour.
        onward, untried = {end: end}, [end]
        while untried:
            tried = []
            while untried:
                square = untried.pop()
                nearer = distances[square] - 1
                if not nearer:
                    way = [square]
                    while square != end:
                        square = onward[square]
                        way.append(square)
                    return way
                tried.append(square)
                for step in neighbours[square]:
                    if distances[step] == nearer and step not in stops and step not in onward:
                        onward[step] = square
                        untried.append(step)
            for square in tried:
                for step in neighbours[square]:
                    if step not in stops and step not in onward:
                        onward[step] = square
                        untried.append(step)
        return []

    def walls(self) -> Iterator[tuple[int, int, int, int]]:
        """Each inner wall as x1, y1, x2, y2, measured in squares."""
        for square, (x, y) in self.xy.items():
            for other, wall in (
                (_name(x + 1, y), (x + 1, y, x + 1, y + 1)),
                (_name(x, y + 1), (x, y + 1, x + 1, y + 1)),
            ):
                if other in self.xy and other not in self.neighbours[square]:
                    yield wall


def _name(column: int, row: int) -> str:
    lap, letter = divmod(column, len(ascii_lowercase))
    return sys.intern(f"{'a' * lap}{ascii_lowercase[letter]}{row + 1}")


def _placed(tile: Tile, x: int, y: int) -> tuple[int, int]:
    for _ in range(tile.turns):
        x, y = SIDE - 1 - y, x
    return tile.column * SIDE + x, tile.row * SIDE + y


# A study makes many games on one board, and they share its distances.
join_tiles = functools.lru_cache(maxsize=8)(Board)


def read_arrangement(text: str, place: str) -> tuple[Tile, ...]:
    """From rows of faces such as "1a 2b@90 3a / . 4a", where a dot is a gap."""

    def fault(mend: str) -> OptionError:
        return OptionError(
            marked(
                "{place} is {text}: {mend}, as in '1a 2b 3a@90 / . 4a'.",
                place=place,
                text=shown(text),
                mend=mend,
            )
        )

    found = []
    for row, line in enumerate(re.split(r"[/\n]", text.strip().casefold())):
        for column, word in enumerate(line.replace(",", " ").split()):
            if face := _FACE.fullmatch(word):
                found.append((face[1], column, row, int(face[2] or 0) // 90))
            elif word != ".":
                raise fault(
                    marked("{word} is no tile face. Name faces from 1a to 4b", word=shown(word))
                )
    if len(found) != TILES or len({face[0] for face, *_ in found}) != TILES:
        raise fault(marked("use one face of each of the {tiles} tiles", tiles=TILES))
    left, top = min(item[1] for item in found), min(item[2] for item in found)
    tiles = tuple(Tile(face, x - left, y - top, turns) for face, x, y, turns in found)
    joined = [tiles[0]]
    for tile in joined:
        joined += [
            other
            for other in tiles
            if other not in joined
            and abs(other.column - tile.column) + abs(other.row - tile.row) == 1
        ]
    if len(joined) != TILES:
        raise fault(marked("join the tiles edge to edge"))
    return tiles


@functools.lru_cache(maxsize=32)  # a study reads the box again for each seating
def read_face(drawing: str, place: str) -> Grid:
    grid = read_drawing(drawing.splitlines(), place)
    if (grid.width, grid.height) != (SIDE, SIDE):
        raise NotationError(
            marked(
                "{place} is {width} by {height}. Draw it {side} by {side}.",
                place=place,
                width=grid.width,
                height=grid.height,
                side=SIDE,
            )
        )
    for cell in grid.squares:
        if grid.marks[cell].strip(SHADE):
            raise NotationError(
                marked(
                    "{place}: square {name} is marked {mark}. The only mark is {shade}, for a "
                    "shaded square.",
                    place=place,
                    name=_name(*grid.column_row(cell)),
                    mark=shown(grid.marks[cell]),
                    shade=SHADE,
                )
            )
    return grid
