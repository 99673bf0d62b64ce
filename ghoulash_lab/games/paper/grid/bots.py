"""The grid edition's `greedy`, its choice as a hint, and a quick guess at who will win."""

import math
from collections.abc import Callable, Sequence
from enum import Enum, auto
from fractions import Fraction
from itertools import chain, compress
from random import Random

from ghoulash_lab.engine.geometry import Grid
from ghoulash_lab.engine.protocol import Hint
from ghoulash_lab.engine.scoring import shares
from ghoulash_lab.games.paper.grid.layout import Plot, any_exit
from ghoulash_lab.games.paper.grid.options import GridScenario, scenario_of
from ghoulash_lab.games.paper.hints import any_will_do, check_actor, percent
from ghoulash_lab.games.paper.odds.weak_spot import death_chance
from ghoulash_lab.games.paper.options import Mark, Thing
from ghoulash_lab.games.paper.routes import (
    WOUND,
    Way,
    all_ways,
    safest_ways,
    ways_back,
)
from ghoulash_lab.games.paper.state import (
    Action,
    Block,
    Go,
    Hide,
    Hunter,
    LeaveItem,
    LeaveKit,
    PaperState,
    Phase,
    TakeItem,
    UseKit,
    go_to,
    hide_in,
)
from ghoulash_lab.games.paper.view import PaperView
from ghoulash_lab.language import counted, marked, say

LONGEST_SWEEP = 16
# A kit is worth using once this share of the meter is full.
WORTH_A_KIT = 1 / 3


class _Aim(Enum):
    SEARCH = auto()
    KIT = auto()
    LOOK_FOR_KIT = auto()
    ITEM = auto()
    WAY_OUT = auto()


def greedy(view: PaperView, legal: Callable[[], Sequence[Action]], rng: Random) -> Action:
    """Sweeps the squares where the goal may lie, the streets first, and then makes for the way out.

    It leaves a kit until it is well wounded, and goes back for one, or looks for one in the
    streets, once the next battle could kill it. It picks up the goal, unless that makes the battle
    on its square more deadly. It hides the goal where Ghouls may guard it, and leaves the rest of
    the hiding, the weak spots and the shots to chance.
    """
    scenario, hunter = scenario_of(view), view.hunters[view.mover]
    if view.phase == Phase.MOVE:
        return Go(_plan(scenario, hunter, rng)[1])
    if view.phase == Phase.HIDE:
        return _hide(view, rng)
    if view.phase == Phase.KIT:
        worth_it = hunter.wounds >= WORTH_A_KIT * scenario.wound_limit
        return UseKit() if worth_it or hunter.wounds >= scenario.peril(hunter.items) else LeaveKit()
    if view.phase == Phase.ITEM:
        without, laden = _risks(scenario, hunter)
        is_goal = hunter.chart[hunter.room or 0] == scenario.prize
        wanted = is_goal and scenario.points(hunter) < scenario.goal
        return (
            TakeItem() if wanted and not (hunter.ghoul_waits() and laden > without) else LeaveItem()
        )
    return rng.choice(legal())


def _risks(scenario: GridScenario, hunter: Hunter) -> list[Fraction]:
    """The chance that the next battle kills: without the item underfoot, and with it."""
    hands = hunter.items, (*hunter.items, hunter.chart[hunter.room or 0])
    return [
        death_chance(
            scenario.zones, hunter.wounds, scenario.wound_limit, scenario.miss_costs(items)
        )
        for items in hands
    ]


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


def _plan(scenario: GridScenario, hunter: Hunter, rng: Random) -> tuple[_Aim, Way]:
    grid, tolls = scenario.town.without(hunter.extras.blocked), scenario.tolls
    way_out = scenario.heading_for(hunter)
    if way_out is None and (left := _goals_left(scenario, hunter)):
        ways = ways_back(grid, hunter, tolls)
        # With no clear square to step out to, any step will do.
        step = next(safest_ways(grid, hunter, True, tolls))
        aim, way = _Aim.ITEM, next((way for way in ways if way[-1] in left), step)
    elif way_out is None:
        wanted = _may_hide(scenario, hunter, scenario.prize)
        aim, way = _Aim.SEARCH, _search(scenario, grid, hunter, wanted, rng)
    else:
        ways = safest_ways(grid, hunter, True, tolls)
        aim, way = _Aim.WAY_OUT, next(way for way in ways if way[-1] == way_out)
    lairs = scenario.kinds[Mark.GHOUL].limits
    may_fight = any(s not in hunter.chart and lairs[scenario.town.block[s]] for s in way)
    if (may_fight and hunter.wounds >= scenario.peril(hunter.items)) or not _survives(
        scenario, hunter, way
    ):
        spare = Mark.KIT in hunter.chart.values()
        if spare and hunter.wounds and (trip := _to_a_kit(scenario, grid, hunter)):
            return _Aim.KIT, trip
        if hunter.wounds and hunter.unfound(scenario)[Mark.KIT]:
            safe = _may_hide(scenario, hunter, Mark.KIT) - _may_hide(scenario, hunter, Mark.GHOUL)
            if safe and _survives(
                scenario, hunter, trip := _search(scenario, grid, hunter, safe, rng)
            ):
                return _Aim.LOOK_FOR_KIT, trip
    return aim, way


