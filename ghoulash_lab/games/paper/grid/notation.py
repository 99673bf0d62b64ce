"""The grid edition's actions: which are legal, how they are typed, and why one is refused."""

from ghoulash_lab.errors import IllegalActionError, NotationError, shown, suggest
from ghoulash_lab.games.paper import notation
from ghoulash_lab.games.paper.actions import (
    Action,
    Block,
    Go,
    Hide,
    HideUnknown,
    Start,
    go_to,
    hide_in,
    legal_actions,
)
from ghoulash_lab.games.paper.grid.options import GridScenario
from ghoulash_lab.games.paper.grid.placing import Plot, exits_to_block
from ghoulash_lab.games.paper.options import Thing
from ghoulash_lab.games.paper.routes import way_back_in
from ghoulash_lab.games.paper.state import Hunter, PaperState, Phase
from ghoulash_lab.games.paper.town import STREET, Exit, coordinates, exit_between
from ghoulash_lab.language import say

MAX_PATH = 1000

_WANTED: dict[Phase, tuple[tuple[type, ...], str]] = {
    Phase.HIDE: (
        (Hide, Block, HideUnknown),
        "hide something, as in 'hide ghoul 10-J' or 'hide exit 10-J 10-K'",
    ),
    Phase.START: ((Start,), "pick a square to start on, as in 'start {start}'"),
    Phase.MOVE: ((Go,), "walk, as in 'go 10-J' or 'go 9-J 10-J 10-K'"),
}


def grid_actions(scenario: GridScenario, state: PaperState) -> list[Action]:
    hunter = state.hunters[state.mover]
    if state.phase is Phase.HIDE:
        plot, blocked = _plot(scenario, state), state.extras[1 - state.mover].blocked
        hides: list[Action] = [
            hide_in(thing, square) for thing in plot.left for square in plot.squares_for(thing)
        ]
        if len(blocked) < scenario.blocked_exits:
            hides += map(Block, exits_to_block(scenario.town, blocked))
        return hides
    if state.phase is Phase.MOVE:
        new = [square for square in scenario.grid.squares if square not in hunter.chart]
        known = [s for s in sorted(hunter.chart) if s != hunter.room or _can_wait(scenario, hunter)]
        return list(map(go_to, new + known))
    return legal_actions(scenario, state)


def _plot(scenario: GridScenario, state: PaperState) -> Plot:
    seat = 1 - state.mover
    return Plot(scenario, state.layouts[seat] or {}, state.extras[seat].shared)


def _can_wait(scenario: GridScenario, hunter: Hunter) -> bool:
    return bool(way_back_in(scenario.town.without(hunter.extras.blocked), hunter, scenario.tolls))


def parse_grid_action(scenario: GridScenario, state: PaperState, text: str) -> Action:
    if state.phase not in _WANTED:
        return notation.parse_action(scenario, state, text)
    kinds, wanted = _WANTED[state.phase]
    wanted = wanted.format(start=scenario.name(scenario.starts[0]))
    action = _read(scenario, text) or notation.read_action(text, rooms=False)
    if action is None:
        raise NotationError(f"{shown(text)} is not an action. Seat {state.actor} must {wanted}.")
    if not isinstance(action, kinds):
        raise IllegalActionError(f"Cannot play {shown(text)}: seat {state.actor} must {wanted}.")
    if objection := _objection(scenario, state, action):
        raise IllegalActionError(f"Cannot play {shown(text)}: {objection}.")
    return action


def read_squares(scenario: GridScenario, words: list[str]) -> tuple[int, ...]:
    """None at all, unless every word looks like a square."""
    names, town = list(map(coordinates, words[: MAX_PATH + 1])), scenario.town
    if None in names:
        return ()
    if len(names) > MAX_PATH:
        raise IllegalActionError(f"A path has at most {MAX_PATH:,} squares. Give it in parts.")
    for name in names:
        if name not in town.numbers:
            raise IllegalActionError(f"There is no square {name}; they run {town.span}.")
    return tuple(town.numbers[str(name)] for name in names)


def _read(scenario: GridScenario, text: str) -> Action | None:
    match notation.words_of(text):
        case ["hide", "exit", *words] | ["block", *words] if len(words) == 2:
            squares = read_squares(scenario, words)
            return Block(exit_between(*squares)) if squares else None
        case ["hide", word, place] if squares := read_squares(scenario, [place]):
            things = {str(thing): thing for thing in scenario.briefing}
            if word not in things:
                raise NotationError(f"There is no {shown(word)} to hide. {suggest(word, things)}")
            return Hide(things[word], squares[0])
        case ["start", place] if squares := read_squares(scenario, [place]):
            return Start(squares[0])
        case ["go" | "move", *words] if squares := read_squares(scenario, words):
            return Go(squares)
    return None


def _objection(scenario: GridScenario, state: PaperState, action: Action) -> str:
    hunter = state.hunters[state.mover]
    match action:
        case Hide(thing, square):
            return _objection_to_hiding(_plot(scenario, state), thing, square)
        case Block(door):
            return _objection_to_blocking(scenario, state.extras[1 - state.mover].blocked, door)
        case HideUnknown() if hunter.hidden:
            return "a layout is unknown as a whole, and part of this one is already hidden"
        case Start(square) if square not in scenario.starts:
            return f"the squares to start on are {', '.join(map(scenario.name, scenario.starts))}"
        case Go(squares):
            return _objection_to_walk(scenario, hunter, squares)
    return ""


def _objection_to_hiding(plot: Plot, thing: Thing, square: int) -> str:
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


def _objection_to_blocking(scenario: GridScenario, blocked: frozenset[Exit], door: Exit) -> str:
    if len(blocked) == scenario.blocked_exits:
        return f"the Briefing blocks {scenario.blocked_exits} exits, and none is left to block"
    if door not in scenario.town.doorways:
        return "no building has a doorway between those squares"
    if door in blocked:
        return "that exit is blocked already"
    if scenario.town.blockable({*blocked, door}) < 0:
        return "it would cut some squares off, and every square must stay in reach"
    return ""


def _objection_to_walk(scenario: GridScenario, hunter: Hunter, squares: tuple[int, ...]) -> str:
    assert hunter.room is not None
    if squares[0] == hunter.room:
        here = f"you are on {scenario.name(hunter.room)} already"
        if len(squares) > 1:
            return f"{here}; begin the path with the next square"
        return "" if _can_wait(scenario, hunter) else f"{here}, and a player cannot pass"
    for step in zip((hunter.room, *squares), squares, strict=False) if len(squares) > 1 else ():
        one, other = map(scenario.name, step)
        if step[1] not in scenario.grid.neighbours[step[0]]:
            return f"no step leads from {one} to {other}: none is diagonal, or crosses a wall"
        if exit_between(*step) in hunter.extras.blocked:
            return f"the exit from {one} to {other} is blocked"
    return ""


def grid_in_words(scenario: GridScenario, text: str) -> str:
    name = scenario.name
    match _read(scenario, text):
        case Hide(thing, room):
            return say("hiding {thing} on {square}", thing=scenario.noun(thing), square=name(room))
        case Block((one, other)):
            return say(
                "blocking the exit between {one} and {other}", one=name(one), other=name(other)
            )
        case Start(square):
            return say("starting on {square}", square=name(square))
        case Go(squares):
            return say("heading for {square}", square=name(squares[-1]))
    return notation.in_words(text)
