"""The rule that an action of the right kind breaks, or nothing."""

from ghoulash_lab.games.paper.actions import Action, Block, Go, Hide, HideUnknown, Start
from ghoulash_lab.games.paper.grid.legal import can_wait, plot_of
from ghoulash_lab.games.paper.grid.options import GridScenario
from ghoulash_lab.games.paper.grid.placing import Plot
from ghoulash_lab.games.paper.options import Thing
from ghoulash_lab.games.paper.state import Hunter, PaperState
from ghoulash_lab.games.paper.town import STREET, Exit, exit_between
from ghoulash_lab.language import marked


def objection(scenario: GridScenario, state: PaperState, action: Action) -> str:
    hunter = state.hunters[state.mover]
    match action:
        case Hide(thing, square):
            return _to_hiding(plot_of(scenario, state), thing, square)
        case Block(door):
            return _to_blocking(scenario, state.extras[1 - state.mover].blocked, door)
        case HideUnknown() if hunter.hidden:
            return marked("a layout is unknown as a whole, and part of this one is already hidden")
        case Start(square) if square not in scenario.starts:
            return marked(
                "the squares to start on are {places}",
                places=", ".join(map(scenario.name, scenario.starts)),
            )
        case Go(squares):
            return _to_walk(scenario, hunter, squares)
    return ""


def _to_hiding(plot: Plot, thing: Thing, square: int) -> str:
    scenario, block = plot.scenario, plot.town.block[square]
    name, limit = scenario.name(square), scenario.kinds[thing].limits[block]
    if not plot.left[thing]:
        return marked(
            "the Briefing has {count} of those, and none is left to hide",
            count=scenario.briefing[thing],
        )
    if square in scenario.starts:
        return marked("{square} is a square to start on, and nothing is hidden there", square=name)
    if not limit:
        if block == STREET:
            return marked(
                "{square} is in the street, where {thing} may not be hidden",
                square=name,
                thing=scenario.noun(thing),
            )
        return marked(
            "{square} is in a building, where {thing} may not be hidden",
            square=name,
            thing=scenario.noun(thing),
        )
    if not plot.is_vacant(thing, square):
        there = scenario.noun(plot.layout[square])
        return marked(
            "{square} already holds {there}, and a square takes one Ghoul and one other thing",
            square=name,
            there=there,
        )
    if not plot.quota[thing][block]:
        return marked("that building already has {limit} of those, which is the limit", limit=limit)
    return (
        ""
        if plot.takes(thing, block)
        else marked("it would leave no place for the rest of the Briefing")
    )


def _to_blocking(scenario: GridScenario, blocked: frozenset[Exit], door: Exit) -> str:
    if len(blocked) == scenario.blocked_exits:
        return marked(
            "the Briefing blocks {count} exits, and none is left to block",
            count=scenario.blocked_exits,
        )
    if door not in scenario.town.doorways:
        return marked("no building has a doorway between those squares")
    if door in blocked:
        return marked("that exit is blocked already")
    if scenario.town.blockable({*blocked, door}) < 0:
        return marked("it would cut some squares off, and every square must stay in reach")
    return ""


def _to_walk(scenario: GridScenario, hunter: Hunter, squares: tuple[int, ...]) -> str:
    assert hunter.room is not None
    if squares[0] == hunter.room:
        square = scenario.name(hunter.room)
        if len(squares) > 1:
            return marked(
                "you are on {square} already; begin the path with the next square", square=square
            )
        return (
            ""
            if can_wait(scenario, hunter)
            else marked("you are on {square} already, and a player cannot pass", square=square)
        )
    for step in zip((hunter.room, *squares), squares, strict=False) if len(squares) > 1 else ():
        one, other = map(scenario.name, step)
        if step[1] not in scenario.grid.neighbours[step[0]]:
            return marked(
                "no step leads from {one} to {other}: none is diagonal, or crosses a wall",
                one=one,
                other=other,
            )
        if exit_between(*step) in hunter.extras.blocked:
            return marked("the exit from {one} to {other} is blocked", one=one, other=other)
    return ""
