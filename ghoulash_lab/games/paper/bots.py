"""The bots `greedy`, `expert`, `sweeper` and `learner`, and a quick guess at who will win."""

import functools
import math
from collections.abc import Callable, Sequence
from random import Random

from ghoulash_lab.engine.geometry import Grid
from ghoulash_lab.engine.scoring import shares
from ghoulash_lab.engine.weak_spot import Spot
from ghoulash_lab.games.paper.habits import Habits, firing_order, hiding_place
from ghoulash_lab.games.paper.options import ENCOUNTERS, Mark, Scenario
from ghoulash_lab.games.paper.routes import Way, safest_ways, snake, stops, way_onwards, ways_back
from ghoulash_lab.games.paper.state import (
    Action,
    Fire,
    Go,
    Hunter,
    LeaveKit,
    PaperState,
    Phase,
    UseKit,
    go_to,
)
from ghoulash_lab.games.paper.view import PaperView


def greedy(view: PaperView, legal: Callable[[], Sequence[Action]], rng: Random) -> Action:
    """Takes the nearest unexplored room, and uses each kit on sight.

    It goes back for a kit that it found while unhurt once the next battle could kill it. It hides,
    picks weak spots and fires at random, which no opponent can exploit.
    """
    if view.phase == Phase.KIT:
        return UseKit()
    if view.phase == Phase.MOVE:
        in_peril = view.hunters[view.mover].wounds >= view.scenario.peril()
        return (in_peril and _back_to_a_kit(view)) or _onwards(view, rng)
    return rng.choice(legal())


def _back_to_a_kit(view: PaperView) -> Go | None:
    scenario, hunter = view.scenario, view.hunters[view.mover]
    for way in ways_back(scenario.grid, hunter):
        if hunter.chart[way[-1]] is Mark.KIT:
            debris = sum(hunter.chart[room] is Mark.DEBRIS for room in way)
            if hunter.wounds + debris * scenario.debris_wounds < scenario.wound_limit:
                return go_to(way[-1])
    return None


def _onwards(view: PaperView, rng: Random) -> Go:
    hunter = view.hunters[view.mover]
    nearest: list[tuple[int, ...]] = []

    def cost(way: tuple[int, ...]) -> tuple[int, int, int]:
        marks = [hunter.chart.get(room) for room in way]
        return len(way), marks.count(None), sum(mark in ENCOUNTERS for mark in marks)

    for way in safest_ways(view.scenario.grid, hunter, exploring=True):
        if nearest and cost(way) != cost(nearest[0]):
            break
        if way[-1] not in hunter.chart:
            nearest.append(way)
    return go_to(rng.choice(nearest)[-1])


def expert(view: PaperView, legal: Callable[[], Sequence[Action]], rng: Random) -> Action:
    """Explores as the solver does, and deals with kits by a rule of thumb, so it solves nothing.

    It hides, picks weak spots and fires at random.
    """
    if view.phase == Phase.KIT:
        return UseKit() if is_worth_a_kit(view) else LeaveKit()
    if view.phase != Phase.MOVE:
        return rng.choice(legal())
    way = way_onwards(view.scenario.grid, view.hunters[view.mover], rng)
    return kit_before(view, way) or go_to(way[-1])


def is_worth_a_kit(view: PaperView) -> bool:
    """A third of the meter is full, or the next battle could kill."""
    scenario = view.scenario
    least = min(scenario.wound_limit // 3, scenario.peril())
    return view.hunters[view.mover].wounds >= max(1, least)


def kit_before(view: PaperView, onwards: Way) -> Go | None:
    """The walk back to a kit, if the way onwards and a battle at its end could kill."""
    scenario, hunter = view.scenario, view.hunters[view.mover]
    wounds = hunter.wounds + stops(hunter, onwards).count(Mark.DEBRIS) * scenario.debris_wounds
    return _back_to_a_kit(view) if wounds >= scenario.peril() and is_worth_a_kit(view) else None


def sweeper(view: PaperView, legal: Callable[[], Sequence[Action]], rng: Random) -> Action:
    """Uses each kit on sight, and never goes back for one or waits.

    From a corner of a map with no walls it snakes along the rows, and so crosses nothing twice.
    Elsewhere it explores as the solver does. It hides, picks weak spots and fires at random.
    """
    if view.phase == Phase.KIT:
        return UseKit()
    if view.phase != Phase.MOVE:
        return rng.choice(legal())
    grid, hunter = view.scenario.grid, view.hunters[view.mover]
    explored = tuple(hunter.chart)
    route = _open_snake(grid, explored[0])
    if explored == route[: len(explored)]:
        return go_to(route[len(explored)])
    return go_to(way_onwards(grid, hunter, rng)[-1])


@functools.lru_cache(maxsize=8)
def _open_snake(grid: Grid, start: int) -> tuple[int, ...]:
    """It needs a corner, and no walls."""
    return tuple(snake(grid, start)) if start in grid.corners and not any(grid.walls()) else ()


def learner(view: PaperView, legal: Callable[[], Sequence[Action]], rng: Random) -> Action:
    """Moves as `greedy` does, and studies its opponent in every battle.

    It keeps nothing: the view holds every shot, and a won battle's last was the weak spot.
    """
    if view.phase not in (Phase.FIRE, Phase.SPOT):
        action: Action = view.game.bots.greedy(view, legal, rng)
        return action
    habits = Habits(view.scenario.zones)
    battles = [battle.shots for battle in view.hunters[view.mover].battles if battle.won]
    if view.phase == Phase.SPOT:
        for shots in battles:
            habits.watch(shots, other=shots[-1])
        return Spot(hiding_place(habits, rng))
    for shots in battles:
        habits.watch(shots[-1:], other=shots[0])
    left = view.zones_left
    return Fire(next(zone for zone in firing_order(habits, rng) if zone in left))


# A softmax regression on 800 games of House Hunter between greedy bots.
PER_ROOT_GHOULS_NEEDED = -1.19
PER_METER_FILLED = -0.51
PER_METER_FILLED_CUBED = -1.46
PER_GHOUL_A_METER = -0.32
PER_TURN_TO_WAIT = -0.04


def prospects(scenario: Scenario, state: PaperState) -> list[float] | None:
    """Each seat's rough chance to win, for where a search stops looking."""
    if state.phase is not Phase.MOVE:
        return None
    hunters = enumerate(state.hunters)
    return shares([_rating(scenario, hunter, seat != state.mover) for seat, hunter in hunters])


def _rating(scenario: Scenario, hunter: Hunter, waiting: bool) -> float:
    needed, filled = scenario.goal - hunter.kills, hunter.wounds / scenario.wound_limit
    meters = 1 + scenario.briefing[Mark.KIT] - len(hunter.old_meters)
    return (
        PER_ROOT_GHOULS_NEEDED * math.sqrt(needed)
        + PER_METER_FILLED * filled
        + PER_METER_FILLED_CUBED * filled**3
        + PER_GHOUL_A_METER * needed / meters
        + PER_TURN_TO_WAIT * (waiting + hunter.turns_to_lose)
    )
