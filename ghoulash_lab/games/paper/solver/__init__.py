"""The `solver` bot: the best reply of the sweep model, carried out on the real map.

Before each choice that matters it solves the race afresh from what both players have found. It
hides, picks weak spots and fires at random, which no opponent can exploit.
"""

from collections.abc import Callable, Sequence
from random import Random

from ghoulash_lab.games.paper.actions import Action
from ghoulash_lab.games.paper.solver.weighing import Choice, choices, choose, win_chance
from ghoulash_lab.games.paper.state import Phase
from ghoulash_lab.games.paper.view import PaperView

__all__ = ["Choice", "choices", "solver", "win_chance"]


def solver(view: PaperView, legal: Callable[[], Sequence[Action]], rng: Random) -> Action:
    if view.phase in (Phase.MOVE, Phase.KIT):
        return choose(view, rng)
    return rng.choice(legal())
