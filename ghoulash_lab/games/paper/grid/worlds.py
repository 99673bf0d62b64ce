"""Positions that fit a view. Only the guess at a layout differs from the paper game's."""

import functools
from random import Random

from ghoulash_lab.games.paper import worlds
from ghoulash_lab.games.paper.grid.options import GridScenario
from ghoulash_lab.games.paper.grid.placing import Plot, any_exit
from ghoulash_lab.games.paper.options import Thing
from ghoulash_lab.games.paper.state import Extras, Layout, PaperState
from ghoulash_lab.games.paper.view import PaperView


def sample_world(scenario: GridScenario, view: PaperView, rng: Random) -> PaperState:
    return worlds.sample_world(view, rng, functools.partial(_guess_layout, scenario))


def _guess_layout(
    scenario: GridScenario, view: PaperView, seat: int, rng: Random
) -> tuple[Layout, Extras]:
    """All that is hidden so far: the things that the hunter has found, the rest at random."""
    hunter, placed = view.hunters[seat], view.hunters[1 - seat].hidden
    plot, blocked = Plot.as_found(scenario, hunter), hunter.extras.blocked
    wanted: list[Thing | None] = [thing for thing, left in plot.left.items() for _ in range(left)]
    wanted += [None] * (scenario.blocked_exits - len(blocked))
    for thing in rng.sample(wanted, placed - (scenario.things - len(wanted))):
        if thing is None:
            blocked |= {any_exit(scenario.town, blocked, hunter.passed, rng)}
        else:
            plot.put(thing, plot.any_square_for(thing, rng))
    return plot.layout, Extras(frozenset(plot.shared), blocked)
