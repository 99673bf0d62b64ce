"""What a position and each choice in it are worth, as chances to win in the sweep model."""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from random import Random
from typing import TYPE_CHECKING

from ghoulash_lab.games.paper.actions import Action, LeaveKit, UseKit, go_to
from ghoulash_lab.games.paper.odds.sweeps.endings import MAX_TURNS, longest, positions
from ghoulash_lab.games.paper.odds.sweeps.hunt import Hunt, hunt_in
from ghoulash_lab.games.paper.odds.sweeps.outlook import Outlook
from ghoulash_lab.games.paper.odds.sweeps.policies import Threshold
from ghoulash_lab.games.paper.options import Mark, Thing
from ghoulash_lab.games.paper.routes import safest_ways, way_back_in
from ghoulash_lab.games.paper.solver.exploring import (
    Way,
    kits_at_hand,
    safest_doors,
    stops,
    way_onwards,
)
from ghoulash_lab.games.paper.state import Hunter, Phase
from ghoulash_lab.games.paper.view import PaperView

if TYPE_CHECKING:
    from ghoulash_lab.games.paper.odds.sweeps.plan import Plan

# Past this size a move would take too long, and the solver keeps to `sound_policy`.
MOST_POSITIONS = 12_000_000
# A delay must gain more than rounding could.
LEAST_GAIN = 1e-9


class Aim(StrEnum):
    HUNT = "hunting on"
    GO_BACK = "going back for a kit"
    WAIT = "waiting"
    USE = "using the kit"
    LEAVE = "leaving the kit"


@dataclass(frozen=True, slots=True)
class Choice:
    action: Action
    aim: Aim
    # The chance to win after it, or None in a game too large to solve.
    chance: float | None
    # The known things that it crosses before its goal.
    crosses: tuple[Thing, ...] = ()


