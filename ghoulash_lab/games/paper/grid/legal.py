"""The legal actions, where the grid edition changes them."""

from ghoulash_lab.games.paper import legal
from ghoulash_lab.games.paper.actions import Action, Block, go_to, hide_in
from ghoulash_lab.games.paper.grid.options import GridScenario
from ghoulash_lab.games.paper.grid.placing import Plot, exits_to_block
from ghoulash_lab.games.paper.routes import way_back_in
from ghoulash_lab.games.paper.state import Hunter, PaperState, Phase


def legal_actions(scenario: GridScenario, state: PaperState) -> list[Action]:
    hunter = state.hunters[state.mover]
    if state.phase is Phase.HIDE:
        plot, blocked = plot_of(scenario, state), state.extras[1 - state.mover].blocked
        hides: list[Action] = [
            hide_in(thing, square) for thing in plot.left for square in plot.squares_for(thing)
        ]
        if len(blocked) < scenario.blocked_exits:
            hides += map(Block, exits_to_block(scenario.town, blocked))
        return hides
    if state.phase is Phase.MOVE:
        new = [square for square in scenario.grid.squares if square not in hunter.chart]
        known = [s for s in sorted(hunter.chart) if s != hunter.room or can_wait(scenario, hunter)]
        return list(map(go_to, new + known))
    return legal.legal_actions(scenario, state)


def plot_of(scenario: GridScenario, state: PaperState) -> Plot:
    seat = 1 - state.mover
    return Plot(scenario, state.layouts[seat] or {}, state.extras[seat].shared)


def can_wait(scenario: GridScenario, hunter: Hunter) -> bool:
    return bool(way_back_in(scenario.town.without(hunter.extras.blocked), hunter, scenario.tolls))
