"""Tiles come and go: laying them, revealing them, and the Collapse."""

from ghoulash_lab.engine.log import Topic
from ghoulash_lab.games.vast import words
from ghoulash_lab.games.vast.cave import (
    ENTRANCE,
    SIDES,
    STEPS,
    TURNINGS,
    Cave,
    Tile,
    lit_from_entrance,
    marked_by,
    open_neighbours,
    part_with,
    space_name,
    touching,
)
from ghoulash_lab.games.vast.options import Room, Rules
from ghoulash_lab.games.vast.referee import Referee
from ghoulash_lab.games.vast.state import COLLAPSE, Phase, VastTable
from ghoulash_lab.games.vast.words import face_words

TOP = "top of the stack"


def tiles_due(rules: Rules, table: VastTable, chosen: tuple[int, ...]) -> int:
    """Alone in the Dark II: the tiles to place or remove at the end of a turn with these dice."""
    die = rules.chart.rows[chosen[0]][0] if rules.chart else chosen[1]
    return max(die, table.crystal_tiles_revealed)


def lay_dark(ref: Referee, space: int, next_up: str = TOP) -> None:
    symbol = words.SYMBOLS[ref.lay(space)]
    ref.tell("A Dark tile ({symbol}) is laid at {space}.", symbol=symbol, space=space_name(space))
    ref.uncover(next_up)
    if ref.table.top is None:
        ref.tell("That was the last tile. The Collapse begins next turn.")


# Revealing


def mark_tiles(ref: Referee) -> None:
    """The Dark tiles that the Dragon die marks are now to be revealed."""
    table = ref.table
    assert table.dragon is not None
    spaces = marked_by(ref.rules.dragon_die[table.dragon], table.here)
    table.marked = tuple(s for s in spaces if s in table.cave and not table.cave[s].lit)
    if not table.marked:
        ref.tell("It marks no Dark tile.")


def reveal_what_is_marked(ref: Referee) -> bool:
    """One tile at a time, first those that can join the Entrance. False if one must be turned."""
    table = ref.table
    while table.marked:
        joined = lit_from_entrance(table.cave)
        space = next((s for s in table.marked if _ways_in(table.cave, joined, s)), table.marked[0])
        table.marked = (space, *(other for other in table.marked if other != space))
        face = ref.look_at(space)
        if ref.log:
            ref.tell(
                "{space} is revealed: {face}.",
                Topic.GAIN if face.room is Room.CRYSTAL else Topic.PLAIN,
                space=space_name(space),
                face=words.face_words(face),
            )
        ways = turnings(table, joined)
        if len(ways) > 1:
            table.phase = Phase.TURN
            return False
        turn_tile(ref, ways[0])
    return True


def turnings(table: VastTable, joined: set[int] | None = None) -> tuple[int, ...]:
    """The ways that the tile being revealed may lie: joined to the Entrance, if it can be."""
    space = table.marked[0]
    face = table.cave[space].face
    assert face is not None
    doors = _ways_in(table.cave, joined or lit_from_entrance(table.cave), space)
    return tuple(walls for walls in TURNINGS[face.shape] if doors & ~walls) or TURNINGS[face.shape]


def turn_tile(ref: Referee, walls: int) -> None:
    """The tile is Lit, gets its token, and each open edge gets a Dark tile while there are any."""
    table = ref.table
    space, table.marked = table.marked[0], table.marked[1:]
    token = ref.look_at(space).room in (Room.CRYSTAL, Room.TREASURE)
    table.cave[space] = table.cave[space]._replace(lit=True, walls=walls, token=token)
    if walls:
        ref.tell(
            "Walls of {space}: {sides}.", space=space_name(space), sides=words.side_words(walls)
        )
    for side, step, _ in SIDES:
        if table.top and not walls & side and space + step not in table.cave:
            lay_dark(ref, space + step)


def _ways_in(cave: Cave, joined: set[int], space: int) -> int:
    """The sides of a space that face an open edge of a tile joined to the Entrance."""
    return sum(
        side
        for side, step, facing in SIDES
        if space + step in joined and not cave[space + step].walls & facing
    )


# The Collapse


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


def remove_tile(ref: Referee, space: int) -> None:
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
