"""The rule that an action of the right kind breaks, or nothing."""

from ghoulash_lab.engine.weak_spot import Spot
from ghoulash_lab.games.paper.actions import Action, Fire, Go, Hide, HideUnknown, Start
from ghoulash_lab.games.paper.options import Scenario
from ghoulash_lab.games.paper.routes import way_back_in
from ghoulash_lab.games.paper.state import Hunter, PaperState, unhidden
from ghoulash_lab.games.paper.words import NOUNS


def objection(scenario: Scenario, state: PaperState, action: Action) -> str:
    """The rule that an action of the right kind breaks, or nothing."""
    hunter = state.hunters[state.mover]
    layout = state.layouts[1 - state.mover] or {}
    match action:
        case Hide(_, room) if room not in scenario.grid.squares:
            return _no_such_room(scenario, room)
        case Hide(_, room) if room in layout:
            return f"room {room} already holds {NOUNS[layout[room]]}, and a room takes one thing"
        case Hide(thing) if not unhidden(scenario, layout)[thing]:
            return f"the Briefing has {scenario.briefing[thing]} of those, and none is left to hide"
        case HideUnknown() if layout:
            return "a layout is unknown as a whole, and part of this one is already hidden"
        case Start(room) if room not in scenario.starts:
            return f"the rooms to start in are {', '.join(map(str, scenario.starts))}"
        case Go(rooms):
            return _to_walk(scenario, hunter, rooms)
        case Spot(int(zone)) | Fire(zone) if not 1 <= zone <= scenario.zones:
            return f"the zones are numbered 1 to {scenario.zones}"
        case Fire(zone) if zone in hunter.battles[-1].shots:
            return f"zone {zone} has already been missed in this battle"
    return ""


def _to_walk(scenario: Scenario, hunter: Hunter, rooms: tuple[int, ...]) -> str:
    grid = scenario.grid
    for room in rooms:
        if room not in grid.squares:
            return _no_such_room(scenario, room)
    if rooms == (hunter.room,) and not way_back_in(grid, hunter):
        return f"you are in room {hunter.room} already, and a player cannot pass"
    if len(rooms) > 1:
        assert hunter.room is not None
        if rooms[0] == hunter.room:
            return f"you are in room {hunter.room} already; begin the path with the next room"
        for here, there in zip((hunter.room, *rooms), rooms, strict=False):
            if there not in grid.neighbours[here]:
                return f"no passage joins room {here} to room {there}"
    return ""


def _no_such_room(scenario: Scenario, room: int) -> str:
    return f"there is no room {room}; they are numbered 1 to {len(scenario.grid.squares)}"
