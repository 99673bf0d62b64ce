"""The `careless` bot: the same handicap in every game."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any

from ghoulash_lab.engine.protocol import View

# One choice in so many is a slip.
SLIPS_ONE_IN = 3


def careless(view: View, legal: Callable[[], Sequence[Any]], rng: Random) -> Any:
    """Plays as `greedy` does, but now and then takes any legal action."""
    if rng.randrange(SLIPS_ONE_IN) == 0:
        return rng.choice(legal())
    return view.game.bots.greedy(view, legal, rng)