def sound_policy(hunt: Hunt) -> Threshold:
    """Use a kit that heals a third of a meter, and go back when the next encounter could kill."""
    return Threshold(max(1, hunt.wound_limit // 3), max(1, hunt.risky_wounds))


def win_chance(view: PaperView, seat: int) -> float | None:
    """The seat's chance with the best reply to a sound opponent. None if too large to solve.

    Each seat is credited with the best reply, so the two chances may add up to more than 1.
    """
    if view.result:
        return float(seat in view.result.winners)
    if seat == view.mover and view.phase in (Phase.MOVE, Phase.KIT):
        return choices(view, Random(0))[0].chance
    plan = plan_for(view, seat)
    return None if plan is None else min(1.0, plan.worth(_spare_at_hand(view, seat)))


def choices(view: PaperView, rng: Random) -> list[Choice]:
    """The mover's best action for each aim, the best first, on a move or on a kit."""
    if view.phase == Phase.KIT:
        return _best_first(_on_kit(view))
    return _best_first(_moves(view, way_onwards(view.scenario.grid, _hunter(view), rng)))


def choose(view: PaperView, rng: Random) -> Action:
    """The first of `choices`, without solving anything when hunting on risks nothing."""
    if view.phase == Phase.KIT:
        return _best_first(_on_kit(view))[0].action
    way = way_onwards(view.scenario.grid, _hunter(view), rng)
    if _delays(view, way):
        return _best_first(_moves(view, way))[0].action
    return go_to(way[-1])


def _best_first(options: list[Choice]) -> list[Choice]:
    """Among equals, the order given."""
    best = options[0]
    for option in options:
        if (option.chance or 0) > (best.chance or 0) + LEAST_GAIN:
            best = option
    rest = (option for option in options if option is not best)
    return [best, *sorted(rest, key=lambda option: -(option.chance or 0))]


def _on_kit(view: PaperView) -> list[Choice]:
    plan = plan_for(view, view.mover)
    worths = plan.kit_choices(_spare_at_hand(view, view.mover)) if plan else {}
    options = [
        Choice(UseKit(), Aim.USE, worths.get(True)),
        Choice(LeaveKit(), Aim.LEAVE, worths.get(False)),
    ]
    hunt = hunt_in(view, view.mover)
    rule = sound_policy(hunt)
    if plan or hunt.wounds >= min(rule.use_at or 1, rule.back_at or 1):
        return options
    return options[::-1]


def _moves(view: PaperView, onwards: Way) -> list[Choice]:
    hunter, plan = _hunter(view), plan_for(view, view.mover)
    crossed = stops(hunter, onwards)
    delays = _delays(view, onwards, even_if_safe=plan is not None)
    if plan is None:
        hunting = Choice(go_to(onwards[-1]), Aim.HUNT, None, tuple(crossed))
        trips = [way for way in delays if stops(hunter, way) == [Mark.KIT]]
        return [*(Choice(go_to(way[-1]), Aim.GO_BACK, None) for way in trips[:1]), hunting]

    grid = view.scenario.grid
    worth = worth_along(plan, crossed, plan.hunting, kits_at_hand(grid, hunter, onwards[-1]))
    best = {Aim.HUNT: Choice(go_to(onwards[-1]), Aim.HUNT, worth, tuple(crossed))}
    for way in delays:
        *before, goal = stops(hunter, way)
        # The hazards on the way there may have to be crossed again on the way back.
        way_out = safest_doors(grid, replace(hunter, room=way[-1]))[0]
        after = stops(hunter, way_out)
        for aim in (Aim.GO_BACK, Aim.WAIT):
            if _allowed(plan, aim, goal):
                at_hand = kits_at_hand(grid, hunter, way_out[-1] if after else way[-1])
                at_hand -= aim is Aim.GO_BACK and not after
                then = plan.hunting if after else plan.moving
                worth = worth_along(
                    plan, [*before, goal, *after], then, at_hand, (len(before), aim)
                )
                if aim not in best or worth > (best[aim].chance or 0) + LEAST_GAIN:
                    best[aim] = Choice(go_to(way[-1]), aim, worth, tuple(before))
    return [best[aim] for aim in Aim if aim in best]


def _allowed(plan: Plan, aim: Aim, goal: Thing) -> bool:
    return plan.waiting if aim is Aim.WAIT else goal is Mark.KIT and plan.hunt.wounds > 0


def _delays(view: PaperView, onwards: Way, even_if_safe: bool = False) -> list[Way]:
    """The ways to known kits and Holes, if hunting on could kill or would leave a kit behind."""
    hunter, hunt = _hunter(view), hunt_in(view, view.mover)
    wounds = hunt.wounds + stops(hunter, onwards).count(Mark.DEBRIS) * hunt.debris_wounds
    grid = view.scenario.grid
    parting = kits_at_hand(grid, hunter, onwards[-1]) < _spare_at_hand(view, view.mover)
    if wounds < hunt.risky_wounds and not parting and not even_if_safe:
        return []
    ways = (way_back_in(grid, hunter), *safest_ways(grid, hunter, exploring=False))
    return [way for way in ways if way and hunter.chart[way[-1]] in (Mark.KIT, Mark.HOLE)]


def worth_along(
    plan: Plan,
    marks: Sequence[Thing],
    then: Callable[[int, int, int], float],
    at_hand: int,
    purpose: tuple[int, Aim] | None = None,
) -> float:
    """The chance to win after crossing known things, to a place with so many kits at hand.

    `purpose` says what is done at one of the things.
    """
    hunt = plan.hunt

    def worths(stop: int, turns: int, wounds: int, spare: int) -> Iterator[float]:
        if stop == len(marks) or wounds >= hunt.wound_limit:
            yield then(turns, wounds, min(spare, at_hand))
        elif marks[stop] is Mark.DEBRIS:
            yield from worths(stop + 1, turns + 1, wounds + hunt.debris_wounds, spare)
        elif marks[stop] is Mark.HOLE:
            yield from worths(stop + 1, turns + 1 + hunt.hole_turns, wounds, spare)
        else:
            if wounds and spare and purpose != (stop, Aim.WAIT):
                yield from worths(stop + 1, turns + 1, 0, spare - 1)
            if not (wounds and spare) or purpose != (stop, Aim.GO_BACK):
                yield from worths(stop + 1, turns + 1, wounds, spare)

    return min(1.0, max(worths(0, 0, hunt.wounds, hunt.spare_kits)))


def _hunter(view: PaperView) -> Hunter:
    return view.hunters[view.mover]


def plan_for(view: PaperView, seat: int) -> Plan | None:
    # Two players who waited for each other would wait for ever.
    waiting = not _may_be_waiting(view.hunters[1 - seat])
    other = replace(hunt_in(view, 1 - seat), spare_kits=_spare_at_hand(view, 1 - seat))
    return _plan(hunt_in(view, seat), other, seat, waiting)


def _spare_at_hand(view: PaperView, seat: int) -> int:
    """The model takes every spare kit to be a free walk away, so it is told only of those."""
    hunter = view.hunters[seat]
    if hunter.room is None:
        return 0
    deciding = seat == view.mover and view.phase == Phase.KIT
    return kits_at_hand(view.scenario.grid, hunter, hunter.room) - deciding


def _may_be_waiting(hunter: Hunter) -> bool:
    """Whether the latest walk ended on a kit or Hole that was known before it."""
    if hunter.room is None or hunter.chart[hunter.room] not in (Mark.KIT, Mark.HOLE):
        return False
    newest = hunter.room == next(reversed(hunter.chart))
    return not newest or hunter.room in hunter.walk[:-1]


@functools.lru_cache(maxsize=4)
def _plan(own: Hunt, other: Hunt, seat: int, waiting: bool) -> Plan | None:
    from ghoulash_lab.games.paper.odds.sweeps.plan import Plan, Stakes, plan_size

    too_long = longest(other, returns=True) > MAX_TURNS
    if too_long or positions(other, returns=True, timed=True) > MOST_POSITIONS:
        return None
    stakes = Stakes.against(Outlook(other, sound_policy(other)).timeline(False), seat, own.turn)
    return Plan(own, stakes, waiting) if plan_size(own, stakes) <= MOST_POSITIONS else None
