"""The `greedy` bot of the grid edition, and the reasons that make its choice a hint."""

from collections.abc import Callable, Sequence
from enum import Enum, auto
from itertools import chain, compress
from random import Random
from typing import cast

from ghoulash_lab.engine.geometry import Grid
from ghoulash_lab.games.paper.actions import Action, Block, Go, LeaveKit, UseKit, hide_in
from ghoulash_lab.games.paper.grid.options import GridScenario
from ghoulash_lab.games.paper.grid.placing import Plot, any_exit
from ghoulash_lab.games.paper.options import Mark, Thing
from ghoulash_lab.games.paper.routes import WOUND, safest_ways, way_back_in
from ghoulash_lab.games.paper.state import Hunter, Phase
from ghoulash_lab.games.paper.view import PaperView

Way = tuple[int, ...]

LONGEST_SWEEP = 16
# A kit is worth using once this share of the meter is full.
WORTH_A_KIT = 1 / 3


class Aim(Enum):
    SEARCH = auto()
    KIT = auto()
    LOOK_FOR_KIT = auto()
    WAY_OUT = auto()


def scenario_of(view: PaperView) -> GridScenario:
    return cast(GridScenario, view.scenario)


def greedy(view: PaperView, legal: Callable[[], Sequence[Action]], rng: Random) -> Action:
    """Sweeps the squares where the goal may lie, the streets first, and then makes for the way out.

    It leaves a kit until it is well wounded, and goes back for one, or looks for one in the
    streets, once the next battle could kill it. It hides the goal where Ghouls may guard it,
    and leaves the rest of the hiding, the weak spots and the shots to chance.
    """
    scenario, hunter = scenario_of(view), view.hunters[view.mover]
    if view.phase == Phase.MOVE:
        return Go(plan(scenario, hunter, rng)[1])
    if view.phase == Phase.HIDE:
        return _hide(view, rng)
    if view.phase == Phase.KIT:
        worth_it = hunter.wounds >= WORTH_A_KIT * scenario.wound_limit
        return UseKit() if worth_it or in_danger(scenario, hunter) else LeaveKit()
    return rng.choice(legal())


def _hide(view: PaperView, rng: Random) -> Action:
    scenario, extras = scenario_of(view), view.extras[1 - view.mover]
    plot = Plot(scenario, view.layouts[1 - view.mover] or {}, extras.shared)
    if scenario.prize is not Mark.GHOUL and plot.left[scenario.prize]:
        squares = list(plot.squares_for(scenario.prize))
        lairs, block = scenario.kinds[Mark.GHOUL].limits, scenario.town.block
        guarded = [square for square in squares if lairs[block[square]]]
        return hide_in(scenario.prize, rng.choice(guarded or squares))
    for thing in plot.left:
        if plot.left[thing]:
            return hide_in(thing, plot.any_square_for(thing, rng))
    return Block(any_exit(scenario.town, extras.blocked, frozenset(), rng))


def in_danger(scenario: GridScenario, hunter: Hunter) -> bool:
    worst_battle = (scenario.zones - 1) * scenario.miss_costs(hunter.items)
    return hunter.wounds > 0 and hunter.wounds + worst_battle >= scenario.wound_limit


def plan(scenario: GridScenario, hunter: Hunter, rng: Random) -> tuple[Aim, Way]:
    grid, tolls = scenario.town.without(hunter.extras.blocked), scenario.tolls
    if (way_out := scenario.heading_for(hunter)) is None:
        wanted = _may_hide(scenario, hunter, scenario.prize)
        aim, way = Aim.SEARCH, _search(scenario, grid, hunter, wanted, rng)
    else:
        ways = safest_ways(grid, hunter, True, tolls)
        aim, way = Aim.WAY_OUT, next(way for way in ways if way[-1] == way_out)
    lairs = scenario.kinds[Mark.GHOUL].limits
    may_fight = any(s not in hunter.chart and lairs[scenario.town.block[s]] for s in way)
    if (may_fight and in_danger(scenario, hunter)) or not _survives(scenario, hunter, way):
        spare = Mark.KIT in hunter.chart.values()
        if spare and hunter.wounds and (trip := _to_a_kit(scenario, grid, hunter)):
            return Aim.KIT, trip
        if hunter.wounds and hunter.unfound(scenario)[Mark.KIT]:
            safe = _may_hide(scenario, hunter, Mark.KIT) - _may_hide(scenario, hunter, Mark.GHOUL)
            if safe and _survives(
                scenario, hunter, trip := _search(scenario, grid, hunter, safe, rng)
            ):
                return Aim.LOOK_FOR_KIT, trip
    return aim, way


def _survives(scenario: GridScenario, hunter: Hunter, way: Way) -> bool:
    tolls = scenario.tolls.marks
    known = sum(tolls.get(hunter.chart.get(square), 0) // WOUND for square in way)
    return hunter.wounds + known < scenario.wound_limit


def _to_a_kit(scenario: GridScenario, grid: Grid, hunter: Hunter) -> Way:
    tolls = scenario.tolls
    for way in (way_back_in(grid, hunter, tolls), *safest_ways(grid, hunter, False, tolls)):
        if way and hunter.chart[way[-1]] is Mark.KIT and _survives(scenario, hunter, way):
            return way
    return ()


def _may_hide(scenario: GridScenario, hunter: Hunter, thing: Thing) -> set[int]:
    plots = compress(scenario.town.plots, scenario.kinds[thing].limits)
    return set(chain.from_iterable(plots)).difference(hunter.chart)


def _search(
    scenario: GridScenario, grid: Grid, hunter: Hunter, wanted: set[int], rng: Random
) -> Way:
    """To the nearest square worth a look, and on through others like it."""
    streets = wanted - scenario.town.shaded
    way = _clear_way(scenario, grid, hunter, streets or wanted, wanted)
    if not way:
        way = next(w for w in safest_ways(grid, hunter, True, scenario.tolls) if w[-1] in wanted)
    if way[-1] in streets:
        wanted = streets
    wanted.difference_update(way)

    def onward(square: int) -> list[int]:
        return [beside for beside in grid.neighbours[square] if beside in wanted]

    # Corners first, so that few squares are left behind on their own.
    while len(way) < LONGEST_SWEEP and (steps := onward(way[-1])):
        way += (min(steps, key=lambda step: len(onward(step)) + rng.random()),)
        wanted.remove(way[-1])
    return way


def _clear_way(
    scenario: GridScenario, grid: Grid, hunter: Hunter, best: set[int], others: set[int]
) -> Way:
    """Over cleared squares alone, to one of the `best`, or failing that to one of the `others`."""
    assert hunter.room is not None
    chart, stops = hunter.chart, scenario.tolls.marks
    came_from, queue, found = {hunter.room: 0}, [hunter.room], 0
    for here in queue:
        for square in grid.neighbours[here]:
            if square not in came_from:
                came_from[square] = here
                if square in best or (not found and square in others):
                    found = square
                elif chart.get(square) not in stops:
                    queue.append(square)
        if found in best:
            break
    way = []
    while found and found != hunter.room:
        way.append(found)
        found = came_from[found]
    return tuple(reversed(way))
