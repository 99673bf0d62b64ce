"""The actor's legal actions."""

from ghoulash_lab.engine.weak_spot import Spot
from ghoulash_lab.games.paper.actions import Action, Fire, LeaveKit, Start, UseKit, go_to, hide_in
from ghoulash_lab.games.paper.options import Scenario
from ghoulash_lab.games.paper.routes import way_back_in
from ghoulash_lab.games.paper.state import Hunter, PaperState, Phase, unhidden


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
