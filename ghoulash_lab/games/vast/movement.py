"""Where the Ghoul can walk, jump or skitter to."""

from heapq import heappop, heappush
from typing import NamedTuple

from ghoulash_lab.games.vast.cave import ENTRANCE, SIDES, SURROUNDING
from ghoulash_lab.games.vast.options import Card, Rules
from ghoulash_lab.games.vast.state import VastTable


class Route(NamedTuple):
    cost: int
    # The walls that Sneak's once per turn effect waives.
    sneaks: int
    # Every space, from where the Ghoul stands.
    path: tuple[int, ...]


def routes(rules: Rules, table: VastTable, budget: int, aided: bool = True) -> dict[int, Route]:
    """The cheapest walk to each tile within a budget, with as little Sneak as that allows.

    A walk goes no further than where something happens: the Entrance, once the Ghoul may escape,
    and each Dark tile on the turn that Scour is spent.
    """
    cave, move, start = table.cave, rules.costs.move, table.here
    wall = 0 if Card.SNEAK in table.spent else rules.costs.wall
    sneaks = table.unused(Card.SNEAK) if aided and wall else 0
    scouring, way_out = Card.SCOUR in table.spent, ENTRANCE if table.may_escape(rules) else 0
    found: dict[int, Route] = {}
    # A dearer way to a tile is still worth following if it has kept more Sneak for later.
    thriftiest: dict[int, int] = {}
    queue: list[tuple[int, int, tuple[int, ...]]] = [(0, 0, (start,))]
    while queue:
        cost, used, path = heappop(queue)
        space = path[-1]
        if space not in found:
            found[space] = Route(cost, used, path)
        elif used >= thriftiest[space]:
            continue
        thriftiest[space], tile = used, cave[space]
        if space != start and (space == way_out or (scouring and not tile.lit)):
            continue
        for side, step, facing in SIDES:
            beyond = cave.get(space + step)
            if beyond is None or thriftiest.get(space + step, 99) <= used:
                continue
            if not (tile.walls & side or beyond.walls & facing):
                entry = cost + move, used, (*path, space + step)
            elif used < sneaks:
                entry = cost + move, used + 1, (*path, space + step)
            else:
                entry = cost + move + wall, used, (*path, space + step)
            if entry[0] <= budget:
                heappush(queue, entry)
    return found


def unoccupied(table: VastTable) -> list[int]:
    """The tiles with no piece and no token."""
    return sorted(s for s, tile in table.cave.items() if not tile.token and s != table.ghoul)


def unoccupied_dark(table: VastTable) -> list[int]:
    return sorted(s for s, tile in table.cave.items() if not tile.lit and s != table.ghoul)


def hideouts(table: VastTable) -> list[int]:
    """Where the Ghoul may skitter to."""
    if dark := unoccupied_dark(table):
        return [space for space in dark if table.cave[space].symbol is table.called] or dark
    return [space for space in unoccupied(table) if space - ENTRANCE in SURROUNDING]


def other_crystal_tiles(table: VastTable) -> list[int]:
    return sorted(s for s, tile in table.cave.items() if tile.is_crystal and s != table.ghoul)
