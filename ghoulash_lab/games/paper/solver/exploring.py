"""Which room to try next. Walking is free, so all that counts is not to cross a known hazard."""

from collections.abc import Collection
from random import Random

from ghoulash_lab.engine.geometry import Grid
from ghoulash_lab.games.paper.options import ENCOUNTERS, Mark, Thing
from ghoulash_lab.games.paper.routes import safest_ways
from ghoulash_lab.games.paper.state import Hunter

Way = tuple[int, ...]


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
        if first in hazards or any(first in side for side in sides):
            continue
        side, queue = {first}, [first]
        for room in queue:
            for neighbour in grid.neighbours[room]:
                if neighbour not in side and neighbour not in hazards:
                    side.add(neighbour)
                    queue.append(neighbour)
        sides.append(side)
    return sides
