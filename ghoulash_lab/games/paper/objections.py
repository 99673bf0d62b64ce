"""The rule that an action of the right kind breaks, or nothing."""

from ghoulash_lab.engine.weak_spot import Spot
from ghoulash_lab.games.paper.actions import Action, Fire, Go, Hide, HideUnknown, Start
from ghoulash_lab.games.paper.options import Scenario
from ghoulash_lab.games.paper.routes import way_back_in
from ghoulash_lab.games.paper.state import Hunter, PaperState, unhidden
from ghoulash_lab.games.paper.words import NOUNS
from ghoulash_lab.language import marked


def objection(scenario: Scenario, state: PaperState, action: Action) -> str:
    """The rule that an action of the right kind breaks, or nothing."""
    hunter = state.hunters[state.mover]
    layout = state.layouts[1 - state.mover] or {}
    match action:
        case Hide(_, room) if room not in scenario.grid.squares:
            return _no_such_room(scenario, room)
        case Hide(_, room) if room in layout:
            return marked(
                "room {room} already holds {thing}, and a room takes one thing",
                room=room,
                thing=NOUNS[layout[room]],
            )
        case Hide(thing) if not unhidden(scenario, layout)[thing]:
            return marked(
                "the Briefing has {count} of those, and none is left to hide",
                count=scenario.briefing[thing],
            )
        case HideUnknown() if layout:
            return marked("a layout is unknown as a whole, and part of this one is already hidden")
        case Start(room) if room not in scenario.starts:
            return marked(
                "the rooms to start in are {places}", places=", ".join(map(str, scenario.starts))
            )
        case Go(rooms):
            return _to_walk(scenario, hunter, rooms)
        case Spot(int(zone)) | Fire(zone) if not 1 <= zone <= scenario.zones:
            return marked("the zones are numbered 1 to {zones}", zones=scenario.zones)
        case Fire(zone) if zone in hunter.battles[-1].shots:
            return marked("zone {zone} has already been missed in this battle", zone=zone)
    return ""


def _to_walk(scenario: Scenario, hunter: Hunter, rooms: tuple[int, ...]) -> str:
    grid = scenario.grid
    for room in rooms:
        if room not in grid.squares:
            return _no_such_room(scenario, room)
    if rooms == (hunter.room,) and not way_back_in(grid, hunter):
        return marked("you are in room {room} already, and a player cannot pass", room=hunter.room)
    if len(rooms) > 1:
        assert hunter.room is not None
        if rooms[0] == hunter.room:
            return marked(
                "you are in room {room} already; begin the path with the next room",
                room=hunter.room,
            )
        for here, there in zip((hunter.room, *rooms), rooms, strict=False):
            if there not in grid.neighbours[here]:
                return marked(
                    "no passage joins room {here} to room {there}", here=here, there=there
                )
    return ""


def _no_such_room(scenario: Scenario, room: int) -> str:
    return marked(
        "there is no room {room}; they are numbered 1 to {rooms}",
        room=room,
        rooms=len(scenario.grid.squares),
    )
