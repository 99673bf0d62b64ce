"""A map of the grid edition: streets, shaded buildings, doorways, and squares named as 10-J."""

import functools
import re
from collections.abc import Collection
from dataclasses import replace
from string import ascii_uppercase

from ghoulash_lab.engine.geometry import Grid, read_drawing, square_fault
from ghoulash_lab.errors import NotationError, shown
from ghoulash_lab.games.paper.options import START_MARK
from ghoulash_lab.games.paper.state import Exit
from ghoulash_lab.language import marked

SHADE_MARK = "#"
STREET = 0

_COLUMNS = [first + letter for first in ("", "A", "B") for letter in ascii_uppercase]
_ROW_FIRST = re.compile(r"([0-9]{1,3})-?([a-z]{1,2})")
_COLUMN_FIRST = re.compile(r"([a-z]{1,2})-?([0-9]{1,3})")


def exit_between(one: int, other: int) -> Exit:
    return (one, other) if one < other else (other, one)


def coordinates(word: str) -> str | None:
    """A square's name as it is printed, from "10j", "J10" and the like."""
    if found := _ROW_FIRST.fullmatch(word.casefold()):
        return f"{int(found[1])}-{found[2].upper()}"
    if found := _COLUMN_FIRST.fullmatch(word.casefold()):
        return f"{int(found[2])}-{found[1].upper()}"
    return None


class Town:
    """All that follows from the drawing. It never changes."""

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self.columns = _COLUMNS[: grid.width]
        places = map(grid.column_row, grid.squares)
        self.names = ("", *(f"{grid.height - y}-{self.columns[x]}" for x, y in places))
        self.numbers = {self.names[square]: square for square in grid.squares}
        self.starts = tuple(s for s in grid.squares if grid.marks[s].upper() == START_MARK)
        # Each square's block: the street is 0, and buildings count from 1.
        self.block = _blocks(grid)
        self.shaded = frozenset(square for square in grid.squares if self.block[square])
        # The squares of each block on which things may be hidden.
        self.plots = tuple(
            tuple(s for s in grid.squares if self.block[s] == block and s not in self.starts)
            for block in range(max(self.block) + 1)
        )
        passages = [(s, n) for s in grid.squares for n in grid.neighbours[s] if s < n]
        self.exits = tuple((s, n) for s, n in passages if self.block[s] != self.block[n])
        self.doorways = frozenset(self.exits)
        # With every exit shut, the town falls into wards.
        wards = _Wards(len(grid.marks))
        for passage in passages:
            if passage not in self.doorways:
                wards.join(*passage)
        roots = {root: n for n, root in enumerate(dict.fromkeys(map(wards.of, grid.squares)))}
        self._wards = len(roots)
        self._joins = {(s, n): (roots[wards.of(s)], roots[wards.of(n)]) for s, n in self.exits}

    def __eq__(self, other: object) -> bool:
        return other is self or (isinstance(other, Town) and other.grid == self.grid)

    def __hash__(self) -> int:
        return hash((self.grid.width, self.shaded))

    @property
    def buildings(self) -> int:
        return len(self.plots) - 1

    @property
    def span(self) -> str:
        return marked("from 1-A to {last}", last=self.names[self.grid.width])

    def blockable(self, blocked: Collection[Exit], passed: Collection[Exit] = ()) -> int:
        """How many more exits can be blocked, none of them `passed`; or -1 if a square is cut off.

        It is the same in whatever order they are chosen, so a hider is never left with no choice.
        """
        wards = _Wards(self._wards)
        for door in passed:
            wards.join(*self._joins[door])
        untried = (door for door in self.exits if door not in blocked and door not in passed)
        spare = sum(not wards.join(*self._joins[door]) for door in untried)
        return spare if wards.count == 1 else -1

    def without(self, blocked: frozenset[Exit]) -> Grid:
        """The passages that are left."""
        return _without(self, blocked) if blocked else self.grid


@functools.lru_cache(maxsize=256)
def _without(town: Town, blocked: frozenset[Exit]) -> Grid:
    neighbours = list(town.grid.neighbours)
    for door in blocked:
        for here, there in (door, door[::-1]):
            neighbours[here] = tuple(square for square in neighbours[here] if square != there)
    return replace(town.grid, neighbours=tuple(neighbours))


class _Wards:
    """Places that merge as passages join them."""

    def __init__(self, count: int) -> None:
        self.count = count
        self._parents = list(range(count))

    def of(self, place: int) -> int:
        parents = self._parents
        while parents[place] != place:
            parents[place] = parents[parents[place]]
            place = parents[place]
        return place

    def join(self, one: int, other: int) -> bool:
        """Whether they were apart."""
        one, other = self.of(one), self.of(other)
        self._parents[one] = other
        self.count -= one != other
        return one != other


def _shade(mark: str) -> str:
    """What a building's squares have in common. A mark may fill its square, as ###."""
    return "" if mark.upper() == START_MARK else mark[:1].upper()


def _blocks(grid: Grid) -> tuple[int, ...]:
    """Shaded squares that touch and are marked alike are one building, whatever its inner walls."""
    groups, shades = _Wards(len(grid.marks)), list(map(_shade, grid.marks))
    for square in grid.squares:
        for other in (square + 1 if square % grid.width else 0, square + grid.width):
            if other in grid.squares and shades[square] == shades[other]:
                groups.join(square, other)
    numbers: dict[int, int] = {}
    return tuple(
        numbers.setdefault(groups.of(square), len(numbers) + 1) if shade else STREET
        for square, shade in enumerate(shades)
    )


_town_of = functools.lru_cache(maxsize=32)(Town)


def read_town(lines: list[str], place: str) -> Town:
    grid = read_drawing(lines, place)
    town = _town_of(grid)

    def fault(square: int, what: str) -> NotationError:
        return square_fault(
            grid,
            square,
            lines,
            place,
            marked("square {square} {what}", square=town.names[square], what=what),
        )

    for square in grid.squares:
        mark = grid.marks[square]
        lettered = len(mark) == 1 and mark.isalpha()
        if mark.strip(SHADE_MARK) and not lettered:
            raise fault(
                square,
                marked(
                    "is marked {mark}. Write {start} for a start, {shade} or another letter for "
                    "a building, and nothing for a street.",
                    mark=shown(mark),
                    start=START_MARK,
                    shade=SHADE_MARK,
                ),
            )
    if not town.starts:
        raise NotationError(
            marked(
                "{place} has no square to start on. Mark one with {start}.",
                place=place,
                start=START_MARK,
            )
        )
    reached = grid.distances(town.starts[0])
    if lost := [square for square in grid.squares if square not in reached]:
        more = marked(", nor can {count} more", count=len(lost) - 1) if len(lost) > 1 else ""
        start = town.names[town.starts[0]]
        raise fault(
            lost[0],
            marked(
                "cannot be reached from {start}{more}. Leave a gap in a wall.",
                start=start,
                more=more,
            ),
        )
    return town
