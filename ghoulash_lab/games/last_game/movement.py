"""Where the mover's piece, and a face-down token, can go. All of it is public."""

from collections.abc import Collection

from ghoulash_lab.games.last_game.box import HIDDEN, Box
from ghoulash_lab.games.last_game.state import Table


def stops(table: Table) -> set[str | None]:
    """The squares that end the mover's move: other pieces, and tokens unless it may hop them."""
    return set(table.squares) if table.hopping else {*table.stacks, *table.squares}


def destinations(box: Box, table: Table) -> list[str]:
    """Where the mover can walk, the nearest first."""
    here = table.squares[table.mover]
    return list(box.board.reach(here, table.steps, stops(table)))[1:] if here else []


def face_down(table: Table) -> list[str]:
    """The squares whose top token is face down."""
    return [square for square, stack in table.stacks.items() if stack[-1].face == HIDDEN]


def barred_to_token(box: Box, table: Table, origin: str) -> Collection[str]:
    """The mover's tile. Lake may move a token that is on it, though not onto himself."""
    here = table.squares[table.mover]
    if here is None:
        return ()
    tile = box.board.tile_squares[box.board.tile_of[here]]
    if origin in tile and box.characters[table.mover].specialty == "near-tokens":
        return () if origin == here else (here,)
    return tile


def can_shift(box: Box, table: Table, origin: str) -> bool:
    """Whether the mover may move the face-down token on top of `origin` at all."""
    barred = barred_to_token(box, table, origin)
    if not box.token_steps or origin in barred:
        return False
    return any(square not in barred for square in box.board.neighbours[origin])


def token_destinations(box: Box, table: Table, origin: str) -> list[str]:
    """A token passes through other tokens, and stops at a player."""
    barred = barred_to_token(box, table, origin)
    return list(box.board.reach(origin, box.token_steps, table.squares, barred))[1:]


def token_reaches(box: Box, table: Table, origin: str, square: str) -> bool:
    """Whether `square` is one of `token_destinations`, without finding them all."""
    barred = barred_to_token(box, table, origin)
    if origin in barred or square in barred or origin == square:
        return False
    distances, neighbours = box.board.distances(square), box.board.neighbours
    frontier = {origin}
    for left in range(box.token_steps - 1, -1, -1):
        frontier = {
            step
            for last in frontier
            for step in neighbours[last]
            if distances[step] <= left and step not in barred
        }
        if square in frontier:
            return True
        frontier.difference_update(table.squares)
    return False


def drawn_near(box: Box, table: Table, origin: str, goal: str) -> str | None:
    """The free square nearest `goal` to which the mover can bring a token by a straight way."""
    barred = barred_to_token(box, table, origin)
    if origin in barred:
        return None
    distances, neighbours = box.board.distances(goal), box.board.neighbours
    best, frontier = None, [origin]
    for left in range(distances[origin] - 1, max(0, distances[origin] - box.token_steps - 1), -1):
        onward = []
        for square in frontier:
            for step in neighbours[square]:
                if (
                    distances[step] == left
                    and step not in barred
                    and step not in table.squares
                    and step not in onward
                ):
                    onward.append(step)
        if not onward:
            break
        frontier = onward
        for square in frontier:
            if square not in table.stacks:
                best = square
                break
    return best


def other_pads(box: Box, table: Table, here: str | None) -> list[str]:
    """The Transporter Pads that nothing covers."""
    return sorted(
        square
        for square, stack in table.stacks.items()
        if square != here and box.faces[stack[-1].face].effect == "pad"
    )


def revealable(box: Box, table: Table, seat: int) -> list[str]:
    """The face-down tokens on a player's tile."""
    here, tile_of = table.squares[seat], box.board.tile_of
    if here is None or table.players[seat].in_hole:
        return []
    return [square for square in face_down(table) if tile_of[square] == tile_of[here]]


def has_hole(table: Table, square: str) -> bool:
    return square in table.stacks and "hole" in [token.face for token in table.stacks[square]]


def card_reaches(box: Box, table: Table, seat: int, square: str) -> bool:
    """Whether a player's Hole or Debris card can land there. The dead reach every square."""
    here = table.squares[seat]
    return not here or box.card_reach is None or box.board.distances(here)[square] <= box.card_reach
