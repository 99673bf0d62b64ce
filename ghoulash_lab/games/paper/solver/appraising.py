"""The solver's values, for the analysis of a replay."""

from random import Random

from ghoulash_lab.engine.protocol import Weighing
from ghoulash_lab.games.paper.actions import Action, Go
from ghoulash_lab.games.paper.options import ENCOUNTERS
from ghoulash_lab.games.paper.routes import way_to
from ghoulash_lab.games.paper.solver.aims import aim_in_words, stored_aim
from ghoulash_lab.games.paper.solver.exploring import kits_at_hand
from ghoulash_lab.games.paper.solver.weighing import (
    Choice,
    choices,
    plan_for,
    win_chance,
    worth_along,
)
from ghoulash_lab.games.paper.state import Phase
from ghoulash_lab.games.paper.view import PaperView
from ghoulash_lab.language import speaking


class PaperSolver:
    def chances(self, view: PaperView) -> list[float] | None:
        first, second = win_chance(view, 0), win_chance(view, 1)
        if first is None or second is None:
            return None
        # Each seat is credited with the best reply, so they share what that adds over 100%.
        excess = (first + second - 1) / 2
        return [first - excess, second - excess]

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


def _worth_of_walk(view: PaperView, walk: Go, options: list[Choice]) -> float | None:
    """Up to the first thing that it meets. A walk over cleared rooms is no choice yet."""
    hunter, plan = view.hunters[view.mover], plan_for(view, view.mover)
    room = _first_stop(view, walk)
    if plan is None or room is None:
        return None
    if room not in hunter.chart:
        # The model has no map, so it cannot say that one unexplored room is worse than another.
        return worth_along(plan, [], plan.hunting, plan.hunt.spare_kits)
    at_hand = kits_at_hand(view.scenario.grid, hunter, room)
    # It may be the first leg of a longer way that the solver has priced.
    onwards = [
        option.chance or 0.0 for option in options if _first_stop(view, option.action) == room
    ]
    return max([worth_along(plan, [hunter.chart[room]], plan.moving, at_hand), *onwards])


def _first_stop(view: PaperView, walk: Action) -> int | None:
    """The first room on a walk that is unexplored, or known to hold something."""
    assert isinstance(walk, Go)
    hunter, rooms = view.hunters[view.mover], walk.rooms
    way = rooms if len(rooms) > 1 else way_to(view.scenario.grid, hunter, rooms[0])
    return next((room for room in way if hunter.chart.get(room) in (None, *ENCOUNTERS)), None)
