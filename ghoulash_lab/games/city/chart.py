"""The City Chart: streets, buildings, rooms and the Shelter, and the steps between squares.

A set of squares is an int with a bit for each. It costs nothing to copy, and a few shifts take one
step from all of its squares at once.
"""

import functools
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from ghoulash_lab.engine.geometry import Grid, drawing_lines, read_drawing, square_fault
from ghoulash_lab.errors import NotationError, shown
from ghoulash_lab.language import marked

Squares = int

STREET = 0
SHELTER_MARK, START_MARK = "S", "@"
# Each point of the compass, as columns east and rows south.
COMPASS = {
    "n": (0, -1), "e": (1, 0), "s": (0, 1), "w": (-1, 0),
    "ne": (1, -1), "se": (1, 1), "sw": (-1, 1), "nw": (-1, -1),
}  # fmt: skip


def as_set(squares: Iterable[int]) -> Squares:
    return sum(1 << square for square in set(squares))


def members(squares: Squares) -> Iterator[int]:
    while squares:
        lowest = squares & -squares
        yield lowest.bit_length() - 1
        squares ^= lowest


@dataclass(frozen=True, slots=True)
class Area:
    """A room, a building or all the streets."""

    listed: tuple[int, ...]
    squares: Squares

    @classmethod
    def of(cls, squares: Iterable[int]) -> "Area":
        listed = tuple(sorted(squares))
        return cls(listed, as_set(listed))


class Chart:
    """`areas[0]` is the streets, the buildings follow from 1, and the Shelter is last."""

    def __init__(self, grid: Grid, cut_corners: bool) -> None:
        self.grid, self._cut_corners = grid, cut_corners
        marks = [SHELTER_MARK if mark == START_MARK else mark for mark in grid.marks]
        self.start = grid.marks.index(START_MARK)
        buildings = _joined(grid, lambda square: marks[square] and marks[square] == SHELTER_MARK)
        buildings.sort(key=lambda building: self.start in building.listed)
        self.areas = (Area.of(s for s in grid.squares if not marks[s]), *buildings)
        self.shelter = len(buildings)
        self.buildings = range(1, self.shelter)
        self.rooms = (self.areas[STREET], *_joined(grid, marks.__getitem__))
        self.area_of, self.room_of = _index(grid, self.areas), _index(grid, self.rooms)
        self.indoors = Area.of(s for s in grid.squares if self.area_of[s] in self.buildings)
        self.city = Area.of(s for s in grid.squares if self.area_of[s] != self.shelter)
        self.home = self.areas[self.shelter].squares

        places = map(grid.column_row, grid.squares)
        self.names = ("", *(f"{grid.height - row}-{column + 1}" for column, row in places))
        self.named = {self.names[square]: square for square in grid.squares}
        self.neighbours = ((), *(tuple(self._steps_from(square)) for square in grid.squares))
        self._shifts = [
            (shift, as_set(s for s in grid.squares if s + shift in self.neighbours[s]))
            for shift in {1, grid.width - 1, grid.width, grid.width + 1}
        ]
        self.rings = functools.lru_cache(maxsize=2048)(self._rings)
        self.ways = functools.lru_cache(maxsize=16384)(self._ways)

    def __reduce__(self) -> tuple[type, tuple[Grid, bool]]:
        return Chart, (self.grid, self._cut_corners)

    def towards(self, square: int, point: str) -> int | None:
        """The next square that way, wall or no wall. None is off the chart."""
        (column, row), (east, south) = self.grid.column_row(square), COMPASS[point]
        inside = 0 <= column + east < self.grid.width and 0 <= row + south < self.grid.height
        return square + east + south * self.grid.width if inside else None

    def _steps_from(self, square: int) -> Iterator[int]:
        open_to = self.grid.neighbours
        for point, (east, south) in COMPASS.items():
            if (end := self.towards(square, point)) is None:
                continue
            if east and south:
                sides = square + east, square + south * self.grid.width
                clear = [side in open_to[square] and end in open_to[side] for side in sides]
                if any(clear) if self._cut_corners else all(clear):
                    yield end
            elif end in open_to[square]:
                yield end

    def _rings(self, square: int, barred: Squares = 0) -> tuple[Squares, ...]:
        """The squares within 0, 1, 2, ... steps, by ways that keep out of `barred`."""
        rings, allowed = [1 << square], ~barred
        while True:
            wider = last = rings[-1]
            for shift, able in self._shifts:
                wider |= (last & able) << shift | (last >> shift) & able
            wider = wider & allowed | last
            if wider == last:
                return tuple(rings)
            rings.append(wider)

    def within(self, square: int, steps: int) -> Squares:
        rings = self.rings(square)
        return rings[min(steps, len(rings) - 1)]

    def distance(self, square: int, targets: Squares) -> int:
        """The fewest steps to any of them. The chart is connected, so there is a way."""
        return first_ring(self.rings(square), targets)

    def _ways(self, start: int, end: int, steps: int) -> tuple[tuple[int, ...], ...]:
        """Each way of at most `steps`, less its start, the shortest first."""
        found: list[tuple[int, ...]] = []
        growing: list[tuple[int, ...]] = [(start,)]
        for left in reversed(range(steps)):
            near = self.within(end, left)
            longer = [
                (*way, square)
                for way in growing
                for square in self.neighbours[way[-1]]
                if near >> square & 1 and square not in way
            ]
            found += (way[1:] for way in longer if way[-1] == end)
            growing = [way for way in longer if way[-1] != end]
        return tuple(found)

    def doorways(self, building: int) -> list[int]:
        """The squares of a building that open onto the street."""
        open_to, inside = self.grid.neighbours, self.areas[building].listed
        return [s for s in inside if any(self.area_of[n] == STREET for n in open_to[s])]


