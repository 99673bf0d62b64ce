"""The `learner` bot: `greedy` on the move, and a student of its opponent in every battle."""

from collections.abc import Callable, Sequence
from random import Random

from ghoulash_lab.engine.weak_spot import Spot
from ghoulash_lab.games.paper.actions import Action, Fire
from ghoulash_lab.games.paper.habits import Habits, firing_order, hiding_place
from ghoulash_lab.games.paper.state import Phase
from ghoulash_lab.games.paper.view import PaperView


def learner(view: PaperView, legal: Callable[[], Sequence[Action]], rng: Random) -> Action:
    """It keeps nothing: the view holds every shot, and a won battle's last was the weak spot."""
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
