"""Ways from room to room, and which room to try next. All rest on the hunter's own chart."""

import heapq
from collections.abc import Collection, Iterator, Mapping
from random import Random
from typing import NamedTuple

from ghoulash_lab.engine.geometry import Grid
from ghoulash_lab.games.paper.options import ENCOUNTERS, Mark, Thing
from ghoulash_lab.games.paper.state import Hunter

Way = tuple[int, ...]

# Each cost outweighs any number of the ones below it, on the largest map.
_RANK = 4096
WOUND, LOST_TURN, STOP, UNEXPLORED = _RANK**4, _RANK**3, _RANK**2, _RANK
# An unexplored square in a building may hold a Ghoul, so it counts as this many in the street.
_INDOORS = 4


class Tolls(NamedTuple):
    """What a step costs, by what the chart shows. A mark that is not listed stops nobody."""

    marks: Mapping[Thing | None, int]
    shaded: frozenset[int] = frozenset()


_BASIC = Tolls({Mark.DEBRIS: WOUND, Mark.HOLE: LOST_TURN, Mark.KIT: STOP, None: UNEXPLORED})


def safest_ways(
    grid: Grid, hunter: Hunter, exploring: bool, tolls: Tolls = _BASIC
) -> Iterator[Way]:
    """The best way to each room, safest first; each ends in its room and omits the present one.

    A way crosses the fewest known Debris, then Holes, then kits (each would end the turn), then
    unexplored rooms, then rooms. Unless `exploring`, it keeps to rooms on the chart.
    """
    assert hunter.room is not None
    chart, left, (costs, shaded) = hunter.chart, hunter.left, tolls
    reached = {hunter.room}
    queue: list[tuple[int, int, Way]] = [(0, hunter.room, ())]
    while queue:
        cost, room, way = heapq.heappop(queue)
        if way:
            yield way
        for neighbour in grid.neighbours[room]:
            # A step's cost depends only on the room entered, so the first arrival is the best.
            if neighbour not in reached and (exploring or neighbour in chart):
                reached.add(neighbour)
                step = STOP if left and neighbour in left else costs.get(chart.get(neighbour), 1)
                if shaded and step == UNEXPLORED and neighbour in shaded:
                    step *= _INDOORS
                heapq.heappush(queue, (cost + step, neighbour, (*way, neighbour)))


def way_to(grid: Grid, hunter: Hunter, room: int, tolls: Tolls = _BASIC) -> Way:
    if room == hunter.room:
        return way_back_in(grid, hunter, tolls)
    ways = safest_ways(grid, hunter, room not in hunter.chart, tolls)
    return next(way for way in ways if way[-1] == room)


def all_ways(grid: Grid, hunter: Hunter, tolls: Tolls = _BASIC) -> dict[int, Way]:
    """`way_to` for every destination at once."""
    ways = {
        way[-1]: way
        for exploring in (True, False)
        for way in safest_ways(grid, hunter, exploring, tolls)
    }
    if loop := way_back_in(grid, hunter, tolls):
        ways[loop[-1]] = loop
    return ways


def way_back_in(grid: Grid, hunter: Hunter, tolls: Tolls = _BASIC) -> Way:
    """Out to a clear room and back onto the kit, Hole or item underfoot, if there is a way."""
    here, chart, left = hunter.room, hunter.chart, hunter.left
    if here is not None and (chart[here] in (Mark.KIT, Mark.HOLE) or here in left):
        for beside in grid.neighbours[here]:
            if beside in chart and chart[beside] not in tolls.marks and beside not in left:
                return beside, here
    return ()


def ways_back(grid: Grid, hunter: Hunter, tolls: Tolls = _BASIC) -> Iterator[Way]:
    """The ways to rooms on the chart, safest first, beginning with any back into this one."""
    if loop := way_back_in(grid, hunter, tolls):
        yield loop
    yield from safest_ways(grid, hunter, False, tolls)


# Exploring. Walking is free, so all that counts is not to cross a known hazard.