def _goals_left(scenario: GridScenario, hunter: Hunter) -> list[int]:
    return [square for square in hunter.left if hunter.chart[square] == scenario.prize]


def _survives(scenario: GridScenario, hunter: Hunter, way: Way) -> bool:
    tolls = scenario.tolls.marks
    known = sum(tolls.get(hunter.chart.get(square), 0) // WOUND for square in way)
    return hunter.wounds + known < scenario.wound_limit


def _to_a_kit(scenario: GridScenario, grid: Grid, hunter: Hunter) -> Way:
    for way in ways_back(grid, hunter, scenario.tolls):
        if hunter.chart[way[-1]] is Mark.KIT and _survives(scenario, hunter, way):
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
                elif chart.get(square) not in stops and square not in hunter.left:
                    queue.append(square)
        if found in best:
            break
    way = []
    while found and found != hunter.room:
        way.append(found)
        found = came_from[found]
    return tuple(reversed(way))


_REASONS = {
    _Aim.SEARCH: marked("It leads to the nearest squares that may hide {thing}."),
    _Aim.KIT: marked("With {wounds}, going on could be fatal, and a kit is in reach."),
    _Aim.LOOK_FOR_KIT: marked("With {wounds}, a battle could be fatal, so look for a kit first."),
    _Aim.ITEM: marked("It leads back to {thing}."),
    _Aim.WAY_OUT: marked("It follows the safest known way to the finish."),
}


def hint(view: PaperView, rng: Random) -> Hint:
    check_actor(view)
    game, scenario, hunter = view.game, scenario_of(view), view.hunters[view.mover]
    wounds = counted(hunter.wounds, "wound")
    if view.phase == Phase.MOVE:
        aim, way = _plan(scenario, hunter, rng)
        # As much of the way as one click follows.
        clicks = all_ways(scenario.town.without(hunter.extras.blocked), hunter, scenario.tolls)
        ends = [square for n, square in enumerate(way, 1) if clicks.get(square) == way[:n]]
        reason = say(_REASONS[aim], thing=scenario.noun(scenario.prize), wounds=wounds)
        return Hint(game.text(go_to(ends[-1] if ends else way[-1])), reason)
    action: Action = greedy(view, lambda: game.actions(game.sample(view, rng)), rng)
    if isinstance(action, Hide) and action.thing == scenario.prize != Mark.GHOUL:
        return Hint(game.text(action), say("The goal is safest where Ghouls may guard it."))
    if view.phase == Phase.ITEM:
        return Hint(game.text(action), _about_the_item(scenario, hunter, action))
    if view.phase != Phase.KIT:
        return Hint(game.text(action), say("{reason}.", reason=any_will_do(view)))
    each = scenario.miss_costs(hunter.items)
    risk = percent(death_chance(scenario.zones, hunter.wounds, scenario.wound_limit, each))
    if isinstance(action, UseKit):
        advice = marked("With {wounds}, a kit is well spent: the next battle would kill {risk}.")
    else:
        advice = marked("With only {wounds}, no one battle can kill, and the kit will keep.")
    return Hint(game.text(action), say(advice, wounds=wounds, risk=risk))


def _about_the_item(scenario: GridScenario, hunter: Hunter, action: Action) -> str:
    if isinstance(action, TakeItem):
        return say("You need it to win, and coming back for it would cost a turn.")
    without, laden = _risks(scenario, hunter)
    if not (hunter.ghoul_waits() and laden > without):
        return say("You do not need it, and it makes each miss cost more.")
    return say(
        "Fight first: this battle kills {laden} of the time with it, and {without} without.",
        laden=percent(laden),
        without=percent(without),
    )


# A softmax regression on 600 games between greedy bots, 200 of each bundled scenario.
PER_LOG_TURNS_NEEDED = -1.86
PER_METER_FILLED_CUBED = -0.93


def prospects(scenario: GridScenario, state: PaperState) -> list[float] | None:
    if state.phase is Phase.HIDE:  # the guess looks at charts alone, and they are blank
        return [0.5, 0.5]
    if state.phase is not Phase.MOVE:
        return None
    return shares(
        [
            PER_LOG_TURNS_NEEDED * math.log(_turns_needed(scenario, hunter, seat != state.mover))
            + PER_METER_FILLED_CUBED * (hunter.wounds / scenario.wound_limit) ** 3
            for seat, hunter in enumerate(state.hunters)
        ]
    )


def _turns_needed(scenario: GridScenario, hunter: Hunter, waiting: bool) -> float:
    """Roughly: a turn for each thing that is likely to be met before the last of the goal."""
    unfound, needed = hunter.unfound(scenario), max(0, scenario.goal - scenario.points(hunter))
    trips = min(needed, len(_goals_left(scenario, hunter)))
    search = (needed - trips) * (sum(unfound.values()) + 1) / (unfound[scenario.prize] + 1)
    return search + trips + 1 + hunter.turns_to_lose + waiting / 2
