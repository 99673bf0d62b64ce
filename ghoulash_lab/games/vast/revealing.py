"""Turning Dark tiles over, and laying new ones."""

from ghoulash_lab.engine.log import Topic
from ghoulash_lab.games.vast import words
from ghoulash_lab.games.vast.cave import (
    SIDES,
    TURNINGS,
    Cave,
    lit_from_entrance,
    shifted,
    space_name,
)
from ghoulash_lab.games.vast.options import Room
from ghoulash_lab.games.vast.referee import Referee
from ghoulash_lab.games.vast.state import Phase, VastTable

TOP = "top of the stack"


def lay_dark(ref: Referee, space: int, next_up: str = TOP) -> None:
    symbol = words.SYMBOLS[ref.lay(space)]
    ref.tell("A Dark tile ({symbol}) is laid at {space}.", symbol=symbol, space=space_name(space))
    ref.uncover(next_up)
    if ref.table.top is None:
        ref.tell("That was the last tile. The Collapse begins next turn.")


def mark(ref: Referee) -> None:
    """The Dark tiles that the Dragon die marks are now to be revealed."""
    table = ref.table
    assert table.dragon is not None
    spaces = (shifted(table.here, *cell) for cell in ref.rules.dragon_die[table.dragon].cells)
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
        turn(ref, ways[0])
    return True


def turnings(table: VastTable, joined: set[int] | None = None) -> tuple[int, ...]:
    """The ways that the tile being revealed may lie: joined to the Entrance, if it can be."""
    space = table.marked[0]
    face = table.cave[space].face
    assert face is not None
    doors = _ways_in(table.cave, joined or lit_from_entrance(table.cave), space)
    return tuple(walls for walls in TURNINGS[face.shape] if doors & ~walls) or TURNINGS[face.shape]


def turn(ref: Referee, walls: int) -> None:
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
