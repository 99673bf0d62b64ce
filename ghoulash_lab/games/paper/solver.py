"""The `solver` bot, and what each choice is worth as a chance to win in the sweep model.

Before each choice that matters it solves the race afresh from what both players have found. It
hides, picks weak spots and fires at random, which no opponent can exploit.
"""

from __future__ import annotations

import functools
import math
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import permutations
from random import Random
from typing import TYPE_CHECKING, Any

from ghoulash_lab.bots import play_game
from ghoulash_lab.engine.protocol import Weighing
from ghoulash_lab.games.paper.bots import expert, is_worth_a_kit, kit_before
from ghoulash_lab.games.paper.odds.sweeps.endings import MAX_TURNS, longest, positions
from ghoulash_lab.games.paper.odds.sweeps.hunt import (
    Hunt,
    Threshold,
    check_counted,
    hunt_in,
    uncounted,
)
from ghoulash_lab.games.paper.odds.sweeps.outlook import Outlook
from ghoulash_lab.games.paper.options import ENCOUNTERS, Mark, Scenario, Thing
from ghoulash_lab.games.paper.routes import (
    Way,
    kits_at_hand,
    safest_doors,
    stops,
    way_onwards,
    way_to,
    ways_back,
)
from ghoulash_lab.games.paper.state import Action, Go, Hunter, LeaveKit, Phase, UseKit, go_to
from ghoulash_lab.games.paper.view import PaperView
from ghoulash_lab.language import counted, marked, say, speaking, together

if TYPE_CHECKING:
    from ghoulash_lab.games.paper.odds.sweeps.plan import Plan


# Past this size a move would take too long, and the solver plays as `expert` does.
MOST_POSITIONS = 12_000_000
# A delay must gain more than rounding could.
LEAST_GAIN = 1e-9
# Enough to know the spread of a map's delays to about a seventh.
GAMES_FOR_DELAYS = 40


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
    # The chance to win after it, or None in a game that the model cannot solve.
    chance: float | None
    # The known things that it crosses before its goal.
    crosses: tuple[Thing, ...] = ()


def solver(view: PaperView, legal: Callable[[], Sequence[Action]], rng: Random) -> Action:
    """The first of `choices`, without solving anything when hunting on risks nothing."""
    check_counted(view.scenario)
    if view.phase == Phase.KIT:
        return _best_first(_on_kit(view))[0].action
    if view.phase != Phase.MOVE:
        return rng.choice(legal())
    way = way_onwards(view.scenario.grid, _hunter(view), rng)
    if _delays(view, way):
        return _best_first(_moves(view, way))[0].action
    return go_to(way[-1])


