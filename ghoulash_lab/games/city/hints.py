"""Advice: what the greedy bot would play, and its reason."""

from random import Random

from ghoulash_lab.engine.protocol import Hint
from ghoulash_lab.games.city.bots import choose
from ghoulash_lab.games.city.view import CityView
from ghoulash_lab.language import say


def hint(view: CityView, rng: Random) -> Hint:
    action, reason = choose(view, rng)
    return Hint(view.game.text(action), say(reason))
