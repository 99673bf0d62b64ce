"""The Cave: its spaces, the tiles on them, and their walls.

A space is named by how far it lies from the Entrance: `2N1E` is two north and one east.
"""

import functools
import re
from collections.abc import Mapping
from typing import Final, NamedTuple

from ghoulash_lab.games.vast.options import DragonFace, Face, Room, Symbol

SPAN: Final = 1024
ENTRANCE: Final = SPAN * (SPAN // 2) + SPAN // 2

# A tile's walls are a sum of these.
NORTH, EAST, SOUTH, WEST = 1, 2, 4, 8
LETTERS = {NORTH: "N", EAST: "E", SOUTH: "S", WEST: "W"}
# Each side of a tile, the step that crosses it, and the side of the next tile that faces it.
SIDES = ((NORTH, -SPAN, SOUTH), (EAST, 1, WEST), (SOUTH, SPAN, NORTH), (WEST, -1, EAST))
STEPS = tuple(step for _, step, _ in SIDES)
SURROUNDING = tuple(y * SPAN + x for y in (-1, 0, 1) for x in (-1, 0, 1) if x or y)

# Every way to turn each shape of tile.
TURNINGS = {
    "O": (0,),
    "S": (NORTH, EAST, SOUTH, WEST),
    "C": (NORTH | EAST, EAST | SOUTH, SOUTH | WEST, WEST | NORTH),
    "T": (NORTH | SOUTH, EAST | WEST),
    "D": tuple(15 - side for side in LETTERS),
}

_NAME = re.compile(r"(?:(\d{1,2})([NS]))?(?:(\d{1,2})([EW]))?", re.ASCII)


class Tile(NamedTuple):
    """All that the player knows of a tile."""

    # Its place in the order of laying, which tells what pile it came from. -1 for the Entrance.
    serial: int
    symbol: Symbol | None
    # None until it has been looked at.
    face: Face | None = None
    lit: bool = False
    walls: int = 0
    # Whether its Crystal or Treasure is still on it.
    token: bool = False

    @property
    def is_crystal(self) -> bool:
        """Whether it is a revealed Crystal tile, smashed or not."""
        return self.lit and self.face is not None and self.face.room is Room.CRYSTAL

    def holds(self, room: Room) -> bool:
        return self.token and self.face is not None and self.face.room is room


Cave = Mapping[int, Tile]


def offset(space: int) -> tuple[int, int]:
    """How far east and south of the Entrance a space is."""
    return space % SPAN - SPAN // 2, space // SPAN - SPAN // 2


def shifted(space: int, east: int, south: int) -> int:
    return space + south * SPAN + east


def marked_by(face: DragonFace, target: int) -> list[int]:
    """The spaces that a face of the Dragon die marks, whether or not a tile is there."""
    return [shifted(target, *cell) for cell in face.cells]


def distance(one: int, other: int) -> int:
    """In steps, as if there were no walls and no gaps."""
    return abs(one % SPAN - other % SPAN) + abs(one // SPAN - other // SPAN)


@functools.lru_cache(maxsize=4096)
def space_name(space: int) -> str:
    east, south = offset(space)
    down = f"{abs(south)}{'S' if south > 0 else 'N'}" if south else ""
    across = f"{abs(east)}{'E' if east > 0 else 'W'}" if east else ""
    return down + across or "entrance"


def space_named(word: str) -> int | None:
    if word.casefold() == "entrance":
        return ENTRANCE
    if not word or not (found := _NAME.fullmatch(word.upper())):
        return None
    south = int(found[1] or 0) * (1 if found[2] == "S" else -1)
    return shifted(ENTRANCE, int(found[3] or 0) * (1 if found[4] == "E" else -1), south)


def wall_letters(walls: int) -> str:
    return "".join(letter for side, letter in LETTERS.items() if walls & side)


def touching(cave: Cave, space: int) -> int:
    return (
        (space - SPAN in cave) + (space + 1 in cave) + (space + SPAN in cave) + (space - 1 in cave)
    )


def open_neighbours(cave: Cave, space: int) -> list[int]:
    """The tiles beside a tile with no wall between."""
    walls = cave[space].walls
    return [
        space + step
        for side, step, facing in SIDES
        if not walls & side and (tile := cave.get(space + step)) and not tile.walls & facing
    ]


def border(cave: Cave) -> list[int]:
    """The empty spaces that touch the Cave."""
    return sorted({space + step for space in cave for step in STEPS} - cave.keys())


def lit_from_entrance(cave: Cave) -> set[int]:
    """The tiles that join the Entrance through Lit tiles and open edges."""
    joined, edge = {ENTRANCE}, [ENTRANCE]
    while edge:
        for space in open_neighbours(cave, edge.pop()):
            if space not in joined and cave[space].lit:
                joined.add(space)
                edge.append(space)
    return joined


def part_with(cave: Cave, start: int) -> set[int]:
    """The tiles that hang together with one, whatever the walls."""
    part, edge = {start}, [start]
    while edge:
        space = edge.pop()
        for step in STEPS:
            if space + step in cave and space + step not in part:
                part.add(space + step)
                edge.append(space + step)
    return part