def stops(hunter: Hunter, way: Way) -> list[Thing]:
    """The known things on a way, each of which ends a turn."""
    return [mark for room in way if (mark := hunter.chart.get(room, Mark.NOTHING)) in ENCOUNTERS]


def safest_doors(grid: Grid, hunter: Hunter) -> list[Way]:
    """The ways to the unexplored rooms that take the least harm to reach."""
    doors: list[Way] = []
    least: list[Thing] | None = None
    for way in safest_ways(grid, hunter, exploring=True):
        if way[-1] not in hunter.chart:
            harm = sorted(stops(hunter, way))
            # Ways through unexplored rooms come after all those that are as safe and pass none.
            if (len(way) > 1 and way[-2] not in hunter.chart) or least not in (None, harm):
                break
            doors.append(way)
            least = harm
    return doors


def way_onwards(grid: Grid, hunter: Hunter, rng: Random) -> Way:
    """The way to the next room to try.

    With a hazard underfoot or ahead, it takes the side with most to explore, since the game may
    end before the other is needed, and stays in touch with its spare kits if it can. Then it takes
    a room that, were it a hazard too, would cut off the least; and of those the nearest.
    """
    hazards = {room for room, mark in hunter.chart.items() if mark in ENCOUNTERS}
    doors = safest_doors(grid, hunter)
    rng.shuffle(doors)
    doors.sort(key=len)
    sides = _sides(grid, [way[-1] for way in doors], hazards)
    side = max(sides, key=lambda rooms: len(rooms - hunter.chart.keys()))

    doors = [way for way in doors if way[-1] in side]
    if hunter.room in hazards or stops(hunter, doors[0]):
        holds = [_hold(grid, hunter, way[-1]) for way in doors]
        doors = [way for way, hold in zip(doors, holds, strict=True) if hold >= max(holds)]

    best, least = doors[0], len(grid.squares)
    for way in doors:
        parts = _sides(grid, grid.neighbours[way[-1]], hazards | {way[-1]})
        cut_off = sum(sorted(len(part - hunter.chart.keys()) for part in parts)[:-1])
        if not cut_off:
            return way
        if cut_off < least:
            best, least = way, cut_off
    return best


def kits_at_hand(grid: Grid, hunter: Hunter, room: int) -> int:
    """The spare kits that can be reached from a room by cleared rooms alone, its own included."""
    return _hold(grid, hunter, room)[0]


def _hold(grid: Grid, hunter: Hunter, room: int) -> tuple[int, int]:
    """How many kits, and how many charted rooms, can be reached from a room at no cost."""
    reached, queue = {room}, [room]
    for here in queue:
        for neighbour in grid.neighbours[here]:
            if neighbour not in reached and neighbour in hunter.chart:
                reached.add(neighbour)
                if hunter.chart[neighbour] not in ENCOUNTERS:
                    queue.append(neighbour)
    return sum(hunter.chart.get(there) is Mark.KIT for there in reached), len(queue)


def _sides(grid: Grid, rooms: Collection[int], hazards: set[int]) -> list[set[int]]:
    """The parts into which the hazards split the map, for the rooms given."""
    sides: list[set[int]] = []
    for first in rooms:
        if first not in hazards and not any(first in side for side in sides):
            sides.append(reachable(grid, first, hazards))
    return sides


def reachable(grid: Grid, first: int, hazards: set[int]) -> set[int]:
    reached, queue = {first}, [first]
    for room in queue:
        for neighbour in grid.neighbours[room]:
            if neighbour not in reached and neighbour not in hazards:
                reached.add(neighbour)
                queue.append(neighbour)
    return reached


def snake(grid: Grid, start: int, by_rows: bool = True) -> list[int]:
    """Every room: along the row or column of `start`, back along the next, and so on."""
    start_x, start_y = grid.column_row(start)

    def place(room: int) -> tuple[int, int]:
        x, y = grid.column_row(room)
        across, down = abs(x - start_x), abs(y - start_y)
        lane, along = (down, across) if by_rows else (across, down)
        return lane, -along if lane % 2 else along

    return sorted(grid.squares, key=place)