def _sound_policy(hunt: Hunt) -> Threshold:
    """Use a kit that heals a third of a meter, and go back when the next encounter could kill."""
    return Threshold(max(1, hunt.wound_limit // 3), max(1, hunt.risky_wounds))


def win_chance(view: PaperView, seat: int) -> float | None:
    """The seat's chance with the best reply to a sound opponent. None if it cannot be solved.

    Each seat is credited with the best reply, so the two chances may add up to more than 1.
    """
    if view.result:
        return float(seat in view.result.winners)
    if seat == view.mover and view.phase in (Phase.MOVE, Phase.KIT):
        return choices(view, Random(0))[0].chance
    plan = _plan_for(view, seat)
    return None if plan is None else min(1.0, plan.worth(_spare_at_hand(view, seat)))


def choices(view: PaperView, rng: Random) -> list[Choice]:
    """The mover's best action for each aim, the best first, on a move or on a kit."""
    if view.phase == Phase.KIT:
        return _best_first(_on_kit(view))
    return _best_first(_moves(view, way_onwards(view.scenario.grid, _hunter(view), rng)))


def _best_first(options: list[Choice]) -> list[Choice]:
    """Among equals, the order given."""
    best = options[0]
    for option in options:
        if (option.chance or 0) > (best.chance or 0) + LEAST_GAIN:
            best = option
    rest = (option for option in options if option is not best)
    return [best, *sorted(rest, key=lambda option: -(option.chance or 0))]


def _on_kit(view: PaperView) -> list[Choice]:
    plan = _plan_for(view, view.mover)
    worths = plan.kit_choices(_spare_at_hand(view, view.mover)) if plan else {}
    options = [
        Choice(UseKit(), Aim.USE, worths.get(True)),
        Choice(LeaveKit(), Aim.LEAVE, worths.get(False)),
    ]
    return options if plan or is_worth_a_kit(view) else options[::-1]


def _moves(view: PaperView, onwards: Way) -> list[Choice]:
    hunter, plan = _hunter(view), _plan_for(view, view.mover)
    crossed = stops(hunter, onwards)
    if plan is None:
        hunting = Choice(go_to(onwards[-1]), Aim.HUNT, None, tuple(crossed))
        trip = kit_before(view, onwards)
        return [Choice(trip, Aim.GO_BACK, None), hunting] if trip else [hunting]

    grid = view.scenario.grid
    worth = _worth_along(plan, crossed, plan.hunting, kits_at_hand(grid, hunter, onwards[-1]))
    best = {Aim.HUNT: Choice(go_to(onwards[-1]), Aim.HUNT, worth, tuple(crossed))}
    for way in _delays(view, onwards, even_if_safe=True):
        *before, goal = stops(hunter, way)
        # The hazards on the way there may have to be crossed again on the way back.
        way_out = safest_doors(grid, replace(hunter, room=way[-1]))[0]
        after = stops(hunter, way_out)
        for aim in (Aim.GO_BACK, Aim.WAIT):
            if _allowed(plan, aim, goal):
                at_hand = kits_at_hand(grid, hunter, way_out[-1] if after else way[-1])
                at_hand -= aim is Aim.GO_BACK and not after
                then = plan.hunting if after else plan.moving
                worth = _worth_along(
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
    return [
        way for way in ways_back(grid, hunter) if hunter.chart[way[-1]] in (Mark.KIT, Mark.HOLE)
    ]


def _worth_along(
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


def _plan_for(view: PaperView, seat: int) -> Plan | None:
    if uncounted(view.scenario):
        return None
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
    stakes = Stakes.against(Outlook(other, _sound_policy(other)).timeline(False), seat, own.turn)
    return Plan(own, stakes, waiting) if plan_size(own, stakes) <= MOST_POSITIONS else None


# Aims in words

_AIMS = {
    Aim.HUNT: marked("hunting on"),
    Aim.GO_BACK: marked("going back for a kit"),
    Aim.WAIT: marked("waiting"),
    Aim.USE: marked("using the kit"),
    Aim.LEAVE: marked("leaving the kit"),
}


def aim_in_words(option: Choice) -> str:
    return _worded(option.aim, Counter(option.crosses))


def stored_aim(english: str) -> str:
    """The aim that a replay holds, as a phrase. One that we never wrote stays as it is."""
    counts = [int(word) for word in english.split() if word.isdecimal()]
    with speaking("en"):
        phrases = (
            _worded(aim, dict(zip(marks, counts, strict=True)))
            for aim in _AIMS
            for marks in permutations((Mark.HOLE, Mark.DEBRIS, Mark.KIT), len(counts))
        )
        return next((phrase for phrase in phrases if phrase == english), english)


def _worded(aim: Aim, crossed: Mapping[Thing, int]) -> str:
    if crossed:
        things = together(_crossed(*pair) for pair in crossed.items())
        return say("{aim} across {things}", aim=_AIMS[aim], things=things)
    return say("hunting on by a clear way") if aim is Aim.HUNT else say(_AIMS[aim])


def _crossed(mark: Thing, number: int) -> str:
    if mark is Mark.DEBRIS:
        return counted(number, "Debris", "Debris")
    return counted(number, "Hole") if mark is Mark.HOLE else counted(number, "kit")


class PaperSolver:
    """The solver's values, for the analysis of a replay. Its chances allow for the map."""

    def chances(self, view: PaperView) -> list[float] | None:
        first, second = win_chance(view, 0), win_chance(view, 1)
        if first is None or second is None:
            return None
        # Each seat is credited with the best reply, so they share what that adds over 100%.
        excess = (first + second - 1) / 2
        blur = _blur(view, 0) - _blur(view, 1)
        chance = min(1.0, max(0.0, first - excess + blur))
        return [chance, 1 - chance]

    def weigh(self, view: PaperView, action: Action) -> Weighing[Action] | None:
        if view.phase not in (Phase.MOVE, Phase.KIT):
            return None
        options = choices(view, Random(0))
        best = options[0]
        if isinstance(action, Go):
            with speaking("en"):  # a replay stores it
                worth, aim = _worth_of_walk(view, action, options), str(aim_in_words(best))
        else:
            worth, aim = next(option.chance for option in options if option.action == action), ""
        if best.chance is None or worth is None:
            return None
        return Weighing(best.action, aim, max(0.0, best.chance - worth))

    def aim(self, stored: str) -> str:
        return stored_aim(stored)


def _blur(view: PaperView, seat: int) -> float:
    """What a seat's chance loses, on average, because the map may delay it more than the other.

    The model has no map. Without this, a lead of a turn or two would pass for a sure win.
    """
    plan = None if view.result else _plan_for(view, seat)
    if plan is None or not plan.hunt.needed or not (spread := _spread_of_delays(view.game)):
        return 0.0
    weights = [math.exp(-((turns / spread) ** 2) / 2) for turns in range(math.ceil(4 * spread))]
    wounds, spare = plan.hunt.wounds, _spare_at_hand(view, seat)
    worths = [float(plan.moving(turns, wounds, spare)) for turns in range(len(weights))]
    lost = math.fsum(w * (worth - worths[0]) for w, worth in zip(weights, worths, strict=True))
    return lost / (2 * math.fsum(weights) - 1)


@functools.lru_cache(maxsize=8)
def _spread_of_delays(game: Any) -> float:
    """How many more turns one expert spends on known things than the other, as a deviation."""
    gaps = []
    for seed in range(GAMES_FOR_DELAYS):
        result, state = play_game(game, [expert] * 2, seed)
        if result.reason == "goal":
            first, second = (_delay(game.scenario, state.hunters[seat], seat) for seat in (0, 1))
            gaps.append((first - second) ** 2)
    return math.sqrt(math.fsum(gaps) / max(1, len(gaps)))


def _delay(scenario: Scenario, hunter: Hunter, seat: int) -> int:
    found = Counter(scenario.briefing) - Counter(hunter.unfound(scenario))
    lost = scenario.handicaps[seat][1] + found[Mark.HOLE] * scenario.hole_turns
    return hunter.turns + hunter.turns_to_lose - lost - found.total()


def _worth_of_walk(view: PaperView, walk: Go, options: list[Choice]) -> float | None:
    """Up to the first thing that it meets. A walk over cleared rooms is no choice yet."""
    hunter, plan = view.hunters[view.mover], _plan_for(view, view.mover)
    room = _first_stop(view, walk)
    if plan is None or room is None:
        return None
    if room not in hunter.chart:
        # The model has no map, so it cannot say that one unexplored room is worse than another.
        return _worth_along(plan, [], plan.hunting, plan.hunt.spare_kits)
    at_hand = kits_at_hand(view.scenario.grid, hunter, room)
    # It may be the first leg of a longer way that the solver has priced.
    onwards = [
        option.chance or 0.0 for option in options if _first_stop(view, option.action) == room
    ]
    return max([_worth_along(plan, [hunter.chart[room]], plan.moving, at_hand), *onwards])


def _first_stop(view: PaperView, walk: Action) -> int | None:
    """The first room on a walk that is unexplored, or known to hold something."""
    assert isinstance(walk, Go)
    hunter, rooms = view.hunters[view.mover], walk.rooms
    way = rooms if len(rooms) > 1 else way_to(view.scenario.grid, hunter, rooms[0])
    return next((room for room in way if hunter.chart.get(room) in (None, *ENCOUNTERS)), None)
