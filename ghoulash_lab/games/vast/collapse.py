"""The Collapse: which tile goes next, and what its going does."""

from ghoulash_lab.engine.log import Topic
from ghoulash_lab.games.vast.cave import (
    ENTRANCE,
    STEPS,
    Tile,
    open_neighbours,
    part_with,
    space_name,
    touching,
)
from ghoulash_lab.games.vast.options import Room
from ghoulash_lab.games.vast.referee import Referee
from ghoulash_lab.games.vast.state import COLLAPSE, VastTable
from ghoulash_lab.games.vast.words import face_words


def next_to_fall(table: VastTable) -> list[int]:
    """Those that touch fewest tiles; among them revealed Crystal tiles, then Dark, then Lit.

    The Entrance stays, and so does the Ghoul's tile if the Ghoul cannot be pushed off it.
    """
    cave = table.cave
    trapped = 0 if open_neighbours(cave, table.here) else table.here
    touches = {s: touching(cave, s) for s in cave if s not in (ENTRANCE, trapped)}
    fewest = min(touches.values(), default=0)
    loosest = {s: _rank(cave[s]) for s, count in touches.items() if count == fewest}
    first = min(loosest.values(), default=0)
    return sorted(space for space, rank in loosest.items() if rank == first)


def _rank(tile: Tile) -> int:
    return 0 if tile.is_crystal else 2 if tile.lit else 1


def remove(ref: Referee, space: int) -> None:
    """The tile is looked at, and goes with its token. The Ghoul has been pushed off already."""
    table, face = ref.table, ref.look_at(space)
    table.collapsed += (table.cave.pop(space),)
    table.tiles_due -= 1
    if ref.log:
        ref.tell("{space} collapses: {face}.", space=space_name(space), face=face_words(face))
    _close_the_gap(ref, space)
    if face.room is Room.CRYSTAL:
        lost, limit = table.crystal_tiles_lost, ref.rules.collapse_at
        ref.tell("Crystal tiles lost: {lost} of {limit}.", Topic.WOUND, lost=lost, limit=limit)
        if lost >= limit:
            ref.tell("The Cave collapses, and {who} loses.", Topic.END)
            ref.finish(COLLAPSE)


def _close_the_gap(ref: Referee, gap: int) -> None:
    """A part that is cut off from the Entrance slides straight into the gap, where it touches."""
    table = ref.table
    if touching(table.cave, gap) < 2:
        return
    anchored = part_with(table.cave, ENTRANCE)
    for step in STEPS:
        if gap + step in table.cave and gap + step not in anchored:
            adrift = part_with(table.cave, gap + step)
            table.cave = {s - step if s in adrift else s: tile for s, tile in table.cave.items()}
            if table.here in adrift:
                table.ghoul, table.walk = table.here - step, ()
            ref.tell("The Cave splits, and the loose part slides into the gap.")
            return
