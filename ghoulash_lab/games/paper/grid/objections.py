"""The rule that an action of the right kind breaks, or nothing."""

from ghoulash_lab.games.paper.actions import Action, Block, Go, Hide, HideUnknown, Start
from ghoulash_lab.games.paper.grid.legal import can_wait, plot_of
from ghoulash_lab.games.paper.grid.options import GridScenario
from ghoulash_lab.games.paper.grid.placing import Plot
from ghoulash_lab.games.paper.options import Thing
from ghoulash_lab.games.paper.state import Hunter, PaperState
from ghoulash_lab.games.paper.town import STREET, Exit, exit_between


def objection(scenario: GridScenario, state: PaperState, action: Action) -> str:
    hunter = state.hunters[state.mover]
    match action:
        case Hide(thing, square):
            return _to_hiding(plot_of(scenario, state), thing, square)
        case Block(door):
            return _to_blocking(scenario, state.extras[1 - state.mover].blocked, door)
        case HideUnknown() if hunter.hidden:
            return "a layout is unknown as a whole, and part of this one is already hidden"
        case Start(square) if square not in scenario.starts:
            return f"the squares to start on are {', '.join(map(scenario.name, scenario.starts))}"
        case Go(squares):
            return _to_walk(scenario, hunter, squares)
    return ""


def _to_hiding(plot: Plot, thing: Thing, square: int) -> str:
    scenario, block = plot.scenario, plot.town.block[square]
    name, limit = scenario.name(square), scenario.kinds[thing].limits[block]
    if not plot.left[thing]:
        return f"the Briefing has {scenario.briefing[thing]} of those, and none is left to hide"
    if square in scenario.starts:
        return f"{name} is a square to start on, and nothing is hidden there"
    if not limit:
        place = "the street" if block == STREET else "a building"
        return f"{name} is in {place}, where {scenario.noun(thing)} may not be hidden"
    if not plot.is_vacant(thing, square):
        there = scenario.noun(plot.layout[square])
        return f"{name} already holds {there}, and a square takes one Ghoul and one other thing"
    if not plot.quota[thing][block]:
        return f"that building already has {limit} of those, which is the limit"
    return (
        "" if plot.takes(thing, block) else "it would leave no place for the rest of the Briefing"
    )


def _to_blocking(scenario: GridScenario, blocked: frozenset[Exit], door: Exit) -> str:
    if len(blocked) == scenario.blocked_exits:
        return f"the Briefing blocks {scenario.blocked_exits} exits, and none is left to block"
    if door not in scenario.town.doorways:
        return "no building has a doorway between those squares"
    if door in blocked:
        return "that exit is blocked already"
    if scenario.town.blockable({*blocked, door}) < 0:
        return "it would cut some squares off, and every square must stay in reach"
    return ""


def _to_walk(scenario: GridScenario, hunter: Hunter, squares: tuple[int, ...]) -> str:
    assert hunter.room is not None
    if squares[0] == hunter.room:
        here = f"you are on {scenario.name(hunter.room)} already"
        if len(squares) > 1:
            return f"{here}; begin the path with the next square"
        return "" if can_wait(scenario, hunter) else f"{here}, and a player cannot pass"
    for step in zip((hunter.room, *squares), squares, strict=False) if len(squares) > 1 else ():
        one, other = map(scenario.name, step)
        if step[1] not in scenario.grid.neighbours[step[0]]:
            return f"no step leads from {one} to {other}: none is diagonal, or crosses a wall"
        if exit_between(*step) in hunter.extras.blocked:
            return f"the exit from {one} to {other} is blocked"
    return ""
