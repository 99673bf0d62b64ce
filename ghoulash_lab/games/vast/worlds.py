"""Positions that fit a view, with the secrets filled in at random."""

from random import Random

from ghoulash_lab.engine.viewers import ALL
from ghoulash_lab.games.vast.state import VastState
from ghoulash_lab.games.vast.unseen import Unseen
from ghoulash_lab.games.vast.view import VastView


def sample_world(view: VastView, rng: Random) -> VastState:
    table = view.table.copy()
    if view.viewer == ALL:
        return VastState(table, view.tiles, view.deck)
    deck = tuple(rng.sample(table.shuffled, len(table.shuffled)))
    return VastState(table, Unseen(view.stack, table).sample(rng), deck)
