"""The safest known way from room to room. It rests on the hunter's own chart alone."""

import heapq
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from ghoulash_lab.engine.geometry import Grid
from ghoulash_lab.games.paper.options import Mark, Thing
from ghoulash_lab.games.paper.state import Hunter

# Each cost outweighs any number of the ones below it, on the largest map.
_RANK = 4096
WOUND, LOST_TURN, STOP, UNEXPLORED = _RANK**4, _RANK**3, _RANK**2, _RANK
# An unexplored square in a building may hold a Ghoul, so it counts as this many in the street.
INDOORS = 4


class Tolls(NamedTuple):
    """What a step costs, by what the chart shows. A mark that is not listed stops nobody."""

    marks: Mapping[Thing | None, int]
    shaded: frozenset[int] = frozenset()


BASIC = Tolls({Mark.DEBRIS: WOUND, Mark.HOLE: LOST_TURN, Mark.KIT: STOP, None: UNEXPLORED})


def safest_ways(
    grid: Grid, hunter: Hunter, exploring: bool, tolls: Tolls = BASIC
) -> Iterator[tuple[int, ...]]:
    """The best way to each room, safest first; each ends in its room and omits the present one.

    A way crosses the fewest known Debris, then Holes, then kits (each would end the turn), then
    unexplored rooms, then rooms. Unless `exploring`, it keeps to rooms on the chart.
    """
    assert hunter.room is not None
    chart, (costs, shaded) = hunter.chart, tolls
    reached = {hunter.room}
    queue: list[tuple[int, int, tuple[int, ...]]] = [(0, hunter.room, ())]
    while queue:
        cost, room, way = heapq.heappop(queue)
        if way:
            yield way
        for neighbour in grid.neighbours[room]:
            # A step's cost depends only on the room entered, so the first arrival is the best.
            if neighbour not in reached and (exploring or neighbour in chart):
                reached.add(neighbour)
                step = costs.get(chart.get(neighbour), 1)
                if shaded and step == UNEXPLORED and neighbour in shaded:
                    step *= INDOORS
                heapq.heappush(queue, (cost + step, neighbour, (*way, neighbour)))


def way_to(grid: Grid, hunter: Hunter, room: int, tolls: Tolls = BASIC) -> tuple[int, ...]:
    if room == hunter.room:
        return way_back_in(grid, hunter, tolls)
    ways = safest_ways(grid, hunter, room not in hunter.chart, tolls)
    return next(way for way in ways if way[-1] == room)


def all_ways(grid: Grid, hunter: Hunter, tolls: Tolls = BASIC) -> dict[int, tuple[int, ...]]:
    """`way_to` for every destination at once."""
    ways = {
        way[-1]: way
        for exploring in (True, False)
        for way in safest_ways(grid, hunter, exploring, tolls)
    }
    if loop := way_back_in(grid, hunter, tolls):
        ways[loop[-1]] = loop
    return ways


def way_back_in(grid: Grid, hunter: Hunter, tolls: Tolls = BASIC) -> tuple[int, ...]:
    """Out to a clear room and back onto the kit or Hole underfoot, if there is such a way."""
    if hunter.room is not None and hunter.chart[hunter.room] in (Mark.KIT, Mark.HOLE):
        for neighbour in grid.neighbours[hunter.room]:
            if neighbour in hunter.chart and hunter.chart[neighbour] not in tolls.marks:
                return neighbour, hunter.room
    return ()
