"""A quick guess at who will win, for where a search stops looking.

The weights are a softmax regression on 4,500 games between greedy bots, for 2, 3 and 4 players.
"""

import math

from ghoulash_lab.engine.scoring import shares
from ghoulash_lab.games.last_game.box import Box
from ghoulash_lab.games.last_game.state import Table

DEAD = -8.5
PER_POINT_NEEDED = -0.39
PER_LOG_POINTS_NEEDED = -0.57
PER_ROUND_TO_WAIT = -0.67
PER_SQUARE_OUT_OF_REACH = -0.22


def prospects(box: Box, table: Table) -> list[float] | None:
    if table.phase != "replenish":
        return None
    return shares([_rating(box, table, seat) for seat in range(len(table.players))])


def _rating(box: Box, table: Table, seat: int) -> float:
    square, seats = table.squares[seat], len(table.players)
    needed = max(1, box.goal - table.players[seat].points)
    rating = PER_POINT_NEEDED * needed + PER_LOG_POINTS_NEEDED * math.log(needed)
    rating += PER_ROUND_TO_WAIT * ((seat - table.mover) % seats) / seats
    if square is None:
        return rating + DEAD
    distances = box.board.distances(square)
    for other in filter(table.stacks.__contains__, distances):
        if box.faces[table.stacks[other][-1].face].effect in ("hidden", "ghoul"):
            short = distances[other] - box.characters[seat].movement
            return rating + PER_SQUARE_OUT_OF_REACH * max(0, short)
    return rating
