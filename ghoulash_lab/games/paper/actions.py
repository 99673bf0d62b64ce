"""What a player can do, and which of it is legal now."""

import functools
from dataclasses import dataclass

from ghoulash_lab.games.paper.options import Scenario, Thing
from ghoulash_lab.games.paper.routes import way_back_in
from ghoulash_lab.games.paper.state import Hunter, PaperState, Phase, unhidden
from ghoulash_lab.games.paper.town import Exit


@dataclass(frozen=True, slots=True)
class Hide:
    thing: Thing
    room: int


@dataclass(frozen=True, slots=True)
class Block:
    """In the grid edition, a part of the hiding."""

    exit: Exit


@dataclass(frozen=True, slots=True)
class HideUnknown:
    """A whole layout that was hidden at a real table and never shown."""


@dataclass(frozen=True, slots=True)
class Start:
    room: int


@dataclass(frozen=True, slots=True)
class Go:
    """One room is a destination, reached by the safest known way. More are the path itself."""

    rooms: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Spot:
    zone: int | None  # None if it was never shown


@dataclass(frozen=True, slots=True)
class Fire:
    zone: int


@dataclass(frozen=True, slots=True)
class UseKit:
    pass


@dataclass(frozen=True, slots=True)
class LeaveKit:
    pass


Action = Hide | Block | HideUnknown | Start | Go | Spot | Fire | UseKit | LeaveKit

# Listing makes the same few hundred actions again and again.
hide_in = functools.cache(Hide)


@functools.cache
def go_to(room: int) -> Go:
    return Go((room,))


def legal_actions(scenario: Scenario, state: PaperState) -> list[Action]:
    hunter = state.hunters[state.mover]
    zones = range(1, scenario.zones + 1)
    match state.phase:
        case Phase.HIDE:
            layout = state.layouts[1 - state.mover] or {}
            free = [room for room in scenario.grid.squares if room not in layout]
            wanted = [thing for thing, left in unhidden(scenario, layout).items() if left]
            return [hide_in(thing, room) for thing in wanted for room in free]
        case Phase.START:
            return [Start(room) for room in scenario.starts]
        case Phase.MOVE:
            return [go_to(room) for room in destinations(scenario, hunter)]
        case Phase.SPOT:
            return [Spot(zone) for zone in zones]
        case Phase.FIRE:
            return [Fire(zone) for zone in zones if zone not in hunter.battles[-1].shots]
        case Phase.KIT:
            return [UseKit(), LeaveKit()]
        case Phase.OVER:
            return []


def destinations(scenario: Scenario, hunter: Hunter) -> list[int]:
    """Every room to walk to, the unexplored ones first."""
    new = [room for room in scenario.grid.squares if room not in hunter.chart]
    known = sorted(hunter.chart)
    if not way_back_in(scenario.grid, hunter):
        known = [room for room in known if room != hunter.room]
    return new + known