def first_ring(rings: Sequence[Squares], targets: Squares) -> int:
    """The first that holds a target, or the number of rings if none does."""
    low, high = 0, len(rings)
    while low < high:
        middle = (low + high) // 2
        low, high = (low, middle) if rings[middle] & targets else (middle + 1, high)
    return low


def read_chart(lines: Sequence[str], place: str, cut_corners: bool = False) -> Chart:
    """The chart that a drawing shows. Errors name `place`."""
    rows = tuple(row for _, row in drawing_lines(lines))
    try:
        return _chart(rows, cut_corners)
    except NotationError:
        pass
    return _checked(lines, place, cut_corners)  # again, for the user's own line numbers


@functools.lru_cache(maxsize=8)
def _chart(rows: tuple[str, ...], cut_corners: bool) -> Chart:
    return _checked(rows, "The chart", cut_corners)


def _checked(lines: Sequence[str], place: str, cut_corners: bool = False) -> Chart:
    grid = read_drawing(lines, place)
    if (starts := grid.marks.count(START_MARK)) != 1:
        raise NotationError(
            marked(
                "{place} has {starts} squares marked {start}. Mark one, where the players start.",
                place=place,
                starts=starts,
                start=START_MARK,
            )
        )
    chart = Chart(grid, cut_corners)
    reached = grid.distances(chart.start)

    def fault(square: int, what: str) -> NotationError:
        return square_fault(
            grid,
            square,
            lines,
            place,
            marked("square {square} {what}", square=chart.names[square], what=what),
        )

    for square in grid.squares:
        mark = grid.marks[square]
        if mark not in ("", SHELTER_MARK, START_MARK) and not mark.islower():
            raise fault(
                square,
                marked(
                    "is marked {mark}. Use a small letter for a room, {shelter} for the "
                    "Shelter, and nothing for a street.",
                    mark=shown(mark),
                    shelter=SHELTER_MARK,
                ),
            )
        if mark == SHELTER_MARK and chart.area_of[square] != chart.shelter:
            raise fault(square, marked("is cut off from the rest of the Shelter. Join them."))
        if square not in reached:
            raise fault(square, marked("cannot be reached from the Shelter. Open a doorway."))
    if not chart.buildings:
        raise NotationError(
            marked("{place} has no building. Mark its squares with a small letter.", place=place)
        )
    return chart


def _joined(grid: Grid, kind: Callable[[int], object]) -> list[Area]:
    """The groups of marked squares of one kind that no wall parts."""
    groups, left = [], {square for square in grid.squares if grid.marks[square]}
    for first in grid.squares:
        if first in left:
            left.remove(first)
            group = [first]
            for square in group:
                alike = [n for n in grid.neighbours[square] if n in left and kind(n) == kind(first)]
                left.difference_update(alike)
                group += alike
            groups.append(Area.of(group))
    return groups


def _index(grid: Grid, areas: Sequence[Area]) -> tuple[int, ...]:
    numbers = {square: number for number, area in enumerate(areas) for square in area.listed}
    return (STREET, *(numbers[square] for square in grid.squares))
